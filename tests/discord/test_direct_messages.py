"""Direct messages, for those who ask."""

from datetime import datetime, timedelta

import pytest

from tests.support.cast import Client, Table
from tests.support.discord import send_all
from tests.support.draws import ROWS, pose, use_rows
from tests.support.post import conquer, letter, petition, undo
from tests.support.random_campaign import download
from tests.support.sieges import lay_siege
from tests.support.treaties import propose


@pytest.fixture
def table(web):
    """Month 1 is due on Sunday 10 January at 18:00."""
    table = Table(web, schedule="0 18 * * 0")
    table.gm.patch(table.path, {"open_books": True})
    return table


@pytest.fixture
def user(bot, table):
    """Robin, who has asked for everything."""
    user = bot.link(table, table.robin, "Robin")
    user.press(user.run("notify"), "Send me everything")
    send_all(bot.server)
    assert "Margrave will write to you here" in user.dm.messages.pop().text
    return user


@pytest.fixture
def sent(bot, user):
    """What has come since it was last asked."""

    def take():
        send_all(bot.server)
        messages, user.dm.messages = user.dm.messages, []
        return messages

    return take


def test_a_report_is_ones_own_and_leads_to_the_next_order(bot, table, user, sent):
    sam = bot.link(table, table.sam, "Sam")
    table.order(table.ashford, "taxation")
    table.close()
    (report,) = sent()
    assert table.report(table.ashford).splitlines()[-1] in report.text.replace("\\", "")
    assert "Saltmarch" not in report.text and sam.dm.messages == []
    assert user.press(report, "Order for Ashford").buttons
    assert "Ashford, month 1" in user.press(report, "Report of Ashford").text


def test_a_skip_is_one_message(table, sent):
    table.gm.post(f"{table.path}/skips", {"months": 4})
    (told,) = sent()
    assert "A time skip has closed" in told.text and "The treasury held 5,000s" in told.text
    assert "Saltmarch" not in told.text


def test_an_undone_close_sends_no_report(table, sent):
    table.close()
    undo(table)
    (told,) = sent()
    assert "It is now" in told.text and told.buttons == []


def test_a_conquered_player_gets_the_month_of_the_fall_and_no_later_one(table, sent):
    conquer(table, table.saltmarch, table.ashford)
    table.close()
    table.close()
    fall, later = sent()
    assert (fall.buttons, later.buttons, "Ashford" in later.text) == (["Report of Ashford"], [], False)


def test_a_reminder_names_what_is_still_owed_once(table, user, sent, clock):
    use_rows(table, *ROWS)
    pose(table, table.ashford)
    assert "Dilemma of Ashford" in sent()[0].buttons
    table.order(table.ashford, "taxation")
    clock.now = datetime.fromisoformat(table.gm.get(table.path)["deadline"]) - timedelta(hours=1)
    (reminder,) = sent()
    assert reminder.buttons == ["Dilemma of Ashford"] and "no order" not in reminder.text
    assert user.press(reminder, "Dilemma").buttons and sent() == []


def test_who_owes_nothing_is_not_reminded(table, sent, clock):
    table.order(table.ashford, "taxation")
    clock.advance(days=6)
    assert sent() == []


def test_the_besieged_are_asked_for_a_choice_and_no_order(table, user, sent):
    lay_siege(table, table.saltmarch, table.ashford)
    report = sent()[-1]
    assert report.buttons == ["Siege: Ashford", "Report of Ashford"]
    assert "Under siege" in user.press(report, "Siege").text


def test_each_unread_letter_comes_once_as_its_reader_may_know_it(table, user, sent):
    lair = table.domain("Blackfen", hidden=True, player_id=table.sam.id)
    read = letter(table, table.sam, table.saltmarch, table.ashford, "Old news")
    table.robin.post(f"{read}/read", {})
    talk = letter(table, table.sam, lair, table.ashford, "@everyone **flee**")
    table.sam.post(f"{talk}/reply", {"text": "*" * 2000, "domain_id": lair})
    letter(table, table.sam, table.saltmarch, table.domain("Elsewhere"), "Not for Robin")
    first, second = sent()
    assert "An unknown domain writes to Ashford" in first.text and r"\@everyone \*\*flee" in first.text
    assert "Blackfen" not in first.text + second.text
    assert "flee" in user.press(first, "Read and reply").text
    table.close()
    assert len(sent()) == 1


