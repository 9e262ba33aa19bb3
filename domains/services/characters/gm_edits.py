"""The GM's edits to a character, its death, and its removal."""

from typing import Annotated

from pydantic import Field

from domains.rules.base.fields import Id, Name, Reason
from domains.rules.characters.wording import differences
from domains.rules.realm.characters.log import remark
from domains.rules.realm.characters.ranks import keep_in_step
from domains.rules.realm.characters.sheets import change_sheets
from domains.rules.realm.characters.thrones import rename, ruled_by, strike_off
from domains.rules.realm.journal.wording import characters as told
from domains.rules.realm.lore.pages import PageKind
from domains.rules.realm.world import World
from domains.services.characters.finding import StoredCharacter, find_character
from domains.services.characters.saving import save_characters, save_sheets
from domains.services.characters.shown import edited_sheet, require_sheet
from domains.services.characters.system_requests import SheetForm
from domains.services.characters.views import CharacterSheet, sheet_view
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Change, Request
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN, now_is
from domains.services.core.transactions import Who, campaign_command
from domains.services.lore.names import character_called, note_rename
from domains.services.members.membership import find_member
from domains.storage.queries.encounters import open_encounters_of
from domains.storage.tables.characters import CharacterRow

_SWITCHES = ("npc", "hidden", "approved")


class Because(Request):
    reason: Reason
    """The character's player can read it."""


class CharacterEdit(Because, Change):
    clearable = ("player_id",)

    name: Name | None = None
    sheet: SheetForm | None = None
    """Only the fields to change. No budget applies."""
    player_id: Id | None = None
    """Null hands the character to the GMs."""
    npc: bool | None = None
    """Some systems treat NPCs differently in a fight."""
    hidden: bool | None = None
    approved: bool | None = None
    advances_granted: Annotated[int, Field(ge=0, le=100)] | None = None
    """Levels that the player may take, in a system whose advances are not bought."""


@campaign_command(Who.GM)
def edit_character(seat: Seat, character_id: str, edit: CharacterEdit) -> CharacterSheet:
    character = find_character(seat, character_id)
    row, sheet = character.row, edited_sheet(seat, character, edit.sheet)
    edit, called = _as_edited(seat, character, edit), character_called(row)
    if edit.approved:
        # Until now its player could change it, and the GM approves only what the GM has read.
        seat.shown.require("called", row.name, f"The character is now called {row.name}. {AGAIN}")
        require_sheet(seat, character)
    player = None
    if "player_id" in edit.model_fields_set and edit.player_id != row.owner_id:
        player = find_member(seat, edit.player_id).name if edit.player_id else ""
        row.owner_id = edit.player_id
    asked = edit.model_dump(include={"advances_granted", *_SWITCHES}, exclude_none=True)
    changed = {field: value for field, value in asked.items() if value != getattr(row, field)}
    row.sqlmodel_update(changed)
    name, changes = edit.name or row.name, differences(character.sheet, sheet)
    before = seat.world([], [row.id])
    world = rename(before, row.id, name, seat.clerk)
    if changes or changed or name != row.name or player is not None:
        granted = changed.pop("advances_granted", None)
        corrected = told.corrected(name, row.name, changes, player, granted, changed)
        remark(seat.clerk, row.id, corrected, edit.reason)
    world = change_sheets(world, {row.id: sheet}, seat.clerk)
    save_characters(seat, before, keep_in_step(world, row.id, seat.clerk))
    note_rename(seat, row.id, PageKind.CHARACTER, called, character_called(row))
    return sheet_view(seat, character)


def _as_edited(seat: Seat, character: StoredCharacter, edit: CharacterEdit) -> CharacterEdit:
    """Of all that is not on the sheet, only what the GM edited."""
    view = sheet_view(seat, character)
    now = view.model_dump(include={"name", "advances_granted", *_SWITCHES})
    now["player_id"] = view.player and view.player.id
    played = f"It is now played by {view.player.name if view.player else 'the GMs'}."
    typed = edit.model_dump(include=set(now), exclude_unset=True)
    edits = seat.shown.edits(typed, now, lambda name, to: played if name == "player_id" else now_is(name, to))
    return CharacterEdit(reason=edit.reason, **edits)


@campaign_command(Who.GM)
def declare_dead(seat: Seat, character_id: str, because: Because) -> CharacterSheet:
    character = find_character(seat, character_id)
    character.require_alive()
    remark(seat.clerk, character.id, told.declared_dead(character.name), because.reason)
    save_sheets(seat, {character.id: character.sheet.changed(dead=True)})
    return sheet_view(seat, character)


@campaign_command(Who.GM)
def remove_character(seat: Seat, character_id: str) -> None:
    row = find_character(seat, character_id).row
    state = "has been approved meanwhile" if row.approved else "now waits for approval"
    seat.shown.require("approved", row.approved, f"{row.name} {state}. {AGAIN}")
    world = seat.world([], [row.id])
    require_free(seat, world, row)
    remark(seat.clerk, row.id, told.removed(row.name, row.sheet))
    save_characters(seat, world, strike_off(world, row.id))
    seat.db.delete(row)


def require_free(seat: Seat, world: World, row: CharacterRow) -> None:
    if ruled_by(world, row.id):
        raise Conflict(f"{row.name} rules a domain. Give it another ruler first.")
    if fights := open_encounters_of(seat.db, [row.id], campaign_id=seat.campaign.id):
        raise Conflict(f"{row.name} is in the encounter {fights[0].name}. Apply it or set it aside first.")
