"""Stored rulebooks. One never changes, so each process parses it once."""

import hashlib

from sqlmodel import Session

from domains.rules.realm.rulebook import Rulebook
from domains.storage.bulk import Rows, upsert_rows
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import RulebookRow

_KEPT = 256
_parsed: dict[str, Rulebook] = {}


def store_rulebook(db: Session, rules: Rulebook) -> str:
    body = rules.model_dump_json()
    rulebook_id = hashlib.sha256(body.encode()).hexdigest()
    if db.get(RulebookRow, rulebook_id) is None:
        store_rulebooks(db, [(rulebook_id, body)])
    return rulebook_id


def store_rulebooks(db: Session, ids_and_bodies: Rows) -> None:
    upsert_rows(db, table_of(RulebookRow), ("id", "body"), ids_and_bodies)


def load_rulebook(db: Session, rulebook_id: str) -> Rulebook:
    rules = _parsed.get(rulebook_id)
    if rules is None:
        if len(_parsed) >= _KEPT:
            _parsed.clear()
        rules = _parsed[rulebook_id] = Rulebook.model_validate_json(db.get_one(RulebookRow, rulebook_id).body)
    return rules
