"""The days of a closing month heal the wounded, with that month's dice."""

from dataclasses import dataclass, replace

from domains.rules.base.refusal import Illegal
from domains.rules.characters.log import Line, Log
from domains.rules.characters.models import Sheet
from domains.rules.dice.sources import Dice
from domains.rules.realm.characters.log import record, remark
from domains.rules.realm.characters.sheets import change_sheets
from domains.rules.realm.characters.state import Character
from domains.rules.realm.journal.clerk import Clerk, LogEntry
from domains.rules.realm.journal.wording import characters as told
from domains.rules.realm.world import World


@dataclass(frozen=True, slots=True)
class _OwnDice:
    """The month's dice under one character's labels, so that its rolls never depend on another's."""

    month: Dice
    prefix: str

    def roll(self, label: str, sides: int) -> int:
        return self.month.roll(self.prefix + label, sides)

    def as_published(self, line: Line) -> Line:
        rolls = (replace(each, label=self.prefix + each.label) for each in line.rolls)
        return replace(line, rolls=tuple(rolls))


def heal_characters(world: World, clerk: Clerk) -> World:
    """The healed return to their armies. Those whose wounds kill them die together, at the end."""
    dying = {}
    for key, character in sorted(world.characters.items()):
        if character.at_ease or character.sheet.dead:
            continue
        try:
            sheet = _pass_month(character, clerk)
            if sheet.dead:
                clerk.rules.characters.system(character.system).admit(sheet)
                dying[key] = sheet
            else:
                world = change_sheets(world, {key: sheet}, clerk)
        except Illegal as refusal:
            # A house rule may have taken away something that the sheet names. That must not stop a close.
            remark(clerk, key, told.cannot_heal(character.name, str(refusal)))
    return change_sheets(world, dying, clerk)


def _pass_month(character: Character, clerk: Clerk) -> Sheet:
    dice = _OwnDice(clerk.dice, f"{character.id}/healing/")
    log, days = Log(dice), clerk.rules.calendar.days_in(clerk.month)
    sheet: Sheet = clerk.rules.characters.system(character.system).pass_days(character.sheet, days, log)
    if lines := [dice.as_published(line) for line in log.lines]:
        rolls = [roll for line in lines for roll in line.rolls]
        healed = told.log_entry("healing", character.name, log.sentences)
        record(clerk, healed, LogEntry(character.id, lines), rolls=rolls)
    return sheet
