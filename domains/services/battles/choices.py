"""What there is to choose from when a march is ordered or a battle set up."""

from dataclasses import replace

from domains.rules.battle.remarks import remarks_on_shots
from domains.rules.battle.rules import wall_hp, whole_hp
from domains.rules.battle.troops import Unit, Wall, with_labels
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.clash import home_guard
from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.availability import duty_of, free_engines
from domains.rules.realm.marches.state import Engines
from domains.rules.realm.marches.troops_and_engines import as_engines, counted, heads_of
from domains.services.allies.forces import guests_of
from domains.services.army.shown import wall_shown
from domains.services.characters.serving import serving
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query


class WarChoices(View):
    engines: list[str]
    walls: list[str]
    wars: str
    """The house rule."""
    armies_turn_back: bool
    """All that are away when their home falls try to retake it."""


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
    can_march: bool
    """One of those is a unit, which may be a single monster. Characters cannot go alone."""
    free_engines: list[Engines]
    battle_id: str | None
    """The unfinished battle that the domain is in."""
    remarks: list[str]
    """Why any of its engines would take no part."""
    guests: int
    """The heads of allies in its garrison, of those that the member may know."""

    def as_shown(self, side: str) -> dict[str, object]:
        """What a GM who sends it into battle on this side relies on."""
        return {
            f"{side}_units": {unit.id: unit.count for unit in self.units},
            f"{side}_engines": {lot.engine: lot.count for lot in self.engines},
            **({"wall": wall_shown(self.wall), "guests": self.guests} if side == Side.DEFENDER else {}),
        }


@campaign_query(Who.MEMBER)
def war_choices(seat: Seat) -> WarChoices:
    war = seat.rules.war
    return WarChoices(
        engines=list(war.engines),
        walls=list(war.walls),
        wars=seat.rules.realm.wars,
        armies_turn_back=bool(war.stragglers),
    )


def garrison_of(seat: Seat, domain_id: str) -> Garrison:
    domain = as_known(seat, seat.domain(domain_id))
    guard, engaged = home_guard(domain), domain.holdings.engaged
    wall, war = wall_of(domain, seat.rules), seat.rules.war
    engines, units = counted(guard.batteries), with_labels(guard.units)
    free = {engine: free_engines(domain, engine) for engine in engines}
    return Garrison(
        id=domain.id,
        name=domain.name,
        units=units,
        engines=list(as_engines(engines)),
        wall=wall,
        wall_hp=whole_hp(wall, war) if wall else 0,
        wall_left=wall_hp(wall, war) if wall else 0,
        free_units=[unit for unit in units if not duty_of(domain, unit.id)],
        can_march=any(not duty_of(domain, unit.id) for unit in domain.holdings.units),
        free_engines=list(as_engines(free)),
        battle_id=engaged.battle_id if engaged else None,
        remarks=remarks_on_shots(guard.batteries, domain.treasury, war),
        guests=sum(heads_of(each.units) for each in guests_of(seat, domain)),
    )


get_garrison = campaign_query(Who.MEMBER)(garrison_of)


def as_known(seat: Seat, domain: Domain) -> Domain:
    """Open books show a rival's whole army as if at home and idle, and without its hidden characters.

    Draw up odds and lists from the result. Never save it.
    """
    seat.require_books(domain)
    if seat.sight.rules_over(domain):
        return domain
    known = {each.id for each in serving(seat, [domain])[domain.id]}
    characters = tuple(each for each in domain.holdings.characters if each.id in known)
    return replace(domain, holdings=replace(domain.holdings, characters=characters, marches=(), engaged=None))
