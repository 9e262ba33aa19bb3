"""Expeditions as they stand, and their lines in the chronicle."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, and_, case, false, func, or_, select, true, update
from sqlmodel import Session

from domains.rules.realm.journal.events import Audience
from domains.rules.realm.sites.expeditions import ACCOUNT, Account
from domains.storage.queries.journal import JOURNAL
from domains.storage.queries.lines import Query, Where
from domains.storage.queries.sight import Sight
from domains.storage.tables.base import table_of
from domains.storage.tables.expeditions import ExpeditionAccountRow, ExpeditionRow

EXPEDITIONS, ACCOUNTS = table_of(ExpeditionRow), table_of(ExpeditionAccountRow)

_IT, _OTHERS = ACCOUNTS.c, ACCOUNTS.alias().c


def _of_its_accounts(figure: ColumnElement[Any]) -> ColumnElement[Any]:
    return select(figure).where(_OTHERS.expedition_id == EXPEDITIONS.c.id).scalar_subquery()


_LATEST = func.coalesce(func.max(case((~_OTHERS.undone, _OTHERS.place))), func.max(_OTHERS.place))
#: Joins an expedition to the account that stands, or if none does to its last.
_CURRENT = and_(_IT.expedition_id == EXPEDITIONS.c.id, _IT.place == _of_its_accounts(_LATEST))
STANDS = and_(~_IT.undone, ~_IT.withdrawn)


class Stored(NamedTuple):
    id: str
    title: str
    report: str
    gm_text: str
    month: int
    place: int
    undone: bool
    withdrawn: bool
    reader_ids: str | None
    account: Account

    @property
    def stands(self) -> bool:
        return not (self.undone or self.withdrawn)


def readable_expeditions(sight: Sight) -> Query:
    """It has the columns of ``Stored``."""
    member, readers = sight.member, _IT.reader_ids
    ours = or_(readers.is_(None), readers.contains(member.id, autoescape=True) if member.id else false())
    own = _IT["month", "place", "undone", "withdrawn", "reader_ids", "body"]
    query: Query = select(*EXPEDITIONS.c["id", "title", "report", "gm_text"], *own)
    return query.where(
        EXPEDITIONS.c.campaign_id == sight.campaign_id, _CURRENT, true() if member.gm else STANDS & ours
    )


def load_expeditions(
    db: Session, sight: Sight, *where: Where, offset: int = 0, limit: int | None = None
) -> list[Stored]:
    """The latest first."""
    order = _IT.month.desc(), _of_its_accounts(func.min(_OTHERS.seq)).desc()
    query = readable_expeditions(sight).where(*where).order_by(*order).offset(offset).limit(limit)
    return [
        Stored._make((*row[:-1], ACCOUNT.validate_json(row[-1]))) for row in db.connection().execute(query)
    ]


def with_id(expedition_id: str) -> Where:
    return EXPEDITIONS.c.id == expedition_id


def naming(word: str) -> Where:
    """That its account holds this id."""
    return _IT.body.contains(f'"{word}"', autoescape=True)


def correction_undone(seq: int) -> Where:
    """That it stands, and that an undo back to this line has taken a later account of it."""
    return STANDS & (_of_its_accounts(func.max(_OTHERS.seq)) > seq)


def set_audience(db: Session, campaign_id: str, seq: int, audience: Audience) -> None:
    line = update(JOURNAL).filter_by(campaign_id=campaign_id, seq=seq)
    db.connection().execute(line.values(audience=audience.value))
