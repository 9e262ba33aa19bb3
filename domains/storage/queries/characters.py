"""Characters, their thrones and their logs, and which of them a member may see and play."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from pydantic_core import from_json
from sqlalchemy import ColumnElement, and_, bindparam, func, or_, select, true, update
from sqlmodel import Session

from domains.rules.characters.installed import read_sheet
from domains.rules.realm.characters.commission import Commission
from domains.rules.realm.characters.state import Character, Throne
from domains.rules.realm.world import World
from domains.storage.bulk import Rows, delete_among, plain_rows, rows_among, upsert_rows
from domains.storage.queries.domains import ACTIVE, DOMAINS, name_key
from domains.storage.queries.journal import JOURNAL, LOG_ENTRIES
from domains.storage.queries.lines import Found
from domains.storage.queries.members import MEMBERS
from domains.storage.queries.sight import Sight
from domains.storage.tables.base import table_of
from domains.storage.tables.characters import CharacterRow, ThroneRow

CHARACTERS, THRONES = table_of(CharacterRow), table_of(ThroneRow)
_READ = ("id", "name", "system", "sheet", "hidden", "at_ease", "army_id", "commission")
_THRONE = ("domain_id", "ruler_id", "heir_id")
_IT = CHARACTERS.c
_HURT = select(_IT.id).where(_IT.campaign_id == bindparam("campaign"), ~_IT.dead, ~_IT.at_ease)
_BY_NAME = select(CharacterRow).order_by(_IT.name_key, _IT.id)
_THRONES = (
    select(DOMAINS.c.id, DOMAINS.c.name, THRONES.c.ruler_id, THRONES.c.heir_id)
    .where(THRONES.c.domain_id == DOMAINS.c.id, THRONES.c.ruler_id == _IT.id)
    .order_by(DOMAINS.c.name_key)
)
#: The thrones that are in force.
_REIGNS = _THRONES.where(DOMAINS.c.ruler == _IT.name)


def hurt_characters(db: Session, campaign_id: str) -> Sequence[str]:
    return db.scalars(_HURT, {"campaign": campaign_id}).all()


def load_characters(db: Session, ids: Sequence[str]) -> tuple[dict[str, Character], dict[str, Throne]]:
    """Given ids of characters and of domains: those characters, those armies, and the thrones of either."""
    if not ids:
        return {}, {}
    db.flush()
    thrones = {key: Throne(*holders) for key, *holders in rows_among(db, THRONES, _THRONE, _THRONE, ids)}
    holders = [key for each in thrones.values() for key in (each.ruler_id, each.heir_id) if key]
    characters = {}
    for row in rows_among(db, CHARACTERS, _READ, ("id", "army_id"), [*ids, *holders]):
        key, name, system, sheet, hidden, at_ease, army_id, terms = row
        sheet, terms = read_sheet(system, from_json(sheet)), terms and Commission.model_validate_json(terms)
        characters[key] = Character(key, name, system, sheet, bool(hidden), bool(at_ease), army_id, terms)
    return characters, thrones


def store_characters(db: Session, campaign_id: str, before: World, after: World) -> None:
    """Row objects that the session holds are brought up to date too."""
    if changed := [_cells(each) for key, each in after.characters.items() if each != before.characters[key]]:
        db.exec(update(CharacterRow), params=changed)
    thrones = (each for each in after.thrones.items() if each[1] != before.thrones.get(each[0]))
    rows = [(campaign_id, key, throne.ruler_id, throne.heir_id) for key, throne in thrones]
    upsert_rows(db, THRONES, ("campaign_id", *_THRONE), rows)
    delete_among(db, THRONES, "domain_id", list(before.thrones.keys() - after.thrones.keys()))


def _cells(it: Character) -> dict[str, object]:
    return {name: getattr(it, name) for name in _READ} | {
        "name_key": name_key(it.name),
        "sheet": it.sheet.model_dump_json(),
        "dead": it.sheet.dead,
        "commission": it.commission and it.commission.model_dump_json(),
    }


def playable_characters(sight: Sight) -> ColumnElement[bool]:
    """The characters whose sheets the member may read and play."""
    # A reader with no seat has no id, and must not be taken for the owner of the GMs' characters.
    mine = true() if sight.member.gm else _IT.owner_id == (sight.member.id or "")
    return and_(_IT.campaign_id == sight.campaign_id, mine)


def known_characters(sight: Sight) -> ColumnElement[bool]:
    return and_(_IT.campaign_id == sight.campaign_id, or_(playable_characters(sight), ~_IT.hidden))


def seen_characters(
    db: Session, sight: Sight, offset: int | None = None, limit: int | None = None, **cells: object
) -> Sequence[CharacterRow]:
    """Those with these cells, by name. Whether a sheet is approved is only for those who may read it."""
    query = _BY_NAME.filter_by(**cells).where(
        playable_characters(sight) if "approved" in cells else known_characters(sight)
    )
    return db.scalars(query.offset(offset).limit(limit)).all()


def serving_characters(db: Session, campaign_id: str, domain_ids: Sequence[str]) -> Sequence[CharacterRow]:
    """Those of one army, or for more than one, those of every army. By name."""
    serves = _IT.army_id == domain_ids[0] if len(domain_ids) == 1 else _IT.army_id.is_not(None)
    return db.scalars(_BY_NAME.where(_IT.campaign_id == campaign_id, serves)).all()


def character_ids(db: Session, among: Collection[str] | None = None, **cells: object) -> set[str]:
    query = select(_IT.id).filter_by(**cells)
    return set(db.scalars(query if among is None else query.where(_IT.id.in_(among))))


def known_faces(db: Session, sight: Sight) -> Sequence[Found]:
    """By name, and without their sheets: the id, name, owner and death of each."""
    query = select(*_IT["id", "name", "owner_id", "dead"]).where(known_characters(sight))
    return db.connection().execute(query.order_by(_IT.name_key, _IT.id)).all()


def living_names(db: Session, sight: Sight, **cells: object) -> dict[str, str]:
    """Of those that the member may play, by id."""
    query = select(_IT.id, _IT.name).filter_by(dead=False, **cells).where(playable_characters(sight))
    return dict(db.connection().execute(query.order_by(_IT.name_key)).all())


def player_names(db: Session, ids: Collection[str]) -> dict[str, str]:
    """The name of each one's player, for those that have one."""
    owned = _IT.owner_id == MEMBERS.c.id, ~MEMBERS.c.removed, _IT.id.in_(ids)
    return dict(db.connection().execute(select(_IT.id, MEMBERS.c.name).where(*owned)).all())


