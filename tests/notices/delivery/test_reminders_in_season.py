"""One reminder for a deadline, and never after it."""

from datetime import UTC, datetime, timedelta

import pytest

from domains.services.hosting.worker import close_due_months
from domains.services.notices.reminders import queue_reminders
from tests.support.discord import drain
from tests.support.draws import RUIN, TOLL, pose, set_die, use_rows


@pytest.fixture
def reminders(table, server, room, clock):
    """It is 20 hours before the deadline. Call it to run the worker and get every reminder so far."""
    clock.now = datetime(2027, 1, 9, 22, tzinfo=UTC)

    def run():
        queue_reminders(server)
        return [text for text in drain(server, room) if "yet to order" in text]

    return run


@pytest.mark.parametrize("closed", [False, True])
def test_a_reminder_that_was_held_up_is_not_posted_after_its_deadline(server, room, clock, reminders, closed):
    room.replies = [(500, {})]
    assert reminders() == []
    clock.advance(hours=20)
    if closed:
        assert close_due_months(server) == 1
    assert reminders() == reminders() == []
    assert len(room.posted) == closed


def test_a_reminder_that_was_held_up_names_those_who_are_still_late(table, room, clock, reminders):
    room.replies = [(500, {})]
    reminders()
    table.order(table.ashford, "growth", by=table.robin)
    clock.advance(hours=1)
    (text,) = reminders()
    assert ("Sam" in text, "Robin" in text) == (True, False)


def test_a_reminder_names_a_player_who_has_ordered_and_has_a_dilemma_to_answer(table, room, clock, reminders):
    use_rows(table, TOLL | {"weight": 0}, RUIN)
    set_die(table, 6)
    pose(table, table.ashford)
    for domain_id in (table.ashford, table.saltmarch):
        table.order(domain_id, "growth")
    clock.now = datetime.fromisoformat(table.gm.get(table.path)["deadline"]) - timedelta(hours=1)
    (text,) = reminders()
    assert ("or to answer a dilemma" in text, "Robin" in text, "Sam" in text) == (True, True, False)


def test_a_pause_earns_no_second_reminder(table, clock, reminders):
    assert len(reminders()) == 1
    table.gm.post(f"{table.path}/pause")
    clock.advance(days=3)
    reminders()
    table.gm.post(f"{table.path}/resume")
    assert len(reminders()) == 1


def test_a_reminder_that_a_pause_overtook_comes_after_it(table, room, clock, reminders):
    room.replies = [(500, {})]
    reminders()
    table.gm.post(f"{table.path}/pause")
    clock.advance(days=3)
    assert reminders() == []
    table.gm.post(f"{table.path}/resume")
    (text,) = reminders()
    assert f"<t:{int(clock.now.timestamp()) + 20 * 3600}:F>" in text


@pytest.mark.parametrize(("hours", "expected"), [(1, 1), (72, 2)])
def test_only_a_long_extension_earns_another(table, clock, reminders, hours, expected):
    reminders()
    table.gm.post(f"{table.path}/extend", {"hours": hours})
    assert len(reminders()) == 1
    clock.advance(hours=hours)
    assert len(reminders()) == expected
