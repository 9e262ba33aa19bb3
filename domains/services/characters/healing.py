"""The days of a closing month heal the wounded, with that month's dice."""

from dataclasses import dataclass, replace

from sqlmodel import select

from domains.rules.base.refusal import Illegal
from domains.rules.characters.log import Line, Log
from domains.rules.characters.models import Sheet
from domains.rules.dice.sources import Dice
from domains.rules.realm.journal.clerk import Event
from domains.rules.realm.journal.events import Audience
from domains.services.characters.finding import CHARACTERS, Character
from domains.services.characters.keeping import keep_sheet, keep_sheets
from domains.services.characters.log import add_detail, remark, told
from domains.services.core.seat import Seat
from domains.storage.tables.characters import CharacterRow


@dataclass(frozen=True, slots=True)
class _OwnDice:
    """The month's dice under one character's labels, so that its rolls never depend on another's."""

    month: Dice
    prefix: str

    def roll(self, label: str, sides: int) -> int:
        return self.month.roll(self.prefix + label, sides)

    def as_published(self, line: Line) -> Line:
        return replace(
            line, rolls=tuple(replace(each, label=self.prefix + each.label) for each in line.rolls)
        )


def heal_characters(seat: Seat, dice: Dice) -> None:
    """The last step of a close. It returns the healed to their armies, so store the domains first."""
    column, dying = CHARACTERS.c, []
    query = select(CharacterRow).where(column.campaign_id == seat.campaign.id, ~column.dead, ~column.at_ease)
    for row in seat.db.exec(query.order_by(column.id)).all():
        character = Character.of(seat, row)
        try:
            sheet = _pass_month(seat, character, _OwnDice(dice, f"{row.id}/healing/"))
            if sheet.dead:
                character.system.admit(sheet)
                dying.append((character, sheet))
            else:
                keep_sheet(seat, character, sheet)
        except Illegal as refusal:
            # A house rule may have taken away something that the sheet names. That must not stop a close.
            remark(seat, character, "healing", f"Cannot heal until the GM mends the sheet. {refusal}")
    keep_sheets(seat, dying)
    seat.write_journal()


def _pass_month(seat: Seat, character: Character, dice: _OwnDice) -> Sheet:
    log, days = Log(dice), seat.rules.calendar.days_in(seat.campaign.month)
    sheet: Sheet = character.system.pass_days(character.sheet, days, log)
    if lines := [dice.as_published(line) for line in log.lines]:
        rolls = tuple(roll for line in lines for roll in line.rolls)
        seat.clerk.events.append(Event(None, "healing", told(character, lines), Audience.GM, rolls=rolls))
        add_detail(seat, character, lines)
    return sheet
