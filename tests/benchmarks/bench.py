"""What the benchmarks share: the seed, scratch folders, and campaigns that are slow to make."""

import random
import shutil
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

from sqlalchemy import insert, literal, select

from domains.services.campaigns.settings import open_month
from domains.services.core.transactions import writing
from domains.storage.queries.journal import HISTORY
from tests.benchmarks.busy import BusyPast
from tests.benchmarks.campaign import found, garrisoned, open_server, random_domains
from tests.support.live import LiveServer, environment

TABLE, HUGE = 12, 10_000
#: Numbers of domains and of closed months.
YOUNG_TABLE, OLD_TABLE, HUGE_CAMPAIGN = (TABLE, 1), (TABLE, 119), (HUGE, 2)
MOST_PLAYERS = 500
SIZES = {"12 domains, month 120": OLD_TABLE, "10,000 domains, month 3": HUGE_CAMPAIGN}


class Bench:
    def __init__(self, seed, root):
        self.seed, self._root, self._played = seed, root, {}
        self.chance = random.Random(seed)

    def for_benchmark(self, name):
        """A benchmark draws the same numbers whichever others run before it."""
        self.chance.seed(f"{self.seed}/{name}")
        return self

    def folder(self):
        return Path(mkdtemp(dir=self._root))

    def campaign(self, size):
        """A played campaign, alone in a database that is the caller's to change."""
        if size not in self._played:
            self._played[size] = self._play(*size)
        return self._copy(self._played[size])

    def busy(self, month):
        """The same of the busy campaign, just before this month's close. Ask for the earliest first."""
        if month not in self._played:
            self.busy_past.play_until(month)
            self._played[month] = self._copy(self.busy_past.campaign)
        return self._copy(self._played[month])

    @cached_property
    def busy_past(self):
        return BusyPast(open_server(self.folder()), random.Random(f"{self.seed}/busy"))

    def _copy(self, original):
        folder = self.folder()
        original.server.database.close()
        shutil.copy(original.server.database.file, folder)
        return replace(original, server=open_server(folder))

    def long_history(self, rows):
        """The huge campaign, with its first month's history repeated in place of a hundred closes."""
        campaign, closed, months = self.campaign(HUGE_CAMPAIGN), HUGE_CAMPAIGN[1], rows // HUGE
        with writing(campaign.server.operator(), campaign.id) as seat:
            for month in range(closed + 1, months + 1):
                cells = [literal(month) if column.name == "month" else column for column in HISTORY.c]
                first = select(*cells).where(HISTORY.c.campaign_id == campaign.id, HISTORY.c.month == 1)
                seat.db.connection().execute(insert(HISTORY).from_select(HISTORY.c.keys(), first))
            seat.campaign.month = months + 1
            open_month(seat)
        campaign.server.database.close()
        return campaign

    def _play(self, count, months):
        chance = random.Random(f"{self.seed}/{count}")
        domains = [garrisoned(chance, domain) for domain in random_domains(chance, count)]
        campaign = found(open_server(self.folder()), domains, players=min(count, MOST_PLAYERS))
        for month in range(1, months + 1):
            campaign.prepare(month, chance)
            campaign.close(month)
        campaign.prepare(months + 1, chance)
        campaign.server.database.close()
        return campaign


def settings(campaign):
    """The environment in which ``margrave`` finds the campaign's database."""
    database = campaign.server.database
    return environment(str(database.url), database.file.parent)


@contextmanager
def serving(campaign):
    """A real server on loopback. It has no scheduler, whose daily backup would fall among the timings."""
    database = campaign.server.database
    database.close()
    with LiveServer(settings(campaign), database.file.with_name("serve.log"), "--no-scheduler") as live:
        yield live
