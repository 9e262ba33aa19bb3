"""APScheduler only wakes the worker. What is due is in the database, so nothing is lost with a process."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.background import BackgroundScheduler

from domains.services.backups.copies import back_up_daily
from domains.services.core.server import Server
from domains.services.deadlines.downtime import note_uptime
from domains.services.hosting.outages import OUTAGES, report_outage
from domains.services.hosting.worker import close_due_months, mend_deadlines, tidy
from domains.services.notices.delivery import deliver_notices
from domains.services.notices.reminders import queue_reminders
from domains.services.search.indexing import index_texts
from domains.services.skips.running import resume_skips

#: Each job, and the seconds between its runs.
Jobs = dict[Callable[[Server], object], float]
#: For a process that serves, and leaves the work to others. While it is up, players can give orders.
SIGNS_OF_LIFE: Jobs = {note_uptime: 1}
JOBS: Jobs = {
    **SIGNS_OF_LIFE,
    close_due_months: 1,
    deliver_notices: 2,
    queue_reminders: 30,
    resume_skips: 10,
    mend_deadlines: 60,
    index_texts: 30,
    tidy: 3600,
    back_up_daily: 3600,
}


def start_scheduler(server: Server, *, works: bool = True) -> BackgroundScheduler:
    # A long close makes APScheduler skip ticks, which is as it should be and not worth a warning.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None})
    for job, seconds in (JOBS if works else SIGNS_OF_LIFE).items():
        scheduler.add_job(_run, "interval", (job, server), seconds=seconds, next_run_time=datetime.now(UTC))
    scheduler.start()
    threading.Thread(target=_follow_the_clock, args=(scheduler,), daemon=True).start()
    return scheduler


def _follow_the_clock(scheduler: BackgroundScheduler) -> None:
    """APScheduler waits for a time of day, so a clock that is set back an hour would stall it for an hour."""
    while scheduler.running:
        # Once the scheduler is shut down, its jobs are gone.
        with suppress(JobLookupError):
            for job in scheduler.get_jobs():
                if job.next_run_time > datetime.now(UTC) + job.trigger.interval:
                    job.modify(next_run_time=datetime.now(UTC))
        time.sleep(1)


def _run(job: Callable[[Server], object], server: Server) -> None:
    try:
        job(server)
    except OUTAGES as error:
        report_outage(error)
