"""What applying a fight would make of each character's sheet."""

from dataclasses import dataclass

from domains.rules.base.refusal import Illegal
from domains.rules.characters.installed import read_sheet
from domains.rules.characters.models import Sheet
from domains.services.characters.finding import StoredCharacter, find_character
from domains.services.core.problems import Conflict
from domains.services.core.seat import Seat
from domains.services.encounters.stored import Bout
from domains.storage.tables.characters import EncounterColumns


@dataclass(frozen=True, slots=True)
class Fought:
    """A character as it is now, and its sheet as it went into a fight and as it came out."""

    character: StoredCharacter
    before: Sheet
    after: Sheet

    @property
    def changed_since(self) -> bool:
        return self.character.sheet != self.before

    def sheet(self) -> Sheet:
        """The fight's wounds come on top of any others, and money spent or a level gained since stands."""
        character = self.character
        if character.sheet.dead:
            return character.sheet
        if not self.changed_since:
            return self.after
        try:
            sheet: Sheet = character.system.after_fight(self.before, self.after, character.sheet)
        except Illegal as refusal:
            raise Conflict(
                f"The fight's wounds do not fit the sheet of {character.name} as it is now ({refusal}). "
                "Spare that character, and edit the sheet."
            ) from refusal
        return sheet

    def dies_of_the_sum(self) -> bool:
        """Neither this fight nor anything else has killed it, but their wounds together do."""
        return not (self.after.dead or self.character.sheet.dead) and self.sheet().dead


def characters_in(seat: Seat, row: EncounterColumns, bout: Bout) -> list[Fought]:
    stored = set(row.character_ids.split())
    began = {fighter["id"]: fighter["sheet"] for fighter in bout.script["fighters"]}
    # Such a death is not this fight's doing, so a GM's edit that has undone it stands.
    elsewhere = {key for deaths in bout.script.get("deaths", ()) for key in deaths["fighters"]}
    return [
        Fought(
            find_character(seat, now.id),
            read_sheet(row.system, began[now.id]),
            read_sheet(row.system, began[now.id] if now.id in elsewhere else now.sheet),
        )
        for now in bout.fighters
        if now.id in stored
    ]
