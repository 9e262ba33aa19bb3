"""The GM's edits to a character, its death, and its removal."""

from typing import Annotated

from pydantic import Field
from sqlalchemy import delete, select, update

from domains.rules.base.fields import Id, Name, Reason
from domains.rules.characters.wording import differences
from domains.services.characters.finding import Character, find_character
from domains.services.characters.forms import SheetForm
from domains.services.characters.keeping import keep_sheet
from domains.services.characters.log import remark
from domains.services.characters.ranks import discharge, keep_in_step
from domains.services.characters.reigns import THRONES, retitle, thrones
from domains.services.characters.shown import AGAIN, edited_sheet, require_sheet
from domains.services.characters.views import CharacterSheet, sheet_view
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Change, Request
from domains.services.core.seat import Seat
from domains.services.core.shown import now_is
from domains.services.core.transactions import Who, campaign_command
from domains.services.encounters.stored import OPEN
from domains.services.members.membership import find_member
from domains.storage.queries.domains import name_key

#: What the GM does in turning each of these off, and on.
_SWITCHES = {
    "npc": ("makes it a player character", "makes it an NPC"),
    "hidden": ("reveals it to the other players", "hides it from the other players"),
    "approved": ("withdraws the approval of the sheet", "approves the sheet"),
}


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
    edit = _as_edited(seat, character, edit)
    if edit.approved:
        # Until now its player could change it, and the GM approves only what the GM has read.
        seat.shown.require("called", row.name, f"The character is now called {row.name}. {AGAIN}")
        require_sheet(seat, character)
    changes = differences(character.sheet, sheet) + rename(seat, character, edit.name)
    if "player_id" in edit.model_fields_set and edit.player_id != row.owner_id:
        changes.append(
            f"the player to {find_member(seat, edit.player_id).name if edit.player_id else 'the GMs'}"
        )
        row.owner_id = edit.player_id
    if edit.advances_granted is not None and edit.advances_granted != row.advances_granted:
        changes.append(f"the advances granted to {edit.advances_granted}")
        row.advances_granted = edit.advances_granted
    deeds = [f"changes {'; '.join(changes)}"] if changes else []
    for field, wordings in _SWITCHES.items():
        if (value := getattr(edit, field)) not in (None, getattr(row, field)):
            deeds.append(wordings[value])
            setattr(row, field, value)
    if deeds:
        remark(seat, character, "correction", " ".join(f"The GM {deed}." for deed in deeds), edit.reason)
    keep_sheet(seat, character, sheet)
    keep_in_step(seat, character)
    return sheet_view(seat, character)


def _as_edited(seat: Seat, character: Character, edit: CharacterEdit) -> CharacterEdit:
    """Of all that is not on the sheet, only what the GM edited."""
    view = sheet_view(seat, character)
    now = view.model_dump(include={"name", "advances_granted", *_SWITCHES})
    now["player_id"] = view.player and view.player.id
    played = f"It is now played by {view.player.name if view.player else 'the GMs'}."
    typed = edit.model_dump(include=set(now), exclude_unset=True)
    edits = seat.shown.edits(typed, now, lambda name, to: played if name == "player_id" else now_is(name, to))
    return CharacterEdit(reason=edit.reason, **edits)


def rename(seat: Seat, character: Character, name: str | None) -> list[str]:
    """Returns the change in words, if it is one."""
    row, old = character.row, character.name
    if name is None or name == old:
        return []
    retitle(seat, character, name)
    row.name, row.name_key = name, name_key(name)
    return [f"the name from {old} to {name}"]


@campaign_command(Who.GM)
def declare_dead(seat: Seat, character_id: str, because: Because) -> CharacterSheet:
    character = find_character(seat, character_id)
    character.require_alive()
    remark(seat, character, "correction", "Dies, by the GM's word.", because.reason)
    keep_sheet(seat, character, character.sheet.changed(dead=True))
    return sheet_view(seat, character)


@campaign_command(Who.GM)
def remove_character(seat: Seat, character_id: str) -> None:
    character = find_character(seat, character_id)
    require_free(seat, character)
    discharge(seat, character)
    remark(seat, character, "character", f"Is removed. The sheet was {character.row.sheet}")
    seat.db.exec(update(THRONES).where(THRONES.c.heir_id == character.id).values(heir_id=None))
    seat.db.exec(delete(THRONES).where(THRONES.c.ruler_id == character.id))
    seat.db.delete(character.row)


def require_free(seat: Seat, character: Character) -> None:
    if thrones(seat, THRONES.c.ruler_id == character.id):
        raise Conflict(f"{character.name} rules a domain. Give it another ruler first.")
    fighting = OPEN.c.campaign_id == seat.campaign.id, OPEN.c.character_ids.contains(character.id)
    if name := seat.db.scalar(select(OPEN.c.name).where(*fighting)):
        raise Conflict(f"{character.name} is in the encounter {name}. Apply it or set it aside first.")
