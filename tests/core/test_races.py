"""Many callers at once, each with a database connection pool of their own, as separate processes have."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from domains.rules.realm.economy.orders import Focus, Order
from domains.services.core.problems import Conflict
from domains.services.core.transactions import writing
from domains.services.months.close import close
from domains.services.orders.intake import place_order
from domains.services.petitions.answering import Answer, answer_petition
from domains.services.treasury.transfers import Grant, grant
from domains.storage.database import Database
from tests.support.post import petition


@pytest.fixture
def at_once(server):
    def run(*jobs):
        start = threading.Barrier(len(jobs))

        def alone(job):
            database = Database(server.database.url.render_as_string(hide_password=False))
            start.wait()
            try:
                return job(replace(server, database=database))
            finally:
                database.close()

        with ThreadPoolExecutor(len(jobs)) as pool:
            return list(pool.map(alone, jobs))

    return run


def test_orders_racing_several_closes_give_one_close_and_lose_no_acknowledged_order(table, at_once):
    domains = [table.domain(f"Fen {n}", siz=1) for n in range(32)]

    for month in (1, 2, 3):

        def ordering(share, month=month):
            def job(server):
                acknowledged = []
                for domain in share:
                    try:
                        place_order(server.caller(table.gm.token), domain, month, Order(Focus.TAXATION))
                    except Conflict:
                        break
                    acknowledged.append(domain)
                return acknowledged

            return job

        def closing(server, month=month):
            time.sleep(0.02 * month)
            try:
                return [close(server.caller(table.gm.token), table.id, month).closed]
            except Conflict:
                return []

        results = at_once(*(ordering(domains[n::4]) for n in range(4)), *[closing] * 4)

        assert [closed for result in results[4:] for closed in result] == [month]
        rows = table.gm.csv(f"{table.path}/history.csv?from_month={month}")
        assert len(rows) == 34
        taxed = {row["domain_id"] for row in rows if row["focus"] == "taxation"}
        assert taxed == {domain for result in results[:4] for domain in result}
        following = table.gm.get(f"{table.path}/months/{month + 1}/orders")["items"]
        assert not any(each["ordered"] for each in following)
    table.assert_ledgers_balance()


@pytest.mark.parametrize(("key", "treasury"), [(None, 5800), ("one key", 5100)])
def test_eight_grants_at_once_all_count_unless_they_share_a_key(table, at_once, key, treasury):
    loot = Grant(amount=100, reason="Loot")
    at_once(*[lambda server: grant(server.caller(table.gm.token, key), table.ashford, loot)] * 8)
    assert table.books(table.ashford)["treasury"] == treasury
    table.assert_ledgers_balance()


def test_reads_go_on_while_a_writer_holds_the_campaign(table, server):
    with writing(server.operator(), table.id):
        assert table.robin.get(f"/domains/{table.ashford}")["treasury"] == 5000


def test_of_gms_who_answer_a_petition_at_the_same_moment_one_does(table, at_once):
    petition_id = petition(table).rpartition("/")[2]
    answer = Answer.model_validate({"text": "For a price", "outcomes": [{"money": -200}]})

    def answering(gm):
        def job(server):
            try:
                return answer_petition(server.caller(gm.token), table.id, petition_id, answer).answer.author
            except Conflict:
                return None

        return job

    gms = [table.player(name, role="gm") for name in ("Ada", "Bea", "Cy")]
    assert len([name for name in at_once(*map(answering, gms)) if name]) == 1
    assert table.books(table.ashford)["treasury"] == 4800
