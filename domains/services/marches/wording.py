"""A march in words."""

from domains.rules.base.wording import plural
from domains.rules.realm.marches.state import Stage
from domains.services.marches.views import MarchView


def column(march: MarchView) -> str:
    """Blank if its troops are not the reader's to know."""
    units = ", ".join(f"{each.label} ({each.count:,})" for each in march.units)
    engines = ", ".join(f"{each.count:,} × {each.engine}" for each in march.engines)
    return " ".join(f"{each}." for each in (units, engines) if each)


def journey(march: MarchView) -> str:
    """Blank if it does not go by the map."""
    if march.days is None:
        return ""
    month = f" of month {march.arrives}" if march.arrives and not march.awaits else ""
    return f"{plural(march.days, 'day')} by the map, to arrive on day {march.day}{month}."


def siege_order(march: MarchView) -> str:
    if not march.siege or march.stage is Stage.RETURNING:
        return ""
    supplied = "supplied" if march.siege.supplied else "not supplied"
    return f"It is {supplied} from home, and its terms are {march.siege.demand}."


def answered(agreed: bool) -> str:
    return "The march is agreed to." if agreed else "The march is refused."
