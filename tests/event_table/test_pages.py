"""The event table's pages, used without JavaScript."""

import pytest

from seeds.events import stock_events
from tests.support.event_table import RAVENS, TOLL, add, events, sheet
from tests.support.outcomes import one_of_each

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])


@pytest.fixture
def path(table):
    return f"{table.path}/event-table"


def test_the_menu_lists_the_table_only_where_events_are_on(table, gm, path):
    assert "Event table" not in gm.open(f"{table.path}/coming").text
    assert "Nothing is drawn from this table while the event die is 0." in gm.open(path).text
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"event_die": 6}})
    assert "Nothing is drawn" not in gm.open(f"{table.path}/coming").follow("Event table").text


def test_the_list_tells_what_each_event_does_and_when(table, gm, path):
    add(table, RAVENS, weight=0, when={"min_siz": 3, "wall": False, "seasons": ["winter"], "months": [1, 2]})
    add(table, TOLL)
    text = gm.open(f"{path}?only=own").text
    assert (
        "money -5 Only as a follow-up · min SIZ 3 · no wall · winter · January or February · follows The toll"
        in text
    )
    assert "Pay tax -0.5 → Ravens, 2 months later Wade (default) no outcome Weight 10" in text
    assert "No event fits that" in gm.open(f"{path}?q=zzz").text


def test_an_event_is_switched_off_from_the_list(table, gm, path):
    add(table, RAVENS)
    assert "“Ravens” is switched off." in gm.open(f"{path}?only=own").submit("Switch off").text
    assert list(events(table, only="off")) == ["ravens"]


def test_a_dilemma_is_written_with_an_outcome_form_for_each_option(table, gm, path):
    words = {"title": "The Toll!", "text": "Pay up.", "kind": "dilemma", "news": "One.\r\n\r\nTwo."}
    form = gm.open(f"{path}/new").submit("Money", words | {"_add": "options.0.outcomes.999.money"})
    form = form.submit("SIZ", {"options.0.outcomes.0.money": "-50", "_add": "options.2.outcomes.999.siz"})
    options = {"options.0.label": "Pay", "options.1._on": "false", "options.2._on": "true", "default": "2"}
    last = {"options.2.label": "Grow", "options.2.outcomes.0.siz": "1", "options.2.leads_to.key": "hail"}
    assert "“The Toll!” is added." in form.submit("Add it", options | last | {"when.wall": "true"}).text
    saved = events(table)["the-toll"]
    assert [(each["label"], each["outcomes"], each["leads_to"]) for each in saved["options"]] == [
        ("Pay", [{"money": -50}], None),
        ("Grow", [{"siz": 1}], {"key": "hail", "months": 3}),
    ]
    assert (saved["default"], saved["news"], saved["when"]["wall"]) == (2, ["One.", "Two."], True)


def test_every_mistake_is_told_at_once_and_the_typing_is_kept(gm, path):
    typed = {"text": "In {place}", "kind": "dilemma", "options.0.label": "Pay", "weight": "many"}
    refused = gm.open(f"{path}/new").submit("Add it", typed)
    assert (refused.status, refused.value("options.0.label"), refused.value("weight")) == (422, "Pay", "many")
    assert refused.text.count("Fill this in.") == 2
    assert "only {domain}, {ruler} and {lair} are filled in" in refused.text
    assert "Give a whole number" in refused.text


def test_a_default_that_costs_is_refused_by_name(table, gm, path):
    add(table, RAVENS)
    add(table, TOLL)
    refused = gm.open(f"{path}/events/toll").submit("Save", {"default": "0"})
    assert "A default may cost no money, SIZ or troops, and “Pay” costs money." in refused.text


@pytest.mark.parametrize("key", ["tourney", "great-work", "protection", "wolf-winter", "ravens"])
def test_saving_an_untouched_form_changes_nothing(table, gm, path, key):
    hidden = table.domain("Wolfden", hidden=True)
    told = [each for each in one_of_each(hidden) if not {"reveal", "roll"} & each.keys()]
    add(
        table,
        RAVENS,
        outcomes=[*told, {"reveal": {"domain_id": hidden, "to": "rulers"}}],
        when={"months": [2]},
    )
    before = events(table)
    assert "is saved." in gm.open(f"{path}/events/{key}").submit("Save").text
    assert events(table)[key] == before[key]


def test_a_second_tab_is_told_before_it_overwrites_the_first(table, gm, path):
    first, second = gm.open(f"{path}/events/hail"), gm.open(f"{path}/events/hail")
    first.submit("Save", {"title": "Sleet"})
    mistaken = second.submit("Save", {"weight": "x"})
    stale = mistaken.submit("Save", {"weight": "7"})
    assert "“Sleet” has been changed since you were shown it" in stale.text
    assert second.submit("Delete").status == 409
    stale.submit("Save")
    assert (events(table)["hail"]["title"], events(table)["hail"]["weight"]) == ("Hail", 7)


def test_stock_events_are_copied_deleted_reset_and_brought_back(table, gm, path):
    gm.open(f"{path}/events/hail").follow("Make a copy").submit("Add it")
    gm.open(f"{path}/events/murrain").submit("Save", {"weight": "1"}).submit("Reset to stock")
    listed = gm.open(f"{path}/events/hail").submit("Delete")
    assert "“Hail” is added." in listed.submit("Bring back 1 stock event").text
    assert list(events(table, only="own")) == ["hail-2"]


def test_an_import_shows_what_it_would_replace_and_is_held_to_that(table, gm, path):
    file = {"file": ("t.csv", sheet({"Title": "Hail", "Text": "Ice."}, {"Title": "Fog", "Text": "Grey."}))}
    preview = gm.open(f"{path}/import").submit("Preview", files=file)
    assert f"{len(stock_events().rows) - 1} deleted" in preview.text
    assert "1 replaced Hail 1 added Fog" in preview.text
    add(table, RAVENS)
    again = preview.submit("Import", files=file)
    assert (again.status, "Ravens" in again.text, "ravens" in events(table)) == (409, True, True)
    assert "“Fog” is added. “Hail” is changed." in again.submit("Import", files=file).text
    assert list(events(table)) == ["fog", "hail"]


def test_an_import_lists_its_faults(gm, path):
    file = {"file": ("t.csv", sheet({"Title": "Fog", "Text": "<b>", "Weight": "<i>"}))}
    refused = gm.open(f"{path}/import").submit("Preview", files=file)
    assert refused.status == 422
    assert "In row 2, column C (Weight): “<i>” is not a whole number" in refused.text


def test_an_archived_table_can_only_be_read(table, gm, path):
    table.gm.post(f"{table.path}/archive")
    for screen in (gm.open(f"{path}?q=hail"), gm.open(f"{path}/events/hail")):
        assert "Ten minutes of hail" in screen.text
        assert not [form for form in screen.forms if "event-table" in (form["action"] or "")]
