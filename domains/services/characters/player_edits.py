"""A player's changes to a character of theirs that waits for approval."""

from domains.rules.base.fields import Name
from domains.rules.base.refusal import Illegal
from domains.rules.characters.models import Sheet
from domains.rules.characters.wording import differences
from domains.rules.realm.characters.log import remark
from domains.rules.realm.characters.sheets import change_sheets
from domains.rules.realm.characters.thrones import rename
from domains.rules.realm.journal.wording import characters as told
from domains.rules.realm.lore.pages import PageKind
from domains.services.characters.finding import StoredCharacter, own_character
from domains.services.characters.gm_edits import require_free
from domains.services.characters.saving import save_characters
from domains.services.characters.shown import edited_sheet
from domains.services.characters.system_requests import SheetForm
from domains.services.characters.views import CharacterSheet, sheet_view
from domains.services.core.problems import Conflict, Forbidden
from domains.services.core.schemas import Change
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.lore.names import character_called, note_rename


class Mending(Change):
    name: Name | None = None
    sheet: SheetForm | None = None
    """Only the fields to change. The system's starting budgets apply, and wounds stay."""


@campaign_query(Who.MEMBER)
def own_sheet(seat: Seat, character_id: str) -> CharacterSheet:
    return sheet_view(seat, own_character(seat, character_id))


@campaign_command(Who.MEMBER)
def mend_character(seat: Seat, character_id: str, asked: Mending) -> CharacterSheet:
    character = own_character(seat, character_id)
    row, before = character.row, seat.world([], [character.id])
    _require_waiting(character)
    require_free(seat, before, row)
    edits = seat.shown.edits({"name": asked.name} if asked.name else {}, {"name": row.name})
    name, called = edits.get("name", row.name), character_called(row)
    sheet = edited_sheet(seat, character, asked.sheet)
    _require_fair(character, sheet)
    if (changes := differences(character.sheet, sheet)) or name != row.name:
        remark(seat.clerk, row.id, told.mended(name, row.name, changes, seat.member.name))
    world = rename(before, row.id, name, seat.clerk)
    save_characters(seat, before, change_sheets(world, {row.id: sheet}, seat.clerk))
    note_rename(seat, row.id, PageKind.CHARACTER, called, character_called(row))
    return sheet_view(seat, character)


def _require_waiting(character: StoredCharacter) -> None:
    character.require_alive()
    if character.row.approved:
        raise Conflict(f"{character.name} is approved, so only a GM can edit the sheet now.")
    # A GM can post an unapproved character, or withdraw the approval of one that has a post.
    if character.row.army_id:
        raise Conflict(f"{character.name} serves in an army, so only a GM can edit the sheet.")


def _require_fair(character: StoredCharacter, sheet: Sheet) -> None:
    """What play or a GM has already put beyond the budgets may stay."""
    system, before = character.system, character.sheet
    if any(getattr(sheet, name) != getattr(before, name) for name in (*system.sheet_wounds, "dead")):
        raise Forbidden("Only a GM can edit a character's health. Leave its wounds as they are.")
    system.admit(sheet)
    old = system.faults(before)
    if faults := [fault for fault in system.faults(sheet) if fault not in old]:
        raise Illegal(f"{' '.join(faults)} Only a GM's edit can go beyond the budgets.")
