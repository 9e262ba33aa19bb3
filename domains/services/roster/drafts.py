"""Gathering a roster's rows into domains. A domain's units may stand in any rows that name it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Tier, Unit, Wall
from domains.rules.realm.army.veterans import can_rise, with_veterans
from domains.rules.realm.domain import Domain, Holdings, Status
from domains.rules.realm.revolts import rebel_unit
from domains.rules.realm.rulebook import Rulebook
from domains.services.roster.columns import SIZES, SUMS, TIER_COLUMNS, UNIT_COLUMNS, Column
from domains.services.roster.entries import RosterEntry
from domains.services.spreadsheets.words import NOTHING
from domains.storage.queries.domains import name_key
from domains.storage.tables.base import new_id

#: These are the domain's fields of the same names.
_FIELDS = (
    *(Column.RULER, Column.STATUS, Column.HEX, Column.HIDDEN),
    *(Column.CONSCRIPTION_BARRED, Column.GROWTH_DISADVANTAGE),
)
_TIERS = {tier.value: tier for tier in Tier}


@dataclass(slots=True)
class DomainDraft:
    entries: list[RosterEntry] = field(default_factory=list)
    #: What its rows say of the domain itself.
    values: dict[Column, Any] = field(default_factory=dict)

    def source(self, column: Column) -> RosterEntry:
        return next((entry for entry in self.entries if column in entry.values), self.entries[0])

    def fault(self, column: Column, cause: str) -> None:
        self.source(column).fault(column, cause)

    def add(self, entry: RosterEntry) -> None:
        sized = all(each.keys() & SIZES for each in (entry.values, self.values))
        if sized and UNIT_COLUMNS.isdisjoint(entry.values):
            name, first = self.values.get(Column.NAME), self.entries[0].place
            entry.fault(Column.NAME, f"{name} is in {first} already. Rename one, or leave it out.")
            return
        self.entries.append(entry)
        for column, value in entry.values.items():
            differs = column not in UNIT_COLUMNS and self.values.setdefault(column, value) != value
            if differs and column != Column.NAME:
                earlier = self.source(column).place
                entry.fault(column, f"This differs from what {earlier} gives for the same domain. Keep one.")


def drafts_of(entries: Iterable[RosterEntry]) -> list[DomainDraft]:
    drafts: dict[str, DomainDraft] = {}
    for entry in entries:
        if name := entry.values.get(Column.NAME):
            drafts.setdefault(name_key(name), DomainDraft()).add(entry)
        elif entry.sound:
            entry.fault(Column.NAME, "The domain has no name. Give it one, or leave the row out.")
        if len(drafts) > limits.DOMAINS:
            raise Illegal(f"A campaign holds at most {limits.DOMAINS:,} domains, and the sheet has more.")
    return list(drafts.values())


def domain_of(draft: DomainDraft, rules: Rulebook) -> Domain:
    """It has no id yet. Every cell of the draft must have been read."""
    values, army = draft.values, dict(_army(draft))
    if all(column in values for column in SUMS):
        draft.fault(Column.GUILDERS, "The treasury is in two columns. Keep one, with sums such as 12g 50s.")
    domain = Domain(
        id="",
        name=values[Column.NAME],
        siz=_siz(draft, rules),
        treasury=sum(values.get(column, 0) for column in SUMS),
        holdings=Holdings(
            units=tuple(army), batteries=values.get(Column.ENGINES, ()), wall=_wall(draft, rules)
        ),
        **{column.name.lower(): values[column] for column in _FIELDS if column in values},
    )
    return with_veterans(domain, {unit.id: trainable for unit, trainable in army.items()})


def _siz(draft: DomainDraft, rules: Rulebook) -> int:
    name, siz = draft.values[Column.NAME], draft.values.get(Column.SIZ)
    for column in filter(draft.values.__contains__, SIZES[1:]):
        reached = bisect_right(rules.realm.populace_table, people := draft.values[column])
        between = rules.realm.populace(reached) != people
        if siz is None and between:
            kind = "Given the highest SIZ that the populace reaches"
            draft.entries[0].findings.remark(kind, f"{name}, {people:,} people, SIZ {reached}")
        siz = reached if siz is None else siz
        if siz not in (reached, reached + between):
            draft.fault(column, f"{people:,} people are SIZ {reached}, not SIZ {siz}. Correct one of them.")
    if siz is None:
        draft.fault(Column.SIZ, f"No row gives the SIZ or populace of {name}. Give one, or leave it out.")
    return siz or 0


def _wall(draft: DomainDraft, rules: Rulebook) -> Wall | None:
    material, damage = draft.values.get(Column.WALL), draft.values.get(Column.WALL_DAMAGE, 0)
    if damage and not material:
        draft.fault(Column.WALL_DAMAGE, "There is damage, but no wall. Give the wall's material.")
    elif damage and damage > (most := rules.war.wall(material or "").hp):
        draft.fault(Column.WALL_DAMAGE, f"A {material} wall has {most} HP, so its damage cannot be {damage}.")
    return Wall(material, damage) if material else None


def _army(draft: DomainDraft) -> Iterator[tuple[Unit, int]]:
    """Each unit, with how many of its heads may be trained."""
    tiers = [column for column in TIER_COLUMNS if draft.values.get(column)]
    for column in tiers:
        yield Unit(new_id("unit"), column.value, _TIERS[column.lower()[:-1]], draft.values[column]), 0
    rebels = rebel_unit(1) if draft.values.get(Column.STATUS) is Status.USURPED else None
    units = ((unit, entry) for entry in draft.entries if (unit := _unit(entry)))
    for number, (unit, entry) in enumerate(units, len(tiers) + 1):
        if number > limits.UNITS_A_SIDE:
            return entry.fault(Column.UNIT, f"A domain has at most {limits.UNITS_A_SIDE} units.")
        if rebels and unit.name == rebels.name:
            # Known by its id, the rebel garrison disperses when the ruler is restored.
            unit, rebels = replace(unit, id=rebels.id), None
        yield unit, entry.values.get(Column.TRAINABLE, 0)


def _unit(entry: RosterEntry) -> Unit | None:
    values = entry.values
    traits, tier = values.get(Column.TRAITS), values.get(Column.TIER)
    individual = bool(traits and traits.individual)
    count = values.get(Column.COUNT, 1 if individual else None)
    name = values.get(Column.UNIT) or f"{tier or ''}s".title()
    tier = tier or _TIERS.get(name.lower().removesuffix("s"))
    if UNIT_COLUMNS.isdisjoint(values) or count == 0 or (count is None and name.lower() in NOTHING):
        return None
    if count is None:
        entry.fault(Column.COUNT, "The unit has no count. Give its number of heads.")
    elif individual and count > 1:
        entry.fault(Column.COUNT, "The unit is an individual, so its count must be 1.")
    elif tier is None:
        entry.fault(Column.TIER, f"The unit has no tier. Choose from: {', '.join(Tier)}.")
    else:
        unit = Unit(new_id("unit"), name, tier, count, values.get(Column.KIT, ()), traits)
        if values.get(Column.TRAINABLE, 0) <= (most := count * can_rise(unit)):
            return unit
        entry.fault(Column.TRAINABLE, f"At most {most:,} of this unit can be trained.")
    return None
