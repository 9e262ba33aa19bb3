"""The form for outcomes, used without JavaScript."""

from dataclasses import replace

import pytest

from api.pages.outcomes import editor
from api.pages.toolkit import slots
from api.pages.toolkit.forms import parse
from api.pages.toolkit.typed import Typed
from domains.rules.realm.outcomes.vocabulary import OUTCOMES
from domains.services.outcomes.applying import Happening
from tests.support.outcomes import one_of_each
from tests.support.reader import Reader


@pytest.fixture
def tools(gm, ashford):
    return gm.open(f"{ashford}/gm")


def reason(screen):
    (form,) = (each for each in screen.forms if (each["action"] or "").endswith("/gm/outcomes"))
    return dict(form["fields"])["reason"]


def filled(screen, *rows):
    """Each row is the button that adds it, and what is typed into it."""
    typed = {}
    for label, fields in rows:
        screen, typed = screen.submit(label, typed), fields
    return screen.submit("See what will happen", typed)


def test_the_form_shows_what_will_happen_and_then_does_it(table, tools):
    form = filled(
        tools,
        ("Money", {"outcomes.0.money": "−200"}),
        ("SIZ", {"outcomes.1.siz": "1"}),
        ("Troops join", {"outcomes.2.troops.name": "Dwarves", "outcomes.2.troops.count": "40"}),
    )
    told = "The treasury loses 200s. SIZ rises from 5 to 6. The army gains Dwarves (40 conscripts)."
    assert f"What will happen {told}" in form.text
    assert table.books(table.ashford)["treasury"] == 5000
    assert told in form.submit("Make it happen", {"reason": "Hired"}).text
    books = table.books(table.ashford)
    assert (books["treasury"], books["siz"], books["troops"]) == (4800, 6, 40)


def test_a_row_is_removed_and_the_others_keep_their_typing(tools):
    form = filled(
        tools, ("Money", {"outcomes.0.money": "7"}), ("SIZ", {"outcomes.1.siz": "-1", "reason": "Flood"})
    )
    form = form.submit("Remove")
    assert (form.value("outcomes.0.siz"), reason(form)) == ("-1", "Flood")
    assert "What will happen SIZ drops from 5 to 4." in form.text
    assert "gains 7s" not in form.text


def test_a_roll_holds_outcomes_of_its_own(tools):
    form = tools.submit("Roll a die").submit("Money", {"outcomes.0.roll.results.0.on": "1–2"})
    form = form.submit("See what will happen", {"outcomes.0.roll.results.0.outcomes.0.money": "90"})
    assert "If a d6 shows 1–2 (33.3%): The treasury gains 90s." in form.text


@pytest.mark.parametrize(
    ("label", "typed", "complaint"),
    [
        ("Money", {}, "This is required."),
        ("Money", {"outcomes.0.money": "lots"}, "Give a whole number"),
        ("Months of tax", {"outcomes.0.tax_months": "0"}, "This must not be 0"),
        (
            "Lasting effect",
            {"outcomes.0.effect.name": "Fog", "outcomes.0.effect.months": "2"},
            "An effect needs",
        ),
        ("Troops join", {}, "Give either a count of heads or a share of the populace."),
        ("Troops are lost", {}, "Give the share of the troops at home that is lost."),
        ("Troops are lost", {"outcomes.0.troops.lose": "120%"}, "or less."),
        ("Revolt", {"outcomes.0.revolt.count": "5", "outcomes.0.revolt.share": "5%"}, "Give either a count"),
        ("Raid", {"outcomes.0.attack.count": "5", "outcomes.0.attack.kit": "spoon"}, "spoon"),
        ("Damage", {}, "Give the HP that the wall loses"),
        ("Reveal a domain", {}, "Fill this in."),
        ("News", {}, "Fill this in."),
        ("Roll a die", {"outcomes.0.roll.results.0.on": "7"}, "A d6 cannot show 7."),
    ],
)
def test_a_refusal_names_the_cause_and_keeps_the_typing(tools, label, typed, complaint):
    refused = tools.submit(label).submit("Make it happen", typed | {"reason": "Kept"})
    assert (refused.status, reason(refused)) == (422, "Kept")
    assert complaint in refused.text
    assert "outcomes.0" not in refused.text
    assert all(refused.value(name) == text for name, text in typed.items() if not name.endswith("kit"))


def test_a_form_with_no_outcome_is_refused(tools):
    assert "Add at least one outcome." in tools.submit("Make it happen").text


def test_a_form_that_is_sent_twice_happens_once(table, tools):
    form = filled(tools, ("Money", {"outcomes.0.money": "100"}))
    form.submit("Make it happen")
    form.submit("Make it happen")
    assert table.books(table.ashford)["treasury"] == 5100


def test_figures_that_another_gm_has_outdated_are_shown_again_first(table, tools):
    form = filled(tools, ("SIZ", {"outcomes.0.siz": "1"}))
    table.gm.post(f"/domains/{table.ashford}/outcomes", {"outcomes": [{"siz": 1}]})
    refused = form.submit("Make it happen")
    assert refused.status == 409
    assert "Ashford is now at SIZ 6" in refused.text
    assert "SIZ rises from 6 to 7." in refused.text
    refused.submit("Make it happen")
    assert table.books(table.ashford)["siz"] == 7


def test_a_raid_leads_to_its_battle(table, tools):
    form = filled(
        tools, ("Raid", {"outcomes.0.attack.name": "<b>Orcs</b>", "outcomes.0.attack.count": "300"})
    )
    assert "A raid by <b>Orcs</b> (300 conscripts) meets no defenders." in form.text
    (battle,) = form.submit("Make it happen").path.split("/battles/")[1:]
    robin = Reader(table.web).join(table, table.robin)
    assert "<b>Orcs</b>" in robin.open(f"{table.path}/battles/{battle}").text


def test_stored_outcomes_come_back_from_the_form_as_they_went_in(table, gm, ashford, monkeypatch):
    ogre = {"name": "Ogre", "count": 1, "traits": {"hp": 30, "dice": [8, 8], "individual": True}}
    lair = table.domain("Wolfden", hidden=True)
    stored = OUTCOMES.validate_python([*one_of_each(table.saltmarch), {"attack": ogre}])
    stored = tuple(each for each in stored if not each.reveal) + OUTCOMES.validate_python([{"reveal": lair}])
    (panel,) = editor.ADDS
    begun = replace(panel, load=lambda at, **given: panel.load(at, **given | {"outcomes": stored}))
    additions = [begun if each is panel else each for each in slots._additions()]
    monkeypatch.setattr(slots, "_additions", lambda: additions)
    screen = gm.open(f"{ashford}/gm")
    assert "The treasury loses 200s." in screen.text
    (form,) = (each for each in screen.forms if (each["action"] or "").endswith("/gm/outcomes"))
    sent = parse(Typed.read(map(tuple, form["fields"])), Happening).outcomes
    # The form always says who is told.
    assert OUTCOMES.dump_json(sent).replace(b',"to":"rulers"', b"") == OUTCOMES.dump_json(stored)
