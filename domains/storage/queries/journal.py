"""Writing the journal and the history."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, select
from sqlmodel import Session

from domains.rules.dice.sources import Roll
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk, Event
from domains.storage.bulk import insert_rows, stored_time
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.characters import CharacterLineRow
from domains.storage.tables.journal import HistoryRow, LineRow

JOURNAL = table_of(LineRow)
HISTORY = table_of(HistoryRow)
LOG_ENTRIES = table_of(CharacterLineRow)

# The tuples below follow the order of the tables' columns.
_LINE = tuple(JOURNAL.c.keys())
_HISTORY = tuple(HISTORY.c.keys())
_ENTRY = tuple(LOG_ENTRIES.c.keys())


def about(domain_id: str, from_month: int | None, to_month: int | None) -> ColumnElement[bool]:
    """One domain's lines. Asked plainly, SQLite searches all of the campaign's to spare a sort."""
    own = JOURNAL.alias("own").c
    lines = select(own.seq).where(own.domain_id == domain_id, own.month >= (from_month or 0))
    return JOURNAL.c.seq.in_(lines.where(own.month <= to_month) if to_month else lines)


def write_lines(
    db: Session, campaign: CampaignRow, month: int, at: datetime, events: Iterable[tuple[str, Event]]
) -> None:
    """Append events, each with the name of whoever caused it. The campaign must be locked."""
    campaign_id, time, events = campaign.id, stored_time(db, at), list(events)
    # Routine events share their facts.
    distinct = {id(event.facts): event.facts for _, event in events}
    facts = {key: to_json(each).decode() for key, each in distinct.items()}
    rows = [
        (
            campaign_id,
            seq,
            month,
            time,
            actor,
            event.domain_id,
            event.other_id,
            event.kind,
            str(event.audience),
            event.text,
            event.reason,
            event.amount,
            write_rolls(event.rolls) if event.rolls else None,
            False,
            event.type,
            facts[id(event.facts)],
        )
        for seq, (actor, event) in enumerate(events, campaign.last_seq + 1)
    ]
    insert_rows(db, JOURNAL, _LINE, rows)
    entries = [
        (campaign_id, seq, entry.character_id, to_json(entry.lines).decode(), entry.physical_dice)
        for seq, (_, event) in enumerate(events, campaign.last_seq + 1)
        if (entry := event.entry)
    ]
    insert_rows(db, LOG_ENTRIES, _ENTRY, entries)
    campaign.last_seq += len(rows)


def write_rolls(rolls: Iterable[Roll]) -> str:
    return to_json([(roll.label, roll.sides, roll.value) for roll in rolls]).decode()


def read_rolls(stored: str | None) -> list[Roll]:
    return [Roll(*roll) for roll in from_json(stored)] if stored else []


def rolls_of_month(db: Session, visible: ColumnElement[bool], month: int) -> list[Roll]:
    line = JOURNAL.c
    rolled = select(line.rolls).where(visible, line.month == month, line.rolls.is_not(None), ~line.undone)
    stored = db.connection().scalars(rolled.order_by(line.seq))
    return [roll for rolls in stored for roll in read_rolls(rolls)]


def write_history(
    db: Session, campaign_id: str, before: Mapping[str, Domain], after: Mapping[str, Domain], clerk: Clerk
) -> None:
    rows = []
    for place, start in enumerate(before.values()):
        end, tally = after[start.id], clerk.tallies[start.id]
        focuses = tally.focus and str(tally.focus), tally.extra_focus and str(tally.extra_focus)
        change = start.siz, end.siz, start.treasury, end.treasury
        tallied = tally.growth_roll, tally.unrest_roll, tally.rebels, tally.income, tally.spending
        at_end = clerk.populace(end), end.troops, str(end.status)
        rows.append((campaign_id, clerk.month, place, start.id, *focuses, *change, *tallied, *at_end))
    insert_rows(db, HISTORY, _HISTORY, rows)
