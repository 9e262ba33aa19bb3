"""What holds with events, dilemmas, clocks, scheduled events, stewards and stances all on at once."""

import random
import secrets

import pytest

from domains.rules.dice.sources import SeededDice
from tests.support.cast import Table
from tests.support.draws import add_draw, draws
from tests.support.random_campaign import NUMBERING, arrive, count_out_seeds, download, exports, game, stored
from tests.support.stances import draw_march, warlord
from tests.support.untended import DOMAINS, Audit, Untended

CHANCE = {"roll": {"results": {"1-3": [{"money": 70}], "4-6": [{"tax_months": -0.1}]}}}


@pytest.fixture
def table(web, monkeypatch):
    """Its third month is open, with an answered dilemma, a veto, signs to come and a drawn raid."""
    monkeypatch.setattr(secrets, "token_bytes", random.Random(0).randbytes)
    table = Table(web, preset="frontier")
    for player, domain, goal in (
        (table.robin, table.ashford, "wealth"),
        (table.sam, table.saltmarch, "growth"),
    ):
        player.put(f"/domains/{domain}/plan", {"steward": goal})
    table.domain("Low Fen", treasury=90_000, stance="peaceful")
    table.domain("Lair", treasury=90_000, hidden=True, stance="still")
    raider = warlord(table)
    aimed = {"among": "all", "outcomes": [CHANCE]}
    clock = {"name": "Doom", "segments": 2, "pace": 3, "repeats": True, "shown": True, **aimed}
    nudge = {"clock": {"clock_id": table.gm.post(f"{table.path}/clocks", clock)["id"], "by": 1}}
    table.gm.post(f"{table.path}/scheduled", aimed | {"month": 1, "every": 2, "outcomes": [CHANCE, nudge]})
    table.close()
    add_draw(table, table.ashford, "dwarves")
    table.close()
    draw_march(table, raider)
    for each in table.robin.get(f"{table.path}/dilemmas")["items"]:
        table.robin.put(f"/domains/{table.ashford}/dilemmas/{each['id']}/answer", {"option": 1})
    table.gm.delete(add_draw(table, table.saltmarch, "hail"))
    add_draw(table, table.saltmarch, "giant", signs=True)
    return table


def undo(table, path):
    table.gm.post(f"{table.path}/{path}/undo", {"reason": "A slip", "confirm": True})


def test_an_undo_that_keeps_the_dice_gives_the_same_month(table, server, monkeypatch):
    before = game(server, table.id)
    count_out_seeds(monkeypatch)
    table.close()
    first = game(server, table.id, NUMBERING)
    played = {line["type"] for line in first["journal"] if line["month"] == 3}
    assert played >= {
        "dilemmas.settled",
        "draws.foretold",
        "stewards.chose",
        "stances.attacked",
        "clocks.moved",
    }
    undo(table, "months/3")
    assert game(server, table.id) == before
    count_out_seeds(monkeypatch)
    table.close()
    assert game(server, table.id, NUMBERING) == first


def test_a_skip_equals_its_closes(table, server, monkeypatch):
    count_out_seeds(monkeypatch)
    skip = table.gm.post(f"{table.path}/skips", {"months": 8})
    skipped = game(server, table.id, NUMBERING)
    undo(table, f"skips/{skip['id']}")
    count_out_seeds(monkeypatch)
    for _ in range(8):
        table.close()
    assert game(server, table.id, NUMBERING) == skipped
    table.assert_ledgers_balance()


def test_an_archive_carries_it_all(elsewhere, table, web, server):
    names = "draws", "dilemmas", "hooks", "clocks", "scheduled", "stances", "gazettes"
    world = [table.gm.get(f"{table.path}/{name}") for name in names]
    before, archive = exports(table.gm, table.path), download(table)
    rows = stored(server, table.id, ("seed", "gm_seed"))
    rows["gm_rolls"] = [row for row in rows["gm_rolls"] if row["month"] < 3]
    web.serve(elsewhere)
    gm, path = arrive(table.host, archive)
    assert [gm.get(f"{path}/{name}") for name in names] == world
    assert exports(gm, path) == before
    assert stored(elsewhere, table.id, ("seed", "gm_seed")) | {"journal": []} == rows | {"journal": []}
    assert gm.post(f"{path}/skips", {"months": 2})["closed"] == 2


def test_the_published_seed_gives_none_of_the_gms_dice(table):
    table.gm.post(f"{table.path}/skips", {"months": 6})
    paths = [f"{table.path}/months/{month}/dice" for month in range(3, 9)]
    guesses = []
    for theirs, ours in ((table.robin.get(path), table.gm.get(path)) for path in paths):
        assert ours["gm_seed"] not in repr(theirs)
        assert not {it["label"] for it in theirs["rolls"]} & {it["label"] for it in ours["gm_rolls"]}
        dice = SeededDice(bytes.fromhex(theirs["seed"]))
        guesses += [dice.roll(it["label"], it["sides"]) == it["value"] for it in ours["gm_rolls"]]
    assert sum(guesses) < len(guesses) / 3, "a blind guess at a d6 is right one time in six"


def test_a_vetoed_draw_leaves_a_player_the_same_month_as_none(table):
    def month_without_draws():
        for each in draws(table):
            table.gm.delete(f"{table.path}/draws/{each['id']}")
        table.close()
        dice = table.sam.get(f"{table.path}/months/3/dice")
        report = table.sam.get(f"/domains/{table.saltmarch}/reports/3")["text"]
        return dice["seed"], dice["rolls"], report, table.sam.get(f"{table.path}/gazettes/3")

    first = month_without_draws()
    undo(table, "months/3")
    add_draw(table, table.saltmarch, "goblins")
    assert month_without_draws() == first


def test_an_untended_campaign_ends_alike_by_the_rules_and_through_the_services(server):
    campaign, audit = Untended(seed=1, number=2), Audit()
    world = campaign.by_the_services(server, 18, audit)
    assert world.domains == campaign.by_the_rules(18, Audit()).domains
    assert (audit.ledgers, audit.unbalanced) == (18 * DOMAINS, 0)
    assert audit.lost_to.keys() <= {"unrest"}
    assert all(audit.lines[each] for each in ("draws.struck", "dilemmas.settled", "stances.attacked"))
