"""What is posted to Discord, against a stand-in on loopback."""

import logging
from datetime import UTC, datetime

import pytest

from domains.rules.base.refusal import Illegal
from domains.services.deadlines.downtime import note_uptime
from domains.services.hosting.worker import close_due_months
from domains.services.notices.discord import check_address, listing
from domains.services.notices.reminders import queue_reminders
from tests.support.armies import stir_up
from tests.support.discord import connect, deliver, drain, would_post

SECRET = "very-secret-part"


def test_a_close_posts_the_public_news_and_no_secret(table, server, room, caplog):
    caplog.set_level(logging.INFO)
    deep, loud = table.domain("The Deep", hidden=True), table.domain("@everyone **hi**")
    table.gm.post(f"/domains/{table.ashford}/grants", {"amount": 98765, "reason": "Spoiler"})
    for domain in (deep, loud):
        table.order(domain, "funding", extra_focus="growth")
    table.close({f"{deep}/growth/1": 20, f"{loud}/growth/1": 20})

    (text,) = drain(server, room)
    (body,) = room.posted
    assert r"\@everyone \*\*hi\*\* rises to SIZ 6" in body["embeds"][0]["description"]
    assert f"https://marches.example{table.path}" in body["content"]
    assert body["allowed_mentions"] == {"parse": []}
    assert room.calls == [f"/api/v10/webhooks/0/{SECRET}?wait=true"]
    assert not any(secret in text for secret in ("The Deep", "98,765", "Spoiler", "Funding"))
    shown = (
        table.gm.raw("GET", f"{table.path}/webhook").text + table.gm.raw("GET", f"{table.path}/events").text
    )
    assert SECRET not in shown + caplog.text


def test_discord_tells_a_players_note_with_its_writers_name(table, server, room):
    table.robin.post(f"{table.path}/notes", {"text": "Saltmarch is razed", "visibility": "public"})
    table.close()
    drain(server, room)
    assert r"Robin writes\: “Saltmarch is razed”" in room.posted[0]["embeds"][0]["description"]
    assert "- Robin writes: Saltmarch is razed" in table.sam.raw("GET", f"{table.path}/chronicle.md").text


def test_an_outage_loses_nothing_and_keeps_the_order(table, server, room, clock):
    room.replies = [
        (500, {}),
        (302, {}, {"Location": f"{room.url}/elsewhere"}),
        (429, {"retry_after": 120.5}),
    ]
    table.close()
    table.close()
    for seconds, calls in ((0, 1), (4, 1), (1, 2), (10, 3), (120, 3)):
        clock.advance(seconds=seconds)
        assert (deliver(server), len(room.calls)) == (0, calls)
    assert table.gm.get(f"{table.path}/webhook")["waiting"] == 2
    clock.advance(seconds=1)
    first, second = drain(server, room)
    assert ("(month 1)" in first, "(month 2)" in second) == (True, True)
    assert "elsewhere" not in str(room.calls)
    assert table.gm.get(f"{table.path}/webhook")["last_error"] is None


def test_a_deleted_webhook_is_not_called_again(table, server, room, clock):
    room.replies = [(404, {})]
    for _ in range(2):
        table.close()
        deliver(server)
        clock.advance(hours=1)
    assert len(room.calls) == 1
    assert "no longer knows" in table.gm.get(f"{table.path}/webhook")["last_error"]


def test_one_reminder_names_those_who_have_not_ordered(table, server, room, clock):
    table.domain("The Deep", hidden=True, player_id=table.robin.id)
    table.order(table.ashford, "growth", by=table.robin)
    clock.now = datetime(2027, 1, 9, 17, 59, tzinfo=UTC)
    queue_reminders(server)
    assert drain(server, room) == []
    for _ in range(2):
        clock.advance(minutes=1)
        queue_reminders(server)
    assert len(drain(server, room)) == 1
    assert room.posted[0]["embeds"][0]["description"] == "• Sam\n"


def test_locked_orders_tell_only_the_gms_that_a_decision_waits(table, server, discord, room, clock):
    screen = discord.room()
    connect(table, screen, "gm")
    table.gm.patch(f"{table.path}/schedule", {"lock_only": True})
    clock.advance(days=7)
    close_due_months(server)
    clock.advance(seconds=5)
    (tables,), (gms,) = drain(server, room), drain(server, screen)
    assert "are locked." in tables and "waits" not in tables
    assert "are locked. Close the month" in gms


@pytest.mark.parametrize("overtaken", [False, True])
def test_the_table_hears_the_deadline_that_a_downtime_gives(table, server, room, clock, overtaken):
    for minute in (56, 58, 59):
        clock.now = datetime(2027, 1, 10, 17, minute, tzinfo=UTC)
        note_uptime(server)
    clock.advance(minutes=1)
    assert close_due_months(server) == 0
    if overtaken:
        table.close()
    deliver(server)
    (text,) = drain(server, room)
    # It went down with four minutes left, and came back at 17:58.
    due = int(datetime(2027, 1, 10, 18, 2, tzinfo=UTC).timestamp())
    assert ("Margrave was down" in text, f"<t:{due}:" in text) == (not overtaken, not overtaken)


@pytest.mark.parametrize(("revolts", "told"), [("gm", True), ("auto", False)])
def test_a_revolt_that_is_left_to_the_gm_is_a_decision(table, server, discord, clock, revolts, told):
    room = discord.room()
    connect(table, room, "gm")
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": revolts}})
    table.close()
    stir_up(table, table.ashford)
    clock.advance(seconds=5)
    assert any("The revolt in Ashford waits" in text for text in drain(server, room)) is told


def test_a_time_skip_is_one_message_and_so_is_an_undo(table, server, room):
    table.gm.post(f"{table.path}/skips", {"months": 5})
    table.gm.post(f"{table.path}/months/5/undo", {"reason": "One too many", "confirm": True})
    skipped, undone = drain(server, room)
    assert ("time skip" in skipped, "One too many" in undone) == (True, True)
    assert "It is now June, year 1 (month 6)." in skipped


def test_a_long_month_is_cut_to_discords_limits():
    description = listing(["🐉*" * 10_000] * 300, 10_000)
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


def test_the_table_hears_nothing_of_a_hidden_domains_revolt(table, server, room):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": "gm"}})
    table.close()
    stir_up(table, table.domain("The Deep", hidden=True))
    foreseen = would_post(server)
    texts = drain(server, room)
    assert [text.replace(f"\n<https://marches.example{table.path}>", "") for text in texts] == foreseen
    assert ["has closed." in text for text in texts] == [True, True]
    assert not any(word in "".join(texts) for word in ("decision", "revolt", "Deep"))
