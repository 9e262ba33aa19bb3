"""A finished battle's report never changes.

tests/cases/battles-0009 holds a database and an archive from before transcripts were kept, and the reports
that their release gave. Never write those files again.
"""

import gzip
import json

import pytest

from domains.storage.database import Database
from domains.storage.migrate import migrate
from tests.support.armies import enlist, march
from tests.support.cast import HOST_TOKEN, Client
from tests.support.random_campaign import arrive
from tests.upgrades.record_database import CASES, as_far_as, token_of

OLD = CASES / "battles-0009"
THEN = json.loads(gzip.decompress((OLD / "reports.json.gz").read_bytes()))
FINISHED = {key: told for key, told in THEN["reports"].items() if told["battle"]["finished"]}
(UNFINISHED,) = THEN["reports"].keys() - FINISHED.keys()


def change_the_resolver(monkeypatch):
    for constant, value in {
        "attacks.MOST_NUMBERS": 0,
        "attacks.HOPELESS_ODDS": 3,
        "attacks.AGAINST_INDIVIDUALS": 0,
        "muster.HEADS_AN_ENGINE": 50,
        "muster.ATTACKERS_A_DEFENDER": 1,
        "resolver.MOST_ROUNDS": 3,
        "resolver.ATTACKER_FIRST_UP_TO": 0,
        "generator.GAMMA": 12345,
    }.items():
        monkeypatch.setattr(f"domains.rules.battle.{constant}", value)


def reports(gm, path):
    listed = gm.get(f"{path}/battles")["items"]
    return {each["id"]: gm.get(f"{path}/battles/{each['id']}/report") for each in listed if each["finished"]}


def test_no_change_of_the_resolver_changes_a_report(table, monkeypatch):
    enlist(table, table.saltmarch, 200, "Bows", ("longbow",))
    march(table.gm, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 900))
    table.close()
    sides = {
        "attacker": {"troops": [{"count": 500, "kit": ["axe"]}, {"engine": "cannon", "count": 4}]},
        "defender": {"troops": [{"count": 100, "tier": "champion", "kit": ["sword", "longbow"]}]},
    }
    table.gm.post(f"{table.path}/battles", {**sides, "wall": "wood"})
    played = table.gm.post(f"{table.path}/battles", {**sides, "at_the_table": True})["id"]
    table.gm.post(f"{table.path}/battles/{played}/rounds", {})
    table.gm.post(f"{table.path}/battles/{played}/finish")
    before = reports(table.gm, table.path)
    assert len(before) == 3
    archive = table.gm.raw("GET", f"{table.path}/archive.zip").content

    change_the_resolver(monkeypatch)
    assert reports(table.gm, table.path) == before
    carried = reports(*arrive(table.host, archive))
    assert [each["text"] for each in carried.values()] == [each["text"] for each in before.values()]


def test_an_old_archive_keeps_its_reports(web, monkeypatch):
    gm, path = arrive(Client(web, HOST_TOKEN), (OLD / "archive.zip").read_bytes())
    change_the_resolver(monkeypatch)
    assert as_far_as(reports(gm, path), FINISHED) == FINISHED


def test_an_old_battle_that_cannot_be_fought_again_keeps_its_result_and_says_so(web, monkeypatch):
    change_the_resolver(monkeypatch)
    now = reports(*arrive(Client(web, HOST_TOKEN), (OLD / "archive.zip").read_bytes()))
    for key, then in FINISHED.items():
        assert as_far_as(now[key]["standing"], then["standing"]) == then["standing"]
        assert now[key]["text"].splitlines()[-1] == then["text"].splitlines()[-1]
    untold = [each for each in now.values() if "The rounds cannot be told" in each["text"]]
    assert untold
    assert not any(each["report"]["rounds"] for each in untold)


class TestAnOldDatabase:
    @pytest.fixture
    def database(self, tmp_path):
        (tmp_path / "old.db").write_bytes(gzip.decompress((OLD / "database.db.gz").read_bytes()))
        database = Database(f"sqlite:///{tmp_path / 'old.db'}")
        migrate(database, tmp_path / "backups")
        yield database
        database.close()

    def test_it_keeps_its_reports(self, web, monkeypatch):
        change_the_resolver(monkeypatch)
        assert as_far_as(reports(Client(web, token_of("gm")), THEN["path"]), FINISHED) == FINISHED

    def test_its_open_battle_goes_on_from_where_it_stood(self, web):
        gm, battle = Client(web, token_of("gm")), f"{THEN['path']}/battles/{UNFINISHED}"
        then = THEN["reports"][UNFINISHED]["report"]
        assert as_far_as(gm.get(f"{battle}/report")["report"], then) == then
        gm.post(f"{battle}/rounds", {})
        assert gm.post(f"{battle}/finish")["finished"]
        assert as_far_as(gm.get(f"{battle}/report")["report"]["rounds"][:2], then["rounds"]) == then["rounds"]

    def test_its_open_battle_is_not_charged_for_shots_that_had_no_effect(self, web, database):
        foot = {"name": "Foot", "tier": "conscript", "count": 2100, "kit": ["axe"]}
        sides = {
            "attacker": {"troops": [foot | {"id": "foot"}, {"engine": "cannon", "count": 1}]},
            "defender": {"troops": [foot | {"id": "levy"}]},
        }
        # In the first round only engines and missiles reach, and one cannon rolls nothing against so many.
        record = {
            "clash": {"stakes": "field", "battle": sides, "parties": []},
            "rounds": [{"first": "attacker", "dice": []}],
        }
        with database.engine.begin() as connection:
            connection.exec_driver_sql("UPDATE open_battles SET body = ?", (json.dumps(record),))
        told = Client(web, token_of("gm")).get(f"{THEN['path']}/battles/{UNFINISHED}/report")
        (battery,) = told["standing"]["attacker"]["batteries"]
        assert (told["standing"]["rounds"], battery["shots"], battery["cost"]) == (1, 0, 0)
        assert "it held its fire" in told["text"]
