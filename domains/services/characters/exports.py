"""Characters as CSV. The cells that the caller may not read are empty."""

from domains.services.characters.views import CharacterSelection, CharacterSheet, Ties
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.storage.tables.characters import CharacterRow

_FACE = ("character_id", "name", "system", "player", "dead", "rules")
_SHEET = ("army", "purse", "condition", "summary", "npc", "hidden", "approved", "sheet")
_USERS_TEXT = ("name", "player", "rules", "army", "condition", "summary", "label")


@campaign_query(Who.MEMBER)
def export_characters(seat: Seat, asked: CharacterSelection) -> Download:
    stored = asked.rows(seat)
    ties = Ties(seat, stored)
    rows = [_cells(ties, row) for row in stored]
    chunks = csv_chunks((*_FACE, *_SHEET, "label"), _USERS_TEXT, [rows])
    return Download(f"{seat.campaign.name} characters.csv", chunks)


def _cells(ties: Ties, row: CharacterRow) -> list[object]:
    view = ties.view(row)
    ruled = ", ".join(domain.name for domain in view.rules)
    face = [view.id, view.name, view.system, view.player and view.player.name, view.dead, ruled]
    if not isinstance(view, CharacterSheet):
        return [*face, *(None for _ in _SHEET), view.label]
    state = [view.army and view.army.domain.name, view.sheet["purse"], view.condition, view.summary]
    return [*face, *state, view.npc, view.hidden, view.approved, row.sheet, view.label]
