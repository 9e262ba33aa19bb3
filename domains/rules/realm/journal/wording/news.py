"""What the neighbours notice."""

from domains.rules.realm.domain import Status
from domains.rules.realm.journal.events import Audience, event

_STATUS_NEWS = {
    Status.ACTIVE: "is restored",
    Status.USURPED: "falls to rebels",
    Status.RAZED: "is razed",
    Status.RETIRED: "is retired from play",
}


@event("news", Audience.PUBLIC)
def renamed(name: str, former: str) -> str:
    return f"{name} is the new name of {former}."


@event("news", Audience.PUBLIC)
def new_ruler(name: str, ruler: str) -> str:
    return f"{name} is now ruled by {ruler}."


@event("news", Audience.PUBLIC)
def ruler_renamed(ruler: str, former: str) -> str:
    return f"{former} now rules under the name {ruler}."


@event("news", Audience.PUBLIC)
def no_ruler(name: str) -> str:
    return f"Nobody now rules {name}."


@event("news", Audience.PUBLIC)
def resized(name: str, before: int, siz: int) -> str:
    return f"{name} {'grows' if siz > before else 'shrinks'} to SIZ {siz}."


@event("news", Audience.PUBLIC)
def new_wall(name: str, material: str | None) -> str:
    return f"{name} now has a {material} wall." if material else f"{name} no longer has a wall."


@event("news", Audience.PUBLIC)
def new_status(name: str, before: Status, status: Status) -> str:
    # A conqueror ends the rebels' rule too, and restores nobody.
    freed = (before, status) == (Status.USURPED, Status.ACTIVE)
    return f"{name} {'is no longer held by rebels' if freed else _STATUS_NEWS[status]}."
