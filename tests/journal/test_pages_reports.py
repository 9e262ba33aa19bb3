import csv
import re
from pathlib import Path

import pytest
from sqlalchemy import event

from api.pages.journal.reports import KINDS
from api.pages.toolkit import File
from api.pages.toolkit.slots import added
from domains.rules.realm.journal import wording
from tests.support.maps import give_map


@pytest.fixture
def taxed(table):
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 20})
    table.close()


def test_any_month_has_a_report(taxed, robin, ashford):
    page = robin.open(ashford).follow("All reports")
    assert "Focus Prosperity" in page.text
    assert "3,000 people pay 3,000s" in page.follow("← Month 1").text
    assert "still open" in page.follow("Month 3 →").text
    robin.open(f"{ashford}/reports?month=4", expect=404)
    robin.open(f"{ashford}/reports?month=last", expect=422)


def test_history_charts_siz_treasury_and_troops(taxed, robin, ashford):
    page = robin.open(f"{ashford}/history")
    for figure in ("SIZ: 5", "Treasury: 8,000s", "Troops: 0"):
        assert f"{figure} at Month 1" in page.html
    assert "1 Taxation 5 8,000s 0" in page.text
    assert "Taxation" not in robin.open(f"{ashford}/history?from_month=2").text


def test_events_are_filtered_by_month_kind_and_money(taxed, table, robin):
    def shown(query):
        text = robin.open(f"{table.path}/events?{query}").text
        return "people pay" in text, "Month 3 opens" in text

    assert shown("from_month=&to_month=&kind=&show=") == (True, True)
    assert shown("from_month=2") == (False, True)
    assert shown("kind=tax") == shown("show=money") == (True, False)


def test_the_filter_offers_kinds_that_are_not_on_the_page(taxed, table, robin):
    assert '<option value="tax">' in robin.open(f"{table.path}/events?from_month=3").html


def test_the_ledger_is_filtered_and_can_start_with_the_oldest(taxed, robin, ashford):
    text = robin.open(f"{ashford}/treasury?start=oldest").text
    assert text.index("+5,000s") < text.index("+3,000s")
    assert "Nothing fits the filter" in robin.open(f"{ashford}/treasury?from_month=2").text


def test_events_stand_under_their_months_and_a_note_names_its_writer(taxed, table, robin, ashford):
    table.robin.post(
        f"{table.path}/notes", {"text": "Rain.", "visibility": "public", "domain_id": table.ashford}
    )
    page = robin.open(f"{ashford}/events")
    assert re.findall(r'<li class="month">Month (\d+)', page.html) == ["3", "2", "1"]
    assert "Robin writes: Rain." in page.text


def test_a_mistake_in_a_filter_keeps_the_page_and_what_was_typed(taxed, table, robin):
    page = robin.open(f"{table.path}/events?from_month=3&to_month=2", expect=422)
    assert "The first month (3) is after the last (2)." in page.text
    assert (page.value("from_month"), page.value("to_month")) == ("3", "2")
    assert "people pay" not in robin.open(f"{table.path}/events.csv?from_month=3&to_month=2", expect=422).text


def test_downloads_can_be_kept_to_some_months(taxed, table, robin, ashford):
    page = robin.open(f"{ashford}/downloads?from_month=2&to_month=")
    sheet = robin.open(next(href for href, _ in page.links if "history.csv" in href)).html
    assert "taxation" not in sheet
    assert "prosperity" in sheet


@pytest.mark.parametrize("who", ["gm", "robin"])
def test_every_offered_file_can_be_had(taxed, table, ashford, who, request):
    give_map(table)
    reader = request.getfixturevalue(who)
    for scope, base in (("campaign", table.path), ("domain", ashford)):
        links = {href for href, _ in reader.open(f"{base}/downloads").links}
        for file in (each for each in added(File) if each.scope == scope):
            allowed = who == "gm" or file.who.name != "GM"
            assert (base + file.path in links) == allowed
            assert table.web.send(reader.client, "GET", base + file.path).is_success == allowed, file


def test_the_ledger_downloads_from_the_treasury(taxed, robin, ashford):
    assert "1,Ashford,tax,3000," in robin.open(f"{ashford}/treasury").follow("Download CSV").html


@pytest.mark.parametrize(
    ("page", "rows"),
    [
        ("{domain}/treasury?kind=tax&to_month=1", [("1", "tax")]),
        ("{domain}/treasury?from_month=2", [("3", "grant")]),
        ("{domain}/events?kind=founded", [("1", "founded")]),
        ("{campaign}/events?show=money&from_month=2", [("3", "grant")]),
    ],
)
def test_a_download_holds_what_the_filtered_page_shows(taxed, table, robin, ashford, page, rows):
    table.gm.post(f"/domains/{table.ashford}/grants", {"amount": 5, "reason": "Loot"})
    file = robin.open(page.format(domain=ashford, campaign=table.path)).follow("Download CSV").html
    assert [(row["month"], row["kind"]) for row in csv.DictReader(file.lstrip("\ufeff").splitlines())] == rows


def test_a_month_in_which_no_money_moved_does_not_look_like_an_empty_treasury(taxed, robin, ashford):
    assert "Change in treasury None" in robin.open(f"{ashford}/reports").text


def test_a_page_that_does_not_exist_leads_back_to_the_campaign(table, robin, ashford):
    for address in (f"{table.path}/nowhere", f"{table.path}/domains/none", f"{ashford}/reports?month=9"):
        assert robin.open(address, expect=404).follow("Back to the campaign").path == ashford
    assert "Back to the campaign" not in robin.open("/campaigns/another/nowhere", expect=404).text


def test_ninety_domains_bear_ninety_coats_of_arms(table, gm):
    for number in range(88):
        table.domain(f"Fief {number}")
    arms = re.findall(r'<svg class="arms".*?</svg>', gm.open(f"{table.path}/domains").html)
    assert len(set(arms)) == len(arms) == 90


def test_queries_do_not_grow_with_months_or_domains(taxed, table, robin, ashford, database):
    paths = [ashford + end for end in ("", "/levy", "/reports", "/history", "/events", "/treasury")]
    paths += [table.path + end for end in ("/domains", "/events", "/downloads")] + ["/", "/account"]

    def queries(path):
        robin.open(path)
        seen = []

        def note(*_):
            seen.append(path)

        event.listen(database.engine, "before_cursor_execute", note)
        robin.open(path)
        event.remove(database.engine, "before_cursor_execute", note)
        return len(seen)

    before = {path: queries(path) for path in paths}
    for number in range(5):
        table.domain(f"Fief {number}", player_id=table.robin.id)
        table.close()
    assert {path: queries(path) for path in paths} == before


def test_the_filter_offers_every_kind_of_event():
    sources = (file.read_text(encoding="utf-8") for file in Path(wording.__file__).parent.glob("*.py"))
    declared = set(re.findall(r'event\("(\w+)"', "".join(sources)))
    assert "siege" in declared
    assert declared <= {kind for kinds in KINDS.values() for kind in kinds}


def test_the_pages_sign_what_a_gm_did_and_not_what_the_close_wrote(table, gm):
    table.order(table.ashford, "taxation", by=table.robin)
    table.close()
    opening, taxes = table.gm.get(f"/domains/{table.ashford}/ledger")["items"]
    signature = f"{opening['actor']} · "
    assert taxes["actor"] == opening["actor"]
    ledger = gm.open(f"{table.path}/domains/{table.ashford}/treasury").text
    assert (taxes["text"] in ledger, ledger.count(signature)) == (True, 1)
    assert signature in gm.open(f"{table.path}/events?kind=month").text
