"""The page for Discord and calendars. Nothing is delivered here: no worker runs."""

import re

ADDRESS = "https://discord.com/api/webhooks/1/very-secret"


def test_the_gm_connects_changes_and_disconnects_discord(table, gm):
    page = gm.open(f"{table.path}/reminders").submit("Connect", {"url": "https://chat.example/hook"})
    assert "not a Discord webhook" in page.text
    page = page.submit("Connect", {"url": ADDRESS}).submit("Save", {"reminder_hours": "2"})
    assert table.gm.get(f"{table.path}/webhook").items() >= {"connected": True, "reminder_hours": 2}.items()
    assert not page.value("url")
    page.submit("Disconnect")
    assert not table.gm.get(f"{table.path}/webhook")["connected"]


def test_a_player_gets_a_calendar_address_and_no_discord_settings(table, robin, web):
    page = robin.open(f"{table.path}/reminders")
    assert "Discord" not in page.text
    address = re.search(r"/feeds/[\w-]+\.ics", page.submit("Get my calendar address").html)[0]
    assert web.request("GET", address).text.startswith("BEGIN:VCALENDAR")


def test_an_old_tab_changes_only_what_was_edited_in_it(table, gm):
    hook = f"{table.path}/webhook"
    table.gm.put(hook, {"url": ADDRESS})
    old = gm.open(f"{table.path}/reminders")
    table.gm.put(hook, {"closes": False})
    old.submit("Save", {"reminder_hours": "2"})
    assert table.gm.get(hook).items() >= {"closes": False, "reminder_hours": 2}.items()
    clash = old.submit("Save", {"reminder_hours": "5"})
    assert (clash.status, "Reminder hours is now 2." in clash.text) == (409, True)
    clash.submit("Save")
    assert table.gm.get(hook).items() >= {"closes": False, "reminder_hours": 5}.items()


def test_an_old_tab_neither_replaces_nor_disconnects_another_gms_address(table, gm):
    hook = f"{table.path}/webhook"
    blank = gm.open(f"{table.path}/reminders")
    table.gm.put(hook, {"url": ADDRESS})
    old = gm.open(blank.path)
    mark = table.gm.put(hook, {"url": f"{ADDRESS}-2"})["address_mark"]
    for refused in (
        blank.submit("Connect", {"url": "https://discord.com/api/webhooks/2/mine"}),
        old.submit("Disconnect"),
    ):
        assert (refused.status, "another address" in refused.text) == (409, True)
        assert "very-secret" not in refused.html
    assert table.gm.get(hook)["address_mark"] == mark


def test_the_gms_connect_a_channel_of_their_own(table, gm):
    gm.open(f"{table.path}/reminders").submit("Connect the GMs’ channel", {"url": ADDRESS})
    connected = [
        table.gm.get(f"{table.path}/webhook?channel={each}")["connected"] for each in ("table", "gm")
    ]
    assert connected == [False, True]


def test_an_old_tab_does_not_replace_a_calendar_address(table, robin, web):
    old = robin.open(f"{table.path}/reminders")
    address = re.search(r"/feeds/[\w-]+\.ics", robin.open(old.path).submit("Get my calendar address").html)[0]
    refused = old.submit("Get my calendar address")
    assert (refused.status, web.request("GET", address).status_code) == (409, 200)
    assert "earlier address no longer works" in refused.submit("Replace my calendar address").text
    assert web.request("GET", address).status_code == 404
