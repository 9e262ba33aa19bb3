import re

import pytest

from domains.services.accounts.links import invite
from domains.services.hosting import worker
from domains.storage.tables.campaigns import CampaignRow
from tests.support.armies import enlist, stir_up


def listed(page):
    return re.findall(
        r'<a class="domain".*?</svg>(.*?)</a>', page.html.partition('id="roster"')[2].partition("</table>")[0]
    )


def test_the_table_shows_who_has_ordered_and_who_is_ready(table, gm):
    table.order(table.ashford, "taxation", by=table.robin)
    table.robin.put(f"{table.path}/months/1/ready", {"ready": True})
    text = gm.open(table.path).text
    assert "Players’ domains ordered 1 of 2 Players ready 1 of 2" in text
    assert "Sam 1 order to give Robin Ordered Ready" in text
    text = gm.open(f"{table.path}/domains").text
    assert "Ashford Robin 5 5,000s 0 – Taxation" in text
    assert "Saltmarch Sam 5 5,000s 0 – No order Prosperity by default" in text


def test_the_orders_panel_counts_only_the_players_domains(table, gm):
    table.order(table.domain("Fen"), "growth")
    table.domain("Moor")
    table.domain("Keep", player_id=table.gm.id)
    assert "Players’ domains ordered 0 of 2" in gm.open(table.path).text
    assert listed(gm.open(f"{table.path}/domains?players_only=true")) == ["Ashford", "Saltmarch"]


def test_the_orders_panel_names_every_player(table, gm):
    names = [f"Player {letter}" for letter in "ABCDEFGHIJ"]
    for name in names:
        table.domain(f"Land of {name[-1]}", player_id=table.player(name).id)
    table.order(table.ashford, "growth")
    text = gm.open(table.path).text
    assert all(f"{name} 1 order to give" in text for name in names)
    assert "Sam 1 order to give" in text.partition("1 more")[0]
    assert "1 more Robin Ordered" in text


def test_players_who_have_lost_their_domains_need_no_invitation(table, gm):
    for domain_id in (table.ashford, table.saltmarch):
        table.gm.patch(f"/domains/{domain_id}", {"status": "usurped", "reason": "Rebels"})
    page = gm.open(table.path)
    assert "No player has a domain in play" in page.text
    assert "Invite players" not in page.text
    assert listed(page.follow("See their domains")) == ["Ashford", "Saltmarch"]


def test_the_table_sorts_finds_and_pages(table, gm):
    table.domain("Fen", siz=9, treasury=10, ruler="Maud")
    table.order(table.ashford, "growth")
    page = gm.open(f"{table.path}/domains")
    assert listed(page) == ["Ashford", "Fen", "Saltmarch"]
    assert listed(page.follow("SIZ")) == ["Fen", "Ashford", "Saltmarch"]
    assert listed(page.follow("Treasury").follow("Treasury")) == ["Fen", "Ashford", "Saltmarch"]
    assert listed(page.follow("Order")) == ["Fen", "Saltmarch", "Ashford"]
    assert listed(gm.open(f"{table.path}/domains?find=MAUD")) == ["Fen"]
    assert "No domain is found" in gm.open(f"{table.path}/domains?find=Unktar").text
    assert listed(gm.open(f"{table.path}/domains?sort=siz&limit=2").follow("Next page")) == ["Fen"]
    gm.open(f"{table.path}/domains?sort=luck", expect=422)


def test_a_player_is_led_to_the_one_domain_that_takes_their_order(table, robin):
    assert robin.open(table.path).path.endswith(table.ashford)
    fen = table.domain("Fen", player_id=table.robin.id)
    page = robin.open(table.path)
    assert "Your domains" in page.text
    assert "Saltmarch" not in page.text
    assert page.follow("Give the order").path.endswith(table.ashford)
    table.gm.patch(f"/domains/{table.ashford}", {"status": "razed", "reason": "Dragon"})
    assert robin.open(table.path).path.endswith(fen)


def test_a_player_without_a_domain_is_told_so(table, robin):
    table.gm.patch(f"/domains/{table.ashford}", {"player_id": None, "reason": "Away"})
    page = robin.open(table.path)
    assert "You rule no domain yet" in page.text
    assert "Saltmarch" in page.follow("See the other domains").text


def test_closing_first_names_who_has_not_ordered(table, gm):
    table.domain("Barrow")
    table.order(table.ashford, "taxation")
    page = gm.open(table.path).follow("Close the month")
    assert "2 domains have no order" in page.text
    assert "Saltmarch Sam Prosperity by default Barrow The GMs" in page.text
    assert "Ashford" not in page.text
    assert table.month == 1
    for _ in range(2):
        assert "Month 1 has closed." in page.submit("Close month 1").text
    assert table.month == 2


def test_a_confirmation_that_outlives_its_month_closes_nothing(table, gm):
    page = gm.open(table.path).follow("Close the month")
    table.close()
    assert "Month 1 has already closed." in page.submit("Close month 1").text
    assert table.month == 2


@pytest.fixture
def overdue(table, clock):
    def reach_deadline(**settings):
        table.gm.patch(f"{table.path}/schedule", {"deadline": "2027-01-05T12:00", **settings})
        clock.advance(days=1)
        worker.close_due_months(table.web.server)

    return reach_deadline


