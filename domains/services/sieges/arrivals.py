"""The armies that reach a besieged domain at the coming close, as far as the member knows of them."""

from domains.rules.realm.allies.armies import Marching
from domains.rules.realm.battles.clash import Contingent, column
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.availability import is_shut_in
from domains.rules.realm.marches.orders import awaits_an_answer
from domains.services.core.seat import Seat
from domains.services.marches.views import bound_for, knows_of


def arriving_at(seat: Seat, target: Domain) -> list[Marching]:
    """Later enemies, and the aid that has been accepted."""
    month = seat.campaign.month
    return [
        (home, march)
        for home, march in sorted(bound_for(seat, target), key=lambda each: each[0].id)
        if knows_of(seat, home, march)
        and not (march.stationed or march.leader_id)
        and march.arrival(month) == month
        if march.hostile or (target.active and not awaits_an_answer(march, seat.rules))
        if home.active and not is_shut_in(home, march)
    ]


def relief_among(seat: Seat, arrivals: list[Marching]) -> list[Contingent]:
    """The aid whose troops the member may know."""
    return [column(home, it) for home, it in arrivals if not it.hostile and seat.sight.rules_over(home)]
