"""From what was typed in Discord to an id. A suggestion sends the id, but anybody may type a name instead."""

from domains.rules.base.legible import require_legible
from domains.rules.base.refusal import Illegal
from domains.rules.realm.sites.state import Site
from domains.services.core.problems import NotFound
from domains.services.core.seat import NO_SUCH_DOMAIN, Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.domains.search import MOST_SHOWN
from domains.services.members.membership import current_members, find_member
from domains.services.sites.known import known_sites
from domains.storage.queries.domains import ACTIVE, name_key, names_by_id, search_names, with_ids
from domains.storage.tables.accounts import MemberRow


def member_named(seat: Seat, typed: str) -> MemberRow | None:
    return next(
        (it for it in current_members(seat) if it.id == typed or name_key(it.name) == name_key(typed)), None
    )


@campaign_query(Who.MEMBER)
def member_called(seat: Seat, typed: str) -> str:
    return (member_named(seat, typed) or find_member(seat, "")).id


@campaign_query(Who.MEMBER)
def domain_called(seat: Seat, typed: str) -> str:
    """Among those that the member can see. A part of a name will not do, since a slip could cost an army."""
    for key, name in search_names(
        seat.db, seat.sight.seen_domains(), find=_legible(typed), chosen=[typed], limit=1
    ):
        if typed == key or name_key(typed) == name_key(name):
            return key
    raise NotFound(NO_SUCH_DOMAIN)


@campaign_query(Who.MEMBER)
def domains_to_act_for(seat: Seat, typed: str) -> dict[str, str]:
    """Names by id: a player's own, and any for a GM."""
    own = [] if seat.member.gm else [with_ids(*seat.member.ruled)]
    seen = seat.sight.seen_domains()
    return dict(search_names(seat.db, seen, *own, find=_legible(typed), chosen=[], limit=MOST_SHOWN))


@campaign_query(Who.MEMBER)
def own_domains(seat: Seat) -> dict[str, str]:
    """Names by id of those that a command may be about if it names none. There is at least one."""
    own = seat.sight.seen_domains(), with_ids(*seat.member.ruled)
    if found := names_by_id(seat.db, *own, ACTIVE) or names_by_id(seat.db, *own):
        return found
    advice = "Name one with the option domain." if seat.member.gm else "A GM can give you one."
    raise NotFound(f"You rule no domain in {seat.campaign.name}. {advice}")


@campaign_query(Who.MEMBER)
def sites_to_march_on(seat: Seat) -> list[Site]:
    """By name."""
    return [each for each in known_sites(seat).values() if not each.cleared]


def _legible(typed: str) -> str:
    try:
        require_legible(typed)
    except ValueError as fault:
        raise Illegal(f"The name of a domain {fault}.") from None
    return typed
