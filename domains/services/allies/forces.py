"""The allies in a coming battle, as far as the member may know them."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from domains.rules.realm.allies.armies import Armies, Marching
from domains.rules.realm.allies.joining import expected, led_by
from domains.rules.realm.battles.clash import Contingent, column
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.state import March
from domains.rules.realm.sieges.forces import troops_of
from domains.services.core.seat import Seat
from domains.storage.queries.allies import with_allies_at


def armies_at(seat: Seat, target_ids: Collection[str], *more: Domain) -> Armies:
    """All the guests and joined marches of these targets, whoever may know of them."""
    return Armies(with_allies_at(seat.db, seat.campaign.id, target_ids) | {each.id: each for each in more})


def as_allies_see(seat: Seat, columns: Iterable[Contingent]) -> list[Contingent]:
    """Ruling: those who stand together know each other's troops and engines, but not their characters."""
    return [
        it if seat.sight.rules_over(it.domain) else replace(it, units=tuple(troops_of([it])))
        for it in columns
    ]


def guests_of(seat: Seat, host: Domain) -> list[Contingent]:
    """A guest is known to its owner and its host."""
    guests, hosts = armies_at(seat, [host.id]).guests(host.id), seat.sight.rules_over(host)
    return as_allies_see(seat, (it for it in guests if hosts or seat.sight.rules_over(it.domain)))


def leader_of(armies: Armies, home: Domain, march: March) -> Marching | None:
    """The march itself, unless it joins another. None until its leader has agreed."""
    if not march.leader_id:
        return home, march
    leader = armies.domains.get(march.leader_id) if march.welcomed else None
    return (leader, led) if leader and (led := led_by(leader, march.target_id)) else None


def whole_army(seat: Seat, home: Domain, march: March) -> tuple[March, list[Contingent]] | None:
    """For one who rules ``home``: the leader's march, and all who will fight beside it, its own first."""
    if not march.allied:
        return march, [column(home, march)]
    armies = armies_at(seat, [march.target_id], home)
    if not (leading := leader_of(armies, home, march)):
        return None
    parts = leading, *expected(armies, *leading, seat.campaign.month)
    return leading[1], as_allies_see(seat, (column(*each) for each in parts))
