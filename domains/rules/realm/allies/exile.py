"""The armies that turn back when their home falls, to try to retake it."""

from collections.abc import Collection
from dataclasses import replace

from domains.rules.battle.rules import WarRules
from domains.rules.realm.allies.state import Exiles
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import allies as words
from domains.rules.realm.marches import troops_and_engines as troops
from domains.rules.realm.marches.availability import battle_of, without_units
from domains.rules.realm.marches.state import Aim, March


def steadfast(domain: Domain, rules: WarRules) -> list[March]:
    """The marches that outlast their home's fall.

    Ruling: with ``stragglers``, all that are away. By the book, those with an ally or out to besiege.
    """
    away = (it for it in domain.holdings.marches if it.away and not battle_of(domain, it))
    outlasting = (it for it in away if rules.stragglers or it.allied or it.aim is Aim.BESIEGE)
    return [it for it in outlasting if troops.units_of(domain, it)]


def heads_that_turn_back(domain: Domain, rules: WarRules) -> int:
    return sum(troops.heads_of(troops.units_of(domain, march)) for march in steadfast(domain, rules))


def go_into_exile(domain: Domain, clerk: Clerk) -> Domain:
    """Ruling: they gather, and are back when the farthest is, but never in the month of the fall."""
    if not (marches := steadfast(domain, clerk.rules.war)):
        return domain
    units = tuple(unit for march in marches for unit in troops.units_of(domain, march))
    due = max(clerk.month + 1, *(march.home_by(clerk.month) for march in marches))
    domain, batteries = troops.take_out(domain, troops.as_engines(troops.engines_with(marches)))
    exiles = Exiles(clerk.new_id(domain, "exiles"), units, batteries, due)
    clerk.note(domain, words.exiled(domain.name, [(unit.name, unit.count) for unit in units], due))
    domain = domain.with_holdings(
        marches=tuple(march for march in domain.holdings.marches if march not in marches),
        exiles=(*domain.holdings.exiles, exiles),
    )
    return without_units(domain, units)


def dispossessed(domain: Domain, player_ids: Collection[str], ruler: str) -> Domain:
    """It has been conquered, so its exiles now fight for those who lost it."""
    if not domain.holdings.exiles:
        return domain
    exiles = tuple(
        replace(it, player_ids=frozenset(player_ids), ruler=ruler) if it.player_ids is None else it
        for it in domain.holdings.exiles
    )
    return domain.with_holdings(exiles=exiles)