def test_an_answer_comes_when_it_arrives_and_no_sooner(table, user, sent):
    user.run("notify", reports=False)
    now, later = petition(table), petition(table, "May I dig?")
    table.gm.post(f"{now}/ask", {"text": "How many?"})
    (question,) = sent()
    assert "How many?" in user.press(question, "Reply").text
    table.gm.post(f"{later}/answer", {"text": "You strike gold.", "month": 1})
    table.gm.post(f"{now}/answer", {"text": "They agree."})
    (answer,) = sent()
    assert "They agree." in answer.text
    table.close()
    (dated,) = sent()
    assert "You strike gold." in dated.text


def test_a_proposal_can_be_accepted_from_its_message(table, user, sent):
    proposal = propose(table.sam, table.saltmarch, table.ashford)
    (told,) = sent()
    user.press(user.press(told, "Read and answer"), "Accept")
    assert table.sam.get(f"{table.path}/treaties/{proposal['id']}")["status"] == "in_force"


@pytest.mark.parametrize("end", ["DELETE players/{}", "POST players/{}/token", "DELETE discord/links/{}"])
def test_nothing_follows_the_end_of_a_link(table, sent, end):
    letter(table, table.sam, table.saltmarch, table.ashford)
    table.close()
    method, path = end.format(table.robin.id).split()
    table.gm.call(method, f"{table.path}/{path}")
    table.close()
    assert sent() == []


def test_another_account_in_the_seat_starts_with_none(bot, table, sent):
    table.close()
    heir = bot.link(table, table.robin, "Heir")
    assert (sent(), heir.dm.messages) == ([], [])
    assert "You get no direct messages" in heir.run("notify").text


def test_closed_direct_messages_are_tried_once_and_told_of(table, user, sent, discord, clock, gm):
    user.close_dms()
    for _ in range(2):
        table.close()
        letter(table, table.sam, table.saltmarch, table.ashford)
        assert sent() == []
        clock.advance(hours=1)
    assert discord.take_refused() == [50007]
    assert "Your direct messages have stopped" in user.run("status").text
    assert "cannot write to Robin" in gm.open(f"{table.path}/reminders").text
    user.open_dms()
    told = user.run("notify")
    assert "Privacy Settings" in told.text and "have stopped" not in user.press(told, "Try again").text
    assert ["Shall we ally?" in each.text for each in sent()] == [False, True, True]


def test_the_page_asks_for_them_and_keeps_another_tabs_change(bot, table, robin):
    path = f"{table.path}/direct-messages"
    assert "not linked" in table.robin.put(path, {"reports": True}, expect=409)["detail"]
    bot.link(table, table.robin, "Robin")
    old = robin.open(f"{table.path}/reminders")
    table.robin.put(path, {"letters": True})
    old.submit("Save my direct messages", {"reminder_hours": "2"})
    assert table.robin.get(path).items() >= {"letters": True, "reports": False, "reminder_hours": 2}.items()


def test_an_imported_campaign_writes_to_nobody(table, sent):
    copy = table.host.post("/campaigns/import", content=download(table))
    Client(table.web, copy["gm_token"]).post(f"/campaigns/{copy['id']}/months/1/close")
    assert sent() == []


@pytest.mark.browser
def test_the_page_with_the_bots_channel_and_stopped_direct_messages(bot, table, discord, tour):
    gwen = bot.link(table, table.gm, "Gwen")
    gwen.run("channel", use="table")
    gwen.close_dms()
    gwen.run("notify", reports=True)
    send_all(bot.server)
    assert discord.take_refused() == [50007]
    tour(table.gm, {"reminders-with-the-bot": f"{table.path}/reminders"})
