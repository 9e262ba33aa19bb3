"""The way that a march would take, and the way of one that is ordered, as far as the member knows the map."""

from collections.abc import Collection, Sequence
from typing import Annotated

from pydantic import Field

from domains.rules.base import limits
from domains.rules.base.fields import Id
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import plural
from domains.rules.realm.domain import Domain
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.known import KnownHexes
from domains.rules.realm.map.speeds import Traveller
from domains.rules.realm.map.ways import Way
from domains.rules.realm.marches.routing import army_of, engines_bar_the_way, way_between
from domains.rules.realm.marches.state import Engines, March, Stage
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, domain_query
from domains.services.map.known import known_hexes

Travel = Annotated[int, Field(ge=0, le=limits.TRAVEL_MONTHS, strict=True)]
Troops = Annotated[tuple[Id, ...], Field(max_length=limits.UNITS_A_SIDE)]


class Journey(Request):
    target_id: Id
    unit_ids: Troops = ()
    """With none, the troops are on foot."""
    engines: tuple[Engines, ...] = ()
    travel: Travel | None = None
    """Months each way, in place of the map's. Only a GM sets it."""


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
    route: list[str] = Field(default_factory=list)
    """Its hexes from home, as far as it goes or went. While you do not know them all, those behind it."""
    days: int | None = None
    """From home to its target, days of rest included. Null on its way home, or if the map does not say."""
    day: int | None = None
    """The day of its last month's marching on which it arrives."""
    hex: str | None = None
    """Where it stands. Null at home, and if it does not go by the map."""


@domain_query(Who.RULER)
def preview_march(seat: Seat, home: Domain, asked: Journey) -> JourneyView:
    target = seat.domain(asked.target_id)
    way, travel = plan_journey(seat, home, target, asked)
    arrives = seat.campaign.month + travel
    when = f"at {'the close of' if travel else 'the coming close, of'} month {arrives}"
    if way:
        pace = _pace(_army(seat, home, asked.unit_ids, asked.engines))
        length = f"{plural((len(way.hexes) - 1) * seat.rules.realm.hex_miles, 'mile')} take {plural(way.days, 'day')}"
        text = f"{length} {pace}. It reaches {target.name} {when}, on day {way.last_day} of {way.march_days}."
    else:
        unplaced = next((each for each in (home, target) if not each.hex), None)
        why = f"{unplaced.name} is not on the map" if unplaced else "It does not go by the map"
        text = f"{why}, and no watch will see the army. It arrives {when}."
    return JourneyView(
        route=list(map(str, way.hexes)) if way else [],
        days=way.days if way else None,
        travel=travel,
        arrives=arrives,
        day=way.last_day if way else None,
        text=text,
    )


def plan_journey(seat: Seat, home: Domain, target: Domain, asked: Journey) -> tuple[Way | None, int]:
    """Its way, if it goes by the map, and its months each way."""
    if asked.travel:
        seat.require_gm()
    if asked.travel is not None and seat.member.gm:
        return None, asked.travel
    way = plan_way(seat, home, target.hex, target.name, asked.unit_ids, asked.engines, explored=True)
    return way, way.closes if way else 0


def plan_way(
    seat: Seat,
    home: Domain,
    goal: Hex | None,
    name: str,
    unit_ids: Collection[str],
    engines: Sequence[Engines],
    *,
    explored: bool = False,
) -> Way | None:
    """None if the map has no say. ``explored`` is for a target whose hex only an explorer of it knows."""
    if not (home.hex and goal and (known := known_hexes(seat))):
        return None
    gm, army = seat.member.gm, _army(seat, home, unit_ids, engines)
    remedy = "Set its months each way by hand." if gm else "Explore further, or ask a GM to order the march with a travel time set by hand."
    if explored and not (gm or known.explored(goal)):
        raise Illegal(f"You do not know where {name} lies. {remedy}")
    if not (way := way_between(known.grid, home.hex, goal, army, seat.rules)):
        why = engines_bar_the_way(known.grid, home.hex, goal, army)
        raise Illegal(f"No route {'leads' if gm else 'is known'} from {home.name} to {name}.{why} {remedy}")
    if way.closes > limits.TRAVEL_MONTHS:
        raise Illegal(f"The way to {name} takes {way.days:,} days, and a march at most {limits.TRAVEL_MONTHS} months.")
    return way


def require_travel_shown(seat: Seat, march: March) -> None:
    arrives, days = march.arrival(seat.campaign.month), f", after {march.way.days:,} days" if march.way else ""
    told = f"This march would arrive at the close of month {arrives}{days}, which is not what you were shown."
    seat.shown.require("travel", march.travel, f"{told} {AGAIN}")


def whereabouts(march: March, month: int, known: KnownHexes | None) -> Whereabouts:
    """A GM's order may lead a player's army over hexes that the player does not know."""
    if not (known and (way := march.way)):
        return Whereabouts()
    stands, homeward = march.hex_in(month), march.stage is Stage.RETURNING
    whole = all(each in known.grid for each in way.hexes) and (homeward or known.explored(way.hexes[-1]))
    hexes = way.hexes if whole else [it for it in way.hexes[: march.place(month) + 1] if it in known.grid]
    timed = whole and not homeward
    return Whereabouts(
        route=list(map(str, hexes)),
        days=way.days if timed else None,
        day=way.last_day if timed else None,
        hex=str(stands) if stands in known.grid else None,
    )


def _army(seat: Seat, home: Domain, unit_ids: Collection[str], engines: Sequence[Engines]) -> Traveller:
    return army_of([unit for unit in home.holdings.units if unit.id in unit_ids], engines, seat.rules)


def _pace(army: Traveller) -> str:
    return "with engines" if army.engines else "on horseback" if army.mounted else "on foot"
