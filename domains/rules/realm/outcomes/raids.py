"""Raids by a force that no domain sent."""

from collections.abc import Sequence

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Force
from domains.rules.battle.troops import Unit
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.aftermath import count_the_cost
from domains.rules.realm.battles.between_closes import require_can_fight
from domains.rules.realm.battles.clash import Clash, Stakes, defenders_of, draw_up
from domains.rules.realm.battles.spoils import plunder
from domains.rules.realm.battles.war_log import Spoils, WarLog, fight_all
from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.wording import outcomes as words
from domains.rules.realm.marches.troops_and_engines import heads_at_home, heads_of
from domains.rules.realm.outcomes.scene import Attack, Scene
from domains.rules.realm.outcomes.vocabulary import Raiders
from domains.rules.realm.sieges.forces import troops_of


def attack(scene: Scene, raiders: Raiders) -> None:
    """The raiders gather. ``fight_raids`` follows."""
    domain, coming = scene.domain, Attack(raiders, scene.heads(raiders), scene.fate.reason)
    require_can_fight(domain)
    together = (*scene.attacks.get(domain.id, ()), coming)
    force = _force(together)
    clash = _raid(scene, domain, force)
    scene.attacks[domain.id] = together
    wall = clash.battle.wall.material if clash.battle.wall else None
    heads = heads_at_home(domain) + heads_of(troops_of(scene.guests(domain.id)))
    scene.tell(words.raiders_came(force.units[-1], heads, wall))


def fight_raids(scene: Scene, log: WarLog) -> None:
    """One batch. Ruling: all who raid a domain at the same time attack together, once all else has struck."""
    clerk, clashes = scene.clerk, []
    for key, attacks in scene.attacks.items():
        domain = scene.changed[key] = scene.find(key)
        try:
            clashes.append(_raid(scene, domain, _force(attacks)))
        except Illegal as refusal:
            clerk.note(domain, words.dropped("attack", str(refusal)))
    scene.changed |= {key: scene.find(key) for clash in clashes for key in clash.domain_ids}
    for fought in fight_all(clashes, scene.changed, clerk, log):
        key = fought.clash.parties[0].domain_id
        beaten = fought.victor is Side.ATTACKER
        # Ruling: raiders with no domain to drag them to leave the engines.
        count_the_cost(scene.changed, fought, clerk, scene.attacks[key][0].reason, captures=not beaten)
        if beaten:
            scene.changed[key], loot = plunder(scene.changed[key], None, clerk)
            log.spoils[fought.seed] = Spoils(loot=loot)


def _force(attacks: Sequence[Attack]) -> Force:
    units = [
        Unit(f"raiders{number}", it.name, it.tier, heads, it.kit, it.traits)
        for number, (it, heads, _) in enumerate(attacks, 1)
    ]
    engines = [battery for each in attacks for battery in each.raiders.engines]
    name = " and ".join(dict.fromkeys(unit.name for unit in units))
    return Force((*units, *engines), name=name).labelled()


def _raid(scene: Scene, domain: Domain, force: Force) -> Clash:
    rules, defenders = scene.clerk.rules, defenders_of(domain, scene.guests(domain.id))
    clash = draw_up(Stakes.RAID, force, defenders, rules.war, wall_of(domain, rules))
    scene.marshal.muster(clash.battle)
    return clash
