"""Checks against a target number, and against another character."""

from domains.rules.base.refusal import Illegal, row
from domains.rules.characters.log import Log
from domains.rules.characters.models import Contest, Outcome
from domains.rules.characters.systems.opend6.codes import Code
from domains.rules.characters.systems.opend6.requests import Check
from domains.rules.characters.systems.opend6.rolls import Attempt, Throw, attempt
from domains.rules.characters.systems.opend6.sheet import OpenD6Sheet, code_for, perks_of
from domains.rules.characters.systems.opend6.tables import OpenD6Tables, words
from domains.rules.characters.systems.opend6.wounds import penalty
from domains.rules.dice.odds import Odds


def check(sheet: OpenD6Sheet, request: Check, tables: OpenD6Tables, log: Log) -> Outcome:
    tried, target = _attempt(sheet, request, tables), _target(request, tables)
    total, sheet = tried.against(target, _label(request), log)
    passed = tried.meets(total, target)
    result = "a success" if passed else "a failure"
    log.say(f"Rolls {total} on {_label(request)} {tried.throw} against {target}: {result}.")
    return Outcome(total, passed, sheet)


def opposed(
    first: OpenD6Sheet, acts: Check, second: OpenD6Sheet, resists: Check, tables: OpenD6Tables, log: Log
) -> Contest:
    """The first character must beat the second's roll, so the second wins a tie."""
    acting, resisting = _attempt(first, acts, tables), _attempt(second, resists, tables)
    ours, theirs = f"{log.contestants[0]}'s {_label(acts)}", f"{log.contestants[1]}'s {_label(resists)}"

    def throw_by(place: int, failed: int | None = None) -> tuple[int, OpenD6Sheet]:
        tried, label = ((acting, ours), (resisting, theirs))[place]
        with log.about(place):
            if failed is None:
                total, sheet = tried.throw.roll(label, log), tried.sheet
            else:
                total, sheet = tried.again(failed, label, log)
            log.say(f"{label} {tried.throw}: {total}.")
        return total, sheet

    (total, first), (resistance, second) = throw_by(0), throw_by(1)
    if acting.destiny and not acting.meets(total, resistance + 1):
        total, first = throw_by(0, total)
    if resisting.destiny and acting.meets(total, resistance + 1):
        resistance, second = throw_by(1, resistance)
    won = acting.meets(total, resistance + 1)
    log.say(
        f"{total} on {_label(acts)} {acting.throw} {'beats' if won else 'does not beat'} "
        f"{resistance} on {_label(resists)} {resisting.throw}."
    )
    return Contest(Outcome(total, won, first), Outcome(resistance, not won, second), 0 if won else 1)


def check_odds(sheet: OpenD6Sheet, request: Check, tables: OpenD6Tables) -> Odds:
    """The chance of passing (1)."""
    tried, target = _attempt(sheet, request, tables), _target(request, tables)
    passes = tried.throw.die().map(lambda total: int(tried.meets(total, target)))
    return Odds.of(passes.reroll([0], depth=1) if tried.destiny else passes)


def code_odds(written: str) -> Odds:
    code = Code.parse(written)
    if not code.dice:
        raise Illegal("A roll needs at least one die.")
    return Odds.of(Throw(code).die())


def _attempt(sheet: OpenD6Sheet, request: Check, tables: OpenD6Tables) -> Attempt:
    if sheet.down:
        raise Illegal(f"This character is {sheet.health} and cannot act.")
    name = request.other_skill or request.skill
    dice = request.edge.sign - penalty(sheet.wound, tables) - (request.actions - 1)
    skill = next((special.skill for special in sheet.specializations if special.name == name), name)
    bonus = request.modifier + sum(perk.skill_bonus.get(skill, 0) for perk in perks_of(sheet, tables))
    throw = Throw(code_for(sheet, name, tables).plus_dice(dice), bonus)
    return attempt(sheet, throw, request.hero_points, request.perk, tables)


def _target(request: Check, tables: OpenD6Tables) -> int:
    return request.target or row(tables.difficulties, request.difficulty, "difficulty").lowest


def _label(request: Check) -> str:
    return request.other_skill or words(request.skill)
