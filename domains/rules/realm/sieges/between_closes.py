"""What a battle or a deed between closes does to a siege."""

from domains.rules.characters.fight import Side
from domains.rules.realm.battles.between_closes import conclude
from domains.rules.realm.battles.clash import Clash, Party, Stakes
from domains.rules.realm.battles.war_log import Fought, WarLog
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.travel import end_march
from domains.rules.realm.marches.troops_and_engines import march_of
from domains.rules.realm.sieges.course import Course
from domains.rules.realm.sieges.state import Ending, Fight, Siege
from domains.rules.realm.world import World


def conclude_with_sieges(world: World, fought: Fought, clerk: Clerk, log: WarLog, reason: str = "") -> World:
    """Applies the result of any battle. One that a besieging army fought is a battle of its siege."""
    after = conclude(world, fought, clerk, log, reason)
    if not world.sieges:
        return after
    course = Course(after, dict(after.domains), clerk, log)
    for siege in course.sieges():
        for party in fought.clash.parties:
            if (party.domain_id, party.march_id) == (siege.besieger_id, siege.march_id):
                _settle(course, siege, party, fought)
    course.lift_abandoned()
    return course.into(after)


def _settle(course: Course, siege: Siege, camp: Party, fought: Fought) -> None:
    fight = _kind_of(fought.clash, siege, camp, course.domains)
    won = fought.won_by(camp.side)
    course.fought(siege, fight, won)
    if course.log.conquests.get(siege.target_id) == siege.besieger_id:
        course.end(siege, Ending.STORMED)
    # Aid has done what it came for. A later enemy, or aid that is to stay, goes on only if it has won.
    for party in fought.clash.parties:
        home = course.domains[party.domain_id]
        march = march_of(home, party.march_id) if party.side is not camp.side else None
        if not march or march.staying or march.target_id != siege.target_id:
            continue
        if not ((march.hostile or march.stay) and won is False):
            course.domains[home.id] = end_march(home, march, course.domains[siege.target_id], course.clerk)


def _kind_of(clash: Clash, siege: Siege, camp: Party, domains: dict[str, Domain]) -> Fight:
    enemy = clash.leader(camp.side.enemy)
    if enemy and enemy.domain_id == siege.target_id:
        return Fight.ASSAULT if camp.side is Side.ATTACKER and clash.stakes is Stakes.CONQUER else Fight.SALLY
    march = march_of(domains[enemy.domain_id], enemy.march_id) if enemy else None
    if march and march.staying:
        return Fight.SALLY
    return Fight.RELIEF if march and not march.hostile else Fight.CHALLENGE


def may_end_a_siege(before: Domain, after: Domain) -> bool:
    a_side = before.besieged or any(march.camped for march in before.holdings.marches)
    return a_side and (after.status, after.holdings.marches) != (before.status, before.holdings.marches)


def lift_abandoned(world: World, clerk: Clerk) -> World:
    """After any deed, such as a recall, a peace or a correction. The least force is judged at a close."""
    course = Course(world, dict(world.domains), clerk, WarLog())
    course.lift_abandoned()
    return course.into(world)
