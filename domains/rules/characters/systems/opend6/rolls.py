"""Rolling a die code with its Wild Die, and the exact odds of the same roll."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from domains.rules.base.refusal import Illegal
from domains.rules.characters.log import Log
from domains.rules.characters.systems.opend6.codes import Code
from domains.rules.characters.systems.opend6.sheet import OpenD6Sheet
from domains.rules.characters.systems.opend6.tables import Knack, OpenD6Tables, words

if TYPE_CHECKING:
    from icepool import Die

#: The odds follow the Wild Die this far. One more six has a chance below 1 in 10^16.
WILD_DEPTH = 20


@dataclass(frozen=True, slots=True)
class Throw:
    """A code with what is added to it. Ruling: with no dice it scores nothing, whatever is added."""

    code: Code
    bonus: int = 0
    #: Ruling: a perk doubles the dice and pips, and bonuses are added afterwards.
    times: int = 1

    def roll(self, label: str, log: Log) -> int:
        """The Wild Die is the last die."""
        if not self.code.dice:
            return 0
        plain = sum(log.pool(label, self.code.dice - 1, 6))
        wild = f"{label}, Wild Die"
        return self._total(plain + log.exploding(wild, 6, log.roll(wild, 6)))

    def die(self) -> "Die[int]":
        import icepool

        if not self.code.dice:
            return icepool.Die([0])
        faces: Die[int] = (self.code.dice - 1) @ icepool.d6 + icepool.d6.explode(depth=WILD_DEPTH)
        return faces.map(self._total)

    def _total(self, faces: int) -> int:
        return (faces + self.code.pips) * self.times + self.bonus

    def __str__(self) -> str:
        doubled = " doubled" if self.times > 1 else ""
        return f"{self.code}{doubled}" + (f" with {self.bonus:+}" if self.bonus else "")


@dataclass(frozen=True, slots=True)
class Attempt:
    """A throw that has been paid for. ``destiny`` names the perk that may roll a failure again."""

    sheet: OpenD6Sheet
    throw: Throw
    destiny: str | None = None

    def against(self, target: int, label: str, log: Log) -> tuple[int, OpenD6Sheet]:
        """The total, and the sheet after every cost."""
        total = self.throw.roll(label, log)
        return (total, self.sheet) if self.meets(total, target) else self.again(total, label, log)

    def again(self, failed: int, label: str, log: Log) -> tuple[int, OpenD6Sheet]:
        if not self.destiny:
            return failed, self.sheet
        log.say(f"{label}: {failed} fails, and {words(self.destiny)} rolls it again.")
        return self.throw.roll(label, log), use_perk(self.sheet, self.destiny)

    def meets(self, total: int, target: int) -> bool:
        return self.throw.code.dice > 0 and total >= target


def attempt(
    sheet: OpenD6Sheet, throw: Throw, hero_points: int, perk: str | None, tables: OpenD6Tables
) -> Attempt:
    """Spend Hero Points and a perk on a throw, before it is rolled."""
    if (hero_points or perk) and not throw.code.dice:
        raise Illegal("No dice are left for this roll, so a Hero Point or a perk cannot help it.")
    if hero_points:
        refuse_unless_heroic(sheet, hero_points, tables)
        sheet = sheet.changed(hero_points=sheet.hero_points - hero_points)
        throw = replace(throw, bonus=throw.bonus + hero_points * tables.hero_points.bonus)
    if perk is None:
        return Attempt(sheet, throw)
    if perk not in sheet.perks:
        raise Illegal(f"This character does not have the perk {perk}.")
    if perk in sheet.used_perks:
        raise Illegal(f"The perk {perk} works once a session and has been used.")
    match tables.perks[perk].once:
        case Knack.DOUBLE:
            return Attempt(use_perk(sheet, perk), replace(throw, times=2))
        case Knack.REROLL:
            return Attempt(sheet, throw, perk)
    raise Illegal(f"The perk {perk} does not change a roll.")


def refuse_unless_heroic(sheet: OpenD6Sheet, hero_points: int, tables: OpenD6Tables) -> None:
    if hero_points > tables.hero_points.at_once:
        raise Illegal(f"At most {tables.hero_points.at_once} Hero Points go on one roll.")
    if hero_points > sheet.hero_points:
        raise Illegal(f"Too few Hero Points: {hero_points} wanted and {sheet.hero_points} left.")


def use_perk(sheet: OpenD6Sheet, perk: str) -> OpenD6Sheet:
    return sheet.changed(used_perks=(*sheet.used_perks, perk))
