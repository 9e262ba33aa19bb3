"""Expeditions, and their loot."""

from collections.abc import Sequence

from domains.rules.base.wording import capitalised, listed, plural
from domains.rules.realm.journal.events import Audience, event


def _who(party: Sequence[str]) -> str:
    return f" of {listed(party)}" if party else ""


@event("expedition", Audience.PUBLIC)
def returned(name: str, party: Sequence[str], days: int, found: Sequence[str], cleared: Sequence[str]) -> str:
    """``name`` is its title."""
    after = f" after {plural(days, 'day')}" if days else ""
    deeds = [f"{deed} {listed(sites)}" for deed, sites in (("found", found), ("cleared", cleared)) if sites]
    done = f" It {', and '.join(deeds)}." if deeds else ""
    return f"“{name}”: an expedition{_who(party)} returns{after}.{done}"


@event("expedition", Audience.PUBLIC)
def returned_close_mouthed(party: Sequence[str]) -> str:
    """Under each player's own fog."""
    return f"An expedition{_who(party)} returns, and keeps what it found to itself."


@event("expedition", Audience.GM)
def recorded(name: str, corrected: bool) -> str:
    return f"The expedition “{name}” is {'corrected' if corrected else 'recorded'}."


@event("expedition", Audience.GM)
def withdrawn(name: str) -> str:
    return f"The expedition “{name}” is taken back."


def _loot(amount: int, owed: int) -> str:
    if owed > 0:
        return f"loot from an expedition brings {amount:,}s."
    short = f", of the {-owed:,}s that were paid in error" if amount != owed else ""
    return f"an expedition’s loot is corrected: {-amount:,}s is taken back{short}."


@event("loot")
def loot_booked(amount: int, owed: int) -> str:
    return capitalised(_loot(amount, owed))


@event("purse", Audience.GM)
def loot_pocketed(name: str, amount: int, owed: int) -> str:
    return f"{name}: {capitalised(_loot(amount, owed))}"
