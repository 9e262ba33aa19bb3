"""What the neighbours notice: changes to a domain's name, ruler, SIZ, wall and status, and nothing else."""

from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.journal.wording import news


def wall_of(domain: Domain) -> str | None:
    return domain.holdings.wall.material if domain.holdings.wall else None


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
    if after.holdings is not before.holdings and wall_of(after) != wall_of(before):
        clerk.note(after, news.new_wall(after.name, wall_of(after)))
    if after.status is not before.status:
        clerk.note(after, news.new_status(after.name, before.status, after.status))
