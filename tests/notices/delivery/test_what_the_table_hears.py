"""The table's channel and the feed give no secret away, not even by being written to."""

from datetime import datetime, timedelta
from urllib.parse import urlsplit

from domains.services.notices.reminders import queue_reminders
from tests.support.armies import enlist, march, stir_up
from tests.support.cast import Table
from tests.support.discord import connect, deliver, drain, would_post


def test_two_worlds_that_differ_in_their_secrets_read_alike(web, server, discord, clock):
    worlds = {Table(web, schedule="0 18 * * 0"): discord.room() for _ in range(2)}
    _quiet, busy = worlds
    screen = discord.room()
    connect(busy, screen, "gm")
    for world, room in worlds.items():
        world.gm.patch(f"{world.path}/house-rules", {"rules": {"revolts": "gm"}})
        world.close()
        connect(world, room)
        for domain in (world.ashford, world.saltmarch):
            world.order(domain, "prosperity")
        if world is busy:
            stir_up(world, world.domain("The Deep", hidden=True, player_id=world.robin.id))
        else:
            world.close()
        world.order(world.ashford, "prosperity")
    clock.now = datetime.fromisoformat(busy.gm.get(busy.path)["deadline"]) - timedelta(hours=1)
    queue_reminders(server)

    def read(world):
        feed = web.request("GET", urlsplit(world.sam.post(f"{world.path}/feed")["url"]).path)
        texts = [*drain(server, worlds[world]), feed.text.replace("\r\n ", "")]
        return [text.replace(world.id, "") for text in texts]

    first, second = map(read, worlds)
    assert (len(first), first) == (3, second)
    assert ["The revolt in The Deep waits" in text for text in drain(server, screen)] == [True]


def test_a_march_that_waits_for_approval_is_told_to_the_gms_alone(table, server, discord, clock):
    screen = discord.room()
    connect(table, screen, "gm")
    march(table.robin, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 100))
    assert would_post(server) == []
    clock.advance(seconds=5)
    (text,) = drain(server, screen)
    assert "Ashford asks to march to raid Saltmarch." in text


def test_the_tables_channel_cannot_be_the_gms(table, room):
    same = room.url.replace("/api/", "/api/v10/")
    refused = table.gm.put(f"{table.path}/webhook?channel=gm", {"url": same}, expect=409)
    assert "no player reads" in refused["detail"]


def test_what_is_hidden_or_retracted_while_a_message_waits_is_left_out(table, server, room, clock):
    room.replies = [(500, {})]
    notes = [
        table.gm.post(f"{table.path}/notes", {"text": text, "visibility": "public"})
        for text in ("The queen is a spy", "A fair is held")
    ]
    table.order(table.ashford, "growth")
    table.close({f"{table.ashford}/growth/1": 20})
    deliver(server)
    assert "Ashford" in would_post(server)[0]
    table.gm.delete(f"{table.path}/notes/{notes[0]['id']}")
    table.gm.patch(f"/domains/{table.ashford}", {"hidden": True, "reason": "Mists"})
    clock.advance(minutes=1)
    (text,) = drain(server, room)
    assert ("fair" in text, "spy" in text, "Ashford" in text) == (True, False, False)


def test_a_skip_tells_its_months_public_news(table, server, room):
    table.domain("The Deep", hidden=True)
    table.gm.post(f"{table.path}/notes", {"text": "A comet", "visibility": "public"})
    table.gm.post(f"{table.path}/skips", {"months": 3})
    (text,) = drain(server, room)
    assert r"January, year 1\: A comet" in text
    assert "The Deep" not in text
