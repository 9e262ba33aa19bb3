"""Rest, medicine and the days between adventures."""

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import plural
from domains.rules.characters.log import Log
from domains.rules.characters.systems.opend6.codes import Code
from domains.rules.characters.systems.opend6.requests import Rest, RestKind
from domains.rules.characters.systems.opend6.rolls import Throw
from domains.rules.characters.systems.opend6.sheet import OpenD6Sheet, code_for, perks_of
from domains.rules.characters.systems.opend6.tables import MEDICINE, REPAIR, OpenD6Tables, Wound, words
from domains.rules.characters.systems.opend6.wounds import at_level, linger, penalty

MINUTES_AN_HOUR = 60
MINUTES_A_DAY = 24 * MINUTES_AN_HOUR


def rest(sheet: OpenD6Sheet, request: Rest, tables: OpenD6Tables, log: Log) -> OpenD6Sheet:
    match request.kind:
        case RestKind.TREATMENT:
            return _treat(sheet, request.healer, tables, log)
        case RestKind.UNTENDED:
            if sheet.wound is not Wound.MORTALLY_WOUNDED:
                raise Illegal("Only the Mortally Wounded die when left untended.")
            rounds = request.minutes * tables.combat.rounds_a_minute
            sheet = linger("The patient", sheet, rounds, tables, log)
            log.say(f"After lying untended, is {sheet.health}.")
        case RestKind.SHORT:
            sheet = _catch_breath(sheet, request.minutes, tables, log)
            log.say(f"After a short rest, is {sheet.health}.")
        case RestKind.DAYS:
            days = request.days or _days_to_next_roll(sheet, tables)
            sheet = rest_days(sheet, days, tables, log)
            log.say(f"After {plural(days, 'day')} of rest, is {sheet.health}.")
    return sheet


def rest_days(sheet: OpenD6Sheet, days: int, tables: OpenD6Tables, log: Log) -> OpenD6Sheet:
    """Ruling: whoever rests is tended, and makes no rolls against death."""
    if days < 1:
        return sheet
    sheet = _catch_breath(sheet.changed(treated_today=False), days * MINUTES_A_DAY, tables, log)
    if _is_machine(sheet, tables):
        return sheet
    while sheet.wound is not Wound.UNHARMED:
        wait = _days_to_next_roll(sheet, tables)
        if days < wait:
            return sheet.changed(rested_days=sheet.rested_days + days)
        days -= wait
        target = tables.wounds[sheet.wound].rest_target
        sheet = _roll_to_heal(sheet.changed(rested_days=0), "might", sheet.might, target, log)
        sheet = _shake_off_stun(sheet, log)
    return sheet


def _days_to_next_roll(sheet: OpenD6Sheet, tables: OpenD6Tables) -> int:
    if sheet.wound is Wound.UNHARMED:
        return 1
    return max(tables.wounds[sheet.wound].rest_days - sheet.rested_days, 1)


def _catch_breath(sheet: OpenD6Sheet, minutes: int, tables: OpenD6Tables, log: Log) -> OpenD6Sheet:
    regrown = minutes // MINUTES_AN_HOUR * sum(perk.levels_an_hour for perk in perks_of(sheet, tables))
    for _ in range(min(regrown, sheet.wound.rank)):
        sheet = at_level(sheet, sheet.wound.better())
        log.say(f"Regenerates, and is {words(sheet.wound)}.")
    if sheet.unconscious:
        sheet = _lie_out(sheet, minutes, tables.combat.knockout_dice, log)
    return _shake_off_stun(sheet.changed(dying_rounds=0), log)


def _lie_out(sheet: OpenD6Sheet, minutes: int, dice: int, log: Log) -> OpenD6Sheet:
    """Ruling: its minutes are rolled, with no Wild Die, by the first rest that they could outlast."""
    lasts = sheet.minutes_out
    if not lasts and minutes < 6 * dice:
        lasts = sum(log.pool("the minutes of the knockout", dice, 6))
        log.say(f"The knockout lasts {plural(lasts, 'minute')}.")
    left = max(lasts - minutes, 0)
    log.say(f"Comes round in {plural(left, 'more minute')}." if left else "Comes round.")
    return sheet.changed(unconscious=bool(left), minutes_out=left)


def _shake_off_stun(sheet: OpenD6Sheet, log: Log) -> OpenD6Sheet:
    if sheet.wound is not Wound.STUNNED:
        return sheet
    log.say("The stun wears off in a minute.")
    return at_level(sheet, Wound.UNHARMED)


def _treat(sheet: OpenD6Sheet, healer: Code | None, tables: OpenD6Tables, log: Log) -> OpenD6Sheet:
    difficulty = None if sheet.wound is Wound.UNHARMED else tables.wounds[sheet.wound].medicine
    if difficulty is None:
        raise Illegal(f"This character is {sheet.health}, so there is nothing to treat.")
    if sheet.treated_today:
        raise Illegal("A patient is treated once a day. Rest a day first.")
    skill = REPAIR if _is_machine(sheet, tables) else MEDICINE
    if healer is None:
        if sheet.down:
            raise Illegal(f"This character is {sheet.health} and needs a healer. Give the healer's dice.")
        healer = code_for(sheet, skill, tables).plus_dice(-penalty(sheet.wound, tables))
    target = tables.difficulties[difficulty].lowest
    return _roll_to_heal(sheet.changed(treated_today=True), skill, healer, target, log)


def _roll_to_heal(sheet: OpenD6Sheet, skill: str, code: Code, target: int, log: Log) -> OpenD6Sheet:
    total = Throw(code).roll(skill, log)
    heals = total >= target
    if heals:
        sheet = at_level(sheet, sheet.wound.better())
    outcome = f"{'now' if heals else 'still'} {words(sheet.wound)}"
    log.say(f"{total} on {skill} {code} against {target}: {outcome}.")
    return sheet


def _is_machine(sheet: OpenD6Sheet, tables: OpenD6Tables) -> bool:
    return any(perk.repaired for perk in perks_of(sheet, tables))
