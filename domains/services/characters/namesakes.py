"""Telling apart the characters of one name that a member knows of."""

from collections.abc import Mapping

from sqlalchemy import func, select

from domains.rules.base.namesakes import told_apart
from domains.services.characters.finding import CHARACTERS, seen
from domains.services.core.seat import Seat
from domains.services.members.membership import current_members
from domains.storage.tables.base import table_of
from domains.storage.tables.characters import CharacterLineRow

_LINES = table_of(CharacterLineRow)


def labels_of(seat: Seat, names: Mapping[str, str]) -> dict[str, str]:
    """The label of each of these characters, given their names by id. It is the same on every page.

    The living are told apart from the living, and the dead from the dead. Numbers go by age, with the
    hidden last, so that a GM and a player mean the same character by them.
    """
    if not names:
        return {}
    column = CHARACTERS.c
    shared = select(column.name).where(seen(seat)).group_by(column.name).having(func.count() > 1)
    made = select(func.min(_LINES.c.seq)).where(_LINES.c.character_id == column.id).scalar_subquery()
    query = select(*column["id", "name", "owner_id", "dead"]).where(
        seen(seat), column.name.in_(shared.correlate(None))
    )
    namesakes = seat.db.connection().execute(query.order_by(column.hidden, made, column.id)).all()
    if not namesakes:
        return dict(names)
    members = {member.id: member.name for member in current_members(seat)}
    players = {row.id: members.get(row.owner_id, "GMs") for row in namesakes}
    labels: dict[str, str] = {}
    for dead in (False, True):
        labels |= told_apart(((row.id, row.name) for row in namesakes if row.dead == dead), players)
    return {key: labels.get(key, name) for key, name in names.items()}
