"""Armies on the map: the member's own where they stand, and others where a watch last saw them."""

from domains.rules.realm.allies.armies import Marching
from domains.rules.realm.domain import Status
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.known import KnownMap
from domains.rules.realm.marches.orders import ATTACKABLE
from domains.rules.realm.marches.state import MarchStage
from domains.rules.realm.marches.troops_and_engines import heads_of, units_of
from domains.services.allies.forces import armies_at
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.map.known import known_map
from domains.services.map.marks import Mark
from domains.services.map.sightings import Sighting, latest_sightings
from domains.services.marches.views import MarchView, march_views
from domains.services.marches.ways import whereabouts
from domains.storage.queries.domains import ids_of, load_domains
from domains.storage.queries.marches import marching_on, with_troops

MOST_HOMES = 4


class ArmiesHere(View):
    marches: list[MarchView]
    sightings: list[Sighting]


class MarchChoices(View):
    targets: dict[str, str]
    """The domains in the hex, by id."""
    homes: dict[str, str]
    """The nearest few that you rule, and that have troops."""


def army_marks(seat: Seat, known: KnownMap) -> list[Mark]:
    marks, month = [], seat.campaign.month
    for home, march in _marching(seat):
        if (at := whereabouts(march, month, known)).hex:
            route, heads = list(map(Hex.named, at.route)), heads_of(units_of(home, march))
            here = route.index(Hex.named(at.hex))
            homeward = march.stage is MarchStage.RETURNING
            ahead = tuple(route[:here][::-1] if homeward else route[here + 1 :])
            name, note = f"Army of {home.name}", f"{heads:,} strong{', on its way home' * homeward}"
            note += ", in an ally’s garrison" * march.staying
            note += ", with allies" * (march.allied and not march.stay)
            marks.append(Mark("army", march.id, route[here], name, domain_id=home.id, way=ahead, note=note))
    for home, march in _guests(seat):
        if (place := march.hex_in(month)) and place in known.grid:
            note = f"{heads_of(units_of(home, march)):,} strong, guests of yours"
            name = f"Army of {seat.sight.name_of(home)}"
            marks.append(Mark("army", march.id, place, name, domain_id=seat.sight.id_of(home), note=note))
    return marks


def sighting_marks(seat: Seat, known: KnownMap) -> list[Mark]:
    return [
        Mark(
            "sighting",
            f"sighting{number}",
            place,
            f"Army of {it.owner}" if it.standing else f"Tracks of {it.owner}",
            domain_id=it.owner_id,
            note=f"about {it.heads:,} strong{'' if it.standing else ', passed through'}",
        )
        for number, it in enumerate(_sighted(seat), 1)
        if (place := Hex.named(it.hex)) in known.grid
    ]


@campaign_query(Who.MEMBER)
def armies_in(seat: Seat, name: str) -> ArmiesHere:
    here = [each for each in _marching(seat) if str(each[1].hex_in(seat.campaign.month)) == name]
    guests = [each for each in _guests(seat) if str(each[1].hex_in(seat.campaign.month)) == name]
    return ArmiesHere(
        marches=[each for each in march_views(seat, here + guests) if each.hex or not each.yours],
        sightings=[each for each in _sighted(seat) if each.hex == name],
    )


@campaign_query(Who.MEMBER)
def march_choices(seat: Seat, name: str) -> MarchChoices:
    known, place = known_map(seat), Hex.named(name)
    targets = {it.id: it.name for it in known.domains if it.hex == place and it.status in ATTACKABLE}
    armed = ids_of(seat.db, seat.sight.ruled_domains(), with_troops()) if targets else set()
    homes = [it for it in known.domains if it.id in armed and it.hex != place and it.status is Status.ACTIVE]
    homes.sort(key=lambda it: known.grid.orientation.distance(it.hex, place))
    return MarchChoices(targets=targets, homes={it.id: it.name for it in homes[:MOST_HOMES]})


def _marching(seat: Seat) -> list[Marching]:
    homes = load_domains(seat.db, seat.sight.ruled_domains(), marching_on(None)).values()
    return [(home, march) for home in homes for march in home.holdings.marches]


def _guests(seat: Seat) -> list[Marching]:
    """Others' troops in the member's garrisons."""
    armies = armies_at(seat, () if seat.member.gm else seat.member.ruled)
    return [
        (home, march)
        for home, march in armies
        if march.staying and march.target_id in seat.member.ruled and not seat.sight.rules_over(home)
    ]


def _sighted(seat: Seat) -> list[Sighting]:
    """A GM has the armies themselves. Of two watches that tell the same, one is enough."""
    seen = [] if seat.member.gm else latest_sightings(seat)
    return list({each.text: each for each in seen}.values())
