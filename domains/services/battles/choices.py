"""What there is to choose from when a march is ordered or a battle set up."""

from domains.rules.realm.campaigning.baggage import counted, listed
from domains.rules.realm.campaigning.clash import home_guard
from domains.rules.realm.campaigning.duty import duty_of, free_engines
from domains.rules.realm.campaigning.state import Engines
from domains.rules.war.rules import wall_hp
from domains.rules.war.troops import Unit, Wall
from domains.services.battles.known_forces import as_known
from domains.services.seat import Seat
from domains.services.shapes import View
from domains.services.transactions import Who, campaign_query


class WarChoices(View):
    engines: list[str]
    walls: list[str]
    wars: str
    """The house rule."""


class Garrison(View):
    id: str
    name: str
    units: list[Unit]
    """The units and characters at home. A rival is not told that any are away."""
    engines: list[Engines]
    wall: Wall | None
    wall_hp: int
    """When it is whole. 0 with no wall."""
    wall_left: int
    free_units: list[Unit]
    """Those that have no orders. Only the domain's rulers and the GMs are told of orders."""
    free_engines: list[Engines]
    battle_id: str | None
    """The unfinished battle that the domain is in."""


@campaign_query(Who.MEMBER)
def war_choices(seat: Seat) -> WarChoices:
    war = seat.rules.war
    return WarChoices(
        engines=list(war.engines),
        walls=list(war.walls),
        wars=seat.rules.realm.wars,
    )


@campaign_query(Who.MEMBER)
def get_garrison(seat: Seat, domain_id: str) -> Garrison:
    domain = as_known(seat, seat.domain(domain_id))
    guard, engaged = home_guard(domain), domain.holdings.engaged
    wall, war = domain.holdings.wall, seat.rules.war
    engines = counted(guard.batteries)
    free = {engine: free_engines(domain, engine) for engine in engines}
    return Garrison(
        id=domain.id,
        name=domain.name,
        units=list(guard.units),
        engines=list(listed(engines)),
        wall=wall,
        wall_hp=war.wall(wall.material).hp if wall else 0,
        wall_left=wall_hp(wall, war) if wall else 0,
        free_units=[unit for unit in guard.units if not duty_of(domain, unit.id)],
        free_engines=list(listed(free)),
        battle_id=engaged.battle_id if engaged else None,
    )
