"""While slow work runs.

One token keeps a real server busy in a campaign of 10,000 domains. Meanwhile that campaign's GM reads a
domain, or four players of another campaign change their orders.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.benchmarks.bench import TABLE, serving
from tests.benchmarks.campaign import found, random_domains
from tests.benchmarks.figures import Failures, Table
from tests.benchmarks.load import Load, for_seconds, give_orders
from tests.benchmarks.samples import LARGE_BATTLE, THRIFT, sides
from tests.benchmarks.timing import timed
from tests.support.cast import Client


def during(work, watch):
    """What ``watch`` finds while the work is repeated for two seconds or more."""

    def repeat():
        finished = for_seconds(2)
        while not finished():
            work().raise_for_status()

    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(repeat)
        load = watch(busy.done)
        busy.result()
    return load


def read(client, path, finished):
    load = Load()
    while not finished():
        took, reply = timed(client.raw, "GET", path)
        if reply.is_success:
            load.waits.append(took)
        else:
            load.errors += 1
        time.sleep(0.01)
    return load


def measure(bench):
    huge = bench.long_history(200_000)
    other = found(huge.server, random_domains(bench.chance, TABLE), players=4)
    campaign, domain = f"/campaigns/{huge.id}", f"/domains/{huge.domains[0].id}"
    with serving(huge) as live:
        gm = Client(live, huge.gm_token)
        ordering, reading = partial(give_orders, live.address, other.players, 1), partial(read, gm, domain)
        slow = {
            "battle odds": lambda: gm.raw("POST", "/odds/battle", LARGE_BATTLE),
            "duel odds": lambda: gm.raw("POST", "/odds/duel", sides("itdr", 3)),
            "a forecast": lambda: gm.raw("POST", f"{domain}/forecast", {"plan": THRIFT, "months": 600}),
            "an export": lambda: gm.raw("GET", f"{campaign}/history.csv"),
            "a close": lambda: gm.raw("POST", f"{campaign}/months/{gm.get(campaign)['month']}/close"),
        }
        loads = {"Orders, with nothing else running": ordering(for_seconds(1))}
        loads |= {f"Orders during {name}": during(work, ordering) for name, work in slow.items()}
        loads["Reads, with nothing else running"] = reading(for_seconds(1))
        loads["Reads during a close"] = during(slow["a close"], reading)
    for what, load in loads.items():
        if "during" in what:
            yield Failures(f"{what} that fail", load.errors, load.sent)
    yield Table(
        ("What", "Answered", "Median wait", "99th percentile", "Longest"),
        [(what, f"{len(x.waits):,}", x.median, x.p99, max(x.waits)) for what, x in loads.items()],
    )
