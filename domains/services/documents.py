"""How each stored document is read, so that an archive or a backup can be checked before it is trusted."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json

from domains.rules.characters.installed import read_sheet
from domains.rules.characters.log import Line
from domains.rules.realm.campaigning.record import RECORD
from domains.rules.realm.clerk import Audience
from domains.rules.realm.construction.rules import Crewed, Fixed
from domains.rules.realm.domain import Holdings, Status
from domains.rules.realm.orders import Focus, Order
from domains.rules.war.transcript import TRANSCRIPT, require_fits
from domains.services.characters.commission import Commission
from domains.services.encounters.bout import Bout, Stage
from domains.storage.cells import Cells
from domains.storage.skips import SkipState

#: It raises if the value cannot be read.
Check = Callable[[Any], object]


def _finished_battle(row: Cells) -> None:
    record = RECORD.validate_json(row["body"])
    if row["transcript"]:
        require_fits(TRANSCRIPT.validate_json(row["transcript"]), record.clash.battle)


_ROLLS = TypeAdapter(list[tuple[str, int, int]])
_ENCOUNTER: dict[str, Check] = {"status": Stage, "body": Bout.model_validate_json}
#: What a column must hold besides its type, by table.
CELLS: dict[str, dict[str, Check]] = {
    "domains": {"status": Status, "holdings": TypeAdapter(Holdings).validate_json},
    "orders": {"body": TypeAdapter(Order).validate_json},
    "journal": {"audience": Audience, "rolls": _ROLLS.validate_json},
    "history": {"focus": Focus, "extra_focus": Focus, "status": Status},
    "open_battles": {"body": RECORD.validate_json},
    "characters": {"commission": Commission.model_validate_json},
    "character_lines": {"lines": TypeAdapter(list[Line]).validate_json},
    "encounters": _ENCOUNTER,
    "past_encounters": _ENCOUNTER,
    "skips": {"state": SkipState},
}
_STRUCTURE: dict[bool, TypeAdapter[Any]] = {True: TypeAdapter(Crewed), False: TypeAdapter(Fixed)}
#: The documents whose shape depends on another column.
ROWS: dict[str, Check] = {
    "battles": _finished_battle,
    "characters": lambda row: read_sheet(row["system"], from_json(row["sheet"])),
    "own_structures": lambda row: _STRUCTURE[row["crewed"]].validate_json(row["body"]),
}
