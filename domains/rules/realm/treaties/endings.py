"""How treaties and proposals end."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import treaties as words
from domains.rules.realm.treaties.state import Cause, Treaty, TreatyStatus
from domains.rules.realm.treaties.telling import Teller
from domains.rules.realm.treaties.terms import Role
from domains.rules.realm.world import World

Ended = tuple[Treaty, TreatyStatus]


def shelved(world: World, endings: Sequence[Ended]) -> World:
    """Moves them among the treaties that have ended, and writes nothing in the journal."""
    if not endings:
        return world
    ended = (replace(treaty, status=how) for treaty, how in endings)
    treaties = world.treaties.changed(gone=(treaty for treaty, _ in endings))
    return replace(world, treaties=treaties, ended_treaties=(*world.ended_treaties, *ended))


def end(world: World, treaty: Treaty, how: TreatyStatus, clerk: Clerk, reason: str = "") -> World:
    return shelved(world, [_ended(world, treaty, how, clerk, reason)])


def _ended(world: World, treaty: Treaty, how: TreatyStatus, clerk: Clerk, reason: str = "") -> Ended:
    Teller(treaty, world.domains, clerk, reason).parties(words.ended, treaty.in_force, how)
    if how is not TreatyStatus.BROKEN:
        Teller(treaty, world.domains, clerk).everybody(Role.PROPOSER, words.over)
    return treaty, how


def lapsed(world: World, treaty: Treaty, cause: Cause, clerk: Clerk) -> Ended:
    """Writes in the journal that it lapses. The caller gives the result to ``shelved``."""
    teller = Teller(treaty, world.domains, clerk)
    teller.parties(words.lapsed, treaty.in_force, cause)
    teller.everybody(Role.PROPOSER, words.over)
    return treaty, TreatyStatus.LAPSED


def why_unbreakable(treaty: Treaty, month: int, breaker_id: str | None = None) -> str:
    """With no ``breaker_id``, why neither side can break it."""
    if not treaty.in_force:
        return "Only a treaty that is in force can be broken."
    if treaty.broken_in is not None:
        return f"This treaty is broken already. It ends when month {treaty.broken_in} has closed."
    if treaty.binding_to is not None and month <= treaty.binding_to:
        return (
            f"A surrender imposed this treaty, so neither can break it until month {treaty.binding_to + 1}."
        )
    if treaty.held(month) and breaker_id == treaty.buyer_id:
        until = f"until month {treaty.bought_to} has closed"
        return f"Its tribute turned back an army, so the payer is held to it {until}."
    return ""


def break_treaty(world: World, treaty: Treaty, breaker_id: str, clerk: Clerk, reason: str = "") -> World:
    """It binds both until after the next close, and all who knew of it are told who broke it."""
    if refusal := why_unbreakable(treaty, clerk.month, breaker_id):
        raise Illegal(refusal)
    role, teller = treaty.role_of(breaker_id), Teller(treaty, world.domains, clerk, reason)
    teller.parties(words.broken, role, clerk.month)
    teller.everybody(role, words.denounced)
    broken = replace(treaty, broken_by=role, broken_in=clerk.month)
    return replace(world, treaties=world.treaties.changed([broken]))


def end_with_fall(world: World, domain_id: str, fate: str, clerk: Clerk) -> World:
    """Its treaties and proposals end at once. The fall is news enough for the neighbours."""
    treaties = world.treaties.of(domain_id)
    for treaty in treaties:
        teller = Teller(treaty, world.domains, clerk)
        teller.parties(words.fell, treaty.in_force, treaty.role_of(domain_id), fate)
    return shelved(world, [(treaty, TreatyStatus.LAPSED) for treaty in treaties])


def end_those_out_of_play(world: World, clerk: Clerk, among: Iterable[str] | None = None) -> World:
    """Those of usurped, razed and retired domains."""
    for key in sorted(world.treaties.parties if among is None else among):
        if not (domain := world.domains[key]).active:
            world = end_with_fall(world, key, domain.status.value, clerk)
    return world


def end_those_due(world: World, clerk: Clerk) -> World:
    """The broken, the expired, and proposals that have waited too long."""
    endings = []
    for treaty in world.treaties:
        if treaty.last_month is None or treaty.last_month > clerk.month:
            continue
        if treaty.in_force:
            how = TreatyStatus.BROKEN if treaty.broken_by else TreatyStatus.EXPIRED
            endings.append(_ended(world, treaty, how, clerk))
        else:
            endings.append(lapsed(world, treaty, Cause.UNANSWERED, clerk))
    return shelved(world, endings)
