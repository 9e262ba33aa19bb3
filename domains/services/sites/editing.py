"""A GM adds, changes and removes sites. No undo takes that back, so it adds no line to the journal."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator

from domains.rules.base import limits
from domains.rules.base.fields import Money, Name
from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Battle, Force
from domains.rules.battle.muster import Marshal
from domains.rules.battle.troops import Traits
from domains.rules.battle.typed_in import Lines, UnitLine, typed_force
from domains.rules.characters.fight import Side
from domains.rules.realm.map.hexes import Hex, HexName
from domains.rules.realm.sites.state import Site, SiteKind, SiteState
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Change, Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.services.lore.writing import Markdown
from domains.services.map.revealing import on_the_map
from domains.services.sites.known import find_site
from domains.services.sites.names import keep_former_name
from domains.services.sites.reading import WholeSite, whole_site
from domains.storage.queries import sites as stored
from domains.storage.queries.matching import count_matching
from domains.storage.queries.serials import next_serial
from domains.storage.tables.base import new_id
from domains.storage.tables.map_imports import RemovedSiteRow
from domains.storage.tables.sites import SiteRow


def _tidied(lines: Lines) -> Lines:
    """Units first, and no blank figures, so that a form sends an untouched garrison back as it is."""
    units = [line for line in lines if isinstance(line, UnitLine)]
    plain = (it.model_copy(update={"traits": None}) if it.traits == Traits() else it for it in units)
    return *plain, *(line for line in lines if not isinstance(line, UnitLine))


Garrison = Annotated[Lines, AfterValidator(_tidied)]


class NewSite(Request):
    name: Name
    kind: SiteKind
    hex: HexName
    state: SiteState = SiteState.SECRET
    """Players know a `rumoured` site at once, and a `found` or `cleared` one if its hex is explored."""
    text: Markdown = ""
    """For whoever knows of it, even by rumour."""
    gm_text: Markdown = ""
    garrison: Garrison = ()
    """Units and engines, as in `POST /odds/battle`."""
    garrison_shown: bool = False
    """Players who have found the site are told its garrison, and get odds against it."""
    hoard: Money = 0


class SiteChange(Change):
    name: Name | None = None
    kind: SiteKind | None = None
    hex: HexName | None = None
    state: SiteState | None = None
    text: Markdown | None = None
    gm_text: Markdown | None = None
    garrison: Garrison | None = None
    garrison_shown: bool | None = None
    hoard: Money | None = None


@campaign_command(Who.GM)
def add_site(seat: Seat, new: NewSite) -> WholeSite:
    on_the_map(seat, [Hex.named(new.hex)])
    return whole_site(seat, add_sites(seat, [new])[0])


def add_sites(seat: Seat, sites: Sequence[NewSite], imported_as: Sequence[str] = ()) -> list[str]:
    """Returns their ids. Their hexes are taken on trust."""
    db, key = seat.db, seat.campaign.id
    if (held := count_matching(db, SiteRow, campaign_id=key)) + len(sites) > limits.SITES:
        raise Illegal(f"A campaign holds at most {limits.SITES:,} sites, and this one has {held:,}.")
    first = next_serial(db, SiteRow, key)
    rows = [
        {
            **new.model_dump(mode="json"),
            "id": new_id("site"),
            "campaign_id": key,
            "serial": first + place,
            "imported_as": imported_as[place] if imported_as else "",
            "as_imported": bool(imported_as),
            "rumoured": new.state is SiteState.RUMOURED,
            "garrison": _garrison(seat, new.garrison),
        }
        for place, new in enumerate(sites)
    ]
    stored.insert_sites(db, rows)
    return [row["id"] for row in rows]


def _garrison(seat: Seat, lines: Lines) -> str:
    """One that could not be fought is refused."""
    if lines:
        Marshal(seat.rules.war).muster(Battle(Force(), typed_force(lines, Side.DEFENDER)))
    return stored.garrison_json(lines)


@campaign_command(Who.GM)
def change_site(seat: Seat, site_id: str, change: SiteChange) -> WholeSite:
    site, row = find_site(seat, site_id), seat.db.get_one(SiteRow, site_id)
    now = {
        name: getattr(site, name) for name in ("name", "kind", "state", "garrison", "garrison_shown", "hoard")
    }
    now |= {"hex": site.hex.name, "text": row.text, "gm_text": row.gm_text}
    typed = {name: value for name, value in change if value is not None}
    edits = {name: value for name, value in seat.shown.edits(typed, now).items() if value != now[name]}
    if edits.keys() & {"garrison", "state"}:
        require_no_battle(site)
    if "hex" in edits:
        on_the_map(seat, [Hex.named(edits["hex"])])
    if edits.keys() & {"name", "text", "gm_text"}:
        row.serial = next_serial(seat.db, SiteRow, seat.campaign.id)
    if "name" in edits:
        keep_former_name(seat, site)
    if edits:
        row.as_imported = False
    if "garrison" in edits:
        edits["garrison"] = _garrison(seat, edits["garrison"])
        stored.overrule(seat.db, site.id, "garrison")
    if "hoard" in edits:
        stored.overrule(seat.db, site.id, "taken")
    if state := edits.get("state"):
        row.rumoured = state is SiteState.RUMOURED or (row.rumoured and state.located)
        stored.overrule(seat.db, site.id, "state", keep_rumours=state.located)
    row.sqlmodel_update({name: str(it) if isinstance(it, str) else it for name, it in edits.items()})
    seat.db.flush()
    return whole_site(seat, site.id)


@campaign_command(Who.GM)
def remove_site(seat: Seat, site_id: str) -> None:
    """A march on it turns back at the close, and no import makes it again."""
    require_no_battle(find_site(seat, site_id))
    if imported_as := seat.db.get_one(SiteRow, site_id).imported_as:
        seat.db.merge(RemovedSiteRow(campaign_id=seat.campaign.id, imported_as=imported_as))
    stored.delete_sites(seat.db, {site_id})


def require_no_battle(site: Site) -> None:
    if site.engaged:
        raise Conflict(f"A battle at {site.name} is not finished. End that first.")
