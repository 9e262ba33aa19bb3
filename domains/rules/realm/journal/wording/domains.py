"""The founding of a domain, and the GM's corrections to it."""

from collections.abc import Sequence

from domains.rules.realm.journal.events import Audience, event

#: The fields of a domain that a GM can set, but for its treasury.
SPOKEN = {
    "name": "the name",
    "ruler": "the ruler",
    "siz": "SIZ",
    "status": "the status",
    "hidden": "whether it is hidden",
    "conscription_barred": "whether Conscription is barred",
    "growth_disadvantage": "whether Growth has Disadvantage",
}


@event("founded", Audience.PUBLIC)
def founded(name: str, siz: int) -> str:
    return f"{name} enters the campaign at SIZ {siz}."


@event("opening")
def treasury_opened(treasury: int) -> str:
    return f"The treasury opens with {treasury:,}s."


@event("rulers")
def played_by(name: str, players: Sequence[str]) -> str:
    return f"{name} is now played by {' and '.join(players) or 'the GMs'}."


@event("correction", Audience.GM)
def made_known(name: str, players: Sequence[str]) -> str:
    return f"{name} is now known to {' and '.join(players) or 'no other player'}."


@event("correction")
def corrected(field: str, before: bool | int | str, after: bool | int | str) -> str:
    return f"The GM changes {SPOKEN[field]} from {_say(before)} to {_say(after)}."


@event("correction")
def treasury_corrected(before: int, treasury: int) -> str:
    return f"The GM changes the treasury from {before:,}s to {treasury:,}s."


@event("correction")
def disbanded(heads: int, rebels: bool) -> str:
    return f"{whose_troops(rebels)} of {heads:,} disbands."


def whose_troops(rebels: bool) -> str:
    return "The rebel garrison" if rebels else "The army"


def _say(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value) or "nobody"