def namesakes(db: Session, sight: Sight) -> Rows:
    """The id, name, owner and death of those who share a name. The oldest first, and the hidden last."""
    shared = (
        select(_IT.name)
        .where(known_characters(sight))
        .group_by(_IT.name)
        .having(func.count() > 1)
        .correlate(None)
    )
    made = select(func.min(LOG_ENTRIES.c.seq)).where(LOG_ENTRIES.c.character_id == _IT.id).scalar_subquery()
    query = select(*_IT["id", "name", "owner_id", "dead"]).where(
        known_characters(sight), _IT.name.in_(shared)
    )
    return plain_rows(db, query.order_by(_IT.hidden, made, _IT.id))


def reigns_of(db: Session, sight: Sight, ids: Sequence[str]) -> Rows:
    """The id, name, ruler and heir of each visible domain that any of these rules or is heir to."""
    theirs = or_(THRONES.c.ruler_id.in_(ids), THRONES.c.heir_id.in_(ids))
    return plain_rows(db, _REIGNS.where(sight.seen_domains(), theirs))


def reign_in(db: Session, domain_id: str) -> Throne | None:
    return next((Throne(*row[2:]) for row in plain_rows(db, _REIGNS.where(DOMAINS.c.id == domain_id))), None)


def vacant_thrones(db: Session, campaign_id: str) -> dict[str, str]:
    """The names, by id, of domains whose ruler died without an heir."""
    vacant = THRONES.c.campaign_id == campaign_id, _IT.dead, DOMAINS.c.ruler == "", ACTIVE
    return {key: name for key, name, *_ in plain_rows(db, _THRONES.where(*vacant))}


def log_entries(db: Session, sight: Sight, character_id: str, offset: int, limit: int) -> Iterable[Any]:
    """Newest first."""
    line, entry = JOURNAL.c, LOG_ENTRIES.c
    query = select(*line["seq", "month", "at", "actor", "kind", "reason"], entry.lines, entry.physical_dice)
    query = query.where(line.campaign_id == entry.campaign_id, line.seq == entry.seq, ~line.undone)
    query = query.where(entry.character_id == character_id).order_by(entry.seq.desc())
    return db.connection().execute(query.add_columns(line.text, *sight.facts()).offset(offset).limit(limit))
