"""Reading and changing a campaign's house rules."""

from contextlib import suppress
from typing import Self

from pydantic import Field, model_validator
from pydantic.json_schema import JsonSchemaValue

from domains.rules.base.fields import Note
from domains.rules.realm import house_rules
from domains.rules.realm.house_rules import Changes, Value, settings_of, with_house_rules
from domains.rules.realm.journal.wording.house_rules import rule_changed
from domains.rules.realm.presets import Preset, preset_of, rules_of
from domains.rules.realm.rulebook import Rulebook
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.draws.drawing import draw_again
from domains.storage.queries.matching import count_matching
from domains.storage.queries.rulebooks import load_rulebook, store_rulebook
from domains.storage.tables.domains import OrderRow

#: These say what players see, and not how a month is played. So no order needs protecting from them.
AT_ONCE = ("fog",)


class HouseRuleChange(Request):
    rules: Changes = Field(default_factory=dict, examples=[{"tax_per_head": 2}])
    """New values by name. Null restores the default. Rules that are left out stay as they are."""
    preset: Preset | None = None
    """Also sets those of this preset's rules that `rules` leaves out."""
    reason: Note = ""
    """Every member can read it."""

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not (self.preset or "rules" in self.model_fields_set):
            raise ValueError("give rules, or a preset")
        return self


class HouseRuleView(View):
    name: str
    group: str
    """Realm, Construction, or the title of a character system."""
    title: str
    description: str
    default: Value
    value: Value
    """What the open month is played by."""
    pending: Value | None
    """What it becomes when the next month opens. Null if it stays as it is."""
    json_schema: JsonSchemaValue
    """The values that it can take."""


class HouseRulesView(View):
    month: int
    """The open month."""
    changes_hold_from: int
    """The next month, or month 1 for as long as no domain has an order for it."""
    preset: Preset | None = None
    """The preset whose rules the next month has. Null if they are those of none."""
    rules: list[HouseRuleView]


def next_rules(seat: Seat) -> Rulebook:
    """The rulebook that takes over when the next month opens."""
    return load_rulebook(seat.db, seat.campaign.next_rulebook_id)


def changes_hold_from(seat: Seat) -> int:
    """An order is played by the rules that it was given under. Before the first, there is none to protect."""
    campaign = seat.campaign
    begun = campaign.month > 1 or count_matching(seat.db, OrderRow, campaign_id=campaign.id)
    return campaign.month + 1 if begun else 1


def set_open_months_rules(seat: Seat, rules: Rulebook) -> None:
    seat.campaign.rulebook_id = seat.month_row.rulebook_id = store_rulebook(seat.db, rules)


def house_rules_view(seat: Seat) -> HouseRulesView:
    defaults, coming = settings_of(seat.server.rulebook), settings_of(next_rules(seat))
    rules = [
        HouseRuleView.copied_from(
            now,
            name=name,
            default=defaults[name].value,
            pending=None if coming[name].value == now.value else coming[name].value,
            json_schema=now.schema | {"default": defaults[name].value},
        )
        for name, now in settings_of(seat.rules).items()
    ]
    return HouseRulesView(
        month=seat.campaign.month,
        changes_hold_from=changes_hold_from(seat),
        preset=preset_of(next_rules(seat), seat.server.rulebook),
        rules=rules,
    )


get_house_rules = campaign_query(Who.MEMBER)(house_rules_view)


@campaign_command(Who.GM)
def change_house_rules(seat: Seat, change: HouseRuleChange) -> HouseRulesView:
    month, standard, coming = seat.campaign.month, seat.server.rulebook, next_rules(seat)
    edits = _edits(seat, coming, (rules_of(change.preset) if change.preset else {}) | change.rules)
    # What the next month would be played by, if no more were told.
    told = coming
    begun = changes_hold_from(seat) > month
    at_once = {name: value for name, value in edits.items() if name in AT_ONCE or not begun}
    if at_once:
        before, after = seat.rules, with_house_rules(seat.rules, at_once, standard)
        note_house_rules(seat, before, after, month, change.reason)
        set_open_months_rules(seat, after)
        if after.realm.event_die != before.realm.event_die:
            draw_again(seat)
        was = settings_of(before)
        told = with_house_rules(coming, {n: v for n, v in at_once.items() if v != was[n].value}, standard)
    after = with_house_rules(coming, edits, standard)
    note_house_rules(seat, told, after, month + 1, change.reason)
    seat.campaign.next_rulebook_id = store_rulebook(seat.db, after)
    return house_rules_view(seat)


def keep_through_undo(seat: Seat, before: Rulebook) -> None:
    """``before`` is the rulebook until the undo. Otherwise an undo could lift the fog."""
    was, now, standard = settings_of(before), settings_of(seat.rules), seat.server.rulebook
    if kept := {name: was[name].value for name in AT_ONCE if was[name].value != now[name].value}:
        rules = with_house_rules(seat.rules, kept, standard)
        note_house_rules(seat, seat.rules, rules, seat.campaign.month)
        set_open_months_rules(seat, rules)
        seat.campaign.next_rulebook_id = store_rulebook(
            seat.db, with_house_rules(next_rules(seat), kept, standard)
        )


def _edits(seat: Seat, coming: Rulebook, changes: Changes) -> dict[str, Value]:
    now, asked = settings_of(coming), settings_of(with_house_rules(coming, changes, seat.server.rulebook))
    merged = _merged_tables(seat, coming, changes)
    return merged | seat.shown.edits(
        {name: asked[name].value for name in changes if name not in merged},
        {name: each.value for name, each in now.items()},
        lambda name, _: (
            f"{now[name].title} ({now[name].group}) is now {house_rules.as_told(name, now[name].value)}."
        ),
    )


def _merged_tables(seat: Seat, coming: Rulebook, changes: Changes) -> dict[str, Value]:
    """Two GMs' edits to different cells are both kept. If the table cannot hold both, they clash."""
    now = settings_of(coming)
    tables: dict[str, Value] = {}
    for name, typed in changes.items():
        stored = now[name].value
        if isinstance(typed, list) and isinstance(stored, list) and seat.shown.differs(name, typed):
            with suppress(house_rules.RefusedSettings):
                if cells := seat.shown.merged(name, typed, stored):
                    with_house_rules(coming, {name: cells}, seat.server.rulebook)
                    tables[name] = cells
    return tables


def note_house_rules(seat: Seat, before: Rulebook, after: Rulebook, month: int, reason: str = "") -> None:
    old = settings_of(before)
    for name, new in settings_of(after).items():
        if new.value != old[name].value:
            told = rule_changed(month, name, new.title, new.group, old[name].value, new.value)
            seat.clerk.note(None, told, reason=reason)
