"""Wound levels: taking one, what it costs, and dying of it."""

from domains.rules.characters.aftermath import added_up
from domains.rules.characters.log import Log
from domains.rules.characters.systems.opend6.rolls import Throw
from domains.rules.characters.systems.opend6.sheet import OpenD6Sheet, code_for
from domains.rules.characters.systems.opend6.tables import STAMINA, OpenD6Tables, Wound


def penalty(wound: Wound, tables: OpenD6Tables) -> int:
    """The dice that this level takes from every action."""
    return 0 if wound is Wound.UNHARMED else tables.wounds[wound].penalty


def level_after(current: Wound, margin: int, tables: OpenD6Tables) -> Wound:
    """``margin`` is the damage over Soak. A wound no worse than the current level raises it one step."""
    reached = [wound for wound, row in tables.wounds.items() if row.margin and margin >= row.margin]
    if not reached:
        return current
    return max(current.worse(), *reached, key=lambda wound: wound.rank)


def at_level(sheet: OpenD6Sheet, wound: Wound) -> OpenD6Sheet:
    """Any change of level starts the days of rest and the minutes of dying again."""
    if wound is sheet.wound:
        return sheet
    return sheet.changed(wound=wound, dead=wound is Wound.DEAD, rested_days=0, dying_rounds=0)


def after_fight(before: OpenD6Sheet, after: OpenD6Sheet, now: OpenD6Sheet) -> OpenD6Sheet:
    """The fight's wound comes on top of any taken since, and what has healed since stays healed."""
    level = after.wound
    if after.wound.rank <= before.wound.rank and now.wound is not before.wound:
        level = now.wound
    elif now.wound.rank > before.wound.rank:
        level = max(now.wound.worse(), after.wound, key=lambda wound: wound.rank)
    elif not after.dead:
        level = list(Wound)[after.wound.rank - before.wound.rank + now.wound.rank]
    fields = added_up(before, after, now) | {"wound": level, "dead": level is Wound.DEAD}
    return now.changed(**fields | ({} if level is now.wound else {"rested_days": 0}))


def stay_up(name: str, sheet: OpenD6Sheet, tables: OpenD6Tables, log: Log) -> OpenD6Sheet:
    """The Stamina roll of someone who has just been Incapacitated."""
    total = Throw(code_for(sheet, STAMINA, tables)).roll(f"{name}'s stamina", log)
    stays = total >= tables.combat.stay_up
    result = "stays up" if stays else "is knocked out"
    log.say(f"{name} rolls {total} on stamina against {tables.combat.stay_up} and {result}.")
    return sheet.changed(unconscious=not stays, minutes_out=0)


def linger(name: str, sheet: OpenD6Sheet, rounds: int, tables: OpenD6Tables, log: Log) -> OpenD6Sheet:
    """Rounds spent Mortally Wounded: death comes with a Might roll below the whole minutes so far."""
    might = sheet.might
    for spent in range(sheet.dying_rounds + 1, sheet.dying_rounds + rounds + 1):
        minutes = spent // tables.combat.rounds_a_minute
        # Nobody is asked for dice that cannot fail.
        if minutes <= (might.dice + might.pips if might.dice else 0):
            continue
        total = Throw(might).roll(f"{name}'s might", log)
        result = "dies" if total < minutes else "holds on"
        log.say(f"{name} rolls {total} on might in minute {minutes} of dying and {result}.")
        if total < minutes:
            return at_level(sheet, Wound.DEAD)
    return sheet.changed(dying_rounds=sheet.dying_rounds + rounds)
