"""The petitions that a member may read, their messages, and what an undo does to their answers."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, and_, case, exists, func, or_, select, true, union_all, update
from sqlmodel import Session

from domains.rules.realm.petitions import MessageKind, PetitionStatus
from domains.storage.database import Database
from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.lines import Export, Found, Query, Where, read_in_chunks, time_utc
from domains.storage.queries.members import MEMBERS
from domains.storage.queries.read_marks import raise_floor, read_floor, read_up_to, store_marks
from domains.storage.queries.reigns import still_reigns
from domains.storage.queries.sight import Sight, among, built_once
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.petitions import PetitionMessageRow, PetitionRow
from domains.storage.tables.undo import SnapshotRow

PETITIONS = table_of(PetitionRow)
MESSAGES = table_of(PetitionMessageRow)
_CAMPAIGNS = table_of(CampaignRow)
_PETITION, _MESSAGE = PETITIONS.c, MESSAGES.c
_ITS_OWN = _MESSAGE.petition_id == _PETITION.id
#: That a message is an answer, and has been neither undone nor taken back.
_STANDS = and_(_MESSAGE.kind == MessageKind.ANSWER.value, ~_MESSAGE.undone, _MESSAGE.taken_back.is_(None))
#: As much of a text as an excerpt can need.
_BEGINNING = 400


def readable_petitions(sight: Sight) -> Where:
    """A condition on the table of petitions, as are those below that take no messages."""
    theirs = sight.reads_papers(*_PETITION["domain_id", "reign"]) | (_PETITION.writer_id == sight.member.id)
    return and_(_PETITION.campaign_id == sight.campaign_id, theirs)


def readable_messages(sight: Sight) -> Where:
    """A condition on the messages of readable petitions. A dated answer is the GMs' until it arrives."""
    return true() if sight.member.gm else or_(~_MESSAGE.dated, _MESSAGE.delivered, _arrived(sight))


def _arrived(sight: Sight) -> Where:
    month = select(_CAMPAIGNS.c.month).filter_by(id=sight.campaign_id).correlate(None).scalar_subquery()
    return _STANDS & (_MESSAGE.arrives < month)


def with_cells(**cells: str) -> Where:
    return and_(true(), *(_PETITION[name] == cell for name, cell in cells.items()))


IS_OPEN = with_cells(status=PetitionStatus.OPEN.value)


def answered_for(campaign_id: str, first: int, last: int | None = None) -> Where:
    """That its answer arrives in these months."""
    months = _MESSAGE.arrives.between(first, last) if last else _MESSAGE.arrives >= first
    answers = select(_MESSAGE.petition_id).where(_MESSAGE.campaign_id == campaign_id, months, _STANDS)
    return _PETITION.id.in_(answers.correlate(None))


def open_or_answered_since(campaign_id: str, month: int) -> Where:
    return _any_of(campaign_id, IS_OPEN, answered_for(campaign_id, month))


def answers_on_their_way(db: Session, campaign: CampaignRow) -> Sequence[Found]:
    """For the GMs."""
    own = _MESSAGE["petition_id", "dated_id", "seq", "arrives", "text"]
    query = select(*own, *_PETITION["domain_id", "writer"]).join_from(MESSAGES, PETITIONS)
    waiting = _MESSAGE.campaign_id == campaign.id, _MESSAGE.arrives >= campaign.month, _MESSAGE.dated, _STANDS
    return db.connection().execute(query.where(*waiting)).all()


def _has_unread(sight: Sight, *which: Where) -> Where:
    unread = _MESSAGE.place > read_up_to(sight, _PETITION.id)
    return exists().where(_ITS_OWN, unread, *which).correlate_except(MESSAGES)


def is_unread(sight: Sight) -> Where:
    """Once it is closed, only its writer is told of what they have missed."""
    follows = IS_OPEN
    if not sight.member.gm:
        own = _PETITION.turn > read_floor(sight, PETITIONS), _PETITION.writer_id == sight.member.id
        follows = _any_of(sight.campaign_id, IS_OPEN, and_(*own))
    return follows & _has_unread(sight, readable_messages(sight))


def _any_of(campaign_id: str, *kinds: Where) -> Where:
    """As ``or_``, but each kind is found by its own index."""
    here = select(_PETITION.turn).filter_by(campaign_id=campaign_id).correlate(None)
    return _PETITION.turn.in_(union_all(*map(here.where, kinds)))


def mark_read(db: Session, sight: Sight, petition_id: str, place: int) -> None:
    store_marks(db, sight, {petition_id: place})
    # An answer that is still on its way counts, since its arrival gives the petition no new turn.
    raise_floor(db, sight, PETITIONS, (_PETITION.writer_id == sight.member.id) & _has_unread(sight))


@built_once
def _unread_count(sight: Sight) -> Query:
    return select(func.count()).select_from(PETITIONS).where(readable_petitions(sight), is_unread(sight))


def count_unread(db: Session, sight: Sight) -> int:
    return db.connection().scalar(_unread_count(sight)) or 0


def _domain(sight: Sight, column: str) -> ColumnElement[Any]:
    """Null unless the member can see it now."""
    there = select(DOMAINS.c[column]).where(DOMAINS.c.id == _PETITION.domain_id, sight.seen_domains())
    return there.correlate_except(DOMAINS).scalar_subquery()


def _domain_name(sight: Sight) -> ColumnElement[str]:
    return func.coalesce(_domain(sight, "name"), _PETITION.domain).label("domain")


