"""Finding marches, and what the journal says of them."""

from sqlalchemy import ColumnElement, and_, func, or_, select

from domains.rules.realm.journal.events import type_of
from domains.rules.realm.journal.wording import marches
from domains.storage.queries.domains import having
from domains.storage.queries.journal import JOURNAL, about
from domains.storage.tables.army import UnitRow
from domains.storage.tables.marches import MarchRow

_LINE = JOURNAL.c


def marching_on(target_id: str | None) -> ColumnElement[bool]:
    """A condition on the table of domains. With None, any target will do."""
    return having(MarchRow, target_id=target_id) if target_id else having(MarchRow)


def with_troops() -> ColumnElement[bool]:
    return having(UnitRow)


def standing_refusals(campaign_id: str, home_id: str, month: int) -> ColumnElement[bool]:
    """Lines of this month and the last: each target's latest refusal, unless a new order has followed it."""
    refused = _is(type_of(marches.refused), "The march % is refused.")
    told = or_(refused, _is(type_of(marches.ordered), "A march %"))
    recent = about(home_id, month - 1, month)
    latest = select(func.max(_LINE.seq)).where(_LINE.campaign_id == campaign_id, recent, ~_LINE.undone, told)
    return and_(_LINE.seq.in_(latest.group_by(_LINE.other_id).correlate(None)), refused)


def _is(event_type: str, text: str) -> ColumnElement[bool]:
    """A line from before revision 0014 has no type, and is known by its text."""
    untyped = and_(_LINE.type.is_(None), _LINE.kind == "march", _LINE.text.like(text))
    return or_(_LINE.type == event_type, untyped)
