"""Workers.

The time to close 1,000 campaigns of 12 domains that fall due at once, on PostgreSQL.
"""

import time

from tests.benchmarks.campaign import open_server
from tests.benchmarks.figures import Comparison
from tests.faults.cluster import own_cluster
from tests.faults.crowd import closed, found_crowd, make_all_due, workers
from tests.support.live import environment, wait_for

CAMPAIGNS = 1_000


def measure(bench):
    seconds, folder = {}, bench.folder()
    with own_cluster() as cluster:
        server = open_server(folder, cluster.url)
        found_crowd(server, bench.chance, CAMPAIGNS)
        # The first month has orders and the others have none, so it only warms the database.
        for month, count in enumerate((2, 1, 2, 3), 1):
            with workers(environment(cluster.url, folder), count):
                start = time.perf_counter()
                make_all_due(server)
                wait_for(lambda month=month: closed(server, month) == CAMPAIGNS, 600)
                seconds[count] = time.perf_counter() - start
        server.database.close()
    for count in (2, 3):
        yield Comparison(f"{count} workers", seconds[count], "1 worker", seconds[1])
