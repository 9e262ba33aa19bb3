"""The map. Only GMs read these, since a hex or a count of them would tell of what lies under the fog."""

from domains.rules.base.wording import plural
from domains.rules.realm.journal.events import Audience, event


def _hexes(count: int) -> str:
    return f"{count:,} {'hex' if count == 1 else 'hexes'}"


@event("campaign", Audience.GM)
def begun(hexes: int) -> str:
    return f"The campaign has a map, of {_hexes(hexes)}."


@event("campaign", Audience.GM)
def replaced(hexes: int) -> str:
    return f"The map was replaced by one of {_hexes(hexes)}."


@event("campaign", Audience.GM)
def removed(domains: int) -> str:
    places = f", with the places of {plural(domains, 'domain')}" if domains else ""
    return f"The map was removed{places}."


@event("correction", Audience.GM)
def placed(name: str, place: str | None) -> str:
    return f"{name} now stands in hex {place}." if place else f"{name} now has no place on the map."
