"""What /status tells a GM, who may rule no domain."""

from tests.support.discord_replies import said
from tests.support.post import petition


def test_a_gm_is_told_of_the_desk_and_a_player_is_not(table, bot):
    gwen, sam = bot.link(table, table.gm, "Gwen"), bot.link(table, table.sam, "Sam")
    table.order(table.ashford, "growth")
    table.order(table.saltmarch, "growth")
    assert "Nothing waits for you on the desk." in said(gwen.run("status"))
    petition(table)
    status = gwen.run("status")
    assert "Waiting for you on the desk: 1." in said(status)
    assert "1. Petition" in gwen.press(status, "The desk").buttons
    assert "desk" not in sam.run("status").everything
