"""Every release opens the archives of those before it, whole.

Never write these files again. If a test fails, the change needs a default for the old rows.
"""

import json
import re
from datetime import datetime
from zipfile import ZipFile

import pytest
from pydantic_core import to_jsonable_python

from domains.rules.dice.published import PublishedDice, discrepancies
from domains.services.archives.ids import ID
from domains.storage.migrate import revisions
from domains.storage.migrations.holdings import split_holdings
from domains.storage.queries.archives import carried_columns
from domains.storage.tables import all_tables
from tests.support.cast import Client
from tests.support.random_campaign import exports, stored
from tests.upgrades.midcourse import FOLDER, imported, of_the_domains, recording_on
from tests.upgrades.record_database import CASES, as_far_as, assert_reads, read, recording

MIDCOURSE = FOLDER / "archive-midcourse.zip"
ARCHIVES = [*sorted(CASES.glob("archive-*.zip")), MIDCOURSE]
#: Those that were written from a recorded database, whose readings they share.
RECORDED = sorted(CASES.glob("archive-[0-9]*.zip"))
NO_ROUNDS = {"rounds": [], "spent": []}


def each_of(files):
    return pytest.mark.parametrize("file", files, ids=lambda file: file.stem)


def rows_in(file):
    """By table, with an old archive's holdings in rows of their own."""
    with ZipFile(file) as archive:
        tables = {
            name: (columns, list(map(json.loads, archive.read(f"tables/{name}.jsonl").splitlines())))
            for name, columns in json.loads(archive.read("manifest.json"))["tables"].items()
        }
    if "holdings" in tables["domains"][0]:
        tables |= split_holdings(*tables["domains"])
    return {
        name: [dict(zip(columns, row, strict=True)) for row in rows]
        for name, (columns, rows) in tables.items()
    }


def comparable(row, columns):
    """A time may be spelt in several ways."""
    cells = to_jsonable_python({name: row[name] for name in columns}, bytes_mode="base64")
    times = {name: cell for name, cell in cells.items() if cell and name.rpartition("_")[2] == "at"}
    return cells | {name: datetime.fromisoformat(cell) for name, cell in times.items()}


def test_the_newest_schema_has_an_archive_with_rows_in_every_table():
    rows = rows_in(CASES / f"archive-{revisions()[0]}.zip")
    assert {name for name in rows if rows[name]} == set(carried_columns())


@each_of(ARCHIVES)
def test_every_row_of_every_file_arrives(web, server, file):
    arrived = stored(server, imported(web, file).id)
    for name, written in rows_in(file).items():
        if name == "journal":
            last = max(row["seq"] for row in written)
            assert {row["kind"] for row in arrived[name] if row["seq"] > last} - {"skip"} == {"campaign"}
            arrived[name] = [row for row in arrived[name] if row["seq"] <= last]
        assert len(arrived[name]) == len(written), name
        key = all_tables().tables[name].primary_key.columns.keys()
        by_key = {tuple(row[part] for part in key if part != "campaign_id"): row for row in arrived[name]}
        for row in written:
            found = by_key[tuple(row[part] for part in key if part != "campaign_id")]
            for seed in (name for name in ("seed", "gm_seed") if row.get(name) == ""):
                assert len(found[seed]) == 64
                del row[seed]
            if name == "skips" and row["state"] == "running":
                assert found["state"] == "stopped"
                continue
            if name == "open_battles":
                # Under its new seed, it starts again.
                afresh = json.loads(row.pop("body")) | NO_ROUNDS
                assert as_far_as(NO_ROUNDS | json.loads(found["body"]), afresh) == afresh
            assert comparable(found, row) == comparable(row, row), name


@each_of(ARCHIVES)
def test_everything_can_be_read_and_the_game_goes_on(web, file):
    table, rows = imported(web, file), rows_in(file)
    gm, path, month = table.gm, table.path, table.month
    assert month == len(rows["months"])
    assert len(gm.csv(f"{path}/history.csv")) == len(rows["history"])
    exports(gm, path)
    for closed in range(1, month):
        assert discrepancies(PublishedDice.model_validate(gm.get(f"{path}/months/{closed}/dice"))) == []
    for kind, names in (
        ("battles", ("battles", "open_battles")),
        ("encounters", ("encounters", "past_encounters")),
        ("characters", ("characters",)),
    ):
        for row in (row for name in names for row in rows[name] if not row.get("undone")):
            assert gm.get(f"{path}/{kind}/{row['id']}")["id"] == row["id"]
    for row in rows["open_battles"]:
        assert gm.post(f"{path}/battles/{row['id']}/finish")["finished"]
    assert gm.post(f"{path}/skips", {"months": 2})["closed"] == 2
    gm.post(f"{path}/months/{month + 1}/undo", {"reason": "A slip", "confirm": True})
    table.assert_ledgers_balance()


@each_of(RECORDED)
def test_everything_reads_as_it_did_on_the_old_server(web, clock, file):
    clock.advance(days=3)
    table, recorded = imported(web, file), recording(file.stem.removeprefix("archive-"))
    path = recorded["path"]
    # The clock stops, the open month has a new seed, and the webhook stays behind.
    commitment, second = (table.gm.get(path)[name] for name in ("dice_commitment", "gm_dice_commitment"))
    changes = {
        path: {"paused": True, "deadline": None, "dice_commitment": commitment, "gm_dice_commitment": second},
        f"{path}/months/{table.month}/dice": {"commitment": commitment, "gm_commitment": second},
        f"{path}/webhook": {"connected": False, "waiting": 0, "address_mark": ""},
    }
    for role, readings in recorded["readings"].items():
        client = table.gm
        if role != "gm":
            member = readings[path]["you"]["id"]
            client = Client(web, table.gm.post(f"{path}/players/{member}/token")["token"])
        for address, then in readings.items():
            expected = then | as_far_as(changes[address], then) if address in changes else then
            found = read(client, address)
            if address.endswith("/events.csv"):
                # The import tells of itself after them.
                found = found[: len(expected)]
            assert as_far_as(found, expected) == expected, address


def test_all_that_was_in_mid_course_arrives_and_can_arrive_twice(web):
    readings = of_the_domains(recording_on("sqlite"))
    first, copy = (imported(web, MIDCOURSE) for _ in range(2))
    assert_reads(first.gm, readings)
    for name in ("units.csv", "projects.csv"):
        theirs, its = (each.gm.csv(f"{each.path}/{name}") for each in (first, copy))
        assert re.sub(ID, "", repr(its)) == re.sub(ID, "", repr(theirs))
    assert copy.close()["closed"] == 5
