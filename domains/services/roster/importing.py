"""Founding a sheet's domains, with their players and armies: all of them or none."""

import hashlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from pydantic import Field, TypeAdapter
from sqlalchemy import select

from domains.rules.realm.army.units import KIND
from domains.rules.realm.rulebook import Rulebook
from domains.rules.refusal import Illegal
from domains.services import members
from domains.services.domains import add_domains, require_room
from domains.services.effort import slow_work
from domains.services.replies import once
from domains.services.roster.columns import Column, plain
from domains.services.roster.drafts import Founding, foundings
from domains.services.roster.entries import EntryReader
from domains.services.roster.faults import Faults
from domains.services.roster.files import rows_of
from domains.services.roster.views import Imported, imported_domain
from domains.services.seat import Seat
from domains.services.server import Caller
from domains.services.shapes import Request
from domains.services.transactions import Who, campaign_query, reading, writing
from domains.storage.domains import DOMAINS, name_key


class ImportOptions(Request):
    """A misspelt `dry_run` is an error, so that it never imports by accident."""

    dry_run: bool = Field(default=False, description="Show what would be made, and make nothing.")
    sheet: str | None = Field(default=None, description="The one sheet of a workbook to read.")


_REPLY = TypeAdapter(Imported)


@dataclass(frozen=True, slots=True)
class _Roster:
    foundings: list[Founding]
    faults: Faults
    remarks: list[str]


@dataclass(frozen=True, slots=True)
class Terms:
    """What a sheet is read by."""

    rules: Rulebook
    #: The keys of the members' names.
    members: Collection[str]


@campaign_query(Who.GM)
def import_terms(seat: Seat) -> Terms:
    """Refuses whoever may not import, so that their file need not even be received."""
    seat.require_in_play()
    return Terms(seat.rules, {name_key(row.name) for row in members.current_members(seat)})


def import_roster(caller: Caller, campaign_id: str, data: bytes, options: ImportOptions) -> Imported:
    terms = import_terms(caller, campaign_id)
    with slow_work(caller):
        read = _read(data, options.sheet, terms)
    with (reading if options.dry_run else writing)(caller, campaign_id) as seat:
        seat.require_gm()
        seat.require_in_play()
        if options.dry_run:
            return _found(seat, read, dry_run=True)
        request = ("roster", campaign_id, options.sheet, hashlib.sha256(data).hexdigest())
        return once(caller, seat.db, campaign_id, request, _REPLY, lambda: _found(seat, read, dry_run=False))


def _read(data: bytes, sheet: str | None, terms: Terms) -> _Roster:
    faults = Faults()
    reader = EntryReader(terms.rules, terms.members, faults)
    found = foundings(reader.entries(rows_of(data, sheet)), terms.rules, faults)
    if not found:
        faults.refuse_any()
        raise Illegal("The sheet has headings, but no domain under them.")
    return _Roster(found, faults, list(reader.remarks))


def _found(seat: Seat, read: _Roster, dry_run: bool) -> Imported:
    _require_free_names(seat, read)
    require_room(seat, len(read.foundings))
    seated = {name_key(row.name): row for row in members.current_members(seat)}
    names = {key: row.name for key, row in seated.items()}
    for founding in read.foundings:
        for name in founding.players:
            names.setdefault(name_key(name), name)
    new_players = [name for key, name in names.items() if key not in seated]
    remarks = [*read.remarks, *_lookalikes(names.values(), set(new_players))]
    if not dry_run:
        joined = members.seat_members(seat, [members.NewMember(name=name) for name in new_players])
        seated |= {name_key(row.name): row for row in joined}
        add_domains(
            seat,
            [(each.domain, [seated[name_key(name)].id for name in each.players]) for each in read.foundings],
        )
    rules = seat.rules
    views = [
        imported_domain(each.domain, [names[name_key(name)] for name in each.players], rules, dry_run)
        for each in read.foundings
    ]
    for founding, view in zip(read.foundings, views, strict=True):
        if not dry_run and (forces := view.forces):
            seat.clerk.note(founding.domain, KIND, f"{view.name} starts with {'; '.join(forces)}.")
    return Imported(
        dry_run=dry_run, created=len(views), new_players=new_players, remarks=remarks, domains=views
    )


def _lookalikes(names: Iterable[str], new: Collection[str]) -> Iterator[str]:
    first: dict[str, str] = {}
    for name in names:
        if (other := first.setdefault(plain(name), name)) != name and name in new:
            yield f"“{name}” and “{other}” are taken for two players. If they are one, spell them alike."


def _require_free_names(seat: Seat, read: _Roster) -> None:
    query = select(DOMAINS.c.name_key, DOMAINS.c.name).where(DOMAINS.c.campaign_id == seat.campaign.id)
    held = dict(seat.db.connection().execute(query).all())
    for each in read.foundings:
        if taken := held.get(name_key(each.domain.name)):
            cause = f"This campaign already has a domain called {taken}. Rename it here, or remove its rows."
            read.faults.add(each.entry.place, each.entry.label(Column.NAME), cause)
    read.faults.refuse_any()
