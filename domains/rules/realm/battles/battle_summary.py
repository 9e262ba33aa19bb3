"""The line that a domain's events give to a battle."""

from collections.abc import Mapping

from domains.rules.battle.results import UnitResult
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.clash import Party, Stakes
from domains.rules.realm.battles.war_log import Fought
from domains.rules.realm.domain import Domain, Mention
from domains.rules.realm.journal.events import Told
from domains.rules.realm.journal.wording import battles, revolts


def summary(
    domains: Mapping[str, Domain], fought: Fought, party: Party, units: Mapping[str, UnitResult], earned: bool
) -> Told:
    """For one party, whose troops fared as ``units`` say. ``earned`` is whether they may train."""
    clash, own, enemy = fought.clash, domains[party.domain_id], fought.result.force(party.side.enemy)

    def name(side: Side) -> Mention | str:
        if leader := clash.leader(side):
            return own.name if leader.domain_id == own.id else domains[leader.domain_id].mention
        return clash.battle.force(side).name or f"the {side}"

    troops = {unit.id for unit in own.holdings.units}
    outcome = battles.Outcome(
        clash.stakes,
        party.side,
        fought.victor,
        fought.result.rounds,
        losses=tuple(
            (it.name, it.losses, it.count) for key, it in units.items() if it.losses and key in troops
        ),
        enemy_heads=enemy.survivors + enemy.losses,
        enemy_losses=enemy.losses,
        idle=tuple(each.engine for each in party.idle),
        earned_training=earned,
    )
    if clash.stakes is Stakes.REVOLT:
        return revolts.fought(outcome)
    return battles.fought(name(Side.ATTACKER), name(Side.DEFENDER), outcome)
