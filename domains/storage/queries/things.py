"""Reading and writing the rows of every mapped table, in bulk. Only what changed is written."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby, zip_longest
from operator import attrgetter, itemgetter
from typing import TypeVar

from pydantic_core import from_json
from sqlalchemy import Table
from sqlmodel import Session

from domains.rules.realm.domain import Holdings
from domains.rules.realm.world import World
from domains.storage.bulk import delete_rows, rows_among, rows_as_json, upsert_rows
from domains.storage.kinds import models
from domains.storage.tables.mapped import Cells, HeldTable, MappedTable, Parts, SharedTable

Owner = TypeVar("Owner")
#: A column, and the values of it whose rows are wanted.
Scope = tuple[str, Sequence[str]]


@cache
def _mapped(kind: type[MappedTable]) -> dict[Table, type[MappedTable]]:
    return {table: model for table, model in models().items() if issubclass(model, kind)}


@cache
def _columns(table: Table) -> tuple[str, ...]:
    return tuple(table.c.keys())


def read_held(db: Session, scope: Scope, parts: defaultdict[str, Parts]) -> None:
    """Fill in the parts of each domain's holdings, by its id."""
    if not scope[1]:
        return
    tables = _mapped(HeldTable)
    for table, rows in rows_as_json(db, tuple(tables), *scope, first=1).items():
        read = tables[table].read
        # Each row begins with its domain and its place.
        for domain_id, own in groupby(sorted(from_json(rows), key=itemgetter(0)), itemgetter(0)):
            read([row[2:] for row in sorted(own, key=itemgetter(1))], parts[domain_id])


def read_shared(db: Session, scope: Scope) -> tuple[Parts, set[str]]:
    """The world's parts, and every domain that is a party to any of them."""
    (key, values), parts, parties = scope, Parts(), set[str]()
    for table, model in _mapped(SharedTable).items():
        columns = _columns(table)[1:]
        to_domains = (each for each in table.foreign_keys if each.column.table.name == "domains")
        names = tuple(sorted(each.parent.name for each in to_domains))
        keys = (key,) if key == "campaign_id" else names
        if keys and (rows := rows_among(db, table, columns, keys, values)):
            model.read(rows, parts)
            parties.update(row[columns.index(name)] for name in names for row in rows)
    return parts, parties


def store_held(db: Session, campaign_id: str, changes: Sequence[tuple[str, Holdings, Holdings]]) -> None:
    """Each change is a domain's id, with its holdings as they are stored and as they are to be."""
    _store(db, HeldTable, changes, lambda domain_id, place, row: (campaign_id, domain_id, place, *row))


def store_shared(db: Session, campaign_id: str, before: World, after: World) -> None:
    _store(db, SharedTable, [(campaign_id, before, after)], lambda key, _, row: (key, *row))


def _store(
    db: Session,
    kind: type[MappedTable],
    changes: Sequence[tuple[str, Owner, Owner]],
    whole: Callable[[str, int, Cells], Cells],
) -> None:
    """``whole`` adds the inherited columns. Rows come before those that point to them, and go after."""
    gone: list[tuple[Table, tuple[str, ...], list[Cells]]] = []
    for table, model in _mapped(kind).items():
        covered = attrgetter(*model.covers)
        differing = [
            (key, place, was, now)
            for key, old, new in changes
            if (part := covered(old)) is not covered(new) and part != covered(new)
            for place, (was, now) in enumerate(zip_longest(model.rows(old), model.rows(new)))
            if was != now
        ]
        if differing:
            columns, keys = _columns(table), (*table.primary_key.columns.keys(), "campaign_id")
            key_of = itemgetter(*map(columns.index, keys))
            olds = (whole(key, place, was) for key, place, was, _ in differing if was)
            stored = {key_of(row): row for row in olds}
            wanted = (whole(key, place, now) for key, place, _, now in differing if now)
            upsert_rows(db, table, columns, [row for row in wanted if stored.pop(key_of(row), None) != row])
            gone.append((table, keys, list(stored)))
    for rows in reversed(gone):
        delete_rows(db, *rows)
