"""Getting a message to Discord, whatever it answers."""

from dataclasses import replace
from importlib.metadata import version
from urllib.parse import urlsplit

import httpx
import pytest

from domains.services.notices import posting
from domains.services.notices.delivery import deliver_notices
from domains.services.notices.discord import posting_address
from tests.support.cast import Table
from tests.support.discord import connect, deliver, drain
from tests.support.live import wait_for
from tests.support.reader import Reader


def hook(table):
    return table.gm.get(f"{table.path}/webhook")


def as_gm(table):
    return Reader(table.web, "https://marches.example").join(table, table.gm)


def overview(table):
    return as_gm(table).open(table.path).text


def test_a_put_keeps_the_settings_that_it_leaves_out(table, discord):
    path, chosen = f"{table.path}/webhook", {"closes": False, "decisions": False, "reminder_hours": 2}
    table.gm.put(path, {"url": discord.room().url, **chosen})
    assert table.gm.put(path, {"url": discord.room().url}).items() >= chosen.items()
    defaults = {"closes": True, "decisions": True, "reminder_hours": 24}
    assert table.gm.put(path, defaults).items() >= defaults.items()


def test_a_forum_gets_one_post_which_is_replaced_if_it_goes(table, server, discord):
    forum = discord.room(forum=True)
    connect(table, forum)
    table.close()
    assert (len(drain(server, forum)), list(forum.threads.values())) == (1, ["The Marches"])
    forum.threads.clear()
    table.close()
    table.close()
    assert (len(drain(server, forum)), len(forum.threads), hook(table)["last_error"]) == (3, 1, None)


def test_a_forum_that_wants_a_tag_says_what_to_do_and_loses_nothing(table, server, discord):
    forum = discord.room(forum=True)
    forum.replies = [(400, {"code": 220001}), (400, {"code": 40067})]
    table.gm.put(f"{table.path}/webhook", {"url": forum.url})
    table.close()
    assert (drain(server, forum), hook(table)["connected"]) == ([], False)
    assert "?thread_id=" in overview(table)
    forum.threads["77"] = "The GM's own post"
    table.gm.put(f"{table.path}/webhook", {"url": f"{forum.url}?thread_id=77"})
    assert "(month 1) has closed" in "".join(drain(server, forum))
    assert list(forum.threads) == ["77"]


def test_margrave_names_itself_as_discord_asks(table, server, room):
    table.close()
    drain(server, room)
    assert room.agent == f"DiscordBot (https://marches.example, {version('margrave')})"


@pytest.mark.parametrize("api", ["api", "api/v6", "api/v10"])
def test_every_address_goes_to_version_10(api):
    address = posting_address(f"https://discord.com/{api}/webhooks/1/a?thread_id=3")
    assert str(address) == "https://discord.com/api/v10/webhooks/1/a?thread_id=3&wait=true"


@pytest.mark.parametrize(
    "reply",
    [
        (429, "<html>Slow down</html>", {"Retry-After": "3600"}),
        (429, {"retry_after": 3600}, {"Retry-After": "1"}),
        (429, {"retry_after": 3600}, {"Retry-After": "soon"}),
        (503, "", {"Retry-After": "3600"}),
    ],
)
def test_a_pause_that_discord_asks_for_is_kept(table, server, room, clock, reply):
    room.replies = [reply]
    table.close()
    for seconds, calls, posted in ((0, 1, 0), (3599, 1, 0), (1, 2, 1)):
        clock.advance(seconds=seconds)
        assert (len(drain(server, room)), len(room.calls)) == (posted, calls)