def test_locked_orders_wait_for_the_gm_and_extending_unlocks_them(table, gm, overdue):
    overdue(lock_only=True)
    page = gm.open(table.path)
    assert "Waiting for you The orders for month 1 are locked" in page.text
    assert "are locked" not in page.submit("Extend").text
    table.order(table.ashford, "growth", by=table.robin, expect=200)


def test_a_failed_close_is_shown_to_the_gm_alone(table, gm, robin, overdue, monkeypatch):
    def fail(seat):
        raise OSError("the disk is full")

    monkeypatch.setattr(worker, "close_open_month", fail)
    overdue()
    page = gm.open(table.path)
    assert "could not be closed" in page.text
    assert "could not be closed" not in robin.open(table.path).text
    assert "could not be closed" not in page.submit("Try now").text


def test_pausing_keeps_the_time_that_was_left(table, gm, clock):
    table.gm.patch(f"{table.path}/schedule", {"deadline": "2027-01-06T12:00"})
    page = gm.open(table.path).submit("Pause")
    assert "paused, with 2 days left" in page.text
    clock.advance(days=6)
    page = page.submit("Extend", {"days": "", "hours": "3"}).submit("Resume")
    assert "Tue 12 Jan 2027, 15:00 UTC, in 2 days 3 hours" in page.text
    page = page.submit("Extend", {"days": "0", "minutes": "30"})
    assert "15:30 UTC" in page.text
    assert "Give days, hours or minutes" in page.submit("Extend", {"days": "0"}).text


def test_an_archived_campaign_has_no_clock_to_move(table, gm, database):
    with database.writing() as db:
        db.get_one(CampaignRow, table.id).archived = True
        db.commit()
    page = gm.open(table.path)
    assert "Close the month" not in page.text and "to give" not in page.text
    assert "Reopen" in page.text


def test_only_a_campaign_without_domains_is_told_its_first_steps(table, web, gm):
    assert "There are no domains yet" not in gm.open(table.path).text
    founded = table.host.post("/campaigns", {"name": "The Empty Quarter"})
    link = invite(web.server.operator(), founded["id"], founded["you"]["id"])
    page = gm.open(link.path).submit("Join the campaign")
    assert "There are no domains yet" in page.text and "0 of 0" not in page.text
    assert "Import domains" in page.follow("Import a spreadsheet").text


SPEARS = [{"name": "Red Spears", "count": 100, "kit": ["spear"]}]


@pytest.mark.parametrize(
    ("order", "change", "warning"),
    [
        ({"focus": "funding", "extra_focus": "growth"}, {"treasury": 10}, "turns into Prosperity. Funding"),
        ({"focus": "conscription", "levy": SPEARS}, {"treasury": 10}, "Red Spears musters unarmed"),
        ({"focus": "taxation"}, {"siz": 0}, "turns into Prosperity. At SIZ 0"),
    ],
)
def test_the_gm_is_warned_of_an_order_as_its_player_is(table, gm, order, change, warning):
    closing = f"{table.path}/months/1/close"
    table.order(table.ashford, by=table.robin, **order)
    assert "Robin Ordered" in gm.open(table.path).text
    assert "trouble ahead" not in gm.open(closing).text
    if "siz" in change:
        table.gm.patch(f"/domains/{table.ashford}", {**change, "reason": "Plague"})
    else:
        table.gm.post(f"/domains/{table.ashford}/grants", {"amount": -4990, "reason": "Thieves"})
    overview = gm.open(table.path).text
    assert "Robin 1 order with a warning" in overview and "Robin Ordered" not in overview
    assert warning in gm.open(f"{table.path}/domains").text and warning in gm.open(closing).text


@pytest.mark.parametrize("ordered", [False, True])
def test_closing_shows_an_open_revolt_beside_its_domain(table, gm, ordered):
    enlist(table, table.ashford, 100)
    stir_up(table, table.ashford)
    if ordered:
        table.order(table.ashford, "prosperity")
    page = gm.open(f"{table.path}/months/2/close")
    assert page.text.count("Ashford In revolt 300 rebels against 100 troops at home.") == 1
    assert "/revolts/" in page.follow("The odds").path
    assert "do not attack" not in page.text


def test_closing_says_that_rebels_who_rose_this_month_wait_for_the_next(table, gm):
    table.gm.post(f"/domains/{table.ashford}/outcomes", {"outcomes": [{"revolt": {"count": 50}}]})
    text = gm.open(f"{table.path}/months/1/close").text
    assert "50 rebels against 0 troops at home. They do not attack at this close." in text


def test_domains_with_trouble_ahead_are_paged_with_the_players_first(table, gm):
    for domain_id in (table.domain("Aldmoor"), table.saltmarch):
        table.order(domain_id, "taxation")
        table.gm.patch(f"/domains/{domain_id}", {"siz": 0, "reason": "Plague"})
    page = gm.open(f"{table.path}/months/1/close?troubled.limit=1")
    assert "Saltmarch Sam Taxation" in page.text and "Aldmoor" not in page.text
    assert "Aldmoor The GMs Taxation" in page.follow("Next page").text
