"""What an archive holds, and what it leaves behind. docs/backups.md describes the file."""

from collections.abc import Callable

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from domains.rules.base.fields import Name
from domains.rules.base.refusal import Illegal
from domains.rules.characters.encounter import EncounterStatus
from domains.services.archives.ids import RowId
from domains.services.deadlines import cron
from domains.services.journal.reading import MonthNumber
from domains.storage.cells import Cells

#: The layout of the file. New tables and columns do not change it: ``Manifest.revision`` covers those.
FORMAT = 1
MANIFEST, SUMS = "manifest.json", "SHA256SUMS"

#: The columns that hold a seed.
SEEDS = ("seed", "gm_seed")
#: The rows whose seeds are still secret. They leave blank, and are drawn anew on arrival.
SECRET_SEED: dict[str, Callable[[Cells], bool]] = {
    "months": lambda row: row["closed_at"] is None,
    "open_battles": lambda row: True,
    "encounters": lambda row: row["status"] == EncounterStatus.FIGHTING,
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
    hold_gazettes: bool = False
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


def has_secret_seed(table: str, row: Cells) -> bool:
    return table in SECRET_SEED and SECRET_SEED[table](row)


def without_secrets(table: str, row: Cells) -> Cells:
    return row | {name: "" for name in SEEDS if name in row} if has_secret_seed(table, row) else row


def unsound(cause: str) -> Illegal:
    return Illegal(f"This archive is damaged or has been edited: {cause}. Nothing was imported.")
