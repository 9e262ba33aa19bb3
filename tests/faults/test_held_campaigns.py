"""On PostgreSQL no campaign waits for another's lock, however long it is held and however many wait."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.skips.running import NewSkip, resume_skips, start_skip
from domains.storage.database import WAITING_CONNECTIONS, Database
from domains.storage.queries import locks
from domains.storage.queries.locks import lock_if_free
from tests.support.cast import Client, Table
from tests.support.live import LiveServer, environment, wait_for

on_postgres = pytest.mark.parametrize("backend", [pytest.param("postgres", marks=pytest.mark.postgres)])
LOOT = {"amount": 1, "reason": "Loot"}


def address(database):
    return database.url.render_as_string(hide_password=False)


@contextmanager
def frozen_holding(database, *tables):
    """To the database, a frozen process is a transaction that never goes on."""
    other = Database(address(database))
    with other.writing() as db:
        assert all(lock_if_free(db, table.id) for table in tables)
        yield
    other.close()


def waiting(database):
    query = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = "
    with database.engine.connect() as connection:
        return connection.exec_driver_sql(f"{query} 'Lock'").scalar()


def grant(client, domain_id, **options):
    return client.post(f"/domains/{domain_id}/grants", LOOT, **options)


@on_postgres
@pytest.mark.parametrize(("campaigns", "each"), [(1, 60), (20, 3)])
def test_a_free_campaign_plays_on_while_others_are_held(web, database, tmp_path, campaigns, each):
    held = [Table(web) for _ in range(campaigns)]
    with ExitStack() as stack:
        live = stack.enter_context(LiveServer(environment(address(database), tmp_path), tmp_path / "log"))
        crowd = httpx.Client(base_url=live.address, timeout=120, trust_env=False, limits=httpx.Limits())
        stack.enter_context(crowd)
        free, pool = Table(live), stack.enter_context(ThreadPoolExecutor(campaigns * (each + 1)))
        with frozen_holding(database, *held):
            calls = []
            for table in held:
                gm, order = Client(crowd, table.gm.token), f"/domains/{table.ashford}/orders/1"
                calls.append(pool.submit(gm.put, order, {"focus": "growth"}))
                calls += [pool.submit(grant, gm, table.ashford) for _ in range(each)]
            wait_for(lambda: waiting(database) == min(campaigns, WAITING_CONNECTIONS))

            for month in range(1, 6):
                free.order(free.ashford, "prosperity")
                grant(free.gm, free.ashford)
                assert free.close()["closed"] == month
            assert Client(live, held[0].robin.token).get(held[0].path)["month"] == 1
            assert not any(call.done() for call in calls)
            assert waiting(database) == min(campaigns, WAITING_CONNECTIONS)
        for call in calls:
            call.result()
    for table in held:
        assert table.books(table.ashford)["treasury"] == 5000 + each
        assert table.gm.get(f"/domains/{table.ashford}/orders/1")["focus"] == "growth"


@on_postgres
def test_an_outsider_and_whoever_finds_the_line_full_are_refused_at_once(table, web, database, monkeypatch):
    monkeypatch.setattr(locks, "LONGEST_LINE", 1)
    outsider = Table(web).gm
    with ThreadPoolExecutor(1) as pool:
        with frozen_holding(database, table):
            first = pool.submit(grant, table.gm, table.ashford)
            wait_for(lambda: waiting(database))
            grant(outsider, table.ashford, expect=404)
            table.order(table.ashford, "growth", by=outsider, expect=404)
            assert "locked" in grant(table.gm, table.ashford, expect=503)["detail"]
            assert not first.done()
        first.result()
    assert table.books(table.ashford)["treasury"] == 5001


@on_postgres
def test_a_worker_passes_over_a_held_campaign(web, server, clock):
    held, free = Table(web), Table(web)
    for table in (held, free):
        start_skip(server.operator(), table.id, NewSkip(months=2))
    clock.advance(minutes=1)
    with frozen_holding(server.database, held):
        resume_skips(server)
    assert (held.month, free.month) == (1, 3)


@pytest.mark.parametrize("decorator", [campaign_command, campaign_query])
@pytest.mark.parametrize("who", [Who.RULER, Who.READER, Who.PAST_READER])
def test_a_role_that_needs_a_domain_cannot_guard_a_whole_campaign(decorator, who):
    with pytest.raises(TypeError, match="needs a domain"):
        decorator(who)(lambda seat: None)
