"""Orders.

Players of a campaign of 10,000 domains change their orders for four seconds, on a real server. The baseline
looks up a token and makes one upsert, as FastAPI's and SQLModel's tutorials would. At 32 connections each
takes three turns, and the median turn counts. The `frontier` campaign is that of `everything`, with its map.
"""

import socket
import subprocess
import sys
from contextlib import contextmanager

from sqlmodel import Session

from tests.benchmarks import tutorial
from tests.benchmarks.bench import HUGE, HUGE_CAMPAIGN, serving
from tests.benchmarks.everything import Frontier
from tests.benchmarks.figures import Comparison, Failures, Table, Target
from tests.benchmarks.load import for_seconds, give_orders
from tests.support.live import environment, wait_for

MONTH = HUGE_CAMPAIGN[1] + 1


def warm_load(address, players, month=MONTH):
    give_orders(address, players[:4], month, for_seconds(0.5))
    return give_orders(address, players, month, for_seconds(4))


@contextmanager
def baseline(folder, players):
    url = f"sqlite:///{folder / 'tutorial.db'}"
    with Session(tutorial.connect(url)) as session:
        session.add_all(tutorial.Player(token_hash=tutorial.token_hash(token)) for _, token in players)
        session.commit()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "uvicorn", "--factory", "tests.benchmarks.tutorial:orders_app"]
    options = ["--port", str(port), "--no-access-log", "--log-level", "critical"]
    with subprocess.Popen(
        command + options, env=environment(url, folder, TUTORIAL_DATABASE_URL=url)
    ) as process:
        try:
            wait_for(lambda: listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def measure(bench):
    campaign, frontier = bench.campaign(HUGE_CAMPAIGN), Frontier(bench.chance, HUGE).found(bench)
    players = campaign.players
    with (
        serving(campaign) as live,
        serving(frontier) as mapped,
        baseline(bench.folder(), players[:32]) as tutorial_app,
    ):
        cases = (
            (live.address, players[:32]),
            (mapped.address, frontier.players[:32], 1),
            (tutorial_app, players[:32]),
        )
        turns = [[warm_load(*case) for case in cases] for _ in range(3)]
        at_32, on_a_map, theirs = (
            sorted(loads, key=lambda x: x.per_second)[1] for loads in zip(*turns, strict=True)
        )
        ours = {
            1: warm_load(live.address, players[:1]),
            32: at_32,
            500: warm_load(live.address, players[:500]),
        }
    for what, load in (("", at_32), (", in `frontier` with a map", on_a_map)):
        rates = load.per_second, "tutorial app", theirs.per_second
        yield Comparison(f"Orders at 32 connections{what}", *rates, Target(least=6), "a second")
    yield Failures("Errors at 500 connections", ours[500].errors, ours[500].sent)
    loads = [("Margrave", *each) for each in ours.items()] + [("Tutorial app", 32, theirs)]
    yield Table(
        ("Server", "Connections", "Orders a second", "Median wait", "99th percentile", "Errors"),
        [(who, count, f"{x.per_second:,.0f}", x.median, x.p99, x.errors) for who, count, x in loads],
    )
