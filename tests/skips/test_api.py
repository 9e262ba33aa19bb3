"""Closing many months in a row."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from domains.services.skips import running
from tests.support.cast import Table
from tests.support.reader import Reader


@pytest.fixture
def calm(web):
    """Nobody ever revolts here."""
    return Table(web, house_rules={"revolt_share": 0})


def start(table, months, **fields):
    """A skip that has closed nothing yet, and the steps that would."""
    server = table.web.server
    skip = running.start_skip(
        server.caller(table.gm.token), table.id, running.NewSkip(months=months, **fields)
    )
    return f"{table.path}/skips/{skip.id}", running.run_skip(server, table.id, skip.id)


def test_the_digest_sums_the_months_and_shows_a_player_only_their_own(calm):
    domain = calm.domain("Hamlet", siz=1, treasury=0)
    calm.gm.put(f"/domains/{domain}/plan", {"sequence": [{"focus": "taxation"}]})
    populace = calm.books(domain)["populace"]
    skip = calm.gm.post(f"{calm.path}/skips", {"months": 5})
    assert (skip["state"], skip["closed"], skip["month"]) == ("finished", 5, 6)
    entry = next(each for each in skip["digest"]["items"] if each["domain"] == "Hamlet")
    assert (entry["treasury_start"], entry["income"], entry["treasury_end"]) == (
        0,
        5 * populace,
        5 * populace,
    )
    seen = calm.robin.get(f"{calm.path}/skips/{skip['id']}")["digest"]["items"]
    assert [each["domain"] for each in seen] == ["Ashford"]


def test_a_skip_is_refused_to_players_beyond_its_limit_and_when_sent_twice(table):
    path = f"{table.path}/skips"
    table.robin.post(path, {"months": 1}, expect=403)
    for months in (0, 121):
        table.gm.post(path, {"months": months}, expect=422)
    assert table.gm.post(path, {"months": 2}, key="k") == table.gm.post(path, {"months": 2}, key="k")
    table.gm.post(path, {"months": 2, "from_month": 1}, expect=409)
    assert table.month == 3


def test_it_stops_at_a_revolt(table):
    table.domain("Vast", siz=20, hidden=True)
    for domain in [table.domain(f"Vaster {n}", siz=20, hidden=True) for n in range(8)]:
        table.order(domain, "taxation")
    skip = table.gm.post(f"{table.path}/skips", {"months": 12, "stop_at_trouble": True})
    assert (skip["state"], skip["closed"]) == ("stopped", 1)
    assert "people revolt" in skip["cause"]
    assert table.robin.get(f"{table.path}/skips/{skip['id']}")["cause"] is None


@pytest.mark.parametrize(("aim", "closed"), [("raid", 3), ("conquer", 3), ("aid", 8)])
def test_it_stops_at_an_attack_but_not_at_a_march(calm, aim, closed):
    army = calm.gm.post(f"/domains/{calm.ashford}/units", {"name": "Foot", "count": 50, "reason": "A muster"})
    march = {"target_id": calm.saltmarch, "aim": aim, "unit_ids": [army["units"][0]["id"]], "travel": 2}
    calm.gm.post(f"/domains/{calm.ashford}/marches", march)
    assert calm.gm.post(f"{calm.path}/skips", {"months": 8, "stop_at_trouble": True})["closed"] == closed


def test_without_waiting_the_reply_comes_before_the_months_close(table):
    skip = table.gm.post(f"{table.path}/skips?wait=false", {"months": 3}, expect=202)
    assert (skip["state"], skip["closed"]) == ("running", 0)
    assert table.gm.get(f"{table.path}/skips/{skip['id']}")["closed"] == 3


def test_a_running_skip_shows_progress_bars_others_and_can_be_stopped(table):
    path, steps = start(table, 10)
    next(steps), next(steps)
    assert table.robin.get(path)["closed"] == 2
    table.gm.post(f"{table.path}/skips", {"months": 1}, expect=409)
    table.gm.post(f"{table.path}/months/2/undo", {"reason": "A slip"}, expect=409)
    table.gm.post(f"{table.path}/archive", expect=409)
    table.robin.post(f"{path}/stop", expect=403)
    assert table.gm.post(f"{path}/stop")["state"] == "stopped"
    assert [step.closed for step in steps] == [2]
    table.gm.post(f"{path}/stop", expect=409)
    assert table.gm.post(f"{path}/undo", {"reason": "A slip"})["month"] == 1
    assert table.gm.get(path)["state"] == "undone"


def test_a_worker_takes_over_a_skip_whose_process_died(table, server, clock):
    path, steps = start(table, 4)
    next(steps)
    assert running.resume_skips(server) == 0
    clock.now += running.ABANDONED_AFTER
    assert running.resume_skips(server) == 1
    assert (table.gm.get(path)["state"], table.month) == ("finished", 5)


def test_a_month_that_fails_ends_the_skip_and_leaves_whole_months(table, monkeypatch):
    real = running.close_open_month

    def fail_in_month_3(seat):
        real(seat)
        assert seat.campaign.month <= 3

    monkeypatch.setattr(running, "close_open_month", fail_in_month_3)
    skip = table.gm.post(f"{table.path}/skips", {"months": 5})
    assert (skip["state"], skip["closed"], table.month) == ("stopped", 2, 3)
    assert "could not be closed" in skip["cause"]


def test_several_workers_and_a_gms_close_share_one_skip_without_overshooting(table, server):
    path, _ = start(table, 8)
    table.close()
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: running.finish_skip(server, table.id, path.rpartition("/")[2]), range(3)))
    assert table.month == 9
    assert len(table.gm.csv(f"{table.path}/history.csv")) == 2 * 8
    assert len(table.gm.get(f"{table.path}/events?kind=skip")["items"]) == 1


def test_a_long_skip_is_undone_by_its_last_month_and_then_whole(table):
    skip = table.gm.post(f"{table.path}/skips", {"months": 40})
    path = f"{table.path}/skips/{skip['id']}"
    table.gm.post(f"{table.path}/months/40/undo", {"reason": "Too far"})
    assert table.gm.get(path)["closed"] == 39
    assert table.gm.post(f"{path}/undo", {"reason": "All of it"})["month"] == 1
    assert table.gm.csv(f"{table.path}/history.csv") == []
    table.gm.post(f"{path}/undo", {"reason": "Again"}, expect=409)


def test_to_a_player_a_skip_that_a_hidden_revolt_stopped_is_like_a_short_one(web):
    def seen_by_robin(revolt, **asked):
        table = Table(web)
        table.gm.patch(table.path, {"open_books": True})
        for domain in (table.ashford, table.saltmarch):
            table.gm.patch(f"/domains/{domain}", {"status": "retired", "reason": "So that no roll shows"})
        for number in range(8 * revolt):
            table.order(table.domain(f"Vast {number}", siz=20, hidden=True), "taxation")
        path, steps = start(table, **asked)
        robin = Reader(web).join(table, table.robin)

        def look():
            views = [table.robin.get(path), *table.robin.get(f"{table.path}/skips")["items"]]
            pages = [
                robin.open(each).text for each in (path, f"{table.path}/skips", f"{table.path}/chronicle")
            ]
            return re.sub(r"(id': ')\w+", r"\1", repr(views)), pages

        at_the_start = look()
        assert [step.state for step in steps] == ["stopped" if revolt else "finished"]
        return at_the_start, look()

    assert seen_by_robin(True, months=12, stop_at_trouble=True) == seen_by_robin(False, months=1)
