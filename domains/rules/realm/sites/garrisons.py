"""A site's garrison in battle, and what a victory over it wins."""

from dataclasses import replace

from domains.rules.battle.battle import Force
from domains.rules.battle.results import UnitResult
from domains.rules.battle.typed_in import UnitLine, typed_force
from domains.rules.characters.fight import Side
from domains.rules.realm.allies.shares import shares_of
from domains.rules.realm.battles.war_log import Fought, Spoils, WarLog
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.treasury import receivable
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.journal.wording import sites as words
from domains.rules.realm.sites.discovery import known_to_all, learners
from domains.rules.realm.sites.state import Site, SiteState
from domains.rules.realm.world import World


def force_of(site: Site) -> Force:
    force = replace(typed_force(site.defenders, Side.DEFENDER), name=site.name)
    wounds = zip(force.units, site.wounds, strict=False)
    return replace(force, strength_lost={unit.id: lost for unit, lost in wounds if lost})


def after_battle(
    world: World, site: Site, domains: dict[str, Domain], fought: Fought, clerk: Clerk, log: WarLog
) -> Site:
    """Ruling: the garrison's dead stay dead, and any victory clears the site and takes the whole hoard.

    Changes ``domains`` in place.
    """
    if site.cleared:
        return site
    home, won = domains[fought.clash.parties[0].domain_id], fought.victor is Side.ATTACKER
    site = _with_losses(site, fought.result.defender.units, keeps_engines=not won)
    if not won:
        seen = any(learners(world, domains[key]) for key in fought.clash.domain_ids)
        return site.advanced(SiteState.FOUND) if seen else site
    loot, told = receivable(site.hoard, home.treasury), words.cleared(home.name, site.name, site.kind)
    clerk.note(home, told, Audience.PUBLIC if known_to_all(world, home, clerk) else None)
    log.spoils[fought.seed] = Spoils(loot=loot)
    for key, share in shares_of(loot, fought.clash, domains).items():
        if share:
            domains[key] = clerk.book(domains[key], share, words.hoard_taken(share))
    return replace(site, state=SiteState.CLEARED, hoard=site.hoard - loot)


def _with_losses(site: Site, results: tuple[UnitResult, ...], *, keeps_engines: bool) -> Site:
    units = [line for line in site.garrison if isinstance(line, UnitLine)]
    engines = [line for line in site.garrison if keeps_engines and not isinstance(line, UnitLine)]
    # An undo may reopen a battle against a garrison that a GM has rewritten since.
    if [line.count for line in units] != [result.count for result in results]:
        return site
    left = [(line, result) for line, result in zip(units, results, strict=True) if result.survivors]
    survivors = (line.model_copy(update={"count": result.survivors}) for line, result in left)
    return replace(site, garrison=(*survivors, *engines), wounds=tuple(it.strength_lost for _, it in left))
