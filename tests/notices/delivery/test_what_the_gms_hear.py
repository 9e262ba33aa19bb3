import pytest

from domains.services.hosting import worker
from tests.support.armies import enlist, march
from tests.support.discord import connect, deliver, drain
from tests.support.reader import Reader


@pytest.fixture
def screen(table, discord):
    screen = discord.room()
    connect(table, screen, "gm")
    return screen


@pytest.fixture
def heard(server, screen, clock):
    def after_a_while():
        clock.advance(minutes=1)
        return drain(server, screen)

    return after_a_while


def petition(table, text):
    return table.robin.post(f"/domains/{table.ashford}/petitions", {"text": text})["id"]


def test_a_burst_is_one_message_that_links_to_each_thing_and_leaves_out_the_settled(
    table, server, room, screen, heard
):
    mine, gone = petition(table, "We seek the mine"), petition(table, "Envoys")
    assert drain(server, screen) == []
    march(table.sam, table.saltmarch, "raid", table.ashford, enlist(table, table.saltmarch, 100))
    table.sam.post(f"/domains/{table.saltmarch}/letters", {"to": table.domain("Moor"), "text": "Peace"})
    table.gm.post(f"{table.path}/petitions/{gone}/answer", {"text": "They go."})
    (text,) = heard()
    assert all(words in text for words in ("3 things wait", "We seek the mine", "asks to march", "Peace"))
    assert f"[Open](https://marches.example{table.path}?item=petition-{mine})" in text
    assert "Envoys" not in text and "no order" not in text
    assert room.calls == []


def test_nothing_is_told_twice_and_nothing_at_all_once_it_is_settled(table, heard):
    petition(table, "First")
    heard()
    petition(table, "[Second](https://elsewhere.example) @everyone")
    _, second = heard()
    assert "First" not in second and "1 more from before" in second and r"\[Second\]" in second
    table.gm.post(f"{table.path}/petitions/{petition(table, 'Third')}/answer", {"text": "Yes."})
    assert len(heard()) == 2


def test_what_discord_did_not_take_is_told_with_what_came_since(table, screen, heard):
    screen.replies = [(500, {})]
    petition(table, "First")
    assert heard() == []
    petition(table, "Second")
    (text,) = heard()
    assert "First" in text and "Second" in text


def test_a_crowd_is_cut_to_what_discord_takes(table, screen, heard):
    for number in range(30):
        petition(table, f"{number} " + "and more " * 30)
    (text,) = heard()
    assert "30 things wait" in text and text.endswith(" more.")
    assert len(screen.posted[0]["embeds"][0]["description"]) <= 4096


def test_a_close_that_keeps_failing_is_told_once(table, server, room, clock, heard, monkeypatch):
    def fail(seat):
        raise OSError("the disk is full")

    monkeypatch.setattr(worker, "close_open_month", fail)
    clock.advance(days=7)
    for _ in range(2):
        worker.close_due_months(server)
        (text,) = heard()
    assert "could not be closed" in text and room.calls == []


def test_the_gms_hear_that_the_tables_channel_has_stopped_and_mend_it_on_the_desk(
    table, server, discord, room, heard
):
    room.deleted = True
    table.close()
    deliver(server)
    assert "Posting to Discord has stopped" in heard()[0]
    gm = Reader(table.web, "https://marches.example").join(table, table.gm)
    page = gm.open(table.path).submit("Try again", {"url": discord.room().url})
    assert page.path == table.path and "has stopped" not in page.text
