"""Listing treaties, those that wait for an answer, and the file of them all."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from domains.rules.base.fields import Id
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.wording.treaties import proposed
from domains.services.core.csv_export import Download, csv_chunks, in_chunks
from domains.services.core.schemas import Page, Paging, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.services.desk.items import DeskItem
from domains.services.desk.since import times_told
from domains.services.treaties.views import TreatyView, find_treaty, treaty_view
from domains.storage.queries import treaties as stored
from domains.storage.queries.treaties import PAST, STANDING, Known

MOST_ANNOUNCED = 20
_NARROWED = {"proposed": [stored.PROPOSED], "in_force": [stored.IN_FORCE]}
_COLUMNS = (
    *(
        "proposer",
        "addressee",
        "status",
        "secret",
        "peace",
        "alliance",
        "liege",
        "payer",
        "amount",
        "percent",
    ),
    *("months", "proposed", "first_month", "last_month", "ended", "broken_by", "wording"),
    *("treaty_id", "proposer_id", "addressee_id"),
)
_USERS_TEXT = "proposer", "addressee", "liege", "payer", "broken_by", "wording"


class TreatyChoice(Paging):
    status: Literal["standing", "proposed", "in_force", "ended"] = Field(
        default="standing", description="`standing` is both the proposed and those in force."
    )


class TreatyFilter(TreatyChoice):
    domain_id: Id | None = Field(default=None, description="Only those of this domain.")


def _page(seat: Seat, asked: TreatyChoice, domain: Domain | None) -> Page[TreatyView]:
    table = PAST if asked.status == "ended" else STANDING
    where = [*_NARROWED.get(asked.status, ()), *([stored.with_party(table, [domain.id])] if domain else ())]
    found = stored.load_known(seat.db, seat.sight, table, *where, offset=asked.cursor, limit=asked.limit + 1)
    return page_of([treaty_view(seat, each) for each in found], asked)


@campaign_query(Who.MEMBER)
def list_treaties(seat: Seat, asked: TreatyFilter) -> Page[TreatyView]:
    return _page(seat, asked, seat.domain(asked.domain_id) if asked.domain_id else None)


@domain_query(Who.MEMBER)
def list_domain_treaties(seat: Seat, domain: Domain, asked: TreatyChoice) -> Page[TreatyView]:
    return _page(seat, asked, domain)


get_treaty = campaign_query(Who.MEMBER)(find_treaty)


@campaign_query(Who.MEMBER)
def counter_to(seat: Seat, treaty_id: str) -> TreatyView | None:
    """The proposal that took this one's place, which may be a treaty by now."""
    for table in (STANDING, PAST):
        for found in stored.load_known(seat.db, seat.sight, table, stored.countering(table, treaty_id)):
            return treaty_view(seat, found) if any(found.held) else None
    return None


@campaign_query(Who.MEMBER)
def knows_of_a_treaty(seat: Seat) -> bool:
    """A proposal counts, and so does one that has ended."""
    return stored.any_treaty(seat.db, seat.sight)


def _count(seat: Seat) -> int:
    """Nothing in an archived campaign can be answered."""
    return 0 if seat.campaign.archived else seat.read_once(stored.count_awaited)


count_awaited_treaties = campaign_query(Who.MEMBER)(_count)


def awaited(seat: Seat) -> list[TreatyView]:
    """The latest of the proposals that are counted."""
    if not _count(seat):
        return []
    found = stored.load_known(seat.db, seat.sight, STANDING, stored.awaits(seat.sight), limit=MOST_ANNOUNCED)
    return [treaty_view(seat, each) for each in found]


awaited_treaties = campaign_query(Who.MEMBER)(awaited)


@domain_query(Who.RULER)
def broken_with(seat: Seat, domain: Domain) -> list[TreatyView]:
    """Those that the other side has broken, in the month for which they still hold."""
    own = stored.with_party(STANDING, [domain.id])
    found = stored.load_known(seat.db, seat.sight, STANDING, own, stored.BROKEN, limit=MOST_ANNOUNCED)
    views = (treaty_view(seat, each) for each in found)
    return [it for it in views if it.broken_by and it.party(it.broken_by).id != domain.id]


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    waiting = stored.load_known(seat.db, seat.sight, STANDING, stored.FOR_THE_GMS)
    pairs = {each.treaty.parties: each.treaty.proposer_id for each in waiting}
    since = times_told(seat, proposed, pairs, lambda line: (line.domain_id, line.other_id))
    for each in waiting:
        yield DeskItem(
            kind="treaty",
            subject_id=each.treaty.id,
            text=treaty_view(seat, each).text,
            since=since[each.treaty.parties],
            path=f"/treaties/{each.treaty.id}",
            domain_id=each.treaty.addressee_id,
        )


@campaign_query(Who.MEMBER)
def export_treaties(seat: Seat) -> Download:
    known = [each for table in (STANDING, PAST) for each in stored.load_known(seat.db, seat.sight, table)]
    rows = [_row(seat, each) for each in sorted(known, key=lambda it: (it.treaty.proposed, it.treaty.age))]
    chunks = csv_chunks(_COLUMNS, _USERS_TEXT, in_chunks(iter(rows)))
    return Download(f"{seat.campaign.name} treaties.csv", chunks)


def _row(seat: Seat, known: Known) -> tuple[object, ...]:
    it = treaty_view(seat, known)
    terms, paid = it.terms, it.terms.tribute
    flags = ("yes" if each else "no" for each in (it.secret, terms.peace, terms.alliance))
    liege = terms.fealty and it.party(terms.fealty.liege).name
    tribute = (it.party(paid.payer).name, paid.amount or None, paid.percent or None) if paid else (None,) * 3
    months = it.months, it.proposed, it.first_month, it.last_month, it.ended
    rest = it.broken_by and it.party(it.broken_by).name, it.wording, it.id, it.proposer.id, it.addressee.id
    return it.proposer.name, it.addressee.name, it.status.value, *flags, liege, *tribute, *months, *rest
