"""A conquered player keeps the records of their reign, and learns nothing of the conqueror's."""

import pytest

from tests.support.armies import enlist, march
from tests.support.cast import Client
from tests.support.random_campaign import arrive, download
from tests.support.reader import Reader


@pytest.fixture(params=["at the close", "between closes"])
def fell(request, table):
    """Saltmarch falls to Robin in month 2, and month 4 is open. Returns the months that closed under Sam."""
    table.order(table.saltmarch, "growth", by=table.sam)
    table.close()
    table.gm.post(f"/domains/{table.saltmarch}/grants", {"amount": 7, "reason": "Sam's dowry"})
    spears = enlist(table, table.ashford, 5000)
    if request.param == "at the close":
        march(table.gm, table.ashford, "conquer", table.saltmarch, spears)
        table.close()
    else:
        sides = {"attacker": {"domain_id": table.ashford}, "defender": {"domain_id": table.saltmarch}}
        table.gm.post(f"{table.path}/battles", {**sides, "stakes": "conquer"})
    table.gm.post(f"/domains/{table.saltmarch}/grants", {"amount": 987_654, "reason": "Robin's hoard"})
    note = {"text": "Robin's hoard is buried", "visibility": "domain", "domain_id": table.saltmarch}
    table.gm.post(f"{table.path}/notes", note | {"month": 1})
    while table.month < 4:
        table.order(table.saltmarch, "prosperity", by=table.robin)
        table.close()
    return [1, 2] if request.param == "at the close" else [1]


def test_the_loser_reads_their_own_months_and_no_more(table, fell):
    sam, lost = table.sam, f"/domains/{table.saltmarch}"
    assert sam.get(table.path)["you"]["lost_domains"] == {table.saltmarch: 2}
    assert sam.get(f"{lost}/reports/1")["figures"]["focus"] == "growth"
    last = sam.get(f"{lost}/reports/2")
    assert "Sam's dowry" in last["text"]
    assert (last["figures"] is not None) == (2 in fell)
    assert "You lost Saltmarch in month 2" in sam.get(f"{lost}/reports/3", expect=403)["detail"]
    assert [each["month"] for each in sam.get(f"{lost}/history")["items"]] == fell
    for address in (f"{lost}/history.csv", f"{table.path}/history.csv"):
        assert [int(row["month"]) for row in sam.csv(address)] == fell
    assert f"{table.saltmarch}/growth/1" in str(sam.get(f"{table.path}/months/1/dice"))
    assert table.saltmarch not in str(sam.get(f"{table.path}/months/3/dice"))

    assert "treasury" not in sam.get(lost)
    sam.get(f"{lost}/army", expect=403)
    readable = [f"{at}/{what}" for at in (lost, table.path) for what in ("events", "ledger")]
    readable += [f"{table.path}/events.csv", f"{table.path}/history.csv"]
    for address in (*readable, f"{lost}/reports/1", f"{lost}/reports/2", f"{table.path}/notes"):
        reply = sam.raw("GET", address)
        assert reply.is_success
        assert not [
            secret for secret in ("hoard", "987654", "987,654", "Robin orders") if secret in reply.text
        ]


def test_the_losers_pages_open_at_the_month_of_the_fall(table, fell):
    home = Reader(table.web).join(table, table.sam).open(f"{table.path}/domains/{table.saltmarch}")
    report = home.follow("Books")
    history = report.follow("History")
    assert "Sam's dowry" in report.text
    assert "Growth" in history.text
    assert not [page for page in (home, report, history) if "987,654" in page.text]


def test_nobody_else_gains_them_and_hiding_the_domain_hides_them(table, fell):
    lost, kim = f"/domains/{table.saltmarch}", table.player("Kim")
    kim.get(f"{lost}/reports/1", expect=403)
    assert "dowry" not in str(kim.get(f"{table.path}/events"))
    table.gm.patch(lost, {"hidden": True, "reason": "Mists"})
    table.sam.get(f"{lost}/reports/1", expect=404)
    assert table.saltmarch not in str([table.sam.get(table.path), table.sam.get(f"{table.path}/events")])


def test_an_archive_carries_the_loss_and_an_undo_takes_it_back(table, fell):
    gm, path = arrive(table.host, download(table))
    sam = next(each["id"] for each in gm.get(f"{path}/players")["items"] if each["name"] == "Sam")
    sam = Client(table.web, gm.post(f"{path}/players/{sam}/token")["token"])
    (copy,) = sam.get(path)["you"]["lost_domains"]
    assert "dowry" in sam.get(f"/domains/{copy}/reports/2")["text"]

    for month in (3, 2, 1):
        table.gm.post(f"{table.path}/months/{month}/undo", {"reason": "A slip", "confirm": True})
    table.gm.patch(f"/domains/{table.saltmarch}", {"player_id": None, "reason": "A mistake"})
    table.sam.get(f"/domains/{table.saltmarch}/reports/1", expect=403)
