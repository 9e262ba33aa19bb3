"""The players' domains that have missed two deadlines running, and so are offered a steward."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from domains.rules.realm.journal.events import type_of
from domains.rules.realm.journal.wording import domains, economy, orders, plans
from domains.services.core.seat import Seat
from domains.storage.queries.absences import last_ready, lines_of_types
from domains.storage.queries.skips import standing_skips

DEADLINES = 2
_MISSED = {type_of(economy.focus_defaulted), type_of(plans.followed)}
#: Somebody has seen to the domain, or it has new players.
_ATTENDED = {type_of(each) for each in (orders.given, plans.changed, domains.played_by)}


def absent_from(seat: Seat, domain_ids: Iterable[str]) -> set[str]:
    """Ruling: a time skip's months are no deadlines, and a player who was ready has missed none."""
    skips = standing_skips(seat.db, seat.campaign.id, 0)
    skipped = {month for each in skips for month in range(each.first_month, each.last_month + 1)}
    closed = (month for month in range(seat.campaign.month - 1, 0, -1) if month not in skipped)
    months = list(islice(closed, DEADLINES))
    first = min(months, default=seat.campaign.month)
    silent = {key for key, month in last_ready(seat.db, set(domain_ids)).items() if (month or 0) < first}
    missed: Counter[str] = Counter()
    for key, month, told in lines_of_types(seat.db, silent, _MISSED | _ATTENDED, first):
        missed[key] = missed[key] + (month in months) if told in _MISSED else 0
    return {key for key, count in missed.items() if count >= DEADLINES}
