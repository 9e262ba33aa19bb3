"""Reading sites: the list, one site, and the CSV."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from domains.rules.base.fields import Label
from domains.rules.base.wording import excerpt, listed
from domains.rules.battle.typed_in import Lines, UnitLine
from domains.rules.realm.lore.markdown import plain_words
from domains.rules.realm.map.fog import State
from domains.rules.realm.map.hexes import HexName
from domains.rules.realm.search.matching import matches, terms_of
from domains.rules.realm.sites.state import Site, SiteKind, SiteState
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.lore.linking import Reading, pages_naming_site
from domains.services.lore.reading import LoreHeading, headings
from domains.services.map.known import known_hexes
from domains.services.sites.known import find_site, known_sites
from domains.storage.queries.sites import load_texts

SUMMARY_LENGTH = 160


class WhichSites(BaseModel):
    q: Label = Field(default="", description="Only those whose name has these words.")
    kind: SiteKind | None = None
    state: SiteState | None = Field(default=None, description="As you know it.")
    hex: HexName | None = None


class SiteFilter(WhichSites, Paging):
    pass


class SiteView(View):
    id: str
    name: str
    kind: SiteKind
    hex: str
    state: SiteState
    """As you know it. A site of which you have heard stays `rumoured` until you explore its hex."""
    summary: str
    """The start of its public text, without markup."""
    garrison: Lines | None
    """What is left of it. Null unless you are a GM, or it is shown to those who have found the site."""
    defenders: str
    """The same in words."""
    garrison_shown: bool
    hoard: int | None
    """The shillings that are still there. Only the GMs are told."""
    players_know: str | None
    """What the players know of it, in words. Only the GMs are told."""


class WholeSite(SiteView):
    text: str
    """Markdown with `[[links]]`, for whoever knows of it."""
    html: str
    gm_text: str | None
    gm_html: str | None
    mentioned_in: list[LoreHeading]


def site_views(seat: Seat, sites: Sequence[Site]) -> list[SiteView]:
    texts, gm = load_texts(seat.db, [site.id for site in sites]), seat.member.gm
    return [
        SiteView.copied_from(
            site,
            hex=site.hex.name,
            summary=excerpt(plain_words(text), SUMMARY_LENGTH) if (text := texts[site.id][0]) else "",
            garrison=site.garrison if gm or site.garrison_shown else None,
            defenders=in_words(site.defenders),
            hoard=site.hoard if gm else None,
            players_know=_players_know(seat, site) if gm else None,
        )
        for site in sites
    ]


def in_words(garrison: Lines) -> str:
    return listed(
        [
            f"{it.name} ({it.count:,})" if isinstance(it, UnitLine) else f"{it.count:,} × {it.engine}"
            for it in garrison
        ]
    )


def _players_know(seat: Seat, site: Site) -> str:
    known = known_hexes(seat)
    if known is None or site.hex not in known.grid:
        return "Its hex is not on the map, so no player knows of it."
    if not site.state.located:
        some = "Some players have heard of it." if site.heard_by else "No player knows of it."
        return "Every player has heard of it." if site.rumoured else some
    if seat.rules.realm.fog == "own":
        return "The players who have explored its hex know it."
    if known.players is not None and known.players[known.grid.cell(site.hex)] == State.EXPLORED.level:
        return "The players know it."
    return f"The players will {'find' if site.rumoured else 'know of'} it when they explore its hex."


def _chosen(seat: Seat, asked: WhichSites) -> list[Site]:
    cells = {name: str(cell) for name in ("kind", "hex") if (cell := getattr(asked, name))}
    terms, sites = terms_of(asked.q), known_sites(seat, **cells).values()
    return [it for it in sites if asked.state in (None, it.state) and (not terms or matches(it.name, terms))]


@campaign_query(Who.MEMBER)
def list_sites(seat: Seat, asked: SiteFilter) -> Page[SiteView]:
    """By name."""
    return page_of(site_views(seat, _chosen(seat, asked)[asked.cursor :][: asked.limit + 1]), asked)


def whole_site(seat: Seat, site_id: str) -> WholeSite:
    site, gm = find_site(seat, site_id), seat.member.gm
    text, gm_text = load_texts(seat.db, [site.id])[site.id]
    reading = Reading(seat, [text, gm_text] if gm else [text])
    return WholeSite(
        **dict(site_views(seat, [site])[0]),
        text=reading.source(text),
        html=reading.html(text),
        gm_text=gm_text if gm else None,
        gm_html=reading.html(gm_text) if gm else None,
        mentioned_in=headings(seat, pages_naming_site(seat, site)),
    )


get_site = campaign_query(Who.MEMBER)(whole_site)


@campaign_query(Who.MEMBER)
def export_sites(seat: Seat, asked: WhichSites) -> Download:
    sites, gm = _chosen(seat, asked), seat.member.gm
    texts = load_texts(seat.db, [site.id for site in sites])
    reading = Reading(seat, () if gm else (text for text, _ in texts.values()))
    rows = [
        (
            *(it.name, it.kind.value, it.hex.name, it.state.value, in_words(it.defenders)),
            *(reading.source(texts[it.id][0]), it.id, it.hoard, texts[it.id][1]),
        )
        for it in sites
    ]
    columns = "name", "kind", "hex", "state", "garrison", "text", "id", *(("hoard", "gm_text") if gm else ())
    typed = [name for name in ("name", "garrison", "text", "gm_text") if name in columns]
    return Download(f"{seat.campaign.name} sites.csv", csv_chunks(columns, typed, [rows]))
