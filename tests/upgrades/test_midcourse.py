"""A game that release 0.1.0 left in mid-course goes on as it would have there."""

from contextlib import closing

import pytest

from domains.rules.base import limits
from domains.services.backups.restores import restore_backup
from domains.services.core.documents import require_readable
from domains.services.skips.running import resume_skips
from domains.storage.database import StorageProblem
from domains.storage.migrate import migrate, revision_of
from tests.support.cast import Client
from tests.upgrades.midcourse import of_the_domains, old_database, recorded_table, recording_on, stop_the_skip
from tests.upgrades.record_database import assert_reads, token_of

UNDO = {"reason": "A slip", "confirm": True}


@pytest.fixture
def database(empty_url):
    with closing(old_database(empty_url)) as database:
        yield database


@pytest.fixture
def recorded(backend):
    return recording_on(backend)


@pytest.fixture
def old_table(web, recorded, clock):
    clock.advance(days=3)
    return recorded_table(web, recorded)


@pytest.fixture
def table(old_table, database):
    migrate(database, None)
    return old_table


def execute(database, statement):
    with database.engine.begin() as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def test_everything_reads_as_it_did(table, recorded, database):
    for role, readings in recorded["readings"].items():
        assert_reads(Client(table.web, token_of(role)), readings)
    require_readable(database)
    if database.sqlite:
        assert execute(database, "PRAGMA foreign_key_check") == []


def test_the_battles_the_encounter_and_the_skip_end_as_they_would_have(table, recorded, server, clock):
    for address, body in recorded["next_calls"]:
        table.gm.post(address, body)
    clock.advance(days=1)
    assert resume_skips(server) == 1
    assert_reads(table.gm, recorded["afterwards"])
    table.assert_ledgers_balance()


def test_an_old_close_is_undone_to_what_was_shown_before_it(table, recorded):
    stop_the_skip(table)
    for month in (4, 3):
        table.gm.post(f"{table.path}/months/{month}/undo", UNDO)
        assert_reads(table.gm, recorded["before_the_close_of"][str(month)])
    for month in (2, 1):
        table.gm.post(f"{table.path}/months/{month}/undo", UNDO)
    table.close()
    table.assert_ledgers_balance()


def test_the_backup_that_is_taken_first_brings_the_game_back(old_table, recorded, server, database):
    backup = migrate(database, server.backups)
    assert backup.name.startswith("before-upgrade-from-0009-")
    stop_the_skip(old_table)
    old_table.close()
    restore_backup(server, backup)
    assert_reads(old_table.gm, of_the_domains(recorded))


def test_a_yield_too_large_for_its_column_becomes_a_full_treasury(old_table, database):
    ((key,),) = execute(database, "SELECT id FROM domains WHERE name = 'Ashford'")
    # 0.1.0 multiplied an entry's income by the size, and these are the most that each can be.
    vast = f"""replace(holdings, '"income":40,', '"income":{limits.MONEY * 1_000_000},')"""
    execute(database, f"UPDATE domains SET holdings = {vast}")
    migrate(database, None)
    assert old_table.gm.get(f"/domains/{key}/works")["projects"][0]["income"] == limits.MONEY


def test_a_damaged_snapshot_costs_only_its_own_undo(old_table, database):
    execute(database, "UPDATE snapshots SET body = substr(body, 1, 99) WHERE month = 3")
    migrate(database, None)
    stop_the_skip(old_table)
    old_table.gm.post(f"{old_table.path}/months/4/undo", UNDO)
    old_table.gm.post(f"{old_table.path}/months/3/undo", UNDO, expect=409)
    assert old_table.close()["closed"] == 4


def test_a_damaged_domain_is_named_and_nothing_changes(database):
    ((key,),) = execute(database, "UPDATE domains SET holdings = '{' WHERE name = 'Crag' RETURNING id")
    with pytest.raises(StorageProblem, match=key):
        migrate(database, None)
    assert revision_of(database) == "0009"
