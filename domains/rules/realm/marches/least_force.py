"""The fewest troops that a domain's people take for an army."""

from collections.abc import Sequence

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import percent
from domains.rules.battle.rules import strength
from domains.rules.battle.troops import Tier, Unit
from domains.rules.realm.construction.state import divided_up
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.state import Aim, March
from domains.rules.realm.marches.troops_and_engines import heads_of, units_of
from domains.rules.realm.rulebook import Rulebook

#: The populace that one besieger can shut in.
PEOPLE_A_BESIEGER = 100
LEAST_SHARE = percent(1 / PEOPLE_A_BESIEGER)


def least_heads(target: Domain, rules: Rulebook) -> int:
    return max(divided_up(rules.realm.populace(target.siz), PEOPLE_A_BESIEGER), 1)


def is_a_handful(troops: Sequence[Unit], march: March, target: Domain, rules: Rulebook) -> bool:
    """Ruling: under ``forts`` a place keeps out a player's handful, even with no garrison.

    It takes 1% of the populace in heads, or the strength of as many conscripts. A GM may send any force.
    """
    if not (rules.realm.forts and march.ordered_by):
        return False
    least, conscript = least_heads(target, rules), rules.war.tiers[Tier.CONSCRIPT]
    return heads_of(troops) < least and strength(troops, rules.war) < least * conscript.hp


def require_an_army(home: Domain, march: March, target: Domain, rules: Rulebook) -> None:
    """One that is to besiege is judged when it arrives, with those who have joined it."""
    troops = units_of(home, march)
    if march.aim in (Aim.RAID, Aim.CONQUER) and is_a_handful(troops, march, target, rules):
        raise Illegal(
            f"The people of {target.name} would keep out a band of {heads_of(troops):,}. Send at least "
            f"{least_heads(target, rules):,}, which is {LEAST_SHARE} of them, "
            "or the strength of as many conscripts."
        )
