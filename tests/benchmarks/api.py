"""The API.

A GM's calls to a real server. Each feature's main changes are timed once, as a first call. Every `GET` in the
OpenAPI document is timed, as the median of three calls, or once if it takes over a fifth of a second.
"""

import re
from functools import partial

from tests.benchmarks.bench import SIZES, serving
from tests.benchmarks.figures import Table
from tests.benchmarks.timing import usual_seconds
from tests.benchmarks.tour import Tour, short
from tests.support.cast import HOST_TOKEN, Client

PREFIX = "/api/v1"
#: These need the month to have closed.
AFTER_THE_CLOSE = re.compile(r"/(reports|gazettes)/\{month\}|/(dice|undo)$")


def fetch(tour, pattern):
    query = "?from=0101&to=4030" if pattern.endswith("/map/route") else ""
    caller = Client(tour.gm.web, HOST_TOKEN) if pattern == "/discord" else tour.gm
    caller.raw("GET", tour.path(pattern) + query).raise_for_status()


def time_calls(campaign):
    with serving(campaign) as live:
        paths = live.request("GET", "/openapi.json").json()["paths"]
        reads = [path.removeprefix(PREFIX) for path in paths if "get" in paths[path] and PREFIX in path]
        tour = Tour(live, campaign).furnish()

        def read(patterns):
            for pattern in patterns:
                tour.times[f"`GET {short(pattern)}`"] = usual_seconds(partial(fetch, tour, pattern))

        tour.ask()
        read(each for each in reads if "{skip_id}" not in each and not AFTER_THE_CLOSE.search(each))
        tour.close()
        read(each for each in reads if "{skip_id}" not in each and AFTER_THE_CLOSE.search(each))
        tour.skip()
        read(each for each in reads if "{skip_id}" in each)
        tour.take_back()
    return tour.times


def measure(bench):
    yield Table.of("Call", {name: time_calls(bench.campaign(size)) for name, size in SIZES.items()})
