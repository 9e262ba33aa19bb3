"""Two API processes and three workers on PostgreSQL. MARGRAVE_TEST_CROWD sets how many campaigns."""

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
from tests.support.cast import Client
from tests.support.live import LiveServer, environment, wait_for

COUNT = int(os.environ.get("MARGRAVE_TEST_CROWD", 100))

pytestmark = pytest.mark.postgres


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


def test_each_campaign_closes_once_though_a_worker_is_killed_and_the_database_crashes(tmp_path):
    with own_cluster() as cluster:
        server, env, stop = (
            open_server(tmp_path, cluster.url),
            environment(cluster.url, tmp_path),
            threading.Event(),
        )
        crowd = found_crowd(server, random.Random(7), COUNT)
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

        with server.database.reading() as db:
            assert set(db.scalars(select(CAMPAIGNS.c.month))) == {2}
            assert db.scalar(select(func.count()).select_from(HISTORY)) == COUNT * DOMAINS_EACH
            prospered = set(db.scalars(select(HISTORY.c.domain_id).where(HISTORY.c.focus == "prosperity")))
            assert prospered >= acknowledged != set()
            booked = (
                select(func.sum(JOURNAL.c.amount))
                .where(JOURNAL.c.domain_id == DOMAINS.c.id)
                .scalar_subquery()
            )
            assert not db.scalars(
                select(DOMAINS.c.id).where(DOMAINS.c.treasury != func.coalesce(booked, 0))
            ).all()
        server.database.close()
