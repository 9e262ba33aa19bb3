"""What the rows of an older archive lack, and no default can give them."""

from collections.abc import Callable

from domains.rules.realm.battles.record import missing_transcripts
from domains.rules.realm.rulebook import Rulebook
from domains.services.archives.contents import table_file
from domains.services.archives.unpacking import sound
from domains.storage.cells import Cells

RulebookOf = Callable[[str], Rulebook]


def _transcribe_battles(rows: list[Cells], rulebook_of: RulebookOf) -> None:
    lacking = [row for row in rows if not row["transcript"]]
    for key in {row["rulebook_id"] for row in lacking}:
        alike = [row for row in lacking if row["rulebook_id"] == key]
        transcripts = missing_transcripts([(row["body"], row["seed"]) for row in alike], rulebook_of(key).war)
        for row, transcript in zip(alike, transcripts, strict=True):
            row["transcript"] = transcript


UPGRADES: dict[str, Callable[[list[Cells], RulebookOf], None]] = {"battles": _transcribe_battles}


def upgrade(table: str, rows: list[Cells], rulebook_of: RulebookOf) -> None:
    """Changes ``rows`` in place."""
    if table in UPGRADES:
        with sound(table_file(table)):
            UPGRADES[table](rows, rulebook_of)
