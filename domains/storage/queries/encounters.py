"""Fights between characters, open and past, and which of them a member may watch."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Row, Table, and_, exists, literal, or_, select, true, union_all, update
from sqlmodel import Session

from domains.rules.characters.encounter import EncounterStatus
from domains.storage.queries.characters import CHARACTERS, playable_characters
from domains.storage.queries.lines import Query, Where
from domains.storage.queries.sight import Sight
from domains.storage.tables.base import table_of
from domains.storage.tables.characters import EncounterRow, PastEncounterRow

OPEN, PAST = table_of(EncounterRow), table_of(PastEncounterRow)


def _with_any(table: Table, *characters: Where) -> Where:
    return exists().where(*characters, table.c.character_ids.contains(CHARACTERS.c.id))


def _watched(sight: Sight, table: Table) -> Where:
    """One that began hidden, or has a hidden character, exists only for the GMs and the players in it."""
    # Listed once, so that no fight is compared with every character that the campaign has had.
    hidden = select(CHARACTERS.c.id).filter_by(campaign_id=sight.campaign_id, hidden=True).correlate(None)
    unseen = _with_any(table, CHARACTERS.c.id.in_(hidden))
    shown = (
        true()
        if sight.member.gm
        else or_(~or_(table.c.hidden, unseen), _with_any(table, playable_characters(sight)))
    )
    return and_(table.c.campaign_id == sight.campaign_id, shown)


def watched_encounter(db: Session, sight: Sight, key: str) -> EncounterRow | PastEncounterRow | None:
    found = db.scalar(select(EncounterRow).where(OPEN.c.id == key, _watched(sight, OPEN)))
    return found or db.scalar(select(PastEncounterRow).where(PAST.c.id == key, _watched(sight, PAST)))


def open_encounters_of(
    db: Session, character_ids: Collection[str], **cells: object
) -> Sequence[EncounterRow]:
    """Oldest first."""
    if not character_ids:
        return []
    theirs = _with_any(OPEN, CHARACTERS.c.id.in_(character_ids))
    return db.scalars(select(EncounterRow).filter_by(**cells).where(theirs).order_by(OPEN.c.place)).all()


def watched_encounters(
    db: Session,
    sight: Sight,
    columns: tuple[str, ...],
    status: EncounterStatus | None,
    character_id: str | None,
    offset: int | None = None,
    limit: int | None = None,
) -> Sequence[Row[*tuple[Any, ...]]]:
    """The open ones first, and the newest first."""

    def part(table: Table, order: str) -> Query:
        past, place = literal(int(table is PAST)).label("past"), table.c[order].label("place")
        query = select(*table.c[columns], past, place).where(_watched(sight, table))
        if status:
            query = query.where(table.c.status == status.value)
        if character_id:
            query = query.where(table.c.character_ids.contains(character_id, autoescape=True))
        return query

    both = union_all(part(OPEN, "place"), part(PAST, "seq")).subquery()
    query = select(*both.c[columns]).order_by(both.c.past, both.c.place.desc())
    return db.connection().execute(query.offset(offset).limit(limit)).all()


def secret_seeds(db: Session, campaign_id: str) -> set[tuple[str, str]]:
    """The id and the seed of each fight that is under way."""
    query = select(OPEN.c.id, OPEN.c.seed).filter_by(
        campaign_id=campaign_id, status=EncounterStatus.FIGHTING.value
    )
    return {(key, seed) for key, seed in db.connection().execute(query)}


def set_seed(db: Session, encounter_id: str, seed: bytes) -> None:
    db.connection().execute(update(OPEN).filter_by(id=encounter_id).values(seed=seed.hex()))
