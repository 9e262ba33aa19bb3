"""Spending experience to test a stat."""

from domains.rules.base.refusal import Illegal
from domains.rules.characters.log import Log
from domains.rules.characters.systems.rex.requests import RexAdvance
from domains.rules.characters.systems.rex.sheet import RexSheet


def spend_experience(sheet: RexSheet, request: RexAdvance, log: Log) -> RexSheet:
    if sheet.experience < request.points:
        raise Illegal(
            f"That takes {request.points} XP and the character has {sheet.experience}. "
            "The GM awards XP on the sheet."
        )
    stat, score = request.stat, sheet.score(request.stat)
    if score >= 20:
        raise Illegal(f"No d20 rolls above {stat.title()} {score}. Test another stat.")
    spent = 0
    while spent < request.points and score < 20:
        spent += 1
        rises = log.roll(f"the test of {stat.title()}", 20) > score
        score += rises
        log.say(f"{stat.title()} {'rises to' if rises else 'stays at'} {score}.")
    return sheet.changed(**{stat.value: score}, experience=sheet.experience - spent)
