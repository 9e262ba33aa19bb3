"""What the neighbours notice: changes to a domain's name, ruler, SIZ, wall and status, and nothing else."""

from collections.abc import Iterator

from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.journal.clerk import Audience, Clerk

_STATUS_NEWS = {
    Status.ACTIVE: "is restored",
    Status.USURPED: "falls to rebels",
    Status.RAZED: "is razed",
    Status.RETIRED: "is retired from play",
}


def wall_of(domain: Domain) -> str | None:
    return domain.holdings.wall.material if domain.holdings.wall else None


def announce(before: Domain, after: Domain, clerk: Clerk) -> None:
    for change in _changes(before, after):
        clerk.note(after, "news", f"{after.name} {change}.", Audience.PUBLIC)


def _changes(before: Domain, after: Domain) -> Iterator[str]:
    if after.name != before.name and not before.hidden:
        yield f"is the new name of {before.name}"
    if after.ruler != before.ruler and after.ruler:
        yield f"is now ruled by {after.ruler}"
    if after.siz != before.siz:
        yield f"{'grows' if after.siz > before.siz else 'shrinks'} to SIZ {after.siz}"
    if (wall := wall_of(after)) != wall_of(before):
        yield f"now has a {wall} wall" if wall else "no longer has a wall"
    if before.status is Status.USURPED and after.active:
        # A conqueror ends the rebels' rule too, and restores nobody.
        yield "is no longer held by rebels"
    elif after.status is not before.status:
        yield _STATUS_NEWS[after.status]
