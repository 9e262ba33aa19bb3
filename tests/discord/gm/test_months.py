import pytest

from tests.support.armies import enlist, stir_up
from tests.support.discord_replies import follow
from tests.support.draws import BRIDGE, plant
from tests.support.post import petition
from tests.support.reader import Reader

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])


def campaign(table):
    return table.gm.get(table.path)


@pytest.fixture
def due(table):
    table.gm.patch(f"{table.path}/schedule", {"deadline": "2027-01-05T12:00:00Z"})


def test_those_who_have_not_ordered_come_first(table, gm):
    table.order(table.ashford, "growth", by=table.robin)
    table.robin.put(f"{table.path}/months/1/ready", {"ready": True})
    reply = gm.run("month orders")
    assert reply.private
    assert "Players’ domains ordered **1 of 2** · Players ready **1 of 2**" in reply.text
    assert reply.text.endswith("- **Sam**: 1 order to give\n- **Robin**: ordered, ready")


def test_two_gms_who_each_grant_a_day_grant_one(table, due, gm, kit):
    first, second = gm.run("month extend"), kit.run("month extend")
    assert "<t:1799150400:F>" in first.text
    assert campaign(table)["deadline"] == "2027-01-05T12:00:00Z"
    assert "The deadline is extended." in follow(first, "Extend by 1 day").text
    assert "The deadline has changed since you were shown it" in follow(second, "Extend").text
    follow(gm.run("month extend", hours=2, minutes=30), "Extend by 2 hours 30 minutes")
    assert campaign(table)["deadline"] == "2027-01-06T14:30:00Z"


def test_nobody_is_asked_to_confirm_an_extension_that_cannot_be(gm):
    reply = gm.run("month extend")
    assert (reply.text.startswith("Month 1 has no deadline to extend."), reply.buttons) == (True, [])
    assert "366" in gm.run("month extend", days=400).text


def test_pausing_and_resuming_happen_once(table, due, gm, kit, clock):
    assert gm.run("month resume").text.startswith("The campaign is not paused.")
    first, second = gm.run("month pause"), kit.run("month pause")
    assert not campaign(table)["paused"]
    assert "No month closes by itself" in follow(first, "Pause").text
    assert "paused already. Nothing was done." in follow(second, "Pause").text
    clock.advance(days=3)
    first, second = gm.run("month resume"), kit.run("month resume")
    assert "The campaign resumes." in follow(first, "Resume").text
    assert "not paused. Nothing was done." in follow(second, "Resume").text
    assert campaign(table)["deadline"] == "2027-01-08T12:00:00Z"


def test_resuming_warns_of_a_close_that_would_follow_at_once(table, due, gm, clock):
    clock.advance(days=2)
    table.gm.post(f"{table.path}/pause")
    assert "No time is left, so month 1 will close as soon as you resume." in gm.run("month resume").text


def test_the_close_shows_what_its_page_does_and_happens_once(table, gm, kit, web):
    enlist(table, table.ashford, 2000)
    plant(table, table.saltmarch, BRIDGE)
    stir_up(table, table.ashford)
    petition(table)
    table.order(table.ashford, "growth", by=table.robin)
    table.robin.put(f"{table.path}/months/2/ready", {"ready": True})
    page = Reader(web).join(table, table.gm).open(f"{table.path}/months/2/close")
    first, second = gm.run("month close"), kit.run("month close")
    for words in (
        "Still waiting for you",
        "May I hire the dwarves?",
        "1 domain has no order",
        "Prosperity by default",
        "Not yet ready: Sam.",
        "1 dilemma has no answer",
        "1 domain has an order, and trouble ahead",
        "300 rebels against 2,000 troops at home.",
        "opens month 3.",
    ):
        assert words in page.text and words in first.text.replace("\\", ""), words
    assert table.month == 2
    assert "✅ Month 2 has closed." in follow(first, "Close month 2").text
    assert "Nothing was changed." in follow(second, "Close month 2").text
    assert table.month == 3


def test_a_month_that_was_undone_is_closed_from_the_desk(table, gm):
    table.close()
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "Again", "confirm": True})
    gm.settle("close", "Review and close", "Close month 1")
    assert table.month == 2
