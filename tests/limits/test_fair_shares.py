"""One token cannot starve the others, and nobody meets the ration in ordinary use."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest

from api.pages.toolkit.safety import SESSION
from domains.services.core import concurrency_limits
from domains.services.core.csv_export import Download
from domains.services.journal import exports
from tests.guards.routes import operations, pages
from tests.support.live import wait_for
from tests.support.random_campaign import BAND, download
from tests.support.reader import Reader

FILES = (".csv", ".md", ".zip")
ROLL = {"system": "itdr", "score": 12}
BATTLE = {"attacker": BAND["troops"], "defender": BAND["troops"], "trials": 10}


@contextmanager
def busy_with_slow_calls(server, client):
    with (
        concurrency_limits.slow_work(server.caller(client.token)),
        concurrency_limits.slow_work(server.caller(client.token)),
    ):
        yield


@contextmanager
def busy_with_downloads(server, token):
    with ExitStack() as held:
        for _ in range(6):
            held.enter_context(
                concurrency_limits.downloading(server.caller(token), lambda: Download("a.csv", iter([])))
            )
        yield


def assert_others_are_served(table):
    table.order(table.saltmarch, "growth", by=table.sam)
    assert table.sam.get(f"/domains/{table.saltmarch}/forecast")["months"] == 12
    assert table.sam.csv(f"{table.path}/ledger.csv")


def test_the_third_slow_call_is_refused_while_others_are_served(table, server, monkeypatch):
    monkeypatch.setattr(concurrency_limits, "PATIENCE_SECONDS", 0)
    home, gm = f"/domains/{table.ashford}", table.gm
    calls = [
        (gm, "POST", "/odds/battle", {"json": BATTLE}),
        (gm, "POST", "/odds/roll", {"json": ROLL}),
        (gm, "POST", f"{table.path}/odds/battle", {"json": {"attacker": BAND, "defender": BAND}}),
        (gm, "GET", f"{home}/forecast", {}),
        (gm, "POST", f"{home}/forecast", {"json": {"plan": {"sequence": [{"focus": "growth"}]}}}),
        (gm, "GET", f"{home}/advice", {}),
        (gm, "POST", f"{table.path}/domains/import", {"content": b"Name,SIZ\nHighmoor,3"}),
        (gm, "GET", f"{table.path}/archive.zip", {}),
        (table.host, "POST", "/campaigns/import", {"content": download(table)}),
    ]
    for client, method, path, body in calls:
        with busy_with_slow_calls(server, client):
            refusal = client.raw(method, path, **body)
            assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "5"), path
            assert "2 slow calls" in refusal.json()["detail"]
            assert_others_are_served(table)
            table.order(table.ashford, "growth")
        assert client.raw(method, path, **body).is_success, path


def test_six_slow_calls_wait_their_turn_and_the_seventh_is_refused(table, server, monkeypatch):
    monkeypatch.setattr(concurrency_limits, "PATIENCE_SECONDS", 120)
    with ThreadPoolExecutor(5) as threads:
        with busy_with_slow_calls(server, table.robin):
            asked = [threads.submit(table.robin.raw, "POST", "/odds/roll", ROLL) for _ in range(5)]
            wait_for(lambda: any(each.done() for each in asked))
            assert_others_are_served(table)
        assert sorted(each.result().status_code for each in asked) == [200, 200, 200, 200, 429]


def test_every_download_of_the_api_and_the_pages_is_rationed(table, server, web):
    def addresses(paths):
        ids = {"campaign_id": table.id, "domain_id": table.ashford}
        return [path.format(**ids) for path in paths if path.endswith(FILES)]

    in_the_api, gm = addresses(path for _, path in operations(web.app).values()), Reader(web)
    on_pages = addresses(pages(web.app, "GET"))
    assert in_the_api
    assert on_pages
    with busy_with_downloads(server, table.gm.token):
        for path in in_the_api:
            assert "6 downloads" in table.gm.get(path, expect=429)["detail"]
        assert_others_are_served(table)
    gm.join(table, table.gm)
    with busy_with_downloads(server, gm.client.cookies[SESSION]):
        for path in on_pages:
            assert "6 downloads" in gm.open(path, expect=429).html


def test_a_download_that_is_refused_or_breaks_gives_its_ration_back(table, monkeypatch):
    def breaking(*_):
        yield b"month"
        raise ConnectionError("The database went away")

    with monkeypatch.context() as patch:
        patch.setattr(exports, "csv_chunks", breaking)
        for _ in range(7):
            table.robin.get(f"/domains/{table.saltmarch}/ledger.csv", expect=403)
            with pytest.raises(ConnectionError):
                table.robin.raw("GET", f"{table.path}/ledger.csv")
    assert table.robin.csv(f"{table.path}/ledger.csv")


def test_a_browser_at_its_busiest_is_never_refused(live):
    home = f"/domains/{live.ashford}"
    panels = [f"{home}/forecast?months=24", f"{home}/advice", f"{home}/forecast?focus=taxation"]
    files = [f"{live.path}/{name}" for name in ("archive.zip", "ledger.csv", "events.csv")]
    with ThreadPoolExecutor(3) as clicks, ThreadPoolExecutor(3) as loads:
        replies = [
            threads.submit(live.gm.raw, "GET", path)
            for threads, paths in ((clicks, files), (loads, panels))
            for path in paths * 4
        ]
    assert {reply.result().status_code for reply in replies} == {200}


@contextmanager
def stalled_download(server, client, path):
    """It reads the status line, and no further."""
    address = urlsplit(server.address)
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.settimeout(120)
        line.connect((address.hostname, address.port))
        headers = f"Host: {address.netloc}\r\nAuthorization: Bearer {client.token}"
        line.sendall(f"GET /api/v1{path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        yield int(line.recv(12, socket.MSG_WAITALL).split()[1])


def test_abandoned_downloads_give_their_ration_back(live, capped):
    # 12 MB, which is more than the buffers between the two ends can take.
    for _ in range(150):
        live.gm.post(f"{live.path}/notes", {"text": "🏰" * 20_000, "visibility": "public"})
    chronicle = f"{live.path}/chronicle.md"
    live.close()
    live.gm.post(f"{live.path}/notes", {"text": "The next month", "visibility": "public"})

    def stall_six(lines):
        return all(
            lines.enter_context(stalled_download(capped, live.robin, chronicle)) == 200 for _ in range(6)
        )

    def whole_ration_is_free():
        with ExitStack() as lines:
            return stall_six(lines)

    with ExitStack() as lines:
        assert stall_six(lines)
        live.robin.get(f"{live.path}/ledger.csv", expect=429)
        assert_others_are_served(live)
    wait_for(whole_ration_is_free)
