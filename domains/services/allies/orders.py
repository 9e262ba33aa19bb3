"""What an order to stay or to join needs, and a leader's answer. ``marches.orders`` takes both."""

from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.realm.allies.joining import led_by, take_along
from domains.rules.realm.allies.partings import stand_together
from domains.rules.realm.domain import Domain, Mention
from domains.rules.realm.journal.wording import allies as words
from domains.rules.realm.marches.state import Aim, March
from domains.rules.realm.marches.troops_and_engines import with_march
from domains.rules.realm.treaties.state import Treaties
from domains.rules.realm.world import World
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_query
from domains.services.marches.requests import MarchOrder
from domains.services.treaties.standing import ties_of, treaties_of
from domains.storage.queries.domains import load_domains, names_by_id, with_ids


@domain_query(Who.RULER)
def allies_to_choose(seat: Seat, domain: Domain) -> dict[str, str]:
    """The names of those whose marches it can join, and with whom its aid can stay, by id."""
    own = seat.member.ruled if domain.id in seat.member.ruled else ()
    ids = treaties_of(seat, domain.id).allies_of(domain.id).union(own) - {domain.id}
    names = names_by_id(seat.db, with_ids(*ids), seat.sight.seen_domains()) if ids else {}
    return dict(sorted(names.items(), key=lambda each: each[1]))


def ally_asked_for(seat: Seat, home: Domain, order: MarchOrder, treaties: Treaties) -> Domain | None:
    """The host or the leader. No refusal depends on the ally's marches, which are its secret."""
    if order.stay and order.aim is not Aim.AID:
        raise Illegal("Only aid can stay as a garrison.")
    if order.join and order.aim is not Aim.JOIN:
        raise Illegal("A march that joins an ally’s has the aim `join`, and does what that one does.")
    if not (order.stay or order.aim is Aim.JOIN):
        return None
    ally = seat.domain(order.target_id) if order.stay else _leader(seat, home, order, treaties)
    if ally.id == home.id:
        raise Illegal(f"{home.name} cannot be its own ally.")
    if ally.id == order.target_id and not order.stay:
        raise Illegal("The target is the one that your ally marches on, and not the ally itself.")
    if not stand_together(ties_of(seat, home.id, ally.id), home.id, ally.id):
        cannot = "its troops cannot stay there" if order.stay else "it cannot join that domain’s march"
        raise Illegal(f"{home.name} is not allied with {ally.name}, so {cannot}. Propose an alliance first.")
    return ally


def _leader(seat: Seat, home: Domain, order: MarchOrder, treaties: Treaties) -> Domain:
    allies = load_domains(seat.db, with_ids(*treaties.allies_of(home.id))).values()
    if not order.join:
        if len(allies) != 1:
            raise Illegal("Name the ally whose march this one is to join.")
        return next(iter(allies))
    leading = (it for it in allies if (led := led_by(it, order.target_id)) and led.id == order.join)
    return next(leading, None) or seat.domain(order.join)


def welcome(
    seat: Seat, stored: Domain, home: Domain, march: March, leader: Domain, target: Mention | None
) -> Domain:
    """Saves the joiner, whose home is ``stored`` so far, with its leader. Returns that home."""
    leading = take_along(leader, march.target_id)
    before = World({stored.id: stored, leader.id: leader})
    after = before.with_domains([with_march(home, replace(march, welcomed=True)), leading])
    if not march.welcomed:
        seat.clerk.note(leader, words.joined(home.mention, target), other=home)
    return seat.save_world(before, after).domains[home.id]
