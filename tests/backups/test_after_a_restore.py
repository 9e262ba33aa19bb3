"""Play went on after the backup: seeds were published, and people were shut out."""

import hashlib
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from domains.services.accounts.tokens import replace_host_token
from domains.services.backups.copies import take_backup
from domains.services.backups.restores import restore_backup
from domains.services.hosting.worker import close_due_months
from domains.services.skips.running import NewSkip, resume_skips, start_skip
from tests.backups.mishaps import on_sqlite
from tests.support.cast import Table
from tests.support.draws import draws, set_die, use_rows
from tests.support.map_pictures import give_picture, tile
from tests.support.reader import Reader, invitation
from tests.upgrades.record_database import CASES


@pytest.fixture
def restore(run, database):
    def restore(backup):
        database.close()
        return run("restore", backup)

    return restore


def listed(output):
    return [line.strip() for line in output.splitlines() if line.startswith("  ")]


def told(table, client):
    return " ".join(event["text"] for event in client.get(f"{table.path}/events")["items"])


def test_a_restore_gives_a_new_seed_a_pause_and_a_list_of_who_is_back(table, run, restore):
    backup = run("backup")
    table.close()
    published = table.sam.get(f"{table.path}/months/1/dice")
    table.gm.delete(f"{table.path}/players/{table.robin.id}")

    output = restore(backup)
    assert "The Marches is paused in month 1, with new dice" in output
    assert listed(output) == ["Robin (player): seat, token"]
    campaign = table.robin.get(table.path)
    assert (campaign["month"], campaign["paused"]) == (1, True)
    assert campaign["dice_commitment"] != published["commitment"]
    assert campaign["dice_commitment"] in told(table, table.sam)
    assert "These have access again. Robin (player): seat, token." in told(table, table.gm)
    assert "access again" not in told(table, table.sam)
    table.close()
    seed = bytes.fromhex(table.sam.get(f"{table.path}/months/1/dice")["seed"])
    assert hashlib.sha256(seed).hexdigest() == campaign["dice_commitment"]


def test_a_restore_draws_anew_from_a_new_gms_seed_and_keeps_a_gms_own_draws(table, run, restore):
    use_rows(table)
    set_die(table, 1)
    ashford, saltmarch = (f"{table.path}/draws/{each['id']}" for each in draws(table))
    table.gm.post(f"{ashford}/swap", {"key": "flood"})
    table.gm.delete(saltmarch)
    promised, backup = table.gm.get(table.path)["gm_dice_commitment"], run("backup")
    table.close()
    restore(backup)
    assert table.gm.get(table.path)["gm_dice_commitment"] != promised
    assert [each["key"] for each in draws(table)] == ["flood", "windfall"]


def test_the_list_has_each_way_in_that_had_ended_and_no_other(table, web, run, restore, clock):
    clock.advance(days=3650)
    jo, other = table.player("Jo", role="gm"), Table(web, name="The Fens")
    Reader(web).join(table, table.sam)
    invitation(table, table.robin)
    backup = run("backup")
    assert listed(restore(backup)) == []
    table.gm.patch(f"{table.path}/players/{jo.id}", {"role": "player"})
    for member in (table.robin, table.sam):
        table.gm.post(f"{table.path}/players/{member.id}/token")
    assert listed(restore(backup)) == [
        "Jo (GM): seat",
        "Robin (player): sign-in link, token",
        "Sam (player): browser, token",
    ]
    assert "access again" not in told(other, other.gm)


def test_a_host_token_that_was_replaced_is_listed(server, run, database):
    replace_host_token(server)
    backup = take_backup(server)
    replace_host_token(server)
    assert restore_backup(replace(server, host_digest=None), backup).regained == ["The host: token"]


@on_sqlite
def test_everybody_is_listed_if_the_database_was_lost(table, run, restore, database):
    backup = run("backup")
    database.close()
    database.file.unlink()
    holders = [line.partition(":")[0] for line in listed(restore(backup))]
    assert holders == ["GM (GM)", "Robin (player)", "Sam (player)"]


def test_nothing_closes_by_itself_after_a_restore_or_at_resuming(table, server, run, restore, clock):
    table.gm.patch(f"{table.path}/schedule", {"close_when_ready": True})
    for player in (table.robin, table.sam):
        player.put(f"{table.path}/months/1/ready", {})
    start_skip(server.operator(), table.id, NewSkip(months=5))
    restore(run("backup"))
    table.gm.post(f"{table.path}/resume")
    clock.advance(days=3650)
    assert (resume_skips(server), close_due_months(server), table.month) == (0, 0, 1)


def test_a_month_that_was_undone_keeps_the_dice_that_the_gm_chose_to_keep(table, run, restore):
    table.close()
    commitment = table.gm.post(f"{table.path}/months/1/undo", {"reason": "A slip"})["dice_commitment"]
    assert "the dice that its undo made public" in restore(run("backup"))
    assert table.gm.get(table.path)["dice_commitment"] == commitment
    table.order(table.ashford, "growth", by=table.robin, expect=409)


@on_sqlite
def test_open_battles_and_fights_get_new_seeds(run, restore, database, tmp_path):
    def seeds(file):
        under_way = "SELECT seed FROM open_battles UNION SELECT seed FROM encounters WHERE status='fighting'"
        with closing(sqlite3.connect(file)) as connection:
            return set(connection.execute(under_way))

    backup = shutil.copy(CASES / "database-0009.db", tmp_path)
    restore(backup)
    assert len(seeds(database.file)) == len(seeds(backup)) >= 2
    assert not seeds(database.file) & seeds(backup)


def test_a_backup_carries_the_maps_picture(table, run, restore):
    give_picture(table, new_map=True)
    before = tile(table, table.gm).content
    backup = run("backup")
    table.gm.delete(f"{table.path}/map")
    restore(backup)
    assert tile(table, table.gm).content == before
