"""The few lines that a domain's events give to a battle."""

from collections.abc import Iterator, Mapping

from domains.rules.base.wording import plural
from domains.rules.battle.results import UnitResult
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.clash import Party, Stakes
from domains.rules.realm.battles.log import Fought
from domains.rules.realm.domain import Domain

_PURPOSES = {Stakes.RAID: ", to raid it", Stakes.CONQUER: ", to conquer it"}


def dispatch(
    domains: Mapping[str, Domain], fought: Fought, party: Party, units: list[UnitResult], earned: bool
) -> Iterator[str]:
    """Sentences for one party, whose troops fared as ``units`` say. ``earned`` is whether they may train."""
    clash, result, victor = fought.clash, fought.result, fought.victor
    own = domains[party.domain_id]

    def name(side: Side) -> str:
        if leader := clash.leader(side):
            return own.name if leader.domain_id == own.id else domains[leader.domain_id].known_as
        return clash.battle.force(side).name or f"the {side}"

    enemy = result.force(party.side.enemy)
    heads = enemy.survivors + enemy.losses
    if clash.stakes is Stakes.REVOLT:
        yield f"Revolt: an attack by {plural(heads, 'rebel')}."
    else:
        purpose = _PURPOSES.get(clash.stakes, "")
        yield f"Battle: an attack by {name(Side.ATTACKER)} on {name(Side.DEFENDER)}{purpose}."
    if result.rounds:
        outcome = "A draw" if victor is None else "Victory" if victor is party.side else "Defeat"
        yield f"{outcome} after {plural(result.rounds, 'round')}."
        troops = {unit.id for unit in own.holdings.units}
        losses = [
            f"{unit.name} {unit.losses:,} of {unit.count:,}"
            for unit_id, unit in zip(party.unit_ids, units, strict=True)
            if unit.losses and unit_id in troops
        ]
        # More are lost with the domain, which a later line tells.
        falls = victor is Side.ATTACKER and clash.stakes.domain_at_stake and party.side is Side.DEFENDER
        yield f"Losses{' in the fighting' if falls else ''}: {', '.join(losses) or 'none'}."
        yield f"The enemy loses {enemy.losses:,} of {heads:,}."
    elif victor is None:
        yield "No engine can breach the wall, so it is a draw with no losses."
    else:
        yield f"{'Victory' if victor is party.side else 'Defeat'} without a fight."
    for each in party.idle:
        yield f"The {each.engine} battery takes no part: the treasury does not hold five shots an engine."
    if earned:
        yield "The survivors have earned training."
