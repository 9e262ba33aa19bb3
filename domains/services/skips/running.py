"""Running a time skip.

The database holds how far it is to go, and each month closes in its own transaction under the campaign's
lock. So several processes can push one skip, and a crash leaves whole months for a worker to go on from.
"""

import logging
import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Annotated

from pydantic import Field

from domains.rules.base import limits
from domains.rules.realm.journal.wording import skips as wording
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Paging, Request
from domains.services.core.seat import Seat
from domains.services.core.server import Caller, Server
from domains.services.core.transactions import Who, campaign_command, writing
from domains.services.hosting.outages import OUTAGES, report_outage
from domains.services.journal.reading import MonthNumber
from domains.services.months.close import close_open_month
from domains.services.skips.stops import cause_to_stop
from domains.services.skips.views import (
    SkipDigest,
    SkipView,
    find_skip,
    get_skip,
    last_closed,
    require_no_skip,
    skip_view,
)
from domains.storage.queries.locks import is_free
from domains.storage.queries.matching import all_matching, count_matching
from domains.storage.queries.skips import SkipState
from domains.storage.tables.base import new_id
from domains.storage.tables.undo import SkipRow

ABANDONED_AFTER = timedelta(seconds=30)
#: How the cause begins when a skip ends at a fault.
FAILED = "A month could not be closed"
#: Seconds between two months, in which a waiting request can take the lock.
_BREATH = 0.002

log = logging.getLogger("margrave")


class NewSkip(Request):
    months: Annotated[int, Field(ge=1, le=limits.SKIP_MONTHS, strict=True)]
    stop_at_trouble: bool = False
    """Stop after the first month with a revolt or an attack."""
    stop_at_dilemma: bool = False
    """Stop as soon as a player's domain is posed a dilemma, so that they can answer it."""
    stop_at_attack: bool = False
    """Stop after the first month in which a player's domain is attacked."""
    from_month: MonthNumber | None = None
    """Refuse unless this month is open, so that a skip that is sent twice happens once."""


@campaign_command(Who.GM)
def start_skip(seat: Seat, new: NewSkip) -> SkipView:
    """It closes nothing yet: ``run_skip`` does."""
    require_no_skip(seat)
    seat.require_month_shown()
    if new.from_month:
        seat.require_open(new.from_month)
    campaign = seat.campaign
    skip = SkipRow(
        id=new_id("skip"),
        campaign_id=campaign.id,
        number=count_matching(seat.db, SkipRow, campaign_id=campaign.id) + 1,
        first_month=campaign.month,
        last_month=campaign.month + new.months - 1,
        months=new.months,
        stop_at_trouble=new.stop_at_trouble,
        stop_at_dilemma=new.stop_at_dilemma,
        stop_at_attack=new.stop_at_attack,
        state=SkipState.RUNNING.value,
        started_by=seat.member.name,
        started_at=seat.now,
        stirred_at=seat.now,
    )
    seat.db.add(skip)
    return skip_view(seat, skip)


def skip_months(caller: Caller, campaign_id: str, new: NewSkip) -> SkipDigest:
    """Start a skip and see it through."""
    started = start_skip(caller, campaign_id, new)
    finish_skip(caller.server, campaign_id, started.id)
    return get_skip(caller, campaign_id, started.id, Paging())


def finish_skip(server: Server, campaign_id: str, skip_id: str) -> None:
    for _ in run_skip(server, campaign_id, skip_id):
        pass


def run_skip(server: Server, campaign_id: str, skip_id: str) -> Iterator[SkipView]:
    """Close the months of a skip that a GM has started, and yield its progress after each.

    A process that is stopping leaves the skip running, for a worker to go on from.
    """
    while not server.database.closing.is_set():
        try:
            progress = _step(server, campaign_id, skip_id, None)
        except OUTAGES as error:
            progress = _step(server, campaign_id, skip_id, f"{FAILED}. {report_outage(error)}")
        except Exception as error:
            log.exception("Time skip %s could not close a month of campaign %s", skip_id, campaign_id)
            cause = f"{FAILED} ({type(error).__name__}). The host's log has the details."
            progress = _step(server, campaign_id, skip_id, cause)
        yield progress
        if not progress.running:
            return
        time.sleep(_BREATH)


def _step(server: Server, campaign_id: str, skip_id: str, failure: str | None) -> SkipView:
    with writing(server.operator(), campaign_id) as seat:
        skip = find_skip(seat, skip_id)
        if skip.state == SkipState.RUNNING:
            seat.member.name, skip.stirred_at = skip.started_by, seat.now
            # Asked before as well, because a month that the scheduler or another GM closed counts too.
            if not _ends(seat, skip, failure):
                close_open_month(seat)
                _ends(seat, skip, None)
        return skip_view(seat, skip)


def _ends(seat: Seat, skip: SkipRow, cause: str | None) -> bool:
    month = seat.campaign.month
    if month > skip.last_month:
        end_skip(seat, skip, "")
        return True
    if not cause and month > skip.first_month:
        cause = cause_to_stop(seat, skip, month - 1)
    if cause:
        end_skip(seat, skip, cause)
    return bool(cause)


def end_skip(seat: Seat, skip: SkipRow, cause: str) -> None:
    """That it ended early may tell of a hidden domain's revolt, so the public event never says so."""
    skip.last_month, skip.cause = last_closed(seat, skip), cause
    skip.state = (SkipState.STOPPED if cause else SkipState.FINISHED).value
    if skip.last_month >= skip.first_month:
        seat.clerk.note(None, wording.ended(skip.first_month, skip.last_month, seat.campaign.month))


@campaign_command(Who.GM)
def stop_skip(seat: Seat, skip_id: str) -> SkipView:
    """The months that have closed stay closed."""
    skip = find_skip(seat, skip_id)
    if skip.state != SkipState.RUNNING:
        raise Conflict("This time skip has already ended.")
    _ends(seat, skip, f"{seat.member.name} stopped it.")
    return skip_view(seat, skip)


def resume_skips(server: Server) -> int:
    """A worker's job: see through each skip whose process has died. Returns how many."""
    still_since = server.clock() - ABANDONED_AFTER
    with server.database.reading() as db:
        skips = all_matching(db, SkipRow, state=SkipState.RUNNING.value)
    resumed = 0
    for skip in skips:
        if skip.stirred_at <= still_since and is_free(server.database, skip.campaign_id):
            finish_skip(server, skip.campaign_id, skip.id)
            resumed += 1
    return resumed
