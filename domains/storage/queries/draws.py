"""Draws, dilemmas and hooks across a campaign. A close reads them with the rest of the world."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Table, case, func, select, update
from sqlmodel import Session

from domains.rules.realm.events.state import Draw
from domains.storage.bulk import Rows, plain_rows
from domains.storage.queries.domains import ACTIVE, DOMAINS
from domains.storage.queries.lines import Found, Query
from domains.storage.queries.members import MEMBERS, RULERS
from domains.storage.queries.rulers import played
from domains.storage.queries.sight import Sight
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import MonthRow
from domains.storage.tables.draws import DilemmaRow, DrawRow, HookRow, read_draw

DRAWS, DILEMMAS, HOOKS = table_of(DrawRow), table_of(DilemmaRow), table_of(HookRow)
_MONTHS = table_of(MonthRow)
UNANSWERED = DILEMMAS.c.answer.is_(None)


class Listed(NamedTuple):
    draw: Draw
    #: Whether a player rules its domain.
    played: bool


def shows_at(month: int) -> ColumnElement[bool]:
    """That a draw strikes at this month's close, or shows its signs there."""
    return DRAWS.c.month <= case((DRAWS.c.signs, month + 1), else_=month)


def with_id(table: Table, *keys: str) -> ColumnElement[bool]:
    return table.c.id.in_(keys)


def _of(table: Table, campaign_id: str, *columns: Any) -> Query:
    return select(*columns).join_from(table, DOMAINS).where(table.c.campaign_id == campaign_id)


def list_draws(
    db: Session, campaign_id: str, *where: ColumnElement[bool], offset: int = 0, limit: int | None = None
) -> tuple[list[Listed], int]:
    """The players' first, and then the soonest. Also returns how many there are from any offset."""
    ours = played(campaign_id)
    query = _of(DRAWS, campaign_id, *DRAWS.c[1:], ours, func.count().over()).where(*where)
    query = query.order_by(ours.desc(), DRAWS.c.month, DOMAINS.c.name_key, DRAWS.c.key, DRAWS.c.id)
    rows = plain_rows(db, query.offset(offset).limit(limit))
    return [Listed(read_draw(row[:-2]), bool(row[-2])) for row in rows], rows[0][-1] if rows else 0


def domain_of(db: Session, table: Table, campaign_id: str, key: str) -> str | None:
    """The id of the domain that has this draw, dilemma or hook."""
    found = plain_rows(db, select(table.c.domain_id).filter_by(campaign_id=campaign_id, id=key))
    return found[0][0] if found else None


def list_dilemmas(
    db: Session, sight: Sight, *where: ColumnElement[bool], offset: int = 0, limit: int | None = None
) -> Rows:
    """The id and the domain's id of each that the member may answer. The players' come first."""
    query = _of(DILEMMAS, sight.campaign_id, *DILEMMAS.c["id", "domain_id"])
    query = query.where(sight.ruled_domains(), ACTIVE, *where)
    order = played(sight.campaign_id).desc(), DOMAINS.c.name_key, DILEMMAS.c.id
    return plain_rows(db, query.order_by(*order).offset(offset).limit(limit))


def undecided(db: Session, campaign_id: str) -> Sequence[Found]:
    """A row for each player of each unanswered dilemma, in order of domain."""
    who = MEMBERS.c.id.label("member_id"), MEMBERS.c.name.label("player")
    columns = *DILEMMAS.c["id", "domain_id", "body"], *DOMAINS.c["name", "ruler", "hidden"], *who
    query = _of(DILEMMAS, campaign_id, *columns).join(RULERS, RULERS.c.domain_id == DOMAINS.c.id)
    query = query.join(MEMBERS, MEMBERS.c.id == RULERS.c.member_id).where(UNANSWERED, ACTIVE, ~MEMBERS.c.gm)
    return db.connection().execute(query.order_by(DOMAINS.c.name_key, DILEMMAS.c.id, MEMBERS.c.name)).all()


def forget_answers(db: Session, **cells: object) -> None:
    blank = dict.fromkeys(("answer", "answered_by", "member_id"))
    db.connection().execute(update(DILEMMAS).filter_by(**cells).values(blank))


def list_hooks(
    db: Session, campaign_id: str, *where: ColumnElement[bool], offset: int = 0, limit: int | None = None
) -> Sequence[Found]:
    """The players' first, and then the oldest, each with its ``domain`` and ``hex``, and ``since`` when."""
    ours, hook = played(campaign_id), HOOKS.c
    since = select(_MONTHS.c.closed_at).filter_by(campaign_id=campaign_id, month=hook.month)
    more = DOMAINS.c.name.label("domain"), ours.label("played"), since.scalar_subquery().label("since")
    query = _of(HOOKS, campaign_id, *hook[1:], DOMAINS.c.hex, *more).where(*where)
    query = query.order_by(ours.desc(), hook.month, DOMAINS.c.name_key, hook.id)
    return db.connection().execute(query.offset(offset).limit(limit)).all()
