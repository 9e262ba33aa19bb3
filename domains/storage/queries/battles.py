"""Reading and writing battles, open and finished."""

from dataclasses import dataclass

from domains.rules.realm.battles.record import RECORD, Record
from domains.storage.tables.base import table_of
from domains.storage.tables.battles import BattleRow, OpenBattleRow

BATTLES = table_of(BattleRow)
OPEN_BATTLES = table_of(OpenBattleRow)


@dataclass(frozen=True, slots=True)
class Stored:
    id: str
    month: int
    rulebook_id: str
    seed: bytes
    record: Record


def as_json(record: Record) -> str:
    return RECORD.dump_json(record, exclude_defaults=True).decode()
