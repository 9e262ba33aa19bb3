"""The way that a march would take, and the way of one that is ordered, as far as the member knows the map."""

from contextlib import suppress

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import plural
from domains.rules.realm.domain import Domain
from domains.rules.realm.map.known import KnownHexes
from domains.rules.realm.map.speeds import Traveller
from domains.rules.realm.map.ways import Way
from domains.rules.realm.marches.routing import army_of, engines_bar_the_way, way_between
from domains.rules.realm.marches.state import Aim, March, MarchStage
from domains.rules.realm.sites.state import Site
from domains.services.core.problems import NotFound
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, domain_query
from domains.services.map.known import known_hexes
from domains.services.marches.requests import MarchOrder
from domains.services.sites.known import find_site

_FOR_A_GM = "To send it all the same, set its months each way by hand."
_FOR_A_PLAYER = "Explore further, or ask a GM to order this march with a travel time set by hand."


class JourneyView(View):
    route: list[str]
    """Its hexes, with both ends. Empty if the march does not go by the map."""
    days: int | None
    travel: int
    """Months each way."""
    arrives: int
    """The month at whose close it reaches its target, if it sets out at this one."""
    day: int | None
    """The day of that month's marching on which it does."""
    text: str


class Whereabouts(View):
    route: list[str]
    """Its hexes from home, as far as it goes or went. While you do not know them all, those behind it."""
    days: int | None
    """From home to its target, days of rest included. Null on its way home, or if the map does not say."""
    day: int | None
    """The day of its last month's marching on which it arrives."""
    hex: str | None
    """Where it stands. Null at home, and if it does not go by the map."""


def target_of(seat: Seat, order: MarchOrder) -> Domain | Site:
    if order.aim is Aim.JOIN:
        with suppress(NotFound):
            return find_site(seat, order.target_id)
    return find_site(seat, order.target_id) if order.aim is Aim.CLEAR else seat.domain(order.target_id)


@domain_query(Who.RULER)
def preview_march(seat: Seat, home: Domain, order: MarchOrder) -> JourneyView:
    """With no units, it is for troops on foot."""
    target = target_of(seat, order)
    way, travel = plan_journey(seat, home, target, order)
    arrives = seat.campaign.month + travel
    when = f"as month {arrives} closes" if travel else "at the coming close"
    if way:
        miles, army = (len(way.hexes) - 1) * seat.rules.realm.hex_miles, _army(seat, home, order)
        pace = "with engines" if army.engines else "on horseback" if army.mounted else "on foot"
        text = (
            f"It is {plural(miles, 'mile')} to {target.name}, and {plural(way.days, 'day')} {pace}. "
            f"The army arrives {when}, on day {way.last_day} of the {way.march_days} "
            "on which it can march in a month."
        )
    else:
        unplaced = next((each for each in (home, target) if not each.hex), None)
        why = f"{unplaced.name} is not on the map" if unplaced else "It does not go by the map"
        text = f"{why}, so the march has no route. The army arrives {when}."
    return JourneyView(
        route=list(map(str, way.hexes)) if way else [],
        days=way.days if way else None,
        travel=travel,
        arrives=arrives,
        day=way.last_day if way else None,
        text=text,
    )


def plan_journey(
    seat: Seat, home: Domain, target: Domain | Site, order: MarchOrder
) -> tuple[Way | None, int]:
    """Its way, if it goes by the map, and its months each way."""
    if order.travel:
        seat.require_gm()
    gm, name = seat.member.gm, target.name
    if gm and order.travel is not None:
        return None, order.travel
    if not (home.hex and target.hex and (known := known_hexes(seat))):
        return None, 0
    if isinstance(target, Domain) and not (gm or known.explored(target.hex)):
        raise Illegal(f"You do not know where {name} lies. {_FOR_A_PLAYER}")
    trip = known.grid, home.hex, target.hex, _army(seat, home, order)
    if not (way := way_between(*trip, seat.rules)):
        none = f"No route {'leads' if gm else 'is known'} from {home.name} to {name}."
        raise Illegal(f"{none}{engines_bar_the_way(*trip)} {_FOR_A_GM if gm else _FOR_A_PLAYER}")
    if way.closes > limits.TRAVEL_MONTHS:
        raise Illegal(
            f"It is {way.days:,} days to {name}, and a march takes at most {limits.TRAVEL_MONTHS} months."
        )
    return way, way.closes


def require_travel_shown(seat: Seat, march: March) -> None:
    arrives = march.arrival(seat.campaign.month)
    days = f", after {march.way.days:,} days" if march.way else ""
    told = f"This march would arrive at the close of month {arrives}{days}, which is not what you were shown."
    seat.shown.require("travel", march.travel, f"{told} {AGAIN}")


def whereabouts(march: March, month: int, known: KnownHexes | None) -> Whereabouts:
    """A GM's order may lead a player's army over hexes that the player does not know."""
    if not (known and (way := march.way)):
        return Whereabouts(route=[], days=None, day=None, hex=None)
    stands, homeward = march.hex_in(month), march.stage is MarchStage.RETURNING
    whole = all(each in known.grid for each in way.hexes) and bool(
        homeward or march.site or known.explored(way.hexes[-1])
    )
    hexes = way.hexes if whole else [it for it in way.hexes[: march.place(month) + 1] if it in known.grid]
    timed = whole and not (homeward or march.staying)
    return Whereabouts(
        route=list(map(str, hexes)),
        days=way.days if timed else None,
        day=way.last_day if timed else None,
        hex=str(stands) if stands in known.grid else None,
    )


def _army(seat: Seat, home: Domain, order: MarchOrder) -> Traveller:
    return army_of(
        [unit for unit in home.holdings.units if unit.id in order.unit_ids], order.engines, seat.rules
    )