def test_slow_replies_make_no_copy_and_hold_up_no_other_campaign(table, web, server, discord, room, clock):
    slow = {table: room} | {Table(web): discord.room() for _ in range(5)}
    other, quick = Table(web), discord.room()
    for each, its_room in [*list(slow.items())[1:], (other, quick)]:
        connect(each, its_room)
    for each, its_room in slow.items():
        its_room.answering.clear()
        each.close()
    deliver_notices(server, patience=0)
    assert all(its_room.called.wait(30) for its_room in slow.values())
    other.close()
    for _ in range(4):
        clock.advance(minutes=2)
        assert len(drain(server, quick)) == 1
    assert [len(its_room.calls) for its_room in slow.values()] == [1] * 6
    for its_room in slow.values():
        its_room.answering.set()
    wait_for(lambda: not any(hook(each)["waiting"] for each in slow))
    assert [len(drain(server, its_room)) for its_room in slow.values()] == [1] * 6


def test_a_message_that_is_never_confirmed_is_not_sent_again(table, server, room, clock, monkeypatch):
    monkeypatch.setattr(posting, "TIMEOUT", httpx.Timeout(10, read=0.05))
    room.answering.clear()
    table.close()
    for _ in range(3):
        deliver(server)
        clock.advance(hours=1)
    assert room.called.wait(30)
    assert (len(room.calls), hook(table)["waiting"]) == (1, 0)
    assert "did not confirm" in hook(table)["last_error"]


def test_a_greeting_that_a_dead_webhook_never_took_is_not_posted_twice(table, server, discord, room):
    room.deleted = True
    table.gm.put(f"{table.path}/webhook", {"greet": True})
    deliver(server)
    table.close()
    new = discord.room()
    table.gm.put(f"{table.path}/webhook", {"url": new.url})
    assert ["Margrave will post" in text for text in drain(server, new)] == [False, True]


def test_months_that_close_while_the_webhook_is_dead_wait_for_the_next(table, server, discord, room):
    room.deleted = True
    for _ in range(3):
        table.close()
        deliver(server)
    assert len(room.calls) == 1
    assert "Posting to Discord has stopped in the table's channel, with 3 messages waiting" in overview(table)
    new = discord.room()
    table.gm.put(f"{table.path}/webhook", {"url": new.url})
    *months, _greeting = drain(server, new)
    assert [f"(month {month}) has closed" in text for month, text in enumerate(months, 1)] == [True] * 3
    assert ["Orders are due" in text for text in months] == [False, False, True]
    assert "has stopped" not in overview(table)


def test_the_overview_tells_of_a_long_outage_and_not_of_a_short_one(table, server, room, clock):
    room.replies = [(502, "")] * 3
    table.close()
    for minutes, told in ((0, False), (14, False), (1, True)):
        clock.advance(minutes=minutes)
        deliver(server)
        assert ("Posting to Discord has stopped" in overview(table)) is told
    page = as_gm(table).open(f"{table.path}/reminders")
    assert ("Stopped" in page.text, "Connected" in page.text) == (True, False)
    page.submit("Try again now")
    assert len(drain(server, room)) == 2


def test_a_refused_message_is_told_of_and_holds_up_no_other(table, server, room, clock):
    room.replies = [(400, {"code": 50035})]
    table.close()
    deliver(server)
    clock.advance(minutes=15)
    assert "The latest message to Discord did not reach the table's channel." in overview(table)
    table.close()
    assert len(drain(server, room)) == 1


@pytest.mark.parametrize(
    ("origin", "linked"),
    [("http://127.0.0.1:8000", False), ("http://localhost:8000", False), ("http://margrave.test", True)],
)
def test_no_link_leads_to_the_readers_own_machine(web, server, room, origin, linked):
    web.serve(replace(server, public_url=None))
    table = Table(web, schedule="0 18 * * 0")
    page = Reader(web, origin).join(table, table.gm).open(f"{table.path}/reminders")
    page = page.submit("Connect", {"url": room.url})
    feed = urlsplit(table.sam.post(f"{table.path}/feed")["url"]).path
    (greeting,) = drain(web.server, room)
    assert (origin in greeting, "carry no link" in page.text) == (linked, not linked)
    assert (origin in page.reader.open(feed).html) is linked
