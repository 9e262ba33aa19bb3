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
from domains.rules.realm.economy.focus import tax
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.marches.troops_and_engines import heads_of
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.sieges import forces
from domains.rules.realm.sieges.chances import hunger_chances
from domains.rules.realm.sieges.supplies import RATIONS, STARTING_SUPPLIES, supplies_of
from domains.rules.realm.stances.state import LEAST_CHANCE

#: A few trials tell most battles apart. One that is this close to the least chance gets many.
FEW_TRIALS, MANY_TRIALS, CLOSE = 40, 400, 0.15


class Venture(NamedTuple):
    column: Contingent
    aim: Aim
    target: Domain
    guests: Sequence[Contingent] = ()


def with_chances(ventures: Sequence[Venture], rules: Rulebook) -> list[tuple[Venture, float]]:
    """Ruling: a conqueror storms where it can, and otherwise weighs a siege."""
    weighed = list(zip(ventures, chances_of(ventures, rules), strict=True))
    sieges = {
        n: it._replace(aim=Aim.BESIEGE)
        for n, (it, chance) in enumerate(weighed)
        if it.aim is Aim.CONQUER and chance < LEAST_CHANCE[it.aim] and wall_of(it.target, rules)
    }
    for (n, siege), chance in zip(sieges.items(), chances_of([*sieges.values()], rules), strict=True):
        weighed[n] = siege, chance
    return weighed


def chances_of(ventures: Sequence[Venture], rules: Rulebook) -> list[float]:
    """Against the wall, the engines and all who are there today, guests too. Aid on its way is not known.

    A stance's siege is supplied, so only a sally can beat it.
    """
    marshal = Marshal(rules.war)
    battles = {n: battle for n, each in enumerate(ventures) if (battle := _battle(each, marshal, rules))}

    def weigh(places: Sequence[int], trials: int) -> dict[int, float]:
        found = zip(places, chances_of_winning([battles[n] for n in places], rules.war, trials), strict=True)
        return {n: 1 - chance if ventures[n].aim is Aim.BESIEGE else chance for n, chance in found}

    chances = weigh([*battles], FEW_TRIALS)
    close = [n for n, chance in chances.items() if abs(chance - LEAST_CHANCE[ventures[n].aim]) <= CLOSE]
    chances |= weigh(close, MANY_TRIALS)
    return [chances.get(n, 0) for n in range(len(ventures))]


def _battle(venture: Venture, marshal: Marshal, rules: Rulebook) -> Battle | None:
    """None if it could not be fought, or would end at the wall. For a siege it is the sally."""
    column, aim, target, guests = venture
    if not column.units:
        return None
    try:
        defenders = defenders_of(target, guests)
        battle = draw_up(Stakes.of(aim), [column], defenders, rules.war, wall_of(target, rules)).battle
        muster = marshal.muster(battle)
    except Illegal:
        return None
    if aim is not Aim.BESIEGE:
        return battle if muster.can_assault else None
    if muster.wall_hp and forces.is_enough([column], defenders, rules) and _can_supply(venture, rules):
        return forces.against_the_camp(defenders, [column], rules).battle
    return None


def _can_supply(venture: Venture, rules: Rulebook) -> bool:
    """Out of its tax, or out of its treasury for as long as such a siege lasts on average."""
    home, price = venture.column.domain, RATIONS * heads_of(venture.column.units)
    closes = hunger_chances(supplies_of(venture.target), STARTING_SUPPLIES, True).mean_closes
    return price <= tax(home, rules) or price * closes <= home.treasury
