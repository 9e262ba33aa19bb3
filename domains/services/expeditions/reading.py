"""Reading expeditions. A player is told only of the hexes, sites, characters and domains that they know."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from domains.rules.base.fields import Id
from domains.rules.base.wording import excerpt
from domains.rules.realm.lore.markdown import plain_words
from domains.rules.realm.sites.expeditions import PARTY, Named
from domains.rules.realm.sites.state import SiteState
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.expeditions.requests import Loot, NewExpedition, SiteVisit
from domains.services.lore.linking import Reading
from domains.services.map.known import known_hexes
from domains.services.sites.known import find_site, known_sites
from domains.services.sites.reading import SUMMARY_LENGTH
from domains.storage.queries import expeditions as stored
from domains.storage.queries.characters import known_faces
from domains.storage.queries.domains import names_by_id, with_ids
from domains.storage.queries.expeditions import Stored


class ExpeditionFilter(Paging):
    site_id: Id | None = Field(default=None, description="Only those that found or cleared this site.")


class Goer(View):
    character_id: str | None
    name: str


class SiteFound(View):
    site_id: str
    name: str
    state: SiteState


class LootView(View):
    what: str
    amount: int
    to: str | None
    """Null if it went to no purse or treasury, or to one that you do not know."""

    @property
    def told(self) -> str:
        parts = self.what, f"{self.amount:,}s" if self.amount else "", f"to {self.to}" if self.to else ""
        return ", ".join(filter(None, parts))


class Expedition(View):
    id: str
    title: str
    month: int
    month_name: str
    status: Literal["recorded", "undone", "taken_back"]
    """Only the GMs have those that do not stand."""
    party: list[Goer]
    way: list[str]
    mounted: bool
    days: int
    sites: list[SiteFound]
    loot: list[LootView]
    summary: str
    """The start of its report, without markup."""


class WholeExpedition(Expedition):
    report: str
    html: str
    gm_html: str | None
    given: NewExpedition | None
    """For a GM: as it was given, to be changed and sent again."""
    version: str | None
    """For a GM. Send it in `Margrave-Shown`, and a correction is refused if another has come first."""


def find_expedition(seat: Seat, expedition_id: str) -> Stored:
    for found in stored.load_expeditions(seat.db, seat.sight, stored.with_id(expedition_id)):
        return found
    raise NotFound("There is no such expedition.")


def version_of(it: Stored) -> str:
    shown = it.title, it.report, it.gm_text, it.place, it.undone
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


class _Teller:
    """What the member knows of all that some accounts name."""

    def __init__(self, seat: Seat, found: Sequence[Stored]) -> None:
        accounts = [each.account for each in found]
        paid = {haul.to.id for each in accounts for haul in each.hauls if haul.to}
        self._seat, self._known = seat, known_hexes(seat)
        self._sites = known_sites(seat, {it.site.id for each in accounts for it in each.finds})
        self._names = {it.id: it.name for it in known_faces(seat.db, seat.sight)} | {PARTY: "the party"}
        self._names |= names_by_id(seat.db, with_ids(*paid), seat.sight.seen_domains())

    def _name(self, named: Named | None) -> str | None:
        return self._names.get(named.id, named.name if self._seat.member.gm else None) if named else None

    def view(self, it: Stored) -> Expedition:
        account, sites, known = it.account, self._sites, self._known
        finds = [each for each in account.finds if each.site.id in sites]
        hoards = (
            LootView(
                what=f"The hoard of {sites[each.site.id].name}",
                amount=each.hoard,
                to=self._name(each.hoard_to),
            )
            for each in finds
            if each.hoard
        )
        went = (
            Goer(character_id=each.id, name=name) for each in account.characters if (name := self._name(each))
        )
        return Expedition.copied_from(
            it,
            month_name=self._seat.rules.calendar.name_of(it.month),
            status="undone" if it.undone else "taken_back" if it.withdrawn else "recorded",
            party=[*went, *(Goer(character_id=None, name=name) for name in account.others)],
            way=[place.name for place in account.hexes if known and place in known.grid],
            mounted=account.mounted,
            days=account.days,
            sites=[
                SiteFound(site_id=(key := each.site.id), name=sites[key].name, state=each.state)
                for each in finds
            ],
            loot=[
                *hoards,
                *(
                    LootView(what=each.what, amount=each.amount, to=self._name(each.to))
                    for each in account.loot
                ),
            ],
            summary=excerpt(plain_words(it.report), SUMMARY_LENGTH),
        )


def _views(seat: Seat, found: Sequence[Stored]) -> list[Expedition]:
    return list(map(_Teller(seat, found).view, found)) if found else []


@campaign_query(Who.MEMBER)
def list_expeditions(seat: Seat, asked: ExpeditionFilter) -> Page[Expedition]:
    """The latest first."""
    where = [stored.naming(find_site(seat, asked.site_id).id), stored.STANDS] if asked.site_id else []
    found = stored.load_expeditions(seat.db, seat.sight, *where, offset=asked.cursor, limit=asked.limit + 1)
    return page_of(_views(seat, found), asked)


def whole_expedition(seat: Seat, expedition_id: str) -> WholeExpedition:
    it, gm = find_expedition(seat, expedition_id), seat.member.gm
    reading = Reading(seat, [it.report, it.gm_text] if gm else [it.report])
    return WholeExpedition(
        **dict(_views(seat, [it])[0]),
        report=reading.source(it.report),
        html=reading.html(it.report),
        gm_html=reading.html(it.gm_text) if gm else None,
        given=_as_given(it) if gm else None,
        version=version_of(it) if gm else None,
    )


get_expedition = campaign_query(Who.MEMBER)(whole_expedition)


def _as_given(it: Stored) -> NewExpedition:
    account = it.account
    visits = (
        SiteVisit.model_validate(
            {
                "site_id": each.site.id,
                "state": each.state.value,
                "hoard_to": each.hoard_to and each.hoard_to.id,
            }
        )
        for each in account.finds
    )
    return NewExpedition(
        title=it.title,
        way=account.way,
        mounted=account.mounted,
        character_ids=tuple(each.id for each in account.characters),
        others=account.others,
        player_ids=account.named_players,
        days=account.days if account.timed_by_hand else None,
        sites=tuple(visits),
        loot=tuple(
            Loot(what=each.what, amount=each.amount, to=each.to.id if each.to else None)
            for each in account.loot
        ),
        report=it.report,
        gm_text=it.gm_text,
    )


@campaign_query(Who.MEMBER)
def export_expeditions(seat: Seat) -> Download:
    """The oldest first."""
    found, gm = stored.load_expeditions(seat.db, seat.sight)[::-1], seat.member.gm
    reading = Reading(seat, () if gm else (each.report for each in found))
    rows = [
        (*_cells(it), reading.source(whole.report), it.id, whole.gm_text)
        for it, whole in zip(_views(seat, found), found, strict=True)
    ]
    typed = ["title", "party", "found", "cleared", "loot", "report", *(["gm_text"] if gm else [])]
    columns = "month", "status", "days", "way", "shillings", *typed[:6], "id", *typed[6:]
    return Download(f"{seat.campaign.name} expeditions.csv", csv_chunks(columns, typed, [rows]))


def _cells(it: Expedition) -> tuple[object, ...]:
    sites = (
        "\n".join(each.name for each in it.sites if each.state == state) for state in ("found", "cleared")
    )
    loot = (each.told for each in it.loot)
    figures = it.month, it.status, it.days, " ".join(it.way), sum(each.amount for each in it.loot)
    return *figures, it.title, "\n".join(each.name for each in it.party), *sites, "\n".join(loot)
