"""The demo's map, as ``demo_map.toml`` has it."""

from collections.abc import Mapping
from dataclasses import replace

from pydantic import BaseModel, ConfigDict, JsonValue

from domains.rules.realm.map.fog import State
from domains.rules.realm.map.generator.making import generated
from domains.rules.realm.map.grid import Grid, HexText
from domains.rules.realm.map.hexes import Hex
from domains.services.core.server import Caller
from domains.services.core.transactions import reading, writing
from domains.services.expeditions.recording import record_expedition
from domains.services.expeditions.requests import NewExpedition
from domains.services.map.placing import Placement, place_domain
from domains.services.map.replacing import replace_map
from domains.services.map.revealing import Reveal, reveal
from domains.services.marches.orders import order_march
from domains.services.marches.requests import MarchOrder
from domains.services.sites.editing import NewSite, add_site
from seeds.rulebook import read_table


class Outing(BaseModel):
    """Its other fields are those of the expedition."""

    model_config = ConfigDict(extra="allow")

    through: list[str]
    #: The state in which it leaves each site, by name.
    finds: dict[str, str]


class Sortie(BaseModel):
    domain: str
    unit: str
    engines: list[JsonValue]
    site: str


class MapScript(BaseModel):
    seed: str
    columns: int
    rows: int
    roads: list[list[str]]
    explored: dict[str, int]
    seen: dict[str, int]
    #: Their hexes, by name.
    domains: dict[str, str]
    texts: dict[str, HexText]
    sites: list[NewSite]
    expedition: Outing
    march: Sortie


def begin_map(gm: Caller, campaign_id: str, domain_ids: Mapping[str, str]) -> None:
    script = MapScript.model_validate(read_table("demo_map"))
    grid = generated(script.seed, script.columns, script.rows)
    roads = grid.mask(place for road in script.roads for place in _through(grid, road))
    with writing(gm, campaign_id) as seat:
        replace_map(seat, replace(grid, road=roads), {Hex.named(at): it for at, it in script.texts.items()})
    for state, reaches in ((State.SEEN, script.seen), (State.EXPLORED, script.explored)):
        discs = (grid.orientation.within(Hex.named(name), reach) for name, reach in reaches.items())
        reveal(gm, campaign_id, Reveal(hexes=[place.name for disc in discs for place in disc], state=state))
    for name, place in script.domains.items():
        place_domain(gm, domain_ids[name], Placement(hex=place))
    site_ids = {site.name: add_site(gm, campaign_id, site).id for site in script.sites}
    outing = script.expedition
    visits = [{"site_id": site_ids[name], "state": state} for name, state in outing.finds.items()]
    way = [place.name for place in _through(grid, outing.through)]
    told = {**(outing.model_extra or {}), "way": way, "sites": visits}
    record_expedition(gm, campaign_id, NewExpedition.model_validate(told))
    _set_out(gm, domain_ids[script.march.domain], site_ids[script.march.site], script.march)


def _through(grid: Grid, names: list[str]) -> list[Hex]:
    return grid.orientation.through(list(map(Hex.named, names)))


def _set_out(gm: Caller, domain_id: str, site_id: str, sortie: Sortie) -> None:
    with reading(gm, domain_id, by_domain=True) as seat:
        units = [unit.id for unit in seat.domain(domain_id).holdings.units if unit.name == sortie.unit]
    order = {"target_id": site_id, "aim": "clear", "unit_ids": units, "engines": sortie.engines}
    order_march(gm, domain_id, MarchOrder.model_validate(order))
