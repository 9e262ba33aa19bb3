"""How an open revolt ends."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Force
from domains.rules.battle.muster import Marshal
from domains.rules.battle.results import Winner
from domains.rules.battle.rules import WarRules
from domains.rules.battle.troops import Tier, Unit
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.aftermath import count_the_cost
from domains.rules.realm.battles.clash import Clash, Stakes, draw_up, home_guard
from domains.rules.realm.battles.downfall import lose_marches, tell_of_garrison
from domains.rules.realm.battles.war_log import Fought, Spoils, WarLog, fight_all
from domains.rules.realm.domain import Domain, Revolt, Status
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import revolts as wording
from domains.rules.realm.marches.availability import drop_unit, wounded
from domains.rules.realm.marches.troops_and_engines import at_home, heads_at_home, scatter
from domains.rules.realm.world import World

REBELS_ID = "rebels"


def rebel_unit(count: int, unit_id: str = REBELS_ID) -> Unit:
    """Ruling: rebels are one unit of conscripts with simple melee weapons."""
    return Unit(unit_id, "Rebels", Tier.CONSCRIPT, count, ("pitchfork",))


def put_down(domain: Domain, revolt: Revolt) -> Domain:
    left = tuple(other for other in domain.holdings.revolts if other.id != revolt.id)
    return domain.with_holdings(revolts=left)


def usurp(domain: Domain) -> Domain:
    """The rebels of every open revolt take the domain and become its garrison, but for those who disperse."""
    rebels = min(sum(each.rebels for each in domain.holdings.revolts if not each.disperse), limits.HEADS)
    if domain.holdings.marches:
        domain = scatter(domain)
    garrison = (rebel_unit(rebels),) if rebels else ()
    holdings = replace(domain.holdings, units=garrison, stragglers=(), revolts=(), wounds=())
    return replace(domain, status=Status.USURPED, holdings=holdings)


def restore(domain: Domain) -> Domain:
    """The rightful ruler returns, and the rebel garrison disperses."""
    loyal = tuple(unit for unit in domain.holdings.units if unit.id != REBELS_ID)
    domain = drop_unit(domain, REBELS_ID)
    return replace(domain, status=Status.ACTIVE, holdings=replace(domain.holdings, units=loyal))


def enlist_usurpers(domain: Domain, clerk: Clerk) -> Domain:
    """Those who surrender are troops like any others, whom no later restoration disperses."""
    if domain.active:
        return domain
    key, held = clerk.new_id(domain, "unit"), domain.holdings
    units = tuple(replace(it, id=key) if it.id == REBELS_ID else it for it in held.units)
    wounds = tuple(replace(it, unit_id=key) if it.unit_id == REBELS_ID else it for it in held.wounds)
    return domain.with_holdings(units=units, wounds=wounds)


def uprising(domain: Domain, revolts: Sequence[Revolt], rules: WarRules, first: Side | None = None) -> Clash:
    """Ruling: the rebels attack the troops at home, and there is no wall between them."""
    rebels = Force(tuple(rebel_unit(revolt.rebels, revolt.id) for revolt in revolts), name="Rebels")
    clash = draw_up(Stakes.REVOLT, rebels, [home_guard(domain)], rules, first=first)
    return replace(clash, disperse=True) if all(revolt.disperse for revolt in revolts) else clash


def disperse(domain: Domain, revolt_ids: Collection[str], clerk: Clerk, opposed: bool) -> Domain:
    """Rebels who have won, and who never meant to take the domain."""
    clerk.note(domain, wording.dispersed(opposed))
    left = tuple(each for each in domain.holdings.revolts if each.id not in revolt_ids)
    return domain.with_holdings(revolts=left)


def end_revolt(domain: Domain, fought: Fought, clerk: Clerk, log: WarLog) -> Domain:
    """Beaten rebels are put down, winners take the domain, and a draw leaves the revolt open."""
    winner, rebels = fought.result.winner, fought.result.attacker.units
    left = {unit.id: 0 if winner is Winner.DEFENDER else unit.survivors for unit in rebels}
    revolts = tuple(
        replace(revolt, rebels=heads)
        for revolt in domain.holdings.revolts
        if (heads := left.get(revolt.id, revolt.rebels))
    )
    domain = domain.with_holdings(revolts=revolts)
    if winner is not Winner.ATTACKER or not domain.active:
        clerk.note(domain, wording.withstood(put_down=winner is Winner.DEFENDER))
        return domain
    if fought.clash.disperse:
        return disperse(domain, left, clerk, opposed=True)
    clerk.note(domain, wording.domain_taken(opposed=True))
    disbanded = heads_at_home(domain)
    domain = fall_to_rebels(domain, clerk)
    log.spoils[fought.seed] = Spoils(taken=True, garrison=domain.troops, disbanded=disbanded)
    return wounded(domain, REBELS_ID, max(unit.strength_lost for unit in rebels))


def fall_to_rebels(domain: Domain, clerk: Clerk) -> Domain:
    tell_of_garrison(domain, clerk)
    return tell_of_usurpers(usurp(lose_marches(domain, clerk)), clerk)


def tell_of_usurpers(domain: Domain, clerk: Clerk) -> Domain:
    if domain.troops:
        clerk.note(domain, wording.garrisoned(domain.troops))
    return domain


def fight_revolts(world: World, clerk: Clerk, log: WarLog) -> World:
    """A domain's open revolts attack together."""
    if clerk.rules.realm.revolts == "gm":
        return world
    domains: dict[str, Domain] = {}
    clashes, marshal = [], Marshal(clerk.rules.war)
    for domain in world.domains.values():
        if not domain.holdings.revolts or not domain.active:
            continue
        revolts = [revolt for revolt in domain.holdings.revolts if revolt.month < clerk.month]
        if not revolts:
            continue
        # Ruling: rebels who would disperse wait their turn, so that they never help others to the domain.
        revolts = [revolt for revolt in revolts if not revolt.disperse] or revolts
        if domain.holdings.engaged:
            clerk.note(domain, wording.delayed())
        elif revolts[0].disperse and not at_home(domain, domain.holdings.units):
            domains[domain.id] = disperse(domain, [each.id for each in revolts], clerk, opposed=False)
        elif not at_home(domain, domain.holdings.units):
            clerk.note(domain, wording.domain_taken(opposed=False))
            domains[domain.id] = fall_to_rebels(domain, clerk)
        else:
            try:
                clash = uprising(domain, revolts, clerk.rules.war)
                marshal.muster(clash.battle)
            except Illegal as refusal:
                clerk.note(domain, wording.cannot_be_fought(str(refusal)))
            else:
                domains[domain.id] = domain
                clashes.append(clash)
    for fought in fight_all(clashes, domains, clerk, log):
        count_the_cost(domains, fought, clerk)
        key = fought.clash.parties[0].domain_id
        domains[key] = end_revolt(domains[key], fought, clerk, log)
    return world.with_domains(domains.values())
