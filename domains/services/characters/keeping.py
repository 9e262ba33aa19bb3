"""The one way that a stored sheet changes, so that the domain game always follows."""

from collections.abc import Iterable

from domains.rules.characters.models import Sheet
from domains.rules.realm.journal.events import Audience
from domains.services.characters.finding import Character
from domains.services.characters.ranks import discharge, keep_in_step
from domains.services.characters.reigns import succeed
from domains.services.core.seat import Seat
from domains.services.encounters.moves import leave_fights


def keep_sheet(seat: Seat, character: Character, sheet: Sheet) -> None:
    keep_sheets(seat, [(character, sheet)])


def keep_sheets(seat: Seat, changes: Iterable[tuple[Character, Sheet]]) -> None:
    """For what befalls several at once. All deaths come before any succession, so no dead heir inherits."""
    died = []
    for character, sheet in changes:
        if sheet == character.sheet:
            continue
        character.system.admit(sheet)
        row, dies = character.row, sheet.dead and not character.sheet.dead
        character.sheet = sheet
        row.sheet, row.dead = sheet.model_dump_json(), sheet.dead
        row.at_ease = character.system.at_ease(sheet)
        if dies:
            died.append(character)
        else:
            keep_in_step(seat, character)
    for character in died:
        audience = Audience.GM if character.row.hidden else Audience.PUBLIC
        seat.clerk.note(None, "death", f"{character.name} is dead.", audience)
        discharge(seat, character)
        succeed(seat, character)
    if died:
        leave_fights(seat, [character.id for character in died])
