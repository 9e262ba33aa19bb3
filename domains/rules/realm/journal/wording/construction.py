"""Projects, structures, walls and the GM's catalogue."""

from domains.rules.base.wording import plural
from domains.rules.realm.construction.rules import Crewed, Fixed
from domains.rules.realm.journal.events import Audience, event


@event("construction")
def queued(name: str, after: str) -> str:
    return f"{name} is queued after {after}."


@event("construction")
def started(name: str, day: int, price: int) -> str:
    return f"Work on {name} starts on day {day}, for {price:,}s."


@event("construction")
def renamed(former: str, name: str) -> str:
    return f"{former} is renamed {name}."


@event("construction")
def crews_changed(name: str, before: int, crews: int) -> str:
    return f"The crews on {name} change from {before} to {crews}."


@event("construction")
def pause_set(name: str, paused: bool) -> str:
    return f"Work on {name} is {'paused' if paused else 'resumed'}."


@event("refund")
def cancelled(name: str, refund: int, paid: bool) -> str:
    outcome = f"{refund:,}s of its price comes back" if paid else "It was never paid for"
    return f"{name} is cancelled. {outcome}."


@event("construction")
def stood_idle(name: str) -> str:
    return f"{name} is paused, and no work is done."


@event("construction")
def short_of_money(name: str, needed: int, treasury: int, for_wages: bool) -> str:
    outcome = "stalls for want of wages" if for_wages else "waits"
    return f"{name} {outcome}: it needs {needed:,}s, and the treasury holds {treasury:,}s."


@event("construction")
def advanced(name: str, done: int, work: int, crewed: bool) -> str:
    return f"{name}: {done:,} of {work:,} {'crew-days' if crewed else 'days'} are done."


@event("wages")
def advanced_for_wages(name: str, done: int, work: int, crewed: bool, wages: int) -> str:
    return f"{advanced(name, done, work, crewed).text} Wages are {wages:,}s."


@event("construction")
def finished(name: str, day: int) -> str:
    return f"{name} is finished on day {day}."


@event("construction")
def pulled_down(name: str) -> str:
    return f"{name} is pulled down."


@event("construction")
def granted(name: str) -> str:
    return f"The GM grants {name}."


@event("construction")
def yield_set(name: str, income: int, upkeep: int) -> str:
    return f"The GM sets {name} to bring in {income:,}s and cost {upkeep:,}s a month."


@event("income")
def income_received(name: str, amount: int) -> str:
    return f"{name} brings in {amount:,}s."


@event("upkeep")
def upkeep_paid(name: str, amount: int, due: int) -> str:
    short = f", and the treasury can pay only {amount:,}s" if amount < due else ""
    return f"{name} costs {due:,}s in upkeep{short}."


@event("catalogue", Audience.PUBLIC)
def building_changed(holds_from: int, structure: str, does: str) -> str:
    return f"House rule from month {holds_from}, for the {structure}: {does}"


@event("wall")
def enclosed(name: str, material: str, feet: int) -> str:
    return f"A {material} wall now encloses {name}, which takes {feet:,} feet."


@event("wall")
def wall_set(material: str, hp: int, most_hp: int, feet_gone: int) -> str:
    return f"The GM sets the wall: {material}, with {hp} of {most_hp} HP.{_stretches_gone(feet_gone)}"


@event("wall")
def wall_removed(feet_gone: int) -> str:
    return f"The GM removes the wall.{_stretches_gone(feet_gone)}"


@event("wall")
def forts_made_whole() -> str:
    return "The GM makes the forts whole."


def _stretches_gone(feet: int) -> str:
    return f" The finished stretches of the old wall are gone: {feet:,} feet." if feet else ""


@event("catalogue", Audience.PUBLIC)
def entry_saved(name: str, former: str | None, entry: Fixed | Crewed, price: int | None) -> str:
    """A new entry has no ``former`` name, and one that crews build has no one ``price``."""
    if isinstance(entry, Fixed):
        parts = [f"{price:,}s and {plural(entry.days, 'day')}"]
    else:
        prices = " or ".join(f"{each:,}s in {material}" for material, each in entry.prices.items())
        parts = [f"built by crews for {prices}" + f" ({entry.measure}: {entry.per:,})" * bool(entry.measure)]
    parts += [f"income {entry.income:,}s a month"] * bool(entry.income)
    parts += [f"upkeep {entry.upkeep:,}s a month"] * bool(entry.upkeep)
    parts += [f"engine mounts: {entry.mounts:,}"] * bool(entry.mounts)
    parts += [f"also called {' or '.join(entry.also)}"] * bool(entry.also)
    called = f", now called {name}" if name != former else ""
    deed = f"changes {former} in the catalogue{called}" if former else f"adds {name} to the catalogue"
    return f"The GM {deed}: {'; '.join(parts)}."


@event("catalogue", Audience.PUBLIC)
def entry_removed(name: str) -> str:
    return f"The GM takes {name} out of the catalogue."


@event("construction", Audience.RULERS)
def road_cut_short(name: str) -> str:
    return f"The map has changed since {name} was ordered. It lies only where its route can still be walked."
