"""The API.

Calls to a real server. Every `GET` in the OpenAPI document is timed for a GM, as the median of three calls,
or once if it takes over a fifth of a second. Any other call is timed the first time that it succeeds: in a
GM's tour of the features, or else in the deeds and drills of the tests' random campaign.
"""

import re
from functools import partial

from starlette.routing import compile_path

from api.openapi import PREFIX
from tests.benchmarks.bench import SIZES, serving
from tests.benchmarks.figures import Table
from tests.benchmarks.timing import timed, usual_seconds
from tests.benchmarks.tour import Tour, short
from tests.support import cast
from tests.support.warring_campaign import WarringCampaign

#: These need the month to have closed.
AFTER_THE_CLOSE = re.compile(r"/(reports|gazettes)/\{month\}|/(dice|undo)$")
QUERIES = {"/map/route": "?from=0101&to=4030", "/search": "?q=tax", "/search.csv": "?q=tax"}


class Stopwatch:
    """Stands in for the server, and times the first success of each call."""

    def __init__(self, live, campaign):
        self.live, self.server, self.times = live, campaign.server, {}
        paths = live.request("GET", "/openapi.json").json()["paths"]
        self.calls = {
            (method.upper(), path.removeprefix(PREFIX)): compile_path(path)[0]
            for path in sorted(paths)
            for method in paths[path]
            if PREFIX in path
        }
        self.reads = [path for method, path in self.calls if method == "GET"]

    def request(self, method, path, **options):
        took, reply = timed(partial(self.live.request, method, path, **options))
        if reply.is_success and method != "GET":
            calls = (
                call for call, at in self.calls.items() if call[0] == method and at.match(reply.url.path)
            )
            self.times.setdefault(next(calls), took)
        return reply


class Newcomers(cast.Table):
    """The tests' cast, in a campaign that is there already."""

    def __init__(self, web, campaign):
        self.web, self.id, self.path = web, campaign.id, f"/campaigns/{campaign.id}"
        self.host, self.gm = cast.Client(web, cast.HOST_TOKEN), cast.Client(web, campaign.gm_token)
        self.robin, self.sam = self.player("Wren"), self.player("Sam")
        self.ashford = self.domain("Wrenford", player_id=self.robin.id)
        self.saltmarch = self.domain("Saltmarch", player_id=self.sam.id)


def fetch(tour, pattern):
    query = next((it for end, it in QUERIES.items() if pattern.endswith(end)), "")
    caller = cast.Client(tour.gm.web, cast.HOST_TOKEN) if pattern == "/discord" else tour.gm
    caller.raw("GET", tour.path(pattern) + query).raise_for_status()


def in_the_open_month(pattern):
    return "{skip_id}" not in pattern and not AFTER_THE_CLOSE.search(pattern)


def drill(table, seed):
    played = WarringCampaign(table, seed)
    for name in played.drills():
        getattr(played, name)(table.ashford)
    played.stir_up(table.ashford, "gm")
    table.close()
    played.answer_rebels(table.ashford, fight=False)
    played.drill_draws(table.ashford)
    played.drill_gazette(table.ashford)
    for name in played.names():
        played.deed_restore(table.saltmarch)
        getattr(played, name)(table.saltmarch)


def time_calls(campaign, seed):
    with serving(campaign) as live:
        watch = Stopwatch(live, campaign)
        tour = Tour(watch, campaign).furnish()

        def read(wanted):
            for each in watch.reads:
                if wanted(each) and ("GET", each) not in watch.times:
                    watch.times["GET", each] = usual_seconds(partial(fetch, tour, each))

        tour.ask()
        read(in_the_open_month)
        tour.arrange()
        tour.close()
        read(lambda each: "{skip_id}" not in each)
        tour.skip()
        read(lambda _: True)
        tour.take_back()
        drill(Newcomers(watch, campaign), seed)
    return {f"`{method} {short(path)}`": watch.times.get((method, path), "") for method, path in watch.calls}


def measure(bench):
    yield Table.of("Call", {name: time_calls(bench.campaign(it), bench.seed) for name, it in SIZES.items()})
