"""Reading and editing the table of what stock structures do under the house rule ``buildings``."""

from domains.rules.base.fields import Name, Note
from domains.rules.base.refusal import Illegal
from domains.rules.realm.construction.buildings import building_for
from domains.rules.realm.construction.catalogue import entries, look_up
from domains.rules.realm.construction.rules import Benefit, Building
from domains.rules.realm.construction.uses import benefit_of
from domains.rules.realm.house_rules import with_buildings
from domains.rules.realm.journal.wording.construction import building_changed
from domains.rules.realm.rulebook import Rulebook
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.house_rules.changes import changes_hold_from, next_rules, set_open_months_rules
from domains.storage.queries.rulebooks import store_rulebook

_FIGURES = tuple(Benefit.model_fields)


class BuildingChange(Benefit):
    """Figures that are left out stay as they are."""

    structure: Name
    """A stock structure, such as `abbey`."""
    reason: Note = ""
    """Every member can read it."""


class BuildingView(Building):
    does: str


class Buildings(View):
    on: bool
    """Whether the house rule `buildings` is. While it is off, none has an effect."""
    holds_from: int
    """The month from which a change counts. The table is that month's."""
    items: list[BuildingView]
    """One for each stock structure."""


def _row(structure: str, rules: Rulebook) -> Building:
    return building_for(structure, rules.realm) or Building(structure=structure)


def _buildings(seat: Seat) -> Buildings:
    rules = next_rules(seat)
    rows = (_row(name, rules) for name, _ in entries(rules.construction, {}))
    items = [BuildingView(**dict(row), does=benefit_of(row)) for row in rows]
    return Buildings(on=rules.realm.buildings, holds_from=changes_hold_from(seat), items=items)


get_buildings = campaign_query(Who.MEMBER)(_buildings)


@campaign_command(Who.GM)
def change_building(seat: Seat, change: BuildingChange) -> Buildings:
    """Like any house rule, it counts from the next month, and for structures that already stand."""
    coming = next_rules(seat)
    if not coming.realm.buildings:
        raise Illegal("Stock structures have no effects here. Switch on the house rule “buildings” first.")
    was = _row(look_up(change.structure, coming.construction, {})[0], coming)
    typed = change.model_dump(include=set(_FIGURES), exclude_unset=True)
    row = was.model_copy(update=seat.shown.edits(typed, was.model_dump(include=set(_FIGURES))))
    if row != was:
        table = (*(each for each in coming.realm.building_table if each.structure != row.structure), row)
        holds_from = changes_hold_from(seat)
        seat.clerk.note(
            None, building_changed(holds_from, row.structure, benefit_of(row)), reason=change.reason
        )
        if holds_from == seat.campaign.month:
            set_open_months_rules(seat, with_buildings(seat.rules, table))
        seat.campaign.next_rulebook_id = store_rulebook(seat.db, with_buildings(coming, table))
    return _buildings(seat)


@campaign_query(Who.MEMBER)
def export_buildings(seat: Seat) -> Download:
    columns = ("structure", *_FIGURES)
    rows = [[getattr(each, name) for name in columns] for each in _buildings(seat).items]
    return Download(f"{seat.campaign.name} buildings.csv", csv_chunks(columns, (), [rows]))
