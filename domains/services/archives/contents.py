"""What an archive holds, and what it leaves behind. docs/backups.md describes the file."""

from collections.abc import Callable
from functools import cache

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field
from sqlalchemy import Table

from domains.rules.base.fields import Name
from domains.rules.base.refusal import Illegal
from domains.services.archives.ids import RowId
from domains.services.deadlines import cron
from domains.services.encounters.stored import OPEN as OPEN_ENCOUNTERS
from domains.services.encounters.stored import Stage
from domains.services.journal.reading import MonthNumber
from domains.services.undo.rewind import MONTHS
from domains.storage.cells import Cells
from domains.storage.kinds import tables_of
from domains.storage.queries.battles import OPEN_BATTLES
from domains.storage.tables.base import RecordTable, StateTable, table_of
from domains.storage.tables.campaigns import RulebookRow

#: The layout of the file. New tables and columns do not change it: ``Manifest.revision`` covers those.
FORMAT = 1
MANIFEST, SUMS = "manifest.json", "SHA256SUMS"

RULEBOOKS = table_of(RulebookRow)

#: The rows whose ``seed`` is still secret. It leaves blank, and is drawn anew on arrival.
SECRET_SEED: dict[Table, Callable[[Cells], bool]] = {
    MONTHS: lambda row: row["closed_at"] is None,
    OPEN_BATTLES: lambda row: True,
    OPEN_ENCOUNTERS: lambda row: row["status"] == Stage.FIGHTING,
}


class CarriedCampaign(BaseModel):
    """The columns of ``CampaignRow`` that travel. The clock and the locks stay behind."""

    model_config = ConfigDict(from_attributes=True)

    id: RowId
    name: Name
    created_at: AwareDatetime
    month: MonthNumber
    rulebook_id: str
    next_rulebook_id: str
    last_seq: int = Field(ge=0, le=2**53)
    open_books: bool
    archived: bool
    schedule: cron.Schedule | None
    timezone: cron.Zone
    close_when_ready: bool
    lock_only: bool


class Stamp(BaseModel):
    """The part of the manifest that every format has."""

    format: int
    release: str = Field(max_length=64)
    #: The database migration whose tables these are.
    revision: str


class Manifest(Stamp):
    written_at: AwareDatetime
    #: The GM who took it out, and whose seat the importer gets. None for the command line.
    written_by: RowId | None
    campaign: CarriedCampaign
    rulebooks: list[str]
    #: Each table's columns, in the order of its rows' cells.
    tables: dict[str, list[str]]


def table_file(name: str) -> str:
    return f"tables/{name}.jsonl"


def rulebook_file(rulebook_id: str) -> str:
    return f"rulebooks/{rulebook_id}.json"


@cache
def carried() -> dict[Table, list[str]]:
    """The tables and their columns, each table after those that it points to.

    A pointer out of the archive, to a person or to the campaign's own row, is left behind.
    """
    tables = tables_of(StateTable, RecordTable)
    inside = {*tables, RULEBOOKS}
    return {
        table: [
            column.name
            for column in table.c
            if column.name != "campaign_id" and all(key.column.table in inside for key in column.foreign_keys)
        ]
        for table in tables
    }


def has_secret_seed(table: Table, row: Cells) -> bool:
    return table in SECRET_SEED and SECRET_SEED[table](row)


def unsound(cause: str) -> Illegal:
    return Illegal(f"This archive is damaged or has been edited: {cause}. Nothing was imported.")
