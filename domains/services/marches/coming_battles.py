"""The battle that a march is heading for, for its odds or to fight it before the close."""

from domains.rules.realm.battles.clash import Contingent, column
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.orders import aid_stands, require_attack
from domains.rules.realm.marches.state import March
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
    require_attack(march)
    return march


@domain_query(Who.RULER)
def get_attacking_march(seat: Seat, home: Domain, march_id: str) -> MarchView:
    return march_views(seat, [(home, attacking_march(home, march_id))])[0]


def aid_against(seat: Seat, march: March, target: Domain) -> list[Contingent]:
    """The aid that would stand against the march, of those whose troops the member may know."""
    return [
        column(home, aid)
        for home, aid in sorted(bound_for(seat, target), key=lambda each: each[0].id)
        if target.active and aid_stands(home, aid, march, seat.campaign.month, seat.rules)
        if seat.sight.rules_over(home)
    ]
