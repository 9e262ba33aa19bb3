"""Many campaigns that fall due at once, and the workers that close them."""

import subprocess
from contextlib import ExitStack, contextmanager

from sqlalchemy import func, select, update

from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import CampaignRow
from tests.benchmarks.campaign import found, random_domains, random_focuses
from tests.support.live import MARGRAVE

CAMPAIGNS = table_of(CampaignRow)
DOMAINS_EACH = 12


def found_crowd(server, chance, count, preset="book"):
    crowd = [found(server, random_domains(chance, DOMAINS_EACH), preset=preset) for _ in range(count)]
    for campaign in crowd:
        campaign.order_all(1, random_focuses(chance, DOMAINS_EACH))
    return crowd


def make_all_due(server):
    with server.database.engine.begin() as connection:
        now = server.clock()
        connection.execute(update(CAMPAIGNS).values(deadline=now, wake_at=now))


def closed(server, month=1):
    with server.database.reading() as db:
        return db.scalar(select(func.count()).where(CAMPAIGNS.c.month > month))


@contextmanager
def workers(env, count):
    with ExitStack() as stack:
        started = []
        for _ in range(count):
            process = subprocess.Popen(
                [*MARGRAVE, "worker"], env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
            started.append(stack.enter_context(process))
            stack.callback(process.kill)
        for process in started:
            assert process.stdout.readline().startswith(b"Closing due months")
        yield started
