"""Characters, their thrones and their logs, and which of them a member may see and play."""

from collections.abc import Sequence

from pydantic_core import from_json
from sqlalchemy import bindparam, select, update
from sqlmodel import Session

from domains.rules.characters.installed import read_sheet
from domains.rules.realm.characters.commission import Commission
from domains.rules.realm.characters.state import Character, Throne
from domains.rules.realm.world import World
from domains.storage.bulk import delete_among, rows_among, upsert_rows
from domains.storage.queries.domains import name_key
from domains.storage.tables.base import table_of
from domains.storage.tables.characters import CharacterRow, ThroneRow

CHARACTERS, THRONES = table_of(CharacterRow), table_of(ThroneRow)
_READ = ("id", "name", "system", "sheet", "hidden", "at_ease", "army_id", "commission")
_THRONE = ("domain_id", "ruler_id", "heir_id")
_HURT = select(CHARACTERS.c.id).where(
    CHARACTERS.c.campaign_id == bindparam("campaign"), ~CHARACTERS.c.dead, ~CHARACTERS.c.at_ease
)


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
