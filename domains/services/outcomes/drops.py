"""What a close had to drop reaches the desk once, and leaves it by itself after a few months."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from hashlib import sha256

from domains.rules.base.wording import excerpt, plural
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import type_of
from domains.rules.realm.journal.wording.outcomes import dropped
from domains.rules.realm.journal.wording.stances import lapsed
from domains.services.core.problems import NotFound
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.services.desk.items import DeskItem
from domains.storage.queries.matching import all_matching
from domains.storage.tables.outcomes import DropRow

MONTHS_ON_THE_DESK = 3
#: A close with more different things to tell has one item for them all.
MOST_A_CLOSE = 3
LONGEST = 400
_DROPPED = type_of(dropped), type_of(lapsed)


def keep_drops(seat: Seat, clerk: Clerk, domains: Mapping[str, Domain]) -> None:
    """What the desk has lately told is not told again."""
    causes = defaultdict[str, list[str | None]](list)
    for event in clerk.events:
        if event.type in _DROPPED:
            causes[event.text].append(event.domain_id)
    if not causes:
        return
    campaign_id, month = seat.campaign.id, clerk.month
    new = {_worded(text, [domains[key].name for key in ids if key]): ids for text, ids in causes.items()}
    told = set()
    for row in all_matching(seat.db, DropRow, campaign_id=campaign_id):
        if row.month + MONTHS_ON_THE_DESK <= month:
            seat.db.delete(row)
        else:
            told.add(row.text)
    new = {text: ids for text, ids in new.items() if text not in told}
    if len(new) > MOST_A_CLOSE:
        more = plural(sum(map(len, list(new.values())[1:])), "more line")
        summary = f"{next(iter(new))} The month’s events have {more} of this kind."
        new = {} if summary in told else {summary: [None]}
    for text, ids in new.items():
        # A close that is played again makes the same rows.
        key = f"d{sha256(f'{campaign_id}/{month}/{text}'.encode()).hexdigest()[:16]}"
        about = None if ids[1:] else ids[0]
        seat.db.add(
            DropRow(id=key, campaign_id=campaign_id, month=month, at=seat.now, domain_id=about, text=text)
        )


def _worded(text: str, names: Sequence[str]) -> str:
    first, *others = dict.fromkeys(names or [""])
    whose = f"{first} and {plural(len(others), 'other')}" if others else "" if first in text else first
    return excerpt(f"{whose}: {text}" if whose else text, LONGEST)


def desk_items(seat: Seat) -> list[DeskItem]:
    rows = all_matching(seat.db, DropRow, campaign_id=seat.campaign.id, dismissed=False)
    return [
        DeskItem(
            kind="dropped",
            subject_id=row.id,
            text=row.text,
            since=row.at,
            path=f"/events?kind=outcome&from_month={row.month}&to_month={row.month}",
            domain_id=row.domain_id,
            optional=True,
        )
        for row in sorted(rows, key=lambda row: (row.month, row.text))
        if row.month + MONTHS_ON_THE_DESK >= seat.campaign.month
    ]


@campaign_command(Who.GM)
def dismiss_drop(seat: Seat, drop_id: str) -> None:
    row = seat.db.get(DropRow, drop_id)
    if row is None or row.campaign_id != seat.campaign.id or row.dismissed:
        raise NotFound("That line is no longer on the desk.")
    row.dismissed = True
