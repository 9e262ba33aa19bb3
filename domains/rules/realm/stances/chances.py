"""A host's chance against a target, by the resolver that would fight the battle."""

from collections.abc import Sequence
from typing import NamedTuple

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Battle
from domains.rules.battle.estimates import chances_of_winning
from domains.rules.battle.muster import Marshal
from domains.rules.realm.battles.clash import Contingent, Stakes, defenders_of, draw_up
from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.stances.state import LEAST_CHANCE

#: A few trials tell most battles apart. One that is this close to the least chance gets many.
FEW_TRIALS, MANY_TRIALS, CLOSE = 40, 400, 0.15


class Venture(NamedTuple):
    column: Contingent
    aim: Aim
    target: Domain


def chances_of(ventures: Sequence[Venture], rules: Rulebook) -> list[float]:
    """Against the wall, the engines and all who are at home today. Aid that is on its way is not known."""
    marshal = Marshal(rules.war)
    battles = {n: battle for n, each in enumerate(ventures) if (battle := _battle(each, marshal, rules))}
    chances = dict(zip(battles, chances_of_winning([*battles.values()], rules.war, FEW_TRIALS), strict=True))
    close = [n for n, chance in chances.items() if abs(chance - LEAST_CHANCE[ventures[n].aim]) <= CLOSE]
    chances.update(
        zip(close, chances_of_winning([battles[n] for n in close], rules.war, MANY_TRIALS), strict=True)
    )
    return [chances.get(n, 0) for n in range(len(ventures))]


def _battle(venture: Venture, marshal: Marshal, rules: Rulebook) -> Battle | None:
    """None if it could not be fought, or would end at the wall."""
    column, aim, target = venture
    try:
        battle = draw_up(
            Stakes(aim), [column], defenders_of(target, ()), rules.war, wall_of(target, rules)
        ).battle
        return battle if column.units and marshal.muster(battle).can_assault else None
    except Illegal:
        return None
