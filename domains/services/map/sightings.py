"""The armies that watches have seen. A domain's rulers and the GMs read them, even with open books."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ValidationError

from domains.rules.realm.domain import Domain, Mention
from domains.rules.realm.journal.wording.sightings import army_sighted
from domains.rules.realm.map.hexes import HexName
from domains.services.core.csv_export import CHUNK_ROWS, Download, csv_chunks
from domains.services.core.schemas import Page, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.services.journal.reading import MonthPaging, Months
from domains.storage.queries import treaties
from domains.storage.queries.lines import Extent
from domains.storage.queries.sight import Sight
from domains.storage.queries.sightings import foes_fought, load_sightings, sightings_in_chunks

_COLUMNS = "month", "domain", "hex", "heads", "standing", "owner", "domain_id", "owner_id"


class Sighting(View):
    month: int
    """At whose close the army was seen."""
    domain_id: str
    domain: str
    """Whose watch saw it."""
    hex: str
    heads: int
    """To one significant figure."""
    standing: bool
    """It stood in that hex after the close. Otherwise it was last seen there as it passed through."""
    owner_id: str | None
    """Null if you do not know of that domain."""
    owner: str
    text: str


class _Facts(BaseModel):
    owner: Mention
    heads: int
    hex: HexName
    standing: bool


@campaign_query(Who.MEMBER)
def list_sightings(seat: Seat, asked: MonthPaging) -> Page[Sighting]:
    rows = load_sightings(seat.db, seat.sight, asked.extent(), asked.cursor, asked.limit + 1)
    return page_of(list(_read(seat.sight, rows)), asked)


@domain_query(Who.RULER)
def sighted_from(seat: Seat, domain: Domain) -> list[Sighting]:
    """Those of the last close that are news.

    That leaves out an ally's army, one that has just fought at the domain, one that stands where it stood,
    and one that stood at the domain and has left.
    """
    if not (domain.hex and (latest := latest_sightings(seat, domain.id))):
        return []
    db, sight, month, home = seat.db, seat.sight, seat.campaign.month - 1, domain.hex.name
    allies, foes = _allies(seat, domain), foes_fought(db, sight, Extent(month, month, domain.id))
    earlier = load_sightings(db, sight, Extent(month - 1, month - 1, domain.id)) if month > 1 else ()
    stood = Counter((it.owner_id, it.hex) for it in _read(sight, earlier) if it.standing)
    news = []
    for it in latest:
        was = it.owner_id, it.hex if it.standing else home
        if stood[was]:
            stood[was] -= 1
        elif it.owner_id not in allies and not (it.hex == home and it.owner_id in foes):
            news.append(it)
    return news


def _allies(seat: Seat, domain: Domain) -> set[str]:
    ours = treaties.with_party(treaties.STANDING, [domain.id])
    known = treaties.load_known(seat.db, seat.sight, treaties.STANDING, treaties.IN_FORCE, ours)
    return {it.treaty.other_than(domain.id) for it in known if it.treaty.terms.allies}


def latest_sightings(seat: Seat, domain_id: str | None = None) -> list[Sighting]:
    """Those of the last close. Armies that still stand in a watch come first."""
    if not (month := seat.campaign.month - 1):
        return []
    rows = load_sightings(seat.db, seat.sight, Extent(month, month, domain_id))
    return sorted(_read(seat.sight, rows), key=lambda each: not each.standing)


@campaign_query(Who.MEMBER)
def export_sightings(seat: Seat, asked: Months) -> Download:
    sight = seat.sight
    chunks = sightings_in_chunks(seat.server.database, sight, asked.extent(), CHUNK_ROWS)
    cells = ([[getattr(it, name) for name in _COLUMNS] for it in _read(sight, rows)] for rows in chunks)
    return Download(f"{seat.campaign.name} sightings.csv", csv_chunks(_COLUMNS, ("domain", "owner"), cells))


def _read(sight: Sight, rows: Iterable[Sequence[Any]]) -> Iterator[Sighting]:
    for month, domain_id, domain, stored, seen, _ in rows:
        # An archive may bring any facts.
        with suppress(ValidationError):
            facts = _Facts.model_validate_json(stored or "")
            # One that has been hidden since keeps its name, as it does in the report.
            owner = Mention(facts.owner.id, facts.owner.name, facts.owner.hidden and not seen)
            yield Sighting.copied_from(
                facts,
                month=month,
                domain_id=domain_id,
                domain=domain,
                owner_id=owner.id if seen else None,
                owner=str(owner),
                text=army_sighted(owner, facts.heads, facts.hex, facts.standing).text,
            )
