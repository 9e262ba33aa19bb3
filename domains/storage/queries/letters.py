"""The conversations that a member may read, as that member may know them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, and_, case, false, func, or_, select, true, update
from sqlmodel import Session

from domains.rules.realm.domain import UNKNOWN_DOMAIN
from domains.storage.database import Database
from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.lines import Export, Found, Query, Where, read_in_chunks, time_utc
from domains.storage.queries.members import unplayed
from domains.storage.queries.read_marks import raise_floor, read_floor, read_up_to, store_marks
from domains.storage.queries.reigns import still_reigns
from domains.storage.queries.sight import Sight, among, built_once
from domains.storage.tables.base import table_of
from domains.storage.tables.letters import ConversationRow, LetterRow

CONVERSATIONS = table_of(ConversationRow)
LETTERS = table_of(LetterRow)
_TALK, _LETTER = CONVERSATIONS.c, LETTERS.c


def _speaks_for(sight: Sight, domain_id: ColumnElement[str]) -> Where:
    own: Where = among(domain_id, sight.member.ruled)
    return own | unplayed(domain_id) if sight.member.gm else own


def senders(sight: Sight) -> Where:
    """A condition on the table of domains: those in whose name the member writes."""
    return _speaks_for(sight, DOMAINS.c.id)


class _Side:
    """One of a conversation's two domains."""

    def __init__(self, role: str) -> None:
        self.role = role
        self.id, self._reign = _TALK[f"{role}_id", f"{role}_reign"]
        self.reigns = still_reigns(self.id, self._reign)

    def held(self, sight: Sight) -> Where:
        return sight.reads_papers(self.id, self._reign)

    def seen(self, sight: Sight, column: str) -> ColumnElement[Any]:
        """Null unless the member can see the domain now."""
        there = select(DOMAINS.c[column]).where(DOMAINS.c.id == self.id, sight.seen_domains())
        return there.correlate_except(DOMAINS).scalar_subquery()

    def name(self, sight: Sight) -> ColumnElement[str]:
        was_no_secret = ~_TALK[f"{self.role}_hidden"] | self.held(sight)
        as_it_was = case((was_no_secret, _TALK[self.role]), else_=UNKNOWN_DOMAIN)
        return func.coalesce(self.seen(sight, "name"), as_it_was)

    def columns(self, sight: Sight) -> list[ColumnElement[Any]]:
        cells = {
            "id": self.seen(sight, "id"),
            "name": self.name(sight),
            "held": self.held(sight),
            "reigns": self.reigns,
            "speaks": _speaks_for(sight, self.id),
        }
        return [cell.label(f"{self.role}_{name}") for name, cell in cells.items()]


_SENDER, _ADDRESSEE = _SIDES = _Side("sender"), _Side("addressee")
_BY_SENDER = _LETTER.domain_id == _SENDER.id
#: The latest letter went to a domain of the GMs' own, and none of them has answered it or set it aside.
WAITS = and_(
    # Unlike "is not null", this lets SQLite use the index.
    _TALK.awaited_id > "",
    unplayed(_TALK.awaited_id),
    or_(*((side.id == _TALK.awaited_id) & side.reigns for side in _SIDES)),
)


def readable_conversations(sight: Sight) -> Where:
    """A condition on the table of conversations. Its reader may read the subject and each letter's text."""
    return and_(_TALK.campaign_id == sight.campaign_id, or_(*(side.held(sight) for side in _SIDES)))


def with_id(conversation_id: str) -> Where:
    return _TALK.id == conversation_id


def with_domain(domain_id: str) -> Where:
    return or_(*(side.id == domain_id for side in _SIDES))


def _unread(sight: Sight) -> ColumnElement[int]:
    return _TALK.length - read_up_to(sight, _TALK.id)


def is_unread(sight: Sight) -> Where:
    recent = true() if sight.member.gm else _TALK.turn > read_floor(sight, CONVERSATIONS)
    return and_(recent, _unread(sight) > 0)


