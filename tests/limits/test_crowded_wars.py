"""Many revolts or many fighters cost a reader no more than a few do."""

from domains.services.battles import odds
from tests.support.armies import enlist, stir_up
from tests.support.reader import Reader


def test_an_overview_works_out_the_odds_of_one_revolt_and_leads_to_the_others(table, web, monkeypatch):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": "gm"}})
    enlist(table, table.ashford, 40_000)
    for _ in range(4):
        stir_up(table, table.ashford)
    oldest, second, *others = table.books(table.ashford)["revolts"]
    gm, worked_out, real = Reader(web).join(table, table.gm), [], odds.odds
    monkeypatch.setattr(odds, "odds", lambda *asked: worked_out.append(asked) or real(*asked))

    page = gm.open(f"{table.path}/domains/{table.ashford}")
    assert len(worked_out) == 1 and page.text.count("Revolt!") == 4
    assert "Chance of holding against this revolt alone: 100%" in page.text
    page = page.follow("Its odds, and what to do")
    assert second["id"] in page.path and "Victory for Ashford 100%" in page.text
    assert page.submit("Settle the revolt", {"outcome": "put_down", "reason": "A pardon"}).status == 200
    assert table.books(table.ashford)["revolts"] == [oldest, *others]


def test_two_hundred_individuals_a_side_give_a_short_report(table):
    giant = {"count": 1, "tier": "champion", "traits": {"individual": True, "blast": True}}
    giants = [giant | {"name": f"Giant {number}"} for number in range(200)]
    sides = {"attacker": {"troops": giants}, "defender": {"troops": giants}, "seed": "ab" * 32}
    battle = table.gm.post(f"{table.path}/battles", sides)
    reply = table.gm.raw("GET", f"{table.path}/battles/{battle['id']}/report")
    assert len(reply.content) < 1_000_000
    assert reply.json()["report"]["next_round"] is None and "of 200 attacks" in reply.json()["text"]
