"""The players' domains that have no order."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from domains.rules.realm.economy.focus import funding_price
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.desk.items import DeskItem
from domains.storage.queries.desk import unordered_rulers
from domains.storage.queries.domains import load_domains, of_campaign, with_ids


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    """Players who keep a standing plan, or have all said that they are ready, have chosen to give none."""
    month, default = seat.campaign.month, seat.rules.realm.default_focus.title()
    opened = seat.month_row.opened_at
    for (key, name, planned), rows in groupby(unordered_rulers(seat.db, seat.campaign.id), lambda it: it[:3]):
        players, ready_in = zip(*(row[3:] for row in rows), strict=True)
        follows = "its standing plan decides" if planned else f"its focus is {default}"
        yield DeskItem(
            kind="order",
            subject_id=key,
            text=f"{name} has no order from {' or '.join(players)}. Without one, {follows}.",
            since=opened,
            path=f"/domains/{key}",
            domain_id=key,
            optional=bool(planned) or set(ready_in) == {month},
        )


@campaign_query(Who.GM)
def funding_prices(seat: Seat, domain_ids: Sequence[str]) -> dict[str, int]:
    domains = load_domains(seat.db, of_campaign(seat.campaign.id), with_ids(*domain_ids))
    return {key: funding_price(domain, seat.rules) for key, domain in domains.items()}
