"""Rolling a save, and its odds."""

from domains.rules.characters.log import Log
from domains.rules.characters.models import Edge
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


def save_odds(score: int, edge: Edge) -> Odds:
    import icepool

    d20 = icepool.d(SAVE_DIE)
    kept = {Edge.NONE: d20, Edge.ADVANTAGE: d20.lowest(2), Edge.DISADVANTAGE: d20.highest(2)}[edge]
    return Odds.of(kept.map(lambda face: passes_save(face, score)))
