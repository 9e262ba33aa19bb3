"""How each stored document is read, so that an archive or a backup can be checked before it is trusted."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from domains.rules.base.mistakes import placed
from domains.rules.base.refusal import Illegal
from domains.rules.battle.transcript import TRANSCRIPT, require_fits
from domains.rules.characters.encounter import EncounterStatus
from domains.rules.characters.installed import read_sheet
from domains.rules.characters.log import Line
from domains.rules.realm.battles.record import RECORD
from domains.rules.realm.characters.commission import Commission
from domains.rules.realm.construction.rules import Crewed, Fixed
from domains.rules.realm.domain import Status
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.state import Source
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.patches import Plane
from domains.rules.realm.outcomes.state import Among
from domains.rules.realm.outcomes.vocabulary import OUTCOMES
from domains.rules.realm.petitions import MessageKind, PetitionStatus
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.sieges.state import Ending
from domains.rules.realm.sites.expeditions import ACCOUNT
from domains.rules.realm.sites.state import SiteKind, SiteState
from domains.rules.realm.treaties.state import Treaty
from domains.rules.realm.world import World
from domains.services.encounters.stored import Bout
from domains.services.map.pictures.own.stored import check_fit
from domains.storage.cells import Cells
from domains.storage.database import Database, Session, StorageProblem
from domains.storage.queries.backups import campaign_ids, every_row, table_names
from domains.storage.queries.map import TEXT_PARTS, check_map, unpacked
from domains.storage.queries.sites import GARRISON
from domains.storage.queries.skips import SkipState
from domains.storage.queries.strokes import read_change
from domains.storage.queries.world import load_world
from domains.storage.tables.treaties import TreatyColumns, read_treaty

#: It raises if the value cannot be read.
Check = Callable[[Any], object]


class DamagedDocument(StorageProblem):
    """The database itself is sound, and something stored in it cannot be read."""


def _finished_battle(row: Cells) -> None:
    record = RECORD.validate_json(row["body"])
    if row["transcript"]:
        require_fits(TRANSCRIPT.validate_json(row["transcript"]), record.clash.battle)


def _petition_message(row: Cells) -> None:
    answer = row["kind"] == MessageKind.ANSWER
    if row["place"] == 1 and row["kind"] != MessageKind.REQUEST:
        raise ValueError("a petition must begin with its request")
    if answer == (row["arrives"] is None) or (row["dated"] and not answer):
        raise ValueError("an answer must have its month, and no other message has one")


def _expedition(body: str) -> None:
    if learnt := ACCOUNT.validate_json(body).learnt:
        read_change(to_json(learnt).decode())


def _past_treaty(row: Cells) -> None:
    treaty = read_treaty(tuple(row[name] for name in TreatyColumns.model_fields))
    _TREATY.validate_json(_TREATY.dump_json(treaty, warnings="error"))


_TREATY = TypeAdapter(Treaty)
_WORLD = TypeAdapter(World)
_ROLLS = TypeAdapter(list[tuple[str, int, int]])
_ENCOUNTER: dict[str, Check] = {"status": EncounterStatus, "body": Bout.model_validate_json}
#: What a column must hold besides its type, by table.
CELLS: dict[str, dict[str, Check]] = {
    "domains": {"status": Status},
    "orders": {"body": TypeAdapter(Order).validate_json},
    "journal": {"audience": Audience, "rolls": _ROLLS.validate_json, "facts": from_json},
    "gm_rolls": {"rolls": _ROLLS.validate_json},
    "history": {"focus": Focus, "extra_focus": Focus, "status": Status},
    "open_battles": {"body": RECORD.validate_json},
    "characters": {"commission": Commission.model_validate_json},
    "character_lines": {"lines": TypeAdapter(list[Line]).validate_json},
    "encounters": _ENCOUNTER,
    "past_encounters": _ENCOUNTER,
    "event_table": {"body": TableEvent.model_validate_json},
    "scheduled": {"body": OUTCOMES.validate_json, "among": Among},
    "clocks": {"body": OUTCOMES.validate_json, "among": Among},
    "draws": {"source": Source, "body": TableEvent.model_validate_json},
    "dilemmas": {"body": TableEvent.model_validate_json},
    "petitions": {"status": PetitionStatus, "hold_hex": Hex.named},
    "petition_messages": {
        "kind": MessageKind,
        "body": OUTCOMES.validate_json,
        "lines": TypeAdapter(list[str]).validate_json,
    },
    "maps": {"orientation": Orientation},
    "map_patches": {"plane": Plane, "cells": unpacked},
    "hex_texts": {"hex": Hex.named, "part": TEXT_PARTS.index},
    "sites": {"kind": SiteKind, "state": SiteState, "hex": Hex.named, "garrison": GARRISON.validate_json},
    "site_changes": {"state": SiteState, "garrison": GARRISON.validate_json},
    "expedition_accounts": {"body": _expedition},
    "past_sieges": {"ending": Ending},
    "skips": {"state": SkipState},
    "rulebooks": {"body": Rulebook.model_validate_json},
    "snapshots": {"body": zlib.decompress},
}
_STRUCTURE: dict[bool, TypeAdapter[Any]] = {True: TypeAdapter(Crewed), False: TypeAdapter(Fixed)}
#: The documents whose shape depends on another column.
ROWS: dict[str, Check] = {
    "battles": _finished_battle,
    "past_treaties": _past_treaty,
    "petition_messages": _petition_message,
    "characters": lambda row: read_sheet(row["system"], from_json(row["sheet"])),
    "own_structures": lambda row: _STRUCTURE[row["crewed"]].validate_json(row["body"]),
}


def require_readable(database: Database) -> None:
    """Read every row of a database of this release, and every document in them."""
    with database.reading() as db:
        for table in table_names():
            with naming_damage(f"a document in the table {table}"), closing(every_row(db, table)) as batches:
                for rows in batches:
                    _check_rows(table, rows)
        for campaign_id in campaign_ids(db):
            with naming_damage("what a domain holds"):
                check_world(db, campaign_id)


def check_world(db: Session, campaign_id: str) -> None:
    """Rows are read without the checks that a request gets, so this gives them those."""
    check_map(db, campaign_id)
    world = load_world(db, campaign_id)
    plain = replace(world, ended_treaties=tuple(world.treaties))
    _WORLD.validate_json(_WORLD.dump_json(plain, exclude={"grid", "treaties"}, warnings="error"))
    if world.sieges.keys() != {key for key, domain in world.domains.items() if domain.besieged}:
        raise ValueError("the besieged domains are not the targets of the sieges")
    check_fit(db, campaign_id)


@contextmanager
def naming_damage(what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, Illegal, zlib.error) as error:
        fault = placed(error.errors()[0]) if isinstance(error, ValidationError) else str(error)
        raise DamagedDocument(f"{what} is damaged ({fault.rstrip('.')})") from None


def _check_rows(table: str, rows: list[Cells]) -> None:
    for name, check in CELLS.get(table, {}).items():
        for cell in {row[name] for row in rows} - {None}:
            check(cell)
    if check_row := ROWS.get(table):
        for row in rows:
            check_row(row)
