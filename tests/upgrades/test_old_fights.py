"""The fights of the first release keep their reports, and those that it left open go on by its rules.

The files hold what that release told of each fight, and how it finished each open one. Never write them
again. If a test fails, the change to the rules needs a new ``Edition``.
"""

import gzip
import json

import pytest

from domains.storage.database import Database
from domains.storage.migrate import migrate
from tests.support.cast import Client
from tests.upgrades.record_database import CASES, as_far_as, token_of
from tests.upgrades.test_old_archives import imported

FOLDER = CASES / "fights-0009"
RECORDED = json.loads(gzip.decompress((FOLDER / "told.json.gz").read_bytes()))
FIGHTS = f"{RECORDED['path']}/encounters"


def assert_tells(found, expected):
    assert len(found["log"]) == len(expected["log"])
    assert as_far_as(found, expected) == expected


class TestInItsDatabase:
    @pytest.fixture
    def database(self, tmp_path):
        file = tmp_path / "margrave.db"
        file.write_bytes(gzip.decompress((FOLDER / "database.db.gz").read_bytes()))
        database = Database(f"sqlite:///{file}")
        migrate(database, tmp_path / "backups")
        yield database
        database.close()

    @pytest.fixture
    def gm(self, web):
        return Client(web, token_of("gm"))

    def test_each_reads_as_it_did_and_ends_as_it_would_have(self, gm):
        for told in RECORDED["told"].values():
            assert_tells(gm.get(f"{FIGHTS}/{told['id']}"), told)
        for finished in RECORDED["finished"].values():
            assert_tells(gm.post(f"{FIGHTS}/{finished['id']}/finish"), finished)
            assert_tells(gm.post(f"{FIGHTS}/{finished['id']}/apply"), finished | {"status": "applied"})

    def test_a_new_fight_on_its_rulebook_has_the_mended_rules(self, gm):
        spearman = {"sheet": {"gear": [{"item": "spear", "place": "equipped"}]}}
        sides = {"attackers": [spearman], "defenders": [{"npc": {}}], "system": "rex"}
        fight = gm.post(FIGHTS, sides | {"distance": 50, "first": "attacker"})
        assert fight["fighters"][0]["actions"][0]["key"] == "attack"
        tactician = {"name": "Ada", "roll": {"feature": "tactician"}, "dice": [3] * 12 + [2, 6]}
        assert gm.post(f"{RECORDED['path']}/characters", tactician)["sheet"]["hp"] == 6


def test_those_in_its_archive_read_as_they_did_and_go_on(web):
    table = imported(web, FOLDER / "archive.zip")
    for told in RECORDED["told"].values():
        address = f"{table.path}/encounters/{told['id']}"
        assert_tells(table.gm.get(address), told)
        if told["waiting"]:
            later = table.gm.post(f"{address}/actions", {"actor": told["waiting"][0]})["log"]
            assert later[: len(told["log"])] == told["log"] != later
