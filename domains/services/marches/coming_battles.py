"""The battle that a march is heading for, for its odds or to fight it before the close."""

from domains.rules.base.refusal import Illegal
from domains.rules.realm.battles.clash import Host, column
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.orders import awaits_an_answer
from domains.rules.realm.marches.state import March, Stage
from domains.rules.realm.marches.troops_and_engines import march_of
from domains.services.core.problems import NotFound
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_query
from domains.services.marches.views import MarchView, bound_for, march_views


def find_march(home: Domain, march_id: str) -> March:
    march = march_of(home, march_id)
    if march is None:
        raise NotFound(f"{home.name} has no such march. It may be over, refused or called off.")
    return march


def attacking_march(home: Domain, march_id: str) -> March:
    march = find_march(home, march_id)
    if march.stage is Stage.RETURNING:
        raise Illegal("This march is on its way home, and fights no more.")
    if not march.hostile:
        raise Illegal("This march brings aid, and attacks nobody.")
    return march


@domain_query(Who.RULER)
def get_attacking_march(seat: Seat, home: Domain, march_id: str) -> MarchView:
    return march_views(seat, [(home, attacking_march(home, march_id))])[0]


def aid_against(seat: Seat, march: March, target: Domain) -> list[Host]:
    """The accepted aid that arrives when the march does, of those whose troops the member may know."""
    month = seat.campaign.month
    return [
        column(home, aid)
        for home, aid in sorted(bound_for(seat, target), key=lambda each: each[0].id)
        if not aid.hostile
        and not awaits_an_answer(aid, seat.rules)
        and aid.arrival(month) == march.arrival(month)
        if target.active and home.active and not home.holdings.engaged and seat.sight.rules_over(home)
    ]


def require_due(seat: Seat, march: March, defender_id: str | None) -> None:
    """Ruling: a GM may fight a march in the month at whose close it arrives, and that approves it."""
    if defender_id != march.target_id:
        raise Illegal("A march can be fought only against its own target.")
    if (arrival := march.arrival(seat.campaign.month)) > seat.campaign.month:
        raise Illegal(f"This march arrives at the close of month {arrival}. It can be fought in that month.")
