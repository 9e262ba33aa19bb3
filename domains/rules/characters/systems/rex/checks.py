"""A character's checks: what helps, what hinders, and how difficult it is."""

from dataclasses import dataclass, field

from domains.rules.base.refusal import Illegal
from domains.rules.characters.contests import decided, higher
from domains.rules.characters.log import Log
from domains.rules.characters.models import Contest, Edge, Outcome
from domains.rules.characters.systems.rex import body, gear
from domains.rules.characters.systems.rex.dice import Check, roll_check
from domains.rules.characters.systems.rex.requests import Reliance, RexCheck
from domains.rules.characters.systems.rex.sheet import MOST_EXPERIENCE, Condition, RexSheet
from domains.rules.characters.systems.rex.sway import Sway, hindered_by
from domains.rules.characters.systems.rex.tables import Difficulty, RexTables, Stat, Trait

#: Ruling: the checks that encumbrance hinders.
PHYSICAL = (Stat.STRENGTH, Stat.AGILITY, Stat.DEXTERITY)
HINDERED_BY = {Reliance.STEALTH: Trait.LOUD, Reliance.VISION: Trait.IMPEDES_VISION}
RESULTS = ("no successes", "one success", "two successes")


@dataclass(frozen=True, slots=True)
class Game:
    """The tables in play, and whether criticals are."""

    tables: RexTables
    criticals: bool


@dataclass(frozen=True, slots=True)
class Attempt:
    """A check about to be rolled."""

    stat: Stat
    sway: Sway = field(default_factory=Sway)
    modifier: int = 0


def injuries(tables: RexTables, sheet: RexSheet) -> Sway:
    return hindered_by(*(f"an injured {wound.part}" for wound in body.injuries(tables, sheet)))


def burdens(tables: RexTables, sheet: RexSheet, stat: Stat, weapon: str | None) -> Sway:
    """A disadvantage for each injury and each unmet requirement, and one for a heavy load."""
    unmet = gear.unmet_requirements(tables, sheet, weapon)
    causes = [f"too little {needed.title()} for the {item}" for item, needed in unmet]
    if stat in PHYSICAL and gear.encumbered(tables, sheet):
        causes.append("encumbrance")
    return injuries(tables, sheet) + hindered_by(*causes)


def expert(sheet: RexSheet, expertise: str | None) -> Sway:
    """The advantage from an expertise, if one is claimed."""
    if expertise is None:
        return Sway()
    if expertise.casefold() not in {known.casefold() for known in sheet.expertise}:
        known = ", ".join(sheet.expertise) or "none"
        raise Illegal(f"The character has no expertise in {expertise}. It has: {known}.")
    return Sway(helps=(f"expertise in {expertise}",), expert=True)


def penalty(tables: RexTables, request: RexCheck) -> int:
    if request.difficulty is None:
        return request.penalty or 0
    if request.difficulty is Difficulty.HOPELESS or request.difficulty not in tables.difficulties:
        raise Illegal(f"A {request.difficulty} task cannot be attempted.")
    least, most = tables.difficulties[request.difficulty]
    if request.penalty is not None and not least <= request.penalty <= most:
        raise Illegal(f"A {request.difficulty} task has a penalty of {least} to {most}.")
    return least if request.penalty is None else request.penalty


def attempt(tables: RexTables, sheet: RexSheet, request: RexCheck) -> Attempt:
    if Condition.UNCONSCIOUS in sheet.conditions:
        raise Illegal("An unconscious character makes no checks. Rest first.")
    sway = Sway.given(request.edge) + expert(sheet, request.expertise) + Sway.assists(request.assists)
    sway += burdens(tables, sheet, request.stat, gear.in_hand(tables, sheet))
    if request.relies_on and gear.wears(tables, sheet, trait := HINDERED_BY[request.relies_on]):
        sway += hindered_by(f"armour ({trait})")
    return Attempt(request.stat, sway, -penalty(tables, request))


def roll(
    game: Game, sheet: RexSheet, tried: Attempt, log: Log, what: str, name: str | None = None
) -> tuple[RexSheet, Check]:
    """Roll and tell “Ada's save”, or with no name “the save”. The sheet gains the XP for any blunder."""
    label, heading = (f"{name}'s {what}",) * 2 if name else (f"the {what}", f"The {what}")
    edge = tried.sway.edge
    check = roll_check(log, label, sheet.score(tried.stat) + tried.modifier, edge)
    terms = f"{tried.stat.title()} {check.stat}" + ("" if edge is Edge.NONE else f" with {edge}")
    told = [f"{heading} ({terms}): {RESULTS[check.successes]}.", *tried.sway.explained()]
    if game.criticals and check.critical:
        told.append("A critical: the GM adds something good.")
    if game.criticals and check.blunder:
        told.append("A blunder: the GM adds something bad.")
        if not sheet.is_npc:
            told.append("It earns 1 XP.")
            sheet = sheet.changed(experience=min(sheet.experience + 1, MOST_EXPERIENCE))
    log.say(" ".join(told))
    return sheet, check


def refuse_npc(sheet: RexSheet) -> None:
    if sheet.is_npc:
        raise Illegal("NPCs make no checks in this game. Let a player character check against it.")


def make(
    game: Game, sheet: RexSheet, request: RexCheck, log: Log, name: str | None = None
) -> tuple[Outcome, Check]:
    """One success passes, with trouble."""
    sheet, check = roll(game, sheet, attempt(game.tables, sheet, request), log, "check", name)
    for item in request.uses:
        sheet = gear.use(game.tables, sheet, item, log)
    return Outcome(check.successes, check.successes > 0, sheet), check


def oppose(
    game: Game, sheets: tuple[RexSheet, RexSheet], asked: tuple[RexCheck, RexCheck], log: Log
) -> Contest:
    """Two player characters both roll. Against an NPC only the other rolls, and wins with any success."""

    def check_by(place: int) -> tuple[Outcome, Check]:
        with log.about(place):
            return make(game, sheets[place], asked[place], log, log.contestants[place])

    if sheets[0].is_npc or sheets[1].is_npc:
        roller = 0 if sheets[1].is_npc else 1
        rolled, _ = check_by(roller)
        idle = Outcome(0, not rolled.passed, sheets[1 - roller])
        first, second = (rolled, idle) if roller == 0 else (idle, rolled)
        return decided(first, second, higher(first.passed, second.passed), log)
    (first, one), (second, other) = check_by(0), check_by(1)
    return decided(first, second, higher(one.rank, other.rank), log)
