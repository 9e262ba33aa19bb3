"""How far a member has read a petition or a conversation."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement, func, select
from sqlmodel import Session

from domains.storage.bulk import delete_rows, insert_rows
from domains.storage.queries.sight import Sight
from domains.storage.tables.base import table_of
from domains.storage.tables.read_marks import ReadMarkRow

_MARKS = table_of(ReadMarkRow)
_KEY = "member_id", "thread_id"


def read_up_to(sight: Sight, thread_id: ColumnElement[str]) -> ColumnElement[int]:
    """The last place that the member has read, or 0."""
    mark = select(_MARKS.c.place).where(
        _MARKS.c.member_id == sight.member.id, _MARKS.c.thread_id == thread_id
    )
    return func.coalesce(mark.correlate_except(_MARKS).scalar_subquery(), 0)


def store_marks(db: Session, sight: Sight, places: Mapping[str, int]) -> None:
    """By the id of each thread. The operator, who is no member, has no marks."""
    if member_id := sight.member.id:
        delete_rows(db, _MARKS, _KEY, [(member_id, thread_id) for thread_id in places])
        rows = [(member_id, *mark, sight.campaign_id) for mark in places.items()]
        insert_rows(db, _MARKS, (*_KEY, "place", "campaign_id"), rows)