def load_petitions(
    db: Session, sight: Sight, *where: Where, offset: int = 0, limit: int | None = None
) -> Sequence[Found]:
    """The one with the latest message first."""
    return db.connection().execute(_petitions(sight).where(*where).offset(offset).limit(limit)).all()


@built_once
def _petitions(sight: Sight) -> Query:
    # A claim ends when its GM is a GM no more.
    claims = and_(MEMBERS.c.id == _PETITION.claimer_id, MEMBERS.c.gm, ~MEMBERS.c.removed)
    writers = MEMBERS.alias()
    query = select(
        *_PETITION["id", "status", "writer_id", "writer", "hold", "hold_hex"],
        exists().where(writers.c.id == _PETITION.writer_id, writers.c.removed).label("writer_left"),
        _domain(sight, "id").label("domain_id"),
        _domain_name(sight),
        still_reigns(*_PETITION["domain_id", "reign"]).label("reigns"),
        MEMBERS.c.id.label("claimer_id"),
        MEMBERS.c.name.label("claimer"),
        read_up_to(sight, _PETITION.id).label("read"),
        is_unread(sight).label("unread"),
    ).outerjoin_from(PETITIONS, MEMBERS, claims)
    return query.where(readable_petitions(sight)).order_by(_PETITION.turn.desc())


def _lines(sight: Sight) -> ColumnElement[str]:
    """Until a dated answer arrives, they are a forecast for the GMs."""
    return (
        _MESSAGE.lines
        if sight.member.gm
        else case(
            (~_MESSAGE.dated | (_MESSAGE.delivered & _arrived(sight)), _MESSAGE.lines), else_="[]"
        ).label("lines")
    )


def load_messages(db: Session, sight: Sight, petition_ids: set[str], *, brief: bool) -> Sequence[Found]:
    """All of them, in order. ``readable`` says which the member may be shown."""
    query = select(
        *_MESSAGE[
            "petition_id", "place", "kind", "author", "month", "at", "undone", "arrives", "dated", "body"
        ],
        func.substr(_MESSAGE.text, 1, _BEGINNING).label("text") if brief else _MESSAGE.text,
        _lines(sight),
        (_MESSAGE.dated & ~_MESSAGE.delivered).label("foreseen"),
        _MESSAGE.taken_back.is_not(None).label("taken_back"),
        _STANDS.label("stands"),
        readable_messages(sight).label("readable"),
    ).where(among(_MESSAGE.petition_id, petition_ids))
    return db.connection().execute(query.order_by(_MESSAGE.petition_id, _MESSAGE.place)).all()


def settle_status(db: Session, which: Where, standing: Where = _STANDS) -> None:
    """A petition is open unless it has a standing answer or was withdrawn."""
    ended = exists().where(_ITS_OWN, standing | (_MESSAGE.kind == MessageKind.WITHDRAWAL.value))
    status = case((ended, PetitionStatus.ANSWERED.value), else_=PetitionStatus.OPEN.value)
    db.flush()
    db.connection().execute(update(PETITIONS).where(which).values(status=status))


def deliver_answers(db: Session, campaign: CampaignRow, lines: Mapping[str, str]) -> None:
    """Those for the open month's close. ``lines`` is JSON, by the id of the outcomes that struck."""
    due = _MESSAGE.campaign_id == campaign.id, _MESSAGE.arrives == campaign.month, _MESSAGE.dated, _STANDS
    change = update(MESSAGES).where(*due)
    db.connection().execute(change.values(delivered=True, lines="[]"))
    for dated_id, told in lines.items():
        db.connection().execute(change.filter_by(dated_id=dated_id).values(lines=told))


def undo_answers(db: Session, campaign: CampaignRow, snapshot: SnapshotRow) -> None:
    """Call it before the month goes back and the later records are marked as undone.

    What has arrived stays readable. An answer that was taken back since stands again, as do its outcomes.
    """
    connection, here, seq = db.connection(), _MESSAGE.campaign_id == campaign.id, snapshot.seq_before
    arrived = _MESSAGE.dated, _STANDS, _MESSAGE.arrives.between(snapshot.month, campaign.month - 1)
    connection.execute(update(MESSAGES).where(here, *arrived).values(delivered=True))
    restored = _MESSAGE.taken_back > seq, _MESSAGE.seq <= seq
    connection.execute(update(MESSAGES).where(here, *restored).values(taken_back=None))
    touched = select(_MESSAGE.petition_id).where(here, _MESSAGE.arrives >= snapshot.month).correlate(None)
    settle_status(db, _PETITION.id.in_(touched), _STANDS & (_MESSAGE.seq <= seq))


def petitions_export(database: Database, sight: Sight) -> Export:
    fate = case((_MESSAGE.taken_back.is_not(None), "taken back"), (_MESSAGE.undone, "undone"), else_="")
    query = select(
        _MESSAGE.month,
        _domain_name(sight),
        *_PETITION["writer", "status"],
        *_MESSAGE["kind", "author", "text"],
        _lines(sight),
        _MESSAGE.arrives,
        fate.label("void"),
        time_utc(database, _MESSAGE.at),
        *_MESSAGE["petition_id", "place"],
    ).join_from(MESSAGES, PETITIONS)
    columns = query.selected_columns.keys()
    here = _MESSAGE.campaign_id == sight.campaign_id, readable_petitions(sight), readable_messages(sight)
    query = query.where(*here).add_columns(_MESSAGE.serial)
    return list(columns), lambda size: read_in_chunks(database, query, (_MESSAGE.serial,), size)
