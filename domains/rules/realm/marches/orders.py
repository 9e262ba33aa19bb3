"""Giving, answering and calling off march orders."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.marches.availability import is_shut_in, require_engines_free, require_free
from domains.rules.realm.marches.least_force import require_an_army
from domains.rules.realm.marches.state import Aim, DrawnMarch, Engines, March, MarchStage
from domains.rules.realm.marches.troops_and_engines import counted, with_march, without_march
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.sites.state import Site

ATTACKABLE = (Status.ACTIVE, Status.USURPED)


def can_be_attacked(domain: Domain) -> bool:
    return domain.status in ATTACKABLE


def can_be_marched_on(target: Domain, march: March) -> bool:
    return can_be_attacked(target) if march.hostile else target.active


def barred_against_own(march: March, own: Domain) -> bool:
    """Ruling: the only attack that a ruler may make on a domain of their own is to retake it from rebels."""
    retakes = march.aim.takes_the_domain or march.aim is Aim.JOIN
    return march.hostile and not (retakes and own.status is Status.USURPED)


def awaits_an_answer(march: March, rules: Rulebook) -> bool:
    if march.leader_id and not march.welcomed:
        return True
    if march.agreed or march.away:
        return False
    return not march.hostile or rules.realm.wars != "free"


def needs_a_yes(march: March | DrawnMarch, players: Collection[str]) -> bool:
    """Whether a stance would take the domain from any of these players without a GM's word."""
    return (
        march.aim.takes_the_domain and march.may_oust is not None and not march.may_oust.issuperset(players)
    )


def require_attack(march: March) -> None:
    if march.stage is MarchStage.RETURNING:
        raise Illegal("This march is on its way home, and fights no more.")
    if not march.hostile:
        raise Illegal("This march brings aid, and attacks nobody.")


def require_due(home: Domain, march: March, defender_id: str | None, month: int) -> None:
    """Ruling: a GM may fight a march in the month at whose close it arrives, and that approves it."""
    if not march.away:
        home.require_unbesieged("march")
    if defender_id != march.target_id:
        raise Illegal("A march can be fought only against its own target.")
    if (arrival := march.arrival(month)) > month:
        raise Illegal(f"This march arrives at the close of month {arrival}. It can be fought in that month.")


def came_in_time(aid: March, attack: March) -> bool:
    """Of two that arrive at one close. Ruling: aid with no day comes first, and such an attack last."""
    return aid.day is None or attack.day is None or aid.day <= attack.day


def aid_stands(home: Domain, aid: March, attack: March, month: int, rules: Rulebook) -> bool:
    """Whether this is accepted aid that arrives when the attack does."""
    accepted = not (aid.hostile or aid.staying) and not awaits_an_answer(aid, rules)
    in_time = aid.arrival(month) == attack.arrival(month) and came_in_time(aid, attack)
    return accepted and in_time and home.active and not (home.holdings.engaged or is_shut_in(home, aid))


def require_owned(domain: Domain, unit_ids: Sequence[str]) -> None:
    units = {unit.id for unit in domain.holdings.units}
    known = units | {character.id for character in domain.holdings.characters}
    for unit_id, times in Counter(unit_ids).items():
        if unit_id not in known:
            raise Illegal(f"{domain.name} has no unit or character with the id “{unit_id}”.")
        if times > 1:
            raise Illegal(f"The unit {unit_id} is listed twice.")
    if units.isdisjoint(unit_ids):
        raise Illegal(f"{domain.name} must send at least one unit. Characters and engines cannot go alone.")


def require_ready(domain: Domain, unit_ids: Sequence[str], engines: Sequence[Engines]) -> None:
    """These troops are the domain's, and nothing else has a claim on them."""
    domain.require_unbesieged("march")
    require_owned(domain, unit_ids)
    for unit_id in unit_ids:
        require_free(domain, unit_id)
    for engine, count in counted(engines).items():
        require_engines_free(domain, engine, count)


def order_march(
    domain: Domain, target: Domain, march: March, rules: Rulebook, rules_both: bool = False
) -> Domain:
    """``rules_both`` is whether whoever gives the order also plays the target."""
    if march.ordered_by and rules_both and barred_against_own(march, target):
        raise Illegal(f"You rule {target.name}, so you cannot attack it.")
    domain.require_active()
    if target.id == domain.id:
        raise Illegal("A domain cannot march on itself.")
    if not can_be_marched_on(target, march):
        raise Illegal(f"{target.name} is {target.status}, so nobody can march to {march.aim.deed} it.")
    if march.hostile and march.ordered_by and rules.realm.wars == "off":
        raise Illegal("Wars are off in this campaign: only a GM can order a raid or a conquest.")
    ordered = _with_new_march(domain, march, target.name)
    require_an_army(domain, march, target, rules)
    return ordered


def order_assault(domain: Domain, site: Site, march: March) -> Domain:
    """``site`` is as it is known to whoever gives the order. Ruling: it may be ordered while wars are off."""
    domain.require_active()
    if site.cleared:
        raise Illegal(f"{site.name} is cleared already.")
    return _with_new_march(domain, march, site.name)


def _with_new_march(domain: Domain, march: March, target: str) -> Domain:
    marches = domain.holdings.marches
    going = (it for it in marches if it.target_id == march.target_id and it.stage is not MarchStage.RETURNING)
    # Ruling: guests are no bar to aid that goes home again, such as a relief of their own siege.
    passing = march.aim is Aim.AID and not march.stay
    if any(not (passing and other.staying) for other in going):
        raise Illegal(f"{domain.name} already has a march to {target}. Call that one off first.")
    if len(march.unit_ids) + len(march.engines) > limits.UNITS_A_SIDE:
        raise Illegal(f"A march can take at most {limits.UNITS_A_SIDE} units, characters and batteries.")
    require_ready(domain, march.unit_ids, march.engines)
    return domain.with_holdings(marches=(*marches, march))


def turn_back(domain: Domain, march: March, month: int) -> Domain:
    """Troops at home stand down. Those on the road go back the way that they came."""
    if march.stage is MarchStage.ORDERED:
        return without_march(domain, march.id)
    if march.stage is MarchStage.RETURNING:
        return domain
    due, way = march.home_by(month), march.way and march.way.up_to(march.place(month))
    return with_march(domain, replace(march, stage=MarchStage.RETURNING, due=due, way=way))
