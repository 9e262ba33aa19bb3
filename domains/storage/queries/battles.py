"""Reading and writing battles, open and finished."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, Table, false, insert, select, true, update
from sqlmodel import Session

from domains.rules.battle.transcript import TRANSCRIPT, Transcript
from domains.rules.realm.battles.record import RECORD, Record
from domains.storage.queries.sight import Sight
from domains.storage.tables.base import table_of
from domains.storage.tables.battles import BattleRow, OpenBattleRow

BATTLES = table_of(BattleRow)
OPEN_BATTLES = table_of(OpenBattleRow)

#: The ids of each domain's players, who may read of the battles that it fights.
Witnesses = Mapping[str, Iterable[str]]


@dataclass(frozen=True, slots=True)
class Stored:
    id: str
    month: int
    rulebook_id: str
    seed: bytes
    record: Record


def as_json(record: Record) -> str:
    return RECORD.dump_json(record, exclude_defaults=True).decode()


def insert_open_battle(db: Session, campaign_id: str, battle: Stored, players: Witnesses) -> None:
    db.connection().execute(insert(OPEN_BATTLES), _row(campaign_id, battle, players))


def update_open_battle(db: Session, battle: Stored) -> None:
    changed = {"seed": battle.seed.hex(), "body": as_json(battle.record)}
    db.connection().execute(update(OPEN_BATTLES).filter_by(id=battle.id).values(changed))


def insert_finished_battles(
    db: Session, campaign_id: str, battles: Iterable[tuple[Stored, Transcript]], players: Witnesses, seq: int
) -> None:
    if rows := [_row(campaign_id, it, players, seq=seq, transcript=told.as_json()) for it, told in battles]:
        db.connection().execute(insert(BATTLES), rows)


def _row(campaign_id: str, battle: Stored, players: Witnesses, **more: object) -> dict[str, object]:
    clash = battle.record.clash
    sides = (*clash.domain_ids, clash.exiles_id or "")
    return more | {
        "campaign_id": campaign_id,
        "id": battle.id,
        "month": battle.month,
        "rulebook_id": battle.rulebook_id,
        "seed": battle.seed.hex(),
        "body": as_json(battle.record),
        "witnesses": " ".join(key for side in sides for key in sorted(players.get(side, ()))),
    }


def load_transcript(db: Session, battle_id: str) -> Transcript:
    query = select(BATTLES.c.transcript).filter_by(id=battle_id)
    return TRANSCRIPT.validate_json(db.connection().execute(query).scalar_one())


def open_battles(db: Session, sight: Sight, battle_id: str | None = None) -> list[Stored]:
    """The latest first. A damaged one is passed over, so that it does not hold up the game."""
    query = _seen(OPEN_BATTLES, sight, battle_id).order_by(OPEN_BATTLES.c.month.desc(), OPEN_BATTLES.c.id)
    return [battle for row in db.connection().execute(query) if (battle := _stored(*row))]


def finished_battles(
    db: Session, sight: Sight, offset: int, limit: int, battle_id: str | None, until: int | None
) -> dict[str, Stored | None]:
    """By id, the latest first, and None if damaged. ``until`` is a line of the journal."""
    row = BATTLES.c
    # A battle has no transcript if the upgrade found its record damaged.
    query = _seen(BATTLES, sight, battle_id).where(row.transcript != "").order_by(row.seq.desc(), row.id)
    query = query.where(true() if until is None else row.seq <= until).offset(offset).limit(limit)
    return {each.id: _stored(*each) for each in db.connection().execute(query)}


def battles_of_march(db: Session, sight: Sight, march_id: str, months: range) -> list[Stored]:
    """The finished ones that it fought in these months, the earliest first."""
    row = BATTLES.c
    its_own = row.month.between(months[0], months[-1]), row.body.contains(f'"march_id":"{march_id}"')
    query = _seen(BATTLES, sight, None).where(row.transcript != "", *its_own).order_by(row.seq, row.id)
    return [battle for each in db.connection().execute(query) if (battle := _stored(*each))]


def battle_exists(db: Session, sight: Sight, battle_id: str) -> bool:
    """Even a damaged one."""
    return any(db.scalar(_seen(table, sight, battle_id)) for table in (OPEN_BATTLES, BATTLES))


def _seen(table: Table, sight: Sight, battle_id: str | None) -> Select[*tuple[Any, ...]]:
    row, member = table.c, sight.member
    witnessed = row.witnesses.contains(member.id, autoescape=True) if member.id else false()
    return select(*row["id", "month", "rulebook_id", "seed", "body"]).where(
        row.campaign_id == sight.campaign_id,
        true() if member.gm else witnessed,
        true() if battle_id is None else row.id == battle_id,
    )


def _stored(key: str, month: int, rulebook_id: str, seed: str, body: str) -> Stored | None:
    try:
        return Stored(key, month, rulebook_id, bytes.fromhex(seed), RECORD.validate_json(body))
    except ValueError:
        return None
