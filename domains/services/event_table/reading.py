"""A campaign's event table, for its GMs."""

import re
from collections.abc import Callable
from typing import ClassVar, Literal

from domains.rules.base.fields import Label
from domains.rules.base.wording import capitalised
from domains.rules.realm.construction.catalogue import entries
from domains.rules.realm.events.conditions import Conditions
from domains.rules.realm.events.follow_ups import led_to
from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.table import EventTable
from domains.rules.realm.outcomes.notation import write_outcomes
from domains.services.construction.catalogue import own_entries
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.event_table.cells import condition_in_words
from domains.services.event_table.changes import version_of
from domains.services.event_table.own_copy import current_table
from domains.services.event_table.surroundings import Surroundings, terrain_names
from domains.storage.queries.rulebooks import load_rulebook
from domains.storage.tables.event_table import body_of

Origin = Literal["stock", "changed", "own"]
Only = Literal["dilemmas", "hooks", "follow_ups", "off", "own"]


class TableFilter(Paging):
    q: Label = ""
    """Words that must all be somewhere in the event."""
    only: Only | None = None
    """`own` is those that a GM added or changed."""


class ListedEvent(View):
    event: TableEvent
    """As `PUT` takes it."""
    version: str
    """Send it in `Margrave-Shown`, and a change or deletion is refused if another came first."""
    origin: Origin
    conditions: list[str]
    """In words."""
    outcomes: list[str]
    """In the notation of the CSV file: the event's own, and then each option's."""
    follows: dict[str, str]
    """The titles of the events that lead to it, by key."""
    leads_to: dict[str, str]
    faults: list[str]
    """What it names that the campaign no longer has."""


class TablePage(Page[ListedEvent], View):
    event_die: int
    """That of the next month to open. With 0, nothing is drawn."""
    events: int
    """In the whole table."""
    missing: int
    """Stock events that are not in it."""
    changed: int
    """Stock events that are switched off, or differ from today's stock table."""
    table: str
    """The version of the whole, for `Margrave-Shown`."""


class EventChoices(View):
    titles: dict[str, str]
    """Of every event, by key."""
    listed: dict[str, dict[str, str]]
    """For each condition that names things of the campaign, their labels by value."""
    conditions: ClassVar[type[Conditions]] = Conditions


@campaign_query(Who.GM)
def events_are_on(seat: Seat) -> bool:
    return bool(seat.rules.realm.event_die or _next_die(seat))


def _next_die(seat: Seat) -> int:
    return load_rulebook(seat.db, seat.campaign.next_rulebook_id).realm.event_die


@campaign_query(Who.GM)
def list_events(seat: Seat, asked: TableFilter) -> TablePage:
    table, around, stock = current_table(seat), Surroundings(seat), seat.server.stock_events().by_key
    tests: dict[Only | None, Callable[[TableEvent], object]] = {
        None: lambda row: True,
        "dilemmas": lambda row: row.options,
        "hooks": lambda row: row.hook,
        "follow_ups": lambda row: row.key in table.leading_to,
        "off": lambda row: not row.on,
        "own": lambda row: _origin(seat, row) != "stock",
    }
    words = _folded(asked.q).split()
    found = [row for row in table.rows if tests[asked.only](row) and _mentions(row, words, around)]
    found.sort(key=_by_title)
    shown = found[asked.cursor : asked.cursor + asked.limit + 1]
    return TablePage(
        **dict(page_of([listed_event(seat, row, table, around) for row in shown], asked)),
        event_die=_next_die(seat),
        events=len(table.rows),
        missing=len(stock.keys() - table.by_key.keys()),
        changed=sum(row.key in stock and body_of(row) != body_of(stock[row.key]) for row in table.rows),
        table=version_of(table.rows),
    )


def _by_title(row: TableEvent) -> str:
    return re.sub("^(the|an?) ", "", row.title.casefold())


def _mentions(row: TableEvent, words: list[str], around: Surroundings) -> bool:
    if not words:
        return True
    texts = [row.key, row.title, row.text, row.signs, row.hook, *_conditions(row, around)]
    texts += [f"{each.label} {each.text}" for each in row.options]
    texts += [text for it in row.upshots for text in (*it.news, write_outcomes(it.outcomes, around.names))]
    whole = _folded(" ".join(texts))
    return all(word in whole for word in words)


def _folded(text: str) -> str:
    return text.casefold().replace("’", "'")


@campaign_query(Who.GM)
def get_event(seat: Seat, key: str) -> ListedEvent:
    return listed_event(seat, find_row(seat, key), current_table(seat), Surroundings(seat))


@campaign_query(Who.GM)
def event_choices(seat: Seat) -> EventChoices:
    rows, rules = sorted(current_table(seat).rows, key=_by_title), seat.rules
    return EventChoices(
        titles={row.key: row.title for row in rows},
        listed={
            "structures": {
                name: capitalised(name) for name, _ in entries(rules.construction, own_entries(seat))
            },
            "terrains": {name: capitalised(name) for name in terrain_names(seat)},
            "months": {str(number): name for number, name in enumerate(rules.calendar.turns, 1)},
        },
    )


def find_row(seat: Seat, key: str) -> TableEvent:
    if row := current_table(seat).by_key.get(key):
        return row
    raise NotFound("The event table has no such event. It may have been deleted.")


def listed_event(seat: Seat, row: TableEvent, table: EventTable, around: Surroundings) -> ListedEvent:
    return ListedEvent(
        event=row,
        version=version_of([row]),
        origin=_origin(seat, row),
        conditions=_conditions(row, around),
        outcomes=[write_outcomes(each.outcomes, around.names) for each in row.upshots],
        follows={key: table.by_key[key].title for key in table.leading_to.get(row.key, ())},
        leads_to={key: table.by_key[key].title for key in led_to(row) if key in table.by_key},
        faults=[fault.cause for fault in around.faults(row)],
    )


def _conditions(row: TableEvent, around: Surroundings) -> list[str]:
    return [condition_in_words(name, wanted, around) for name, wanted in row.when.asked().items()]


def _origin(seat: Seat, row: TableEvent) -> Origin:
    stock = seat.server.stock_events().by_key.get(row.key)
    if stock is None:
        return "own"
    return "stock" if body_of(stock.model_copy(update={"on": row.on})) == body_of(row) else "changed"
