"""What storage promises of any world, over random campaigns."""

import json
import os
import random
import secrets
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

from domains.rules.realm.journal.events import reworded
from domains.services.core import seat
from domains.services.months import close
from domains.storage.kinds import tables_of
from domains.storage.queries import domains, world
from domains.storage.tables.base import StateTable
from tests.support.cast import Table
from tests.support.eventful_campaign import EventfulCampaign
from tests.support.random_campaign import stored


@pytest.fixture(params=range(int(os.environ.get("MARGRAVE_TEST_SAGAS", 1))))
def campaign(request, web, monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", random.Random(request.param).randbytes)
    return EventfulCampaign(Table(web), request.param)


def tidy(domain):
    """A unit's wound and training are in its row, so they go with it, and the wounds have no order."""
    held = domain.holdings
    present = {unit.id for unit in (*held.units, *held.characters)}
    veterans = tuple(each for each in held.training.veterans if each.unit_id in present)
    listed = tuple(key for key in held.training.unit_ids if key in present)
    training = replace(held.training, veterans=veterans, unit_ids=listed)
    wounds = {each for each in held.wounds if each.unit_id in present}
    return replace(domain, holdings=replace(held, training=training, wounds=wounds))


def test_a_world_that_is_stored_reads_back_equal(campaign, monkeypatch):
    store_changes, compared = domains.store_changes, []

    def store_domains(db, campaign_id, before, after):
        store_changes(db, campaign_id, before, after)
        found = domains.load_campaign_domains(db, campaign_id)
        compared.extend((tidy(found[key]), tidy(domain)) for key, domain in after.items())

    def store_world(db, campaign_id, before, after):
        world.store_world(db, campaign_id, before, after)
        found = world.load_world_around(db, list(after.domains), list(after.characters))
        compared.extend((found.characters[key], each) for key, each in after.characters.items())
        compared.extend((found.thrones.get(key), each) for key, each in after.thrones.items())
        # A world around a few domains lacks their neighbours' offers to others.
        gone, wanted = set(before.offers) - set(after.offers), set(after.offers)
        compared.append((tuple(each for each in found.offers if each in gone | wanted), after.offers))

    for module in (domains, world, seat):
        monkeypatch.setattr(module, "store_changes", store_domains)
    for module in (seat, close):
        monkeypatch.setattr(module, "store_world", store_world)
    campaign.play(3)
    assert {type(wanted).__name__ for _, wanted in compared} >= {"Domain", "Character", "Throne", "tuple"}
    for found, wanted in compared:
        assert found == wanted


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_close_writes_no_row_that_did_not_change(campaign, server):
    def execute(statement):
        with server.database.engine.begin() as connection:
            result = connection.exec_driver_sql(statement)
            return result.scalars().all() if result.returns_rows else None

    def rows():
        found = stored(server, campaign.table.id)
        return {
            (table.name, *(row[key.name] for key in table.primary_key)): row
            for table in tables_of(StateTable)
            for row in found[table.name]
        }

    execute("CREATE TABLE writes (name)")
    for name in (table.name for table in tables_of(StateTable)):
        for deed in ("INSERT", "UPDATE", "DELETE"):
            count = f"INSERT INTO writes VALUES ('{name}')"
            execute(f"CREATE TRIGGER {name}_{deed} AFTER {deed} ON {name} BEGIN {count}; END")
    for _ in range(3):
        campaign.act()
        before = rows()
        execute("DELETE FROM writes")
        campaign.table.close()
        after = rows()
        changed = Counter(key[0] for key in before.keys() | after.keys() if before.get(key) != after.get(key))
        assert Counter(execute("SELECT name FROM writes")) == changed
        assert 0 < changed.total() < len(before)


@pytest.mark.parametrize("backend", ["sqlite"])
def test_each_line_is_worded_the_same_again_from_its_type_and_facts(campaign, server):
    lines = stored(server, campaign.play(4).table.id)["journal"]
    for line in lines:
        assert line["type"], line["text"]
        assert reworded(line["type"], json.loads(line["facts"]), ()) == line["text"], line["type"]


def test_undo_archives_and_backups_carry_a_table_that_is_only_declared(empty_url, tmp_path):
    """In a process of its own, since a table cannot be undeclared."""
    command = [sys.executable, "-m", "tests.upgrades.new_table", empty_url, tmp_path]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout) == {
        "undone": [["Ashford", "A comet"]],
        "with its copy": [["Ashford", "A comet"], ["Ashford", "A comet"]],
        "restored": [["Ashford", "A comet"]],
    }
