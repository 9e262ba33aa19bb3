"""/ready, and with it what every button does."""


def is_ready(table, client):
    return next(it["ready"] for it in table.gm.get(f"{table.path}/players")["items"] if it["id"] == client.id)


def test_a_player_says_that_they_are_ready_and_takes_it_back(table, bot):
    robin = bot.link(table, table.robin, "Robin")
    reply = robin.run("ready")
    assert (reply.text, reply.private) == ("✅ You are ready for the month to close.", True)
    assert is_ready(table, table.robin)
    robin.press(reply, "Not ready")
    assert (reply.text, reply.buttons) == ("✅ You are no longer ready.", ["I am ready"])
    assert not is_ready(table, table.robin)


def test_a_button_outlives_a_restart(table, bot):
    robin = bot.link(table, table.robin, "Robin")
    reply = robin.run("ready", ready=False)
    bot.restart()
    robin.press(reply, "I am ready")
    assert is_ready(table, table.robin)


def test_a_button_of_a_closed_month_says_so_and_changes_nothing(table, bot):
    robin = bot.link(table, table.robin, "Robin")
    reply = robin.run("ready", ready=False)
    table.close()
    refusal = robin.press(reply, "I am ready")
    assert refusal.text.startswith("Month 1 has closed. The open month is 2. Nothing was changed.")
    assert refusal.private
    assert not is_ready(table, table.robin)
