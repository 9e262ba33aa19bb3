"""The catalogues as members read them, and the entries that a GM adds."""

from typing import Self

from pydantic import model_validator

from domains.rules.base.fields import Name, Note
from domains.rules.characters.models import parse
from domains.rules.realm.construction.catalogue import Own, check_own_entry, entries, fixed_price
from domains.rules.realm.construction.rules import Crewed, Fixed
from domains.rules.realm.construction.uses import Uses
from domains.rules.realm.journal.wording.construction import entry_removed, entry_saved
from domains.services.construction.views import uses_of
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.storage.queries.matching import all_matching
from domains.storage.tables.base import new_id
from domains.storage.tables.construction import OwnStructureRow


class OwnEntry(Request):
    name: Name
    """What rulers order it by."""
    fixed: Fixed | None = None
    """For a structure with a fixed price and time."""
    crewed: Crewed | None = None
    """In place of `fixed`: for one that crews build."""
    reason: Note = ""
    """Every member can read it."""

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if (self.fixed is None) == (self.crewed is None):
            raise ValueError("give either fixed or crewed")
        return self

    @property
    def entry(self) -> Fixed | Crewed:
        return next(each for each in (self.fixed, self.crewed) if each)


class EntryView(View):
    id: str | None
    """Null for a standard entry, which cannot be changed."""
    name: str
    price: int | None
    """Shillings, if the price is fixed."""
    fixed: Fixed | None
    crewed: Crewed | None
    does: str
    """What it does in this campaign, in words."""


class Catalogue(View):
    entries: list[EntryView]
    """The standard entries, and then the GM's own by name."""
    crew_wage: int
    """Shillings a crew and week."""
    most_crews: int
    weekly_rates: dict[str, int]
    """Shillings of price that one crew builds in a week, by material."""
    shillings_per_gold: float
    buildings: bool
    """Whether the stock structures have the effects of the campaign's table of buildings."""


def own_entries(seat: Seat) -> Own:
    return {row.name: _entry(row) for row in _rows(seat)}


@campaign_query(Who.MEMBER)
def get_catalogue(seat: Seat) -> Catalogue:
    rules, uses = seat.rules.construction, uses_of(seat)
    standard = [_view(seat, uses, None, name, entry) for name, entry in entries(rules, {})]
    own = [_view(seat, uses, row.id, row.name, _entry(row)) for row in _rows(seat)]
    return Catalogue.copied_from(rules, entries=standard + own, buildings=uses.rules.realm.buildings)


@campaign_command(Who.GM)
def add_entry(seat: Seat, asked: OwnEntry) -> EntryView:
    row = OwnStructureRow(
        id=new_id("structure"), campaign_id=seat.campaign.id, name="", crewed=False, body=""
    )
    return _store(seat, row, asked)


@campaign_command(Who.GM)
def replace_entry(seat: Seat, entry_id: str, asked: OwnEntry) -> EntryView:
    """Ruling: what is already ordered or built keeps its terms."""
    row = _find(seat, entry_id)
    return _store(seat, row, _as_edited(seat, row, asked))


@campaign_command(Who.GM)
def remove_entry(seat: Seat, entry_id: str) -> None:
    row = _find(seat, entry_id)
    seat.clerk.note(None, entry_removed(row.name))
    seat.db.delete(row)


def _as_edited(seat: Seat, row: OwnStructureRow, asked: OwnEntry) -> OwnEntry:
    """The stored entry, with whatever the GM edited in it."""
    held, typed = _entry(row), asked.entry
    now = {"name": row.name, **dict(held)}
    fields = now | seat.shown.edits({"name": asked.name, **dict(typed)}, now)
    entry = parse(type(typed), {name: fields.get(name, value) for name, value in typed})
    return asked.model_copy(update={"name": fields["name"], "fixed" if asked.fixed else "crewed": entry})


def _store(seat: Seat, row: OwnStructureRow, asked: OwnEntry) -> EntryView:
    rules, entry = seat.rules.construction, asked.entry
    others = {name: other for name, other in own_entries(seat).items() if name != row.name}
    check_own_entry(asked.name, entry, rules, others)
    view = _view(seat, uses_of(seat), row.id, asked.name, entry)
    seat.clerk.note(None, entry_saved(asked.name, row.name or None, entry, view.price), reason=asked.reason)
    row.name, row.crewed, row.body = asked.name, isinstance(entry, Crewed), entry.model_dump_json()
    seat.db.add(row)
    return view


def _rows(seat: Seat) -> list[OwnStructureRow]:
    rows = all_matching(seat.db, OwnStructureRow, campaign_id=seat.campaign.id)
    return sorted(rows, key=lambda row: row.name.casefold())


def _find(seat: Seat, entry_id: str) -> OwnStructureRow:
    row = seat.db.get(OwnStructureRow, entry_id)
    if row is None or row.campaign_id != seat.campaign.id:
        raise NotFound("The catalogue has no such entry of the GM's own.")
    return row


def _entry(row: OwnStructureRow) -> Fixed | Crewed:
    return Crewed.model_validate_json(row.body) if row.crewed else Fixed.model_validate_json(row.body)


def _view(seat: Seat, uses: Uses, entry_id: str | None, name: str, entry: Fixed | Crewed) -> EntryView:
    does = uses.of_entry(name, entry)
    if isinstance(entry, Crewed):
        return EntryView(id=entry_id, name=name, price=None, fixed=None, crewed=entry, does=does)
    price = fixed_price(entry, seat.rules.construction)
    return EntryView(id=entry_id, name=name, price=price, fixed=entry, crewed=None, does=does)
