"""How allies come to part, at a close or between two."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.allies.joining import led_by
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import allies as words
from domains.rules.realm.journal.wording.marches import Obstacle
from domains.rules.realm.marches.availability import battle_of
from domains.rules.realm.marches.state import March, MarchStage
from domains.rules.realm.marches.travel import give_up, go_home, mention_of
from domains.rules.realm.marches.troops_and_engines import march_on, with_march
from domains.rules.realm.world import World


def stand_together(world: World, one_id: str, other_id: str) -> bool:
    """Ruling: two domains that one player rules need no treaty."""
    return world.share_a_ruler(one_id, other_id) or world.treaties.allied(one_id, other_id)


def turn_back_the_parted(world: World, clerk: Clerk, among: Collection[str] | None = None) -> World:
    """``among`` has the domains whose allies, joiners and targets the world holds, if it is not whole."""
    homes = sorted(key for key in among or world.domains if _has_allies(world.domains[key]))
    if not homes:
        return world
    domains = dict(world.domains)
    for key in homes:
        for march in domains[key].holdings.marches:
            if cause := _cause_to_part(world, domains[key], march):
                domains[key] = give_up(domains[key], march, domains.get(march.target_id), cause, clerk)
    armies = Armies(domains)
    for key in homes:
        for march in domains[key].holdings.marches:
            leads = march.followed and march.stage is not MarchStage.RETURNING
            if leads and not armies.joiners(key, march.target_id):
                domains[key] = with_march(domains[key], replace(march, followed=False, mustered=0))
    return replace(world, domains=domains)


def go_separate_ways(world: World, clerk: Clerk) -> World:
    """Late in a close. Those with no road to travel are home at once."""
    after = turn_back_the_parted(world, clerk)
    if after is world:
        return world
    turned = (it for key, it in after.domains.items() if it is not world.domains[key])
    return after.with_domains(go_home(each, after.domains, clerk) for each in turned)


def _has_allies(domain: Domain) -> bool:
    return bool(domain.holdings.marches) and any(march.allied for march in domain.holdings.marches)


def _cause_to_part(world: World, home: Domain, march: March) -> Obstacle | None:
    if not march.ally_id or march.stage is MarchStage.RETURNING or battle_of(home, march):
        return None
    ally = world.domains[march.ally_id]
    if not home.active:
        return Obstacle.HOME_FALLEN
    if march.stay and not ally.active:
        return Obstacle.TARGET_FALLEN
    if march.welcomed and not (ally.active and led_by(ally, march.target_id)):
        return Obstacle.LEADER_GONE
    return None if stand_together(world, home.id, ally.id) else Obstacle.NOT_ALLIED


def may_part_allies(before: Domain, after: Domain) -> bool:
    changed = before.holdings.marches != after.holdings.marches
    return before.status is not after.status or (changed and _has_allies(before))


def tell_of_partings(before: Iterable[Domain], after: Mapping[str, Domain], clerk: Clerk) -> None:
    """A host or a leader learns that its ally has gone, and never why, which may be a secret."""
    for home in sorted(filter(_has_allies, before), key=lambda each: each.id):
        for march in home.holdings.marches:
            now = march_on(after[home.id], march.target_id)
            if not march.ally_id or march.stage is MarchStage.RETURNING or (now and now.id == march.id):
                continue
            ally = after[march.ally_id]
            if march.staying:
                clerk.note(ally, words.guests_left(home.mention), other=home)
            elif march.welcomed and led_by(ally, march.target_id):
                target = mention_of(march, after.get(march.target_id))
                clerk.note(ally, words.joiner_left(home.mention, target), other=home)
