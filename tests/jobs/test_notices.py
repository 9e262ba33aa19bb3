"""Discord messages, against a stand-in on loopback, and the calendar feed."""

import json
import logging
import threading
from dataclasses import replace
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from icalendar import Calendar

from domains.rules.refusal import Illegal
from domains.services.due import close_due_months
from domains.services.notices.delivery import deliver_notices
from domains.services.notices.discord import check_address, message
from domains.services.notices.reminders import queue_reminders
from tests.api.war.hosts import stir_up
from tests.cast import Table

SECRET = "very-secret-part"


class StandIn(ThreadingHTTPServer):
    """Answers with each of ``replies`` in turn, and then with 200."""

    def __init__(self):
        self.replies, self.calls, self.posted = [], [], []
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, reply = self.server.replies.pop(0) if self.server.replies else (200, {})
        self.server.calls.append(self.path)
        if status == 200:
            self.server.posted.append(body)
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def discord(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with StandIn() as stand_in:
        threading.Thread(target=stand_in.serve_forever, args=(0.01,), daemon=True).start()
        yield stand_in
        stand_in.shutdown()


@pytest.fixture
def server(server, discord):
    return replace(server, webhook_origins=(discord.origin,), public_url="https://marches.example")


@pytest.fixture
def table(web, server, discord):
    table = Table(web, schedule="0 18 * * 0")
    table.gm.put(f"{table.path}/webhook", {"url": f"{discord.origin}/api/webhooks/1/{SECRET}"})
    assert deliver_notices(server) == 1
    discord.posted.clear()
    discord.calls.clear()
    return table


def drain(server, discord):
    while deliver_notices(server):
        pass
    return [json.dumps(body, ensure_ascii=False) for body in discord.posted]


def test_a_close_posts_the_public_news_and_no_secret(table, server, discord, caplog):
    caplog.set_level(logging.INFO)
    deep, loud = table.domain("The Deep", hidden=True), table.domain("@everyone **hi**")
    table.gm.post(f"/domains/{table.ashford}/grants", {"amount": 98765, "reason": "Spoiler"})
    for domain in (deep, loud):
        table.order(domain, "funding", extra_focus="growth")
    table.close({f"{deep}/growth/1": 20, f"{loud}/growth/1": 20})

    (text,) = drain(server, discord)
    (body,) = discord.posted
    assert r"\@everyone \*\*hi\*\* grows to SIZ 6." in body["embeds"][0]["description"]
    assert f"https://marches.example{table.path}" in body["content"]
    assert body["allowed_mentions"] == {"parse": []}
    assert discord.calls == [f"/api/webhooks/1/{SECRET}?wait=true"]
    assert not any(secret in text for secret in ("The Deep", "98,765", "Spoiler", "Funding"))
    shown = (
        table.gm.raw("GET", f"{table.path}/webhook").text + table.gm.raw("GET", f"{table.path}/events").text
    )
    assert SECRET not in shown + caplog.text


def test_discord_tells_a_note_as_the_chronicle_does(table, server, discord):
    table.robin.post(f"{table.path}/notes", {"text": "Saltmarch is razed", "visibility": "public"})
    table.close()
    drain(server, discord)
    assert r"• Robin writes\: Saltmarch is razed" in discord.posted[0]["embeds"][0]["description"]
    assert "- Robin writes: Saltmarch is razed" in table.sam.raw("GET", f"{table.path}/chronicle.md").text


def test_an_outage_loses_nothing_and_keeps_the_order(table, server, discord, clock):
    discord.replies = [(500, {}), (302, {}), (429, {"retry_after": 120.5})]
    table.close()
    table.close()
    for seconds, calls in ((0, 1), (4, 1), (1, 2), (10, 3), (120, 3)):
        clock.advance(seconds=seconds)
        assert (deliver_notices(server), len(discord.calls)) == (0, calls)
    assert table.gm.get(f"{table.path}/webhook")["waiting"] == 2
    clock.advance(seconds=1)
    first, second = drain(server, discord)
    assert ("(month 1)" in first, "(month 2)" in second) == (True, True)
    assert "/elsewhere" not in discord.calls
    assert table.gm.get(f"{table.path}/webhook")["last_error"] is None


def test_a_deleted_webhook_is_not_called_again(table, server, discord, clock):
    discord.replies = [(404, {})]
    for _ in range(2):
        table.close()
        deliver_notices(server)
        clock.advance(hours=1)
    assert len(discord.calls) == 1
    assert "no longer knows" in table.gm.get(f"{table.path}/webhook")["last_error"]


def test_one_reminder_names_those_who_have_not_ordered(table, server, discord, clock):
    table.domain("The Deep", hidden=True, player_id=table.robin.id)
    table.order(table.ashford, "growth", by=table.robin)
    clock.now = datetime(2027, 1, 9, 17, 59, tzinfo=UTC)
    queue_reminders(server)
    assert drain(server, discord) == []
    for _ in range(2):
        clock.advance(minutes=1)
        queue_reminders(server)
    assert len(drain(server, discord)) == 1
    assert discord.posted[0]["embeds"][0]["description"] == "• Sam, for Saltmarch\n"


def test_locked_orders_tell_the_gm_that_a_decision_waits(table, server, discord, clock):
    table.gm.patch(f"{table.path}/schedule", {"lock_only": True})
    clock.advance(days=7)
    close_due_months(server)
    (text,) = drain(server, discord)
    assert "A decision waits for the GM." in text


@pytest.mark.parametrize(("revolts", "told"), [("gm", True), ("auto", False)])
def test_a_revolt_that_is_left_to_the_gm_is_a_decision(table, server, discord, revolts, told):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": revolts}})
    table.close()
    stir_up(table, table.ashford)
    assert any("A decision waits for the GM." in text for text in drain(server, discord)) is told


def test_a_time_skip_is_one_message_and_so_is_an_undo(table, server, discord):
    table.gm.post(f"{table.path}/skips", {"months": 5})
    table.gm.post(f"{table.path}/months/5/undo", {"reason": "One too many", "confirm": True})
    skipped, undone = drain(server, discord)
    assert ("time skip" in skipped, "One too many" in undone) == (True, True)
    assert "It is now June, year 1 (month 6)." in skipped


def test_a_long_month_is_cut_to_discords_limits():
    description = json.loads(message("News", ["🐉*" * 10_000] * 300, 10_000))["embeds"][0]["description"]
    assert len(description.encode("utf-16-le")) // 2 <= 4096
    assert description.endswith(f"… and {10_000 - description.count('•'):,} more.")


@pytest.mark.parametrize(
    "url",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example/api/webhooks/1/a",
        "https://discord.com@chat.example/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../../users",
        "https://allowed.example.other.example/hook",
    ],
)
def test_only_discord_and_what_the_host_allows_may_be_called(url):
    for allowed in ("https://discord.com/api/webhooks/12/a-B_c?thread_id=3", "https://allowed.example/hook"):
        check_address(allowed, ["https://allowed.example"])
    with pytest.raises(Illegal, match="not a Discord webhook"):
        check_address(url, ["https://allowed.example"])


def test_the_feed_lists_the_coming_deadlines_until_its_member_leaves(table, web):
    table.gm.patch(table.path, {"name": "Salt; Iron, and\\ Fire"})
    url = table.robin.post(f"{table.path}/feed")["url"].removeprefix("https://marches.example")
    events = Calendar.from_ical(web.request("GET", url).content).walk("VEVENT")
    assert [event["dtstart"].dt for event in events[:2]] == [
        datetime(2027, 1, day, 18, tzinfo=UTC) for day in (10, 17)
    ]
    assert events[0]["summary"].startswith("Salt; Iron, and\\ Fire: orders for")
    table.gm.delete(f"{table.path}/players/{table.robin.id}")
    assert web.request("GET", url).status_code == 404