def mark_read(db: Session, sight: Sight, places: Mapping[str, int]) -> None:
    """By the id of each conversation."""
    store_marks(db, sight, places)
    raise_floor(db, sight, CONVERSATIONS, readable_conversations(sight) & (_unread(sight) > 0))


def calls_for(sight: Sight) -> Where:
    """That it is unread and meant for the member. A GM reads every letter, and few are theirs."""
    if sight.member.gm:
        own = (among(side.id, sight.member.ruled) for side in _SIDES)
        return and_(or_(WAITS, *own), is_unread(sight))
    return is_unread(sight)


@built_once
def _unread_count(sight: Sight) -> Query:
    return select(func.sum(_unread(sight))).where(readable_conversations(sight), calls_for(sight))


def count_unread(db: Session, sight: Sight) -> int:
    return db.connection().scalar(_unread_count(sight)) or 0


def load_conversations(
    db: Session, sight: Sight, *where: Where, offset: int = 0, limit: int | None = None
) -> Sequence[Found]:
    """Each with its latest letter, and the one with the latest of all first."""
    return db.connection().execute(_conversations(sight).where(*where).offset(offset).limit(limit)).all()


@built_once
def _conversations(sight: Sight) -> Query:
    latest = and_(_LETTER.conversation_id == _TALK.id, _LETTER.place == _TALK.length)
    query = select(
        *_TALK["id", "subject", "length"],
        *_LETTER["text", "month", "at"],
        _BY_SENDER.label("by_sender"),
        _unread(sight).label("unread"),
        (WAITS if sight.member.gm else false()).label("waits"),
        *(column for side in _SIDES for column in side.columns(sight)),
    ).join_from(CONVERSATIONS, LETTERS, latest)
    return query.where(readable_conversations(sight)).order_by(_TALK.turn.desc())


def _author(sight: Sight) -> ColumnElement[str]:
    """Only the writer's own side and the GMs learn who held the pen."""
    ours = or_(_BY_SENDER & _SENDER.held(sight), ~_BY_SENDER & _ADDRESSEE.held(sight))
    return case((ours, _LETTER.author), else_="").label("author")


def load_letters(db: Session, sight: Sight, conversation_id: str) -> Sequence[Found]:
    query = select(*_LETTER["place", "text", "month", "at"], _BY_SENDER.label("by_sender"), _author(sight))
    query = query.join_from(LETTERS, CONVERSATIONS).where(with_id(conversation_id))
    return db.connection().execute(query.order_by(_LETTER.place)).all()


def unread_lengths(db: Session, sight: Sight) -> dict[str, int]:
    query = select(*_TALK["id", "length"]).where(readable_conversations(sight), is_unread(sight))
    return dict(db.connection().execute(query).all())


def receive(db: Session, sight: Sight, read_whole: Collection[str]) -> None:
    """What a player has read never goes to the desk, even if the GMs take the domain over."""
    theirs = among(_TALK.awaited_id, sight.member.ruled), among(_TALK.id, set(read_whole))
    if not sight.member.gm:
        db.connection().execute(update(CONVERSATIONS).where(*theirs).values(awaited_id=None))


def from_and_to(sight: Sight) -> list[ColumnElement[str]]:
    """Of a letter that is joined to its conversation."""
    sender, addressee = (side.name(sight) for side in _SIDES)
    return [
        case((_BY_SENDER, sender), else_=addressee).label("from"),
        case((_BY_SENDER, addressee), else_=sender).label("to"),
    ]


def letters_export(database: Database, sight: Sight) -> Export:
    query = select(
        _LETTER.month,
        *from_and_to(sight),
        _TALK.subject,
        _LETTER.text,
        _author(sight),
        time_utc(database, _LETTER.at),
        *_LETTER["conversation_id", "place"],
    ).join_from(LETTERS, CONVERSATIONS)
    columns = query.selected_columns.keys()
    here = _LETTER.campaign_id == sight.campaign_id, readable_conversations(sight)
    query = query.where(*here).add_columns(_LETTER.serial)
    return list(columns), lambda size: read_in_chunks(database, query, (_LETTER.serial,), size)
