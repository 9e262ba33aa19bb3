"""Status, reports, the gazette and the map, and the shortcuts to them."""

from domains.services.discord import shortcuts
from tests.support.cast import Table
from tests.support.discord_replies import LONGEST_NAME, read_through, said
from tests.support.discord_stand_in.messages import Message
from tests.support.draws import dilemmas, pose, use_rows
from tests.support.post import WHY, conquer, letter, petition
from tests.support.sieges import lay_siege
from tests.support.sites import settle


def test_status_has_the_deadline_and_each_of_a_players_domains(web, bot):
    table = Table(web, deadline="2027-01-10T18:00:00Z")
    robin, other = bot.link(table, table.robin, "Robin"), table.domain(LONGEST_NAME, player_id=table.robin.id)
    table.order(table.ashford, "taxation")
    status = robin.run("status")
    assert "Due <t:1799604000:F>" in status.text
    assert "Month 1: Taxation" in said(status) and "Month 1 awaits your order" in said(status)
    robin.press(robin.press(status, "Order: @everyone"), "Prosperity")
    assert table.gm.get(f"/domains/{other}/orders/1")["focus"] == "prosperity"
    assert "You are ready" in said(robin.press(status, "I am ready"))


def test_the_last_report_leads_to_the_others(table, robin):
    assert "still open" in said(robin.run("report"))
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 20})
    table.close()
    last = robin.run("report")
    assert (said(last).startswith("Ashford, month 2"), last.buttons) == (True, ["Month 1", "Month 3"])
    table.close()
    assert "3,000 people pay 3,000s" in said(robin.press(last, "Month 1"))
    assert "has not begun" in said(robin.run("report", month=9))
    assert "are for its rulers" in said(robin.run("report", domain="Saltmarch"))


def test_a_report_that_fits_no_message_is_read_whole(table, robin):
    table.gm.post(f"{petition(table)}/answer", {"text": "word " * 3999 + "last!"})
    table.close()
    whole = "".join(read_through(robin, robin.run("report")))
    assert (whole.count("word"), "last!" in whole) == (3999, True)


def test_a_conquered_player_still_reads_their_last_report(table, robin):
    conquer(table, table.saltmarch, table.ashford)
    table.close()
    table.close()
    assert said(robin.run("report")).startswith("Ashford, month 1")
    assert "Ashford" not in said(robin.run("status"))


def test_the_gazette_is_read_unless_it_is_held(table, robin):
    assert "comes out when it closes" in said(robin.run("gazette"))
    table.close()
    table.gm.patch(table.path, {"hold_gazettes": True})
    table.close()
    held = robin.run("gazette")
    assert "still at work" in said(held)
    assert table.robin.get(f"{table.path}/gazettes/1")["headline"] in said(robin.press(held, "Month 1"))


def test_the_map_is_the_players_own_picture(table, robin):
    assert "no map" in said(robin.run("map"))
    settle(table, fog="own")
    whole = robin.run("map")
    assert whole.private
    assert whole.files == {"map-1.png": table.robin.raw("GET", f"{table.path}/map.png").content}
    near = robin.press(whole, "Around Ashford")
    assert near.files == {"map-1.png": table.robin.raw("GET", f"{table.path}/map.png?around=0303").content}


def test_shortcuts_open_private_screens_for_whoever_presses_them(table, robin, sam):
    siege = lay_siege(table)
    use_rows(table)
    pose(table, table.ashford)
    home, talk = table.ashford, letter(table, table.sam, table.saltmarch, table.ashford).rpartition("/")[2]
    offered = {
        shortcuts.order(home): "Month 3 awaits your order",
        shortcuts.report(home, 1): "Ashford, month 1",
        shortcuts.dilemma(home, dilemmas(table, home)[0]["id"]): "A troll holds the bridge",
        shortcuts.siege(home, siege["id"]): "Besieging Saltmarch",
        shortcuts.letter(talk): "Shall we ally?",
        shortcuts.petition(petition(table).rpartition("/")[2]): "dwarves",
    }
    body = {"content": "News", "components": shortcuts.rows(table.id, list(offered))}
    message = Message(robin.guild.general, 0, None).write(body, {})
    for shortcut, words in offered.items():
        assert words in said(robin.press(message, shortcut.label))
    assert "Only the rulers of Ashford" in said(sam.press(message, "Order"))
    assert message.text == "News"


def test_an_archived_campaign_can_still_be_read(table, robin):
    letter(table, table.sam, table.saltmarch, table.ashford)
    table.gm.post(f"{table.path}/archive", WHY)
    assert "archived" in said(robin.run("status"))
    assert "Shall we ally?" in said(robin.choose(robin.run("letters"), "New"))
