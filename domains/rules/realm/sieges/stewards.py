"""What a steward chooses in a siege. It weighs a battle by the resolver, and never sees the month's dice."""

from collections.abc import Sequence
from typing import NamedTuple

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Battle
from domains.rules.battle.estimates import chances_of_winning
from domains.rules.battle.muster import Marshal
from domains.rules.characters.fight import Side
from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.domain import Domain
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.sieges import forces
from domains.rules.realm.sieges.chances import hunger_chances
from domains.rules.realm.sieges.state import Choice, Siege
from domains.rules.realm.sieges.supplies import supplies_of

#: It fights with this chance of winning, or beside a relieving army with the second.
GOOD_CHANCE, FAIR_CHANCE = 0.8, 0.5
#: At its last Supplies it sallies if that beats waiting, but throws no garrison away for less than this.
SLIM_CHANCE = 0.25
TRIALS = 40


class Post(NamedTuple):
    """A side for which nobody has chosen."""

    siege: Siege
    side: Side
    played: bool
    relief: forces.Columns = ()


def has_a_steward(domain: Domain, side: Side) -> bool:
    """Ruling: a player's steward never marches, so it leaves a besieging army to hold."""
    held = domain.holdings
    if not domain.active or held.stance:
        return domain.active and not domain.still
    return side is Side.DEFENDER and bool(held.plan and held.plan.plan.steward)


def stewards_choices(posts: Sequence[Post], armies: Armies, rules: Rulebook) -> list[Choice]:
    marshal = Marshal(rules.war)
    battles = {n: battle for n, it in enumerate(posts) if (battle := _battle(it, armies, marshal, rules))}
    chances = dict(zip(battles, chances_of_winning([*battles.values()], rules.war, TRIALS), strict=True))
    return [
        (_defend if it.side is Side.DEFENDER else _besiege)(it, armies, chances.get(n, 0))
        for n, it in enumerate(posts)
    ]


def _battle(post: Post, armies: Armies, marshal: Marshal, rules: Rulebook) -> Battle | None:
    """None if it could not be fought, or would end at the wall."""
    besiegers, besieged = forces.outside(armies, post.siege), forces.inside(armies, post.siege.target_id)
    if post.side is Side.ATTACKER:
        battle = forces.assault(besiegers, besieged, rules).battle
    elif forces.troops_of(besieged):
        battle = forces.against_the_camp([*besieged, *post.relief], besiegers, rules).battle
    else:
        return None
    try:
        return battle if marshal.muster(battle).can_assault else None
    except Illegal:
        return None


def _defend(post: Post, armies: Armies, chance: float) -> Choice:
    """Ruling: it surrenders only a domain of the GMs', and only with no troops left and no relief."""
    siege, supplies = post.siege, supplies_of(armies.domains[post.siege.target_id])
    if not forces.troops_of(forces.inside(armies, siege.target_id)):
        return Choice.HOLD if post.played or post.relief else Choice.SURRENDER
    least = FAIR_CHANCE if post.relief else GOOD_CHANCE
    if supplies <= 1:
        hope = 1 - hunger_chances(supplies, siege.besieger_supplies, siege.order.supplied).falls
        least = min(least, max(float(hope), SLIM_CHANCE))
    return Choice.SALLY if chance >= least else Choice.HOLD


def _besiege(post: Post, armies: Armies, chance: float) -> Choice:
    """It goes back to a home that is itself besieged."""
    if chance >= GOOD_CHANCE:
        return Choice.ASSAULT
    return Choice.WITHDRAW if armies.domains[post.siege.besieger_id].besieged else Choice.HOLD
