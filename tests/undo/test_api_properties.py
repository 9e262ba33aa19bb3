"""What undo, time skips and archives promise, over random campaigns."""

import os
import random
import re
import secrets

import pytest

from domains.rules.dice.published import PublishedDice, discrepancies
from domains.services.archives.ids import ID
from tests.support.cast import Table
from tests.support.random_campaign import (
    NUMBERING,
    RandomCampaign,
    arrive,
    count_out_seeds,
    download,
    exports,
    game,
    stored,
)


@pytest.fixture(params=range(int(os.environ.get("MARGRAVE_TEST_SAGAS", 2))))
def random_campaign(request, web, monkeypatch):
    """Its ids and dice follow from the seed as well, so a failure comes again. Every other has events."""
    monkeypatch.setattr(secrets, "token_bytes", random.Random(request.param).randbytes)
    return RandomCampaign(Table(web, house_rules={"event_die": 2 * (request.param % 2)}), request.param)


@pytest.fixture
def table(random_campaign):
    return random_campaign.table


def undo(table, path, **fields):
    return table.gm.post(f"{table.path}/{path}/undo", {"reason": "A slip", "confirm": True, **fields})


def test_close_then_undo_is_the_identity_whatever_happened_since(random_campaign, table, server):
    before = []
    for _ in range(3):
        random_campaign.act()
        before.append(game(server, table.id))
        table.close()
    random_campaign.act()
    for month in (3, 2, 1):
        undo(table, f"months/{month}")
        assert game(server, table.id) == before.pop()
    table.assert_ledgers_balance()
    assert all(
        random_campaign.done[each]
        for each in ("units", "marches", "projects", "plans", "effects", "encounters")
    )


def test_undo_then_close_gives_the_same_month(random_campaign, table, server, monkeypatch):
    random_campaign.play(2)
    count_out_seeds(monkeypatch)
    table.close()
    first = game(server, table.id, NUMBERING)
    undo(table, "months/3")
    count_out_seeds(monkeypatch)
    table.close()
    assert game(server, table.id, NUMBERING) == first


def test_a_skip_equals_as_many_closes_and_is_undone_whole(random_campaign, table, server, monkeypatch):
    before = game(server, random_campaign.play(1).table.id)
    count_out_seeds(monkeypatch)
    skip = table.gm.post(f"{table.path}/skips", {"months": 6})
    skipped = game(server, table.id, NUMBERING)
    undo(table, f"skips/{skip['id']}")
    assert game(server, table.id) == before
    count_out_seeds(monkeypatch)
    for _ in range(6):
        table.close()
    assert game(server, table.id, NUMBERING) == skipped


def test_an_archive_out_and_in_gives_identical_exports(elsewhere, random_campaign, table, web, server):
    random_campaign.play(3)
    undo(table, "months/3")
    before, events = exports(table.gm, table.path), table.gm.csv(f"{table.path}/events.csv")
    rows, archive = stored(server, table.id, ("seed", "gm_seed")), download(table)
    rows["gm_rolls"] = [row for row in rows["gm_rolls"] if row["month"] < 3]
    web.serve(elsewhere)
    gm, path = arrive(table.host, archive)
    assert (path, gm.id) == (table.path, table.gm.id)
    assert exports(gm, path) == before
    assert gm.csv(f"{path}/events.csv")[: len(events)] == events
    assert stored(elsewhere, table.id, ("seed", "gm_seed")) | {"journal": []} == rows | {"journal": []}
    gm.post(f"{path}/months/3/close")


def test_a_copy_on_the_same_server_differs_only_in_its_ids(random_campaign, table, server):
    random_campaign.play(3)
    before, original = exports(table.gm, table.path), stored(server, table.id)
    gm, path = arrive(table.host, download(table))

    def without_ids(texts):
        return [re.sub(rf"\b{ID}\b", "an id", text) for text in texts]

    assert without_ids(exports(gm, path)) == without_ids(before)
    # Only a die's label, where a slash follows, may still name an old id.
    copy = stored(server, path.rpartition("/")[2])
    old, new = (set(re.findall(rf"\b{ID}\b(?!/)", repr(rows))) for rows in (original, copy))
    assert len(old) == len(new)
    assert not old & new
    for month in (1, 2, 3):
        dice = gm.get(f"{path}/months/{month}/dice")
        assert dice == table.gm.get(f"{table.path}/months/{month}/dice")
        assert dice["rolls"]
        assert discrepancies(PublishedDice.model_validate(dice)) == []
    for fight in gm.get(f"{path}/encounters")["items"]:
        if fight["status"] == "fighting":
            gm.post(f"{path}/encounters/{fight['id']}/npc-actions")
    assert gm.post(f"{path}/skips", {"months": 3})["closed"] == 3
    assert stored(server, table.id) == original
