"""Sam loses Saltmarch in month 1."""

import pytest

from tests.support.armies import enlist


@pytest.fixture(autouse=True)
def _fall(table):
    enlist(table, table.ashford, 5000)
    sides = {"attacker": {"domain_id": table.ashford}, "defender": {"domain_id": table.saltmarch}}
    table.gm.post(f"{table.path}/battles", {**sides, "stakes": "conquer"})
    table.gm.post(f"/domains/{table.saltmarch}/grants", {"amount": 987_654, "reason": "Dragon gold"})


def test_the_first_page_leads_to_the_lost_domain_and_its_records(table, sam):
    page = sam.open(table.path)
    assert "You rule no domain now" in page.text
    page = page.follow("Saltmarch")
    assert "You lost Saltmarch in month 1" in page.text
    assert "The gates are shut" not in page.text
    assert page.follow("Your last report").status == 200
    ledger, files = page.follow("Your ledger"), page.follow("Your files")
    assert "+5,000s" in ledger.text
    assert [text for href, text in files.links if href.endswith(".csv")] == ["History", "Ledger", "Events"]
    for seen in (page, ledger, files, ledger.follow("Download CSV")):
        assert "Dragon gold" not in seen.html
        assert "Send money" not in seen.html
