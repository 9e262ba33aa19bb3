"""Reading petitions: the list, what is new, the CSV, and those that wait on the desk."""

from collections.abc import Sequence

from pydantic import Field
from pydantic_core import from_json

from domains.rules.base.fields import Id
from domains.rules.base.wording import excerpt
from domains.rules.realm.petitions import MessageKind, PetitionStage, PetitionStatus
from domains.services.core.csv_export import LONG_ROWS, Download, csv_chunks
from domains.services.core.read_marks import Reading
from domains.services.core.schemas import Page, Paging, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.desk.items import DeskItem
from domains.services.petitions.views import Petition, find_petition, read_petitions
from domains.storage.queries import petitions as stored
from domains.storage.queries.domains import domains_by_id

MOST_CURRENT = 20


class PetitionFilter(Paging):
    status: PetitionStatus | None = None
    domain_id: Id | None = Field(default=None, description="Only the petitions for this domain.")


@campaign_query(Who.MEMBER)
def list_petitions(seat: Seat, asked: PetitionFilter) -> Page[Petition]:
    cells = {"status": asked.status.value} if asked.status else {}
    if asked.domain_id:
        cells["domain_id"] = seat.domain(asked.domain_id).id
    found = read_petitions(seat, stored.with_cells(**cells), offset=asked.cursor, limit=asked.limit + 1)
    return page_of(found, asked)


@campaign_query(Who.MEMBER)
def get_petition(seat: Seat, petition_id: str) -> Petition:
    return find_petition(seat, petition_id)


@campaign_query(Who.MEMBER)
def count_unread_petitions(seat: Seat) -> int:
    return _count(seat)


def _count(seat: Seat) -> int:
    """An archived campaign takes no marks, so nothing in it is counted."""
    return 0 if seat.campaign.archived else seat.read_once(stored.count_unread)


@campaign_query(Who.MEMBER)
def unread_petitions(seat: Seat) -> list[Petition]:
    """The latest of those that are counted, but for answers from before last month."""
    return [each for each in _unread(seat) if each.recent(seat.campaign.month)]


def _unread(seat: Seat) -> list[Petition]:
    return read_petitions(seat, stored.is_unread(seat.sight), limit=MOST_CURRENT) if _count(seat) else []


@campaign_query(Who.MEMBER)
def current_petitions(seat: Seat) -> list[Petition]:
    """The latest of those that are open or unread, or whose answer is of last month or later."""
    return _current(seat)


def _current(seat: Seat) -> list[Petition]:
    fresh = stored.open_or_answered_since(seat.campaign.id, seat.campaign.month - 1)
    # The unread come first, so that no limit hides an answer that was written long before it arrived.
    others = read_petitions(seat, fresh, limit=MOST_CURRENT)
    return list({each.id: each for each in (*_unread(seat), *others)}.values())


def petition_news(seat: Seat) -> list[Petition]:
    """Those of them on which a GM has had the last word."""
    return [
        each for each in _current(seat) if each.stage in (PetitionStage.ASKED_BACK, PetitionStage.ANSWERED)
    ]


@campaign_command(Who.MEMBER, only_words=True)
def mark_petition(seat: Seat, petition_id: str, reading: Reading) -> None:
    petition = find_petition(seat, petition_id)
    place = reading.up_to(petition.length)
    if any(each.unread and each.place <= place for each in petition.messages):
        stored.mark_read(seat.db, seat.sight, petition.id, place)


@campaign_query(Who.MEMBER)
def export_petitions(seat: Seat) -> Download:
    columns, read = stored.petitions_export(seat.server.database, seat.sight)
    at = columns.index("lines")
    rows = (
        [(*it[:at], "\n".join(from_json(it[at])), *it[at + 1 :]) for it in some] for some in read(LONG_ROWS)
    )
    chunks = csv_chunks(columns, ("domain", "writer", "author", "text", "lines"), rows)
    return Download(f"{seat.campaign.name} petitions.csv", chunks)


@campaign_query(Who.GM)
def treasuries_of(seat: Seat, items: Sequence[DeskItem]) -> dict[str, int]:
    """Of the domains that these petitions are for, by id."""
    found = domains_by_id(seat.db, [it.domain_id for it in items if it.domain_id], whole=set())
    return {key: it.treasury for key, (campaign_id, it) in found.items() if campaign_id == seat.campaign.id}


def desk_items(seat: Seat) -> list[DeskItem]:
    return [_desk_item(each) for each in read_petitions(seat, stored.IS_OPEN, brief=True)]


def _desk_item(petition: Petition) -> DeskItem:
    requests = [each for each in petition.messages if each.kind is MessageKind.REQUEST]
    latest, text = requests[-1], petition.headline
    if requests[1:] and petition.stage is PetitionStage.WITH_THE_GMS:
        text += f", and {latest.author} adds: “{excerpt(latest.text)}”"
    if petition.writer_left:
        text += f" ({petition.writer} has left the campaign)"
    return DeskItem(
        kind="petition",
        subject_id=petition.id,
        text=f"{text} (claimed by {petition.claimer})" if petition.claimer else text,
        since=latest.at,
        path=f"/petitions/{petition.id}",
        domain_id=petition.domain_id,
        optional=petition.stage is PetitionStage.ASKED_BACK,
    )
