"""The step of a close in which armies march and fight."""

from collections.abc import Iterable, Sequence

from domains.rules.realm.allies.joining import gather
from domains.rules.realm.allies.partings import go_separate_ways, turn_back_the_parted
from domains.rules.realm.battles.clash import Stakes
from domains.rules.realm.battles.spoils import end_dealings
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.attacks import Attacks
from domains.rules.realm.marches.on_the_map import check_ways, leave_tracks
from domains.rules.realm.marches.orders import turn_back
from domains.rules.realm.marches.travel import arriving, go_home, set_out
from domains.rules.realm.marches.troops_and_engines import march_of
from domains.rules.realm.marches.war import War
from domains.rules.realm.sieges.closing import Sieges
from domains.rules.realm.sieges.course import Course
from domains.rules.realm.sites.assaults import assault_sites
from domains.rules.realm.world import World


def march_armies(world: World, clerk: Clerk, log: WarLog) -> World:
    """Nothing depends on the order of the domains, or of their orders."""
    homes = sorted(domain.id for domain in world.domains.values() if domain.holdings.marches)
    if not (homes or world.sieges):
        return world
    before = world = world.with_domains(check_ways(world.domains[home], world, clerk) for home in homes)
    domains = leave_home(world, homes, clerk)
    war = War(world, domains, homes, clerk, log)
    meet_in_the_field(war)
    marching = [domains[home] for home in homes]
    sieges = Sieges(war)
    attacks = Attacks(war, sieges)
    attacks.welcome_aid()
    sieges.take_choices(attacks.aid)
    attacks.fight()
    sieges.assault()
    sieges.hunger()
    attacks.quarter_guests()
    attacks.begin_sieges()
    attacks.carry_off_the_loot()
    if world.sites:
        world = assault_sites(world, War(world, domains, homes, clerk, log, on_sites=True))
    world = sieges.into(world)
    for fallen in sorted(log.conquests):
        world = end_dealings(world, fallen, clerk, before.domains[fallen].ruler)
    world = come_home(world, homes, clerk)
    if world.sieges:
        world = judge_sieges_again(world, homes, clerk)
    return leave_tracks(before, marching, go_separate_ways(world, clerk), clerk)


def leave_home(world: World, homes: Sequence[str], clerk: Clerk) -> dict[str, Domain]:
    """All the world's domains afterwards. If a leader turns back, so do those who have joined it."""
    world = world.with_domains(set_out(world.domains[home], world, clerk) for home in homes)
    world = turn_back_the_parted(world, clerk, homes)
    joining = [home for home in homes if any(it.leader_id for it in world.domains[home].holdings.marches)]
    domains = dict(world.domains)
    if joining:
        domains |= {home: set_out(domains[home], world, clerk, joining=True) for home in joining}
        gather(domains, world.treaties, clerk)
    return domains


def come_home(world: World, homes: Iterable[str], clerk: Clerk) -> World:
    return world.with_domains(go_home(world.domains[home], world.domains, clerk) for home in homes)


def judge_sieges_again(world: World, homes: Iterable[str], clerk: Clerk) -> World:
    """Ruling: a domain's own troops get back in, so no small army pins a town while they are briefly away."""
    course = Course(world, dict(world.domains), clerk, WarLog())
    course.lift_abandoned()
    course.lift_weak(among=set(homes))
    lifted = sorted({it.besieger_id for key, it in world.sieges.items() if key not in course.open})
    return come_home(course.into(world), lifted, clerk) if lifted else world


def meet_in_the_field(war: War) -> None:
    """Two that march on each other meet when the first would arrive, and only the winner goes on."""
    meetings = []
    for (home, target), march in war.outbound.items():
        facing = war.outbound.get((target, home))
        if home > target or not (facing and march.hostile and facing.hostile):
            continue
        if any(arriving(each, war.clerk.month) for each in (march, facing)):
            meetings.append(war.by_dice([(home, target), (target, home)]))
    for fought in war.fight([war.drawn_up(Stakes.FIELD, one, war.columns(other)) for one, other in meetings]):
        for party in fought.clash.parties:
            domain = war.domains[party.domain_id]
            if party.side is not fought.victor and (beaten := march_of(domain, party.march_id)):
                war.domains[domain.id] = turn_back(domain, beaten, war.clerk.month)
