"""Ability checks between fights, alone and contested."""

from domains.rules.characters.contests import decided, higher
from domains.rules.characters.log import Log
from domains.rules.characters.models import Contest, Outcome
from domains.rules.characters.systems.solas.health import refuse_fading
from domains.rules.characters.systems.solas.pools import Pool, pool_of, successes
from domains.rules.characters.systems.solas.requests import SolasCheck
from domains.rules.characters.systems.solas.sheet import SolasSheet
from domains.rules.characters.systems.solas.tables import SolasTables


def pool_for(tables: SolasTables, sheet: SolasSheet, request: SolasCheck) -> Pool:
    refuse_fading(tables, sheet)
    return pool_of(tables, sheet, request.ability, request.edge, request.modifier)


def check(tables: SolasTables, sheet: SolasSheet, request: SolasCheck, log: Log, whose: str = "") -> Outcome:
    pool, label = pool_for(tables, sheet, request), f"{whose}{request.ability.title()} check"
    scored = pool.roll(log, label)
    log.say(f"{label} ({pool}): {successes(scored)}.")
    return Outcome(scored, scored >= request.needed, sheet)


def contest(first: Outcome, second: Outcome, log: Log) -> Contest:
    """More successes wins. Ruling: a tie changes nothing."""
    return decided(first, second, higher(first.value, second.value), log)
