"""How each stored document is read, so that an archive or a backup can be checked before it is trusted."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json
from sqlalchemy import Connection, Table
from sqlmodel import Session, select

from domains.rules.base.mistakes import placed
from domains.rules.base.refusal import Illegal
from domains.rules.battle.transcript import TRANSCRIPT, require_fits
from domains.rules.characters.encounter import Stage
from domains.rules.characters.installed import read_sheet
from domains.rules.characters.log import Line
from domains.rules.realm.battles.record import RECORD
from domains.rules.realm.characters.commission import Commission
from domains.rules.realm.construction.rules import Crewed, Fixed
from domains.rules.realm.domain import Status
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.world import World
from domains.services.encounters.stored import Bout
from domains.storage.cells import Cells
from domains.storage.database import Database, StorageProblem
from domains.storage.queries.skips import SkipState
from domains.storage.queries.world import load_world
from domains.storage.tables import all_tables
from domains.storage.tables.campaigns import CampaignRow

#: It raises if the value cannot be read.
Check = Callable[[Any], object]


def _finished_battle(row: Cells) -> None:
    record = RECORD.validate_json(row["body"])
    if row["transcript"]:
        require_fits(TRANSCRIPT.validate_json(row["transcript"]), record.clash.battle)


_WORLD = TypeAdapter(World)
_ROLLS = TypeAdapter(list[tuple[str, int, int]])
_ENCOUNTER: dict[str, Check] = {"status": Stage, "body": Bout.model_validate_json}
#: What a column must hold besides its type, by table.
CELLS: dict[str, dict[str, Check]] = {
    "domains": {"status": Status},
    "orders": {"body": TypeAdapter(Order).validate_json},
    "journal": {"audience": Audience, "rolls": _ROLLS.validate_json, "facts": from_json},
    "history": {"focus": Focus, "extra_focus": Focus, "status": Status},
    "open_battles": {"body": RECORD.validate_json},
    "characters": {"commission": Commission.model_validate_json},
    "character_lines": {"lines": TypeAdapter(list[Line]).validate_json},
    "encounters": _ENCOUNTER,
    "past_encounters": _ENCOUNTER,
    "skips": {"state": SkipState},
    "rulebooks": {"body": Rulebook.model_validate_json},
    "snapshots": {"body": zlib.decompress},
}
_STRUCTURE: dict[bool, TypeAdapter[Any]] = {True: TypeAdapter(Crewed), False: TypeAdapter(Fixed)}
#: The documents whose shape depends on another column.
ROWS: dict[str, Check] = {
    "battles": _finished_battle,
    "characters": lambda row: read_sheet(row["system"], from_json(row["sheet"])),
    "own_structures": lambda row: _STRUCTURE[row["crewed"]].validate_json(row["body"]),
}


def require_readable(database: Database) -> None:
    """Read every row of a database of this release, and every document in them."""
    with database.reading() as db:
        for table in all_tables().sorted_tables:
            with _whole(f"a document in the table {table.name}"):
                _read_table(db.connection(), table)
        for campaign_id in db.scalars(select(CampaignRow.id)).all():
            with _whole("what a domain holds"):
                check_world(db, campaign_id)


def check_world(db: Session, campaign_id: str) -> None:
    """Rows are read without the checks that a request gets, so this gives them those."""
    _WORLD.validate_json(_WORLD.dump_json(load_world(db, campaign_id), warnings="error"))


@contextmanager
def _whole(what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, Illegal, zlib.error) as error:
        fault = placed(error.errors()[0]) if isinstance(error, ValidationError) else str(error)
        raise StorageProblem(f"{what} is damaged ({fault.rstrip('.')})") from None


def _read_table(connection: Connection, table: Table) -> None:
    # A snapshot or a battle may take megabytes.
    at_a_time = 10 if "body" in table.c else 1_000
    with connection.execute(table.select().execution_options(yield_per=at_a_time)) as result:
        for rows in result.partitions():
            for name, check in CELLS.get(table.name, {}).items():
                place = table.c.keys().index(name)
                for cell in {row[place] for row in rows} - {None}:
                    check(cell)
            if check_row := ROWS.get(table.name):
                for row in rows:
                    check_row(row._asdict())
