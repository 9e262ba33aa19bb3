"""What the neighbours notice: changes to a domain's name, ruler, SIZ, wall and status, and nothing else."""

from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.journal.wording import news
from domains.rules.realm.rulebook import Rulebook


def wall_seen(domain: Domain, rules: Rulebook) -> str | None:
    return wall.material if (wall := wall_of(domain, rules)) else None


def announce(before: Domain, after: Domain, clerk: Clerk) -> None:
    if after.name != before.name and (not before.hidden or before.holdings.known_to):
        audience = Audience.KNOWERS if before.hidden else Audience.PUBLIC
        clerk.note(after, news.renamed(after.name, before.name), audience)
    if after.ruler != before.ruler:
        clerk.note(
            after, news.new_ruler(after.name, after.ruler) if after.ruler else news.no_ruler(after.name)
        )
    if after.siz != before.siz:
        clerk.note(after, news.resized(after.name, before.siz, after.siz))
    was, now = before.holdings, after.holdings
    built = now.wall is not was.wall or now.works is not was.works
    if built and (wall := wall_seen(after, clerk.rules)) != wall_seen(before, clerk.rules):
        clerk.note(after, news.new_wall(after.name, wall))
    if after.status is not before.status:
        clerk.note(after, news.new_status(after.name, before.status, after.status))
