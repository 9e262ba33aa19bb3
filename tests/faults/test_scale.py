"""Many campaigns fall due at once, and what closes them is killed. MARGRAVE_TEST_CROWD sets how many.

One in ten is a frontier campaign with everything in play.
"""

import os
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.journal import HISTORY, JOURNAL
from tests.benchmarks.campaign import open_server
from tests.faults.cluster import own_cluster
from tests.faults.crowd import CAMPAIGNS, DOMAINS_EACH, closed, found_crowd, make_all_due, workers
from tests.support.cast import Client, Table
from tests.support.frontier import assert_the_frontier_has_lived, open_the_frontier
from tests.support.live import LiveServer, environment, wait_for
from tests.support.operating_systems import on_unix

COUNT = int(os.environ.get("MARGRAVE_TEST_CROWD", 100))

pytestmark = on_unix


def found_mixed_crowd(server, web):
    """All the campaigns, and a table for each of the frontier."""
    chance, crowd, tables = random.Random(7), [], []
    web.serve(server)
    for number in range(COUNT):
        crowd += found_crowd(server, chance, 1, "book" if number % 10 else "frontier")
        if not number % 10:
            tables.append(Table.of(Client(web, crowd[-1].gm_token), crowd[-1].id))
            open_the_frontier(tables[-1], [each.id for each in crowd[-1].domains])
    return crowd, tables


def keep_ordering(api, campaigns, stop):
    """The domains whose order for Prosperity, which none had at the start, was acknowledged."""
    acknowledged = []
    for campaign in campaigns:
        domain = campaign.domains[0].id
        reply = Client(api, campaign.gm_token).raw(
            "PUT", f"/domains/{domain}/orders/1", {"focus": "prosperity"}
        )
        assert reply.status_code in (200, 409, 503), reply.text
        acknowledged += [domain] * (reply.status_code == 200)
        if stop.wait(0.02):
            break
    return acknowledged


def assert_each_closed_once(server, tables, acknowledged):
    with server.database.reading() as db:
        assert set(db.scalars(select(CAMPAIGNS.c.month))) == {2}
        assert db.scalar(select(func.count()).select_from(HISTORY)) == COUNT * DOMAINS_EACH
        prospered = set(db.scalars(select(HISTORY.c.domain_id).where(HISTORY.c.focus == "prosperity")))
        assert prospered >= acknowledged != set()
        booked = (
            select(func.sum(JOURNAL.c.amount)).where(JOURNAL.c.domain_id == DOMAINS.c.id).scalar_subquery()
        )
        assert not db.scalars(
            select(DOMAINS.c.id).where(DOMAINS.c.treasury != func.coalesce(booked, 0))
        ).all()
    for table in tables:
        assert_the_frontier_has_lived(table, 1)


@pytest.mark.postgres
def test_each_campaign_closes_once_though_a_worker_is_killed_and_the_database_crashes(shared_web, tmp_path):
    """With two API processes and three workers."""
    with own_cluster() as cluster:
        server, env, stop = (
            open_server(tmp_path, cluster.url),
            environment(cluster.url, tmp_path),
            threading.Event(),
        )
        crowd, tables = found_mixed_crowd(server, shared_web)
        with (
            LiveServer(env, tmp_path / "one.log", "--no-scheduler") as one,
            LiveServer(env, tmp_path / "two.log", "--no-scheduler") as two,
            workers(env, 3) as (doomed, *_),
            ThreadPoolExecutor(2) as pool,
        ):
            ordering = [
                pool.submit(keep_ordering, api, crowd[n::-2], stop) for n, api in ((-1, one), (-2, two))
            ]
            make_all_due(server)
            wait_for(lambda: closed(server) >= COUNT // 10)
            doomed.kill()
            assert wait_for(lambda: (done := closed(server)) >= COUNT // 4 and done) < COUNT
            cluster.crash()
            refusal = one.request("GET", "/healthz")
            assert (refusal.status_code, "database cannot be used" in refusal.text) == (503, True)
            cluster.start()
            wait_for(lambda: closed(server) == COUNT, 600)
            stop.set()
            acknowledged = {domain for each in ordering for domain in each.result()}
            assert [api.request("GET", "/healthz").status_code for api in (one, two)] == [200, 200]

        assert_each_closed_once(server, tables, acknowledged)
        server.database.close()


def test_each_campaign_closes_once_on_sqlite_though_the_server_is_killed(shared_web, tmp_path):
    server, stop = open_server(tmp_path), threading.Event()
    env = environment(str(server.database.url), tmp_path)
    crowd, tables = found_mixed_crowd(server, shared_web)
    with LiveServer(env, tmp_path / "doomed.log") as doomed:
        acknowledged = keep_ordering(doomed, crowd[-5:], stop)
        make_all_due(server)
        wait_for(lambda: closed(server) >= COUNT // 10, 600)
        doomed.process.kill()
        doomed.process.wait()
    assert closed(server) < COUNT
    with LiveServer(env, tmp_path / "next.log") as api, ThreadPoolExecutor(1) as pool:
        ordering = pool.submit(keep_ordering, api, crowd[::-1], stop)
        wait_for(lambda: closed(server) == COUNT, 600)
        stop.set()
        acknowledged += ordering.result()
    assert_each_closed_once(server, tables, set(acknowledged))
    server.database.close()
