"""Stores, laid in against a siege."""

from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.chances import QuietClerk
from domains.rules.realm.sieges import supplies
from domains.rules.realm.sieges.chances import hunger_chances
from domains.rules.realm.sieges.supplies import MOST_SUPPLIES, STARTING_SUPPLIES
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, domain_command, domain_query
from domains.services.sieges.choosing import Level


class Provisioning(Request):
    points: Level = 1


class Endurance(View):
    supplies: int
    mean_closes: float
    """That a supplied besieger needs to starve them."""
    chance_to_fall: float
    """To a besieger that is not supplied."""


class Stores(View):
    supplies: int
    usual: int
    """Where they start without stores."""
    most: int
    price: int
    """Of one point: a month's tax."""
    endurance: list[Endurance]
    """Of its Supplies now, and of each higher figure."""


@domain_query(Who.RULER)
def get_stores(seat: Seat, domain: Domain) -> Stores:
    return _stores(seat, domain)


@domain_command(Who.RULER)
def lay_in_stores(seat: Seat, domain: Domain, asked: Provisioning) -> Stores:
    seat.require_orders(domain)
    now = supplies.supplies_of(domain)
    seat.shown.require("supplies", now, f"The Supplies of {domain.name} are now {now}. {AGAIN}")
    seat.shown.require_sum("price", asked.points * supplies.price_of_stores(domain, seat.clerk))
    return _stores(seat, seat.save(domain, supplies.lay_in_stores(domain, asked.points, seat.clerk)))


def _stores(seat: Seat, domain: Domain) -> Stores:
    now = supplies.supplies_of(domain)
    return Stores(
        supplies=now,
        usual=supplies.usual_supplies(domain),
        most=MOST_SUPPLIES,
        price=supplies.price_of_stores(domain, QuietClerk(seat.campaign.month, seat.rules)),
        endurance=[
            Endurance(
                supplies=each,
                mean_closes=float(hunger_chances(each, STARTING_SUPPLIES, True).mean_closes),
                chance_to_fall=float(hunger_chances(each, STARTING_SUPPLIES, False).falls),
            )
            for each in range(now, MOST_SUPPLIES + 1)
        ],
    )
