"""Joined marches: who leads, and waiting for each other before the target."""

from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.realm.allies.armies import Armies, Marching
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import allies as words
from domains.rules.realm.marches.availability import is_shut_in
from domains.rules.realm.marches.state import March, MarchStage
from domains.rules.realm.marches.travel import arriving, tell
from domains.rules.realm.marches.troops_and_engines import heads_of, march_on, units_of, with_march
from domains.rules.realm.treaties.state import Treaties

#: A leader waits so many closes for the last of its allies.
MOST_WAITED = 2


def led_by(leader: Domain, target_id: str) -> March | None:
    """Its march there, if others can join that. Ruling: one that has itself joined another leads nobody."""
    march = march_on(leader, target_id)
    return march if march and march.hostile and not march.leader_id else None


def take_along(leader: Domain, target_id: str) -> Domain:
    """Marks its march as joined. The refusal is only for its rulers and the GMs, who know its marches."""
    if not (march := led_by(leader, target_id)):
        raise Illegal(
            f"{leader.name} leads no march on that target, so there is none to join. Order it first."
        )
    return with_march(leader, replace(march, followed=True))


def last_close(march: March, month: int) -> int:
    """The latest month at whose close a leader fights, with whoever has come."""
    return march.arrival(month) + max(MOST_WAITED - march.mustered, 0)


def expected(armies: Armies, leader: Domain, march: March, month: int) -> list[Marching]:
    """The joiners that will be in the leader's next battle, if nothing holds them up."""
    joiners = armies.joiners(leader.id, march.target_id)
    if march.camped:
        return [(home, it) for home, it in joiners if it.camped]
    in_time = ((home, it) for home, it in joiners if it.arrival(month) <= last_close(march, month))
    return [(home, it) for home, it in in_time if not is_shut_in(home, it)]


def gather(domains: dict[str, Domain], treaties: Treaties, clerk: Clerk) -> None:
    """Once all have set out. Afterwards a joined march is arriving only if it fights in this close.

    Ruling: the two closes are the leader's. Those who come before it wait for as long as it takes.
    """
    armies = Armies(domains)
    for leader_id, target_id in sorted({(it.leader_id, it.target_id) for _, it in armies if it.leader_id}):
        if march := led_by(domains[leader_id], target_id):
            joiners = armies.joiners(leader_id, target_id)
            if march.camped:
                _swell_the_camp(domains, domains[leader_id], joiners, treaties, clerk)
            else:
                _meet(domains, (domains[leader_id], march), joiners, clerk)


def _meet(domains: dict[str, Domain], leading: Marching, joiners: list[Marching], clerk: Clerk) -> None:
    led, month = leading[1], clerk.month
    target = domains.get(led.target_id)
    late = sum(not (it.arrived or arriving(it, month)) for _, it in joiners)
    goes_on = arriving(led, month) and (not late or led.mustered >= MOST_WAITED)
    for home, march in (leading, *joiners):
        if not arriving(march, month):
            continue
        due = march.due if goes_on else month + 1
        domains[home.id] = with_march(home, replace(march, due=due, mustered=march.mustered + 1))
        if not goes_on:
            until = last_close(led, month) if arriving(led, month) else None
            tell(clerk, home, march, target, words.waits, until)
        elif late:
            tell(clerk, home, march, target, words.waits_no_longer)


def _swell_the_camp(
    domains: dict[str, Domain], leader: Domain, joiners: list[Marching], treaties: Treaties, clerk: Clerk
) -> None:
    for home, march in joiners:
        if arriving(march, clerk.month):
            encamp(domains, leader, (home, march), treaties, clerk)


def encamp(
    domains: dict[str, Domain], leader: Domain, joiner: Marching, treaties: Treaties, clerk: Clerk
) -> None:
    home, march = joiner
    target, heads = domains[march.target_id], heads_of(units_of(home, march))
    domains[home.id] = with_march(home, replace(march, stage=MarchStage.CAMPED))
    clerk.note(home, words.encamped(target.mention), other=target)
    clerk.note(leader, words.camp_swelled(home.mention, target.mention, heads), other=home)
    if joins_openly(home, leader, treaties):
        clerk.note(target, words.siege_joined(target.name, home.mention), other=home)


def joins_openly(home: Domain, leader: Domain, treaties: Treaties) -> bool:
    """Ruling: an ally's part in a siege is public only if the siege and the alliance both are."""
    alliances = (it for it in treaties.between(home.id, leader.id) if it.in_force and it.terms.allies)
    return not leader.hidden and any(not it.secret for it in alliances)
