"""Units, training, upkeep, engines and offers. A unit of the domain itself is given under its label."""

from dataclasses import fields

from domains.rules.base import limits
from domains.rules.base.wording import capitalised, plural
from domains.rules.battle.troops import Battery, Tier, Traits, Unit
from domains.rules.realm.domain import Mention
from domains.rules.realm.journal.events import Audience, event

#: Each shield that gives nothing, with the armour that it is carried with.
IdleShields = tuple[tuple[str, str], ...]

_SHORT = {"hp": "HP", "strength": "STR", "wil": "WIL"}
TRAIT_NAMES = {each.name: _SHORT.get(each.name, each.name.replace("_", " ")) for each in fields(Traits)}


def describe(goods: Unit | Battery) -> str:
    if isinstance(goods, Battery):
        return plural(goods.count, goods.engine)
    who = "an individual" if goods.individual else plural(goods.count, goods.tier)
    return f"{goods.name} ({who}{', with ' * bool(goods.kit)}{', '.join(goods.kit)})"


def unit_notes(traits: Traits | None, trainable: int = 0, between_dice: str = "+") -> list[str]:
    """A phrase for each trait, and one for the heads that may be trained."""
    phrases = []
    for name, said in TRAIT_NAMES.items() if traits else ():
        value = getattr(traits, name)
        if value is True:
            phrases.append(said)
        elif isinstance(value, tuple) and value:
            phrases.append(f"{said} {between_dice.join(f'd{sides}' for sides in value)}")
        elif type(value) is int:
            phrases.append(f"{said} {value}")
    return phrases + [f"{trainable:,} may be trained"] * bool(trainable)


def kit_remarks(idle: IdleShields) -> list[str]:
    return [f"The {shield} gives nothing with {suit}." for shield, suit in idle]


def _in_full(unit: Unit, trainable: int) -> str:
    notes = unit_notes(unit.traits, trainable, " and ")
    return describe(unit) + (f" [{', '.join(notes)}]" if notes else "")


@event("army")
def unit_renamed(unit: Unit, name: str) -> str:
    return f"{capitalised(unit.called)} is renamed {name}."


@event("kit")
def unit_equipped(unit: Unit, kit: tuple[str, ...], price: int, idle: IdleShields) -> str:
    """``unit`` has its former kit."""
    told = [f"{capitalised(unit.called)} now carries {', '.join(kit) or 'nothing'}, for {price:,}s."]
    if dropped := [item for item in unit.kit if item not in kit]:
        told.append(f"Laid down for good: {', '.join(dropped)}.")
    return " ".join(told + kit_remarks(idle))


@event("army")
def unit_split(unit: Unit, part: Unit) -> str:
    return f"Split off from {unit.name}: {describe(part)}."


@event("army")
def units_merged(joiner: Unit, host: Unit, count: int) -> str:
    return f"{capitalised(joiner.called)} joins {host.called}, which now numbers {count:,}."


@event("army")
def unit_disbanded(unit: Unit, count: int) -> str:
    who = describe(unit)
    return f"Disbanded: {who}." if count == unit.count else f"Sent home: {count:,} of {who}."


@event("army")
def unit_added(unit: Unit, trainable: int, idle: IdleShields) -> str:
    return " ".join([f"The GM adds {_in_full(unit, trainable)}.", *kit_remarks(idle)])


@event("army")
def unit_changed(before: Unit, trainable_before: int, unit: Unit, trainable: int, idle: IdleShields) -> str:
    text = f"The GM changes {_in_full(before, trainable_before)} to {_in_full(unit, trainable)}."
    return " ".join([text, *kit_remarks(idle)])


@event("army")
def unit_removed(unit: Unit) -> str:
    return f"The GM removes {describe(unit)}."


@event("training", Audience.RULERS)
def training_ordered(labels: tuple[str, ...], everyone: bool) -> str:
    who = [*labels] + ["all who have earned it"] * everyone
    return f"To be trained: {', then '.join(who)}." if who else "Nobody is to be trained."


@event("training", Audience.RULERS)
def training_missed(unit: Unit, duty: str) -> str:
    """An order to march is its rulers' secret, even when the books are open."""
    return f"Training: {unit.called} is {duty}, and does not train."


@event("training")
def training_unpaid(unit: Unit, price: int) -> str:
    return f"Training: {unit.called} waits, as the treasury cannot pay {price:,}s a head."


@event("training")
def training_without_room(unit: Unit) -> str:
    return f"Training: {unit.called} waits, as a domain has at most {limits.UNITS_A_SIDE} units."


@event("training")
def trained(unit: Unit, count: int, tier: Tier, cost: int) -> str:
    return f"Training: {unit.called} turns out {plural(count, tier)}, for {cost:,}s."


@event("upkeep")
def upkeep_paid(amount: int, heads: int) -> str:
    return f"Upkeep: {amount:,}s for {plural(heads, 'head')}."


@event("desertion")
def deserted(unit: Unit, count: int) -> str:
    return f"Upkeep: {unit.called} loses {count:,} unpaid to desertion."


@event("engines")
def engines_bought(engine: str, count: int, price: int) -> str:
    return f"Bought: {plural(count, engine)}, for {price:,}s."


@event("engines")
def engines_sold(engine: str, count: int, price: int) -> str:
    return f"Sold: {plural(count, engine)}, for {price:,}s."


@event("engines")
def engines_scrapped(engine: str, count: int) -> str:
    return f"Scrapped: {plural(count, engine)}."


@event("engines")
def engines_loaded(engine: str, bombs: bool, price: int) -> str:
    return f"Each {engine} now throws {'bombs' if bombs else 'plain shot'}, at {price:,}s a time."


@event("engines")
def engines_set(engine: str, before: int, count: int) -> str:
    return f"The GM changes {plural(before, engine)} to {count:,}."


@event("offer", Audience.RULERS)
def offer_made(goods: Unit | Battery, other: Mention, incoming: bool) -> str:
    whose = f"by {other}, to accept or decline" if incoming else f"to {other}"
    return f"Offered {whose}: {describe(goods)}."


@event("offer", Audience.RULERS)
def offer_called_off(declined: bool, goods: Unit | Battery, other: Mention, incoming: bool) -> str:
    ending = "declined" if declined else "withdrawn"
    return f"The offer {'from' if incoming else 'to'} {other} is {ending}: {describe(goods)}."


@event("handover")
def handed_over(goods: Unit | Battery, other: Mention, incoming: bool) -> str:
    return f"{'Received from' if incoming else 'Handed over to'} {other}: {describe(goods)}."
