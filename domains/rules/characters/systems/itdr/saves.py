"""Saves, alone and against each other."""

from domains.rules.characters.contests import decided, higher
from domains.rules.characters.log import Log
from domains.rules.characters.models import Contest, Edge, Outcome
from domains.rules.characters.systems.itdr.requests import Save
from domains.rules.characters.systems.itdr.sheet import Ability, ItdrSheet
from domains.rules.characters.systems.itdr.strike import SAVE_DIE, passes_save
from domains.rules.dice.odds import Odds


def kept_face(label: str, edge: Edge, log: Log) -> int:
    """Low is good, so Advantage keeps the lower of two d20."""
    faces = log.pool(label, 1 if edge is Edge.NONE else 2, SAVE_DIE)
    return min(faces) if edge is Edge.ADVANTAGE else max(faces)


def saves(
    name: str, sheet: ItdrSheet, ability: Ability, log: Log, edge: Edge = Edge.NONE, modifier: int = 0
) -> bool:
    face = kept_face(f"{name}'s {ability.name} save", edge, log)
    return bool(passes_save(face, sheet.score(ability) + modifier))


def check(sheet: ItdrSheet, request: Save, log: Log, whose: str = "") -> Outcome:
    label = f"{whose}{request.ability.name} save"
    score = _score(sheet, request)
    face = kept_face(label, request.edge, log)
    passed = bool(passes_save(face, score))
    log.say(f"{label}: {face} against {score}, {'passed' if passed else 'failed'}.")
    return Outcome(face, passed, sheet)


def opposed(first: ItdrSheet, first_save: Save, second: ItdrSheet, second_save: Save, log: Log) -> Contest:
    """A pass beats a failure. If both pass, the lower roll wins, and then the higher score."""
    with log.about(0):
        one = check(first, first_save, log, f"{log.contestants[0]}'s ")
    with log.about(1):
        other = check(second, second_save, log, f"{log.contestants[1]}'s ")
    winner = higher(one.passed, other.passed)
    if one.passed and other.passed:
        winner = higher((-one.value, _score(first, first_save)), (-other.value, _score(second, second_save)))
    return decided(one, other, winner, log)


def _score(sheet: ItdrSheet, save: Save) -> int:
    return sheet.score(save.ability) + save.modifier


def save_odds(score: int, edge: Edge) -> Odds:
    import icepool

    d20 = icepool.d(SAVE_DIE)
    kept = {Edge.NONE: d20, Edge.ADVANTAGE: d20.lowest(2), Edge.DISADVANTAGE: d20.highest(2)}[edge]
    return Odds.of(kept.map(lambda face: passes_save(face, score)))
