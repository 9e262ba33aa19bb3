"""A domain's army is not lost without a word, and a battle's page tells what followed it."""

import pytest

from tests.support.armies import enlist, march, stir_up

WARNING = "Its army disbands for good: 1,300 heads, 70 of them on the road."


def send_riders_away(table):
    """Ashford keeps 1,230 at home. The caller closes the month."""
    enlist(table, table.ashford, 1200)
    enlist(table, table.ashford, 30, "Watch")
    table.gm.put(f"/domains/{table.ashford}/engines", {"engine": "cannon", "count": 1, "reason": "A gift"})
    riders, cannon = enlist(table, table.ashford, 70, "Riders"), [{"engine": "cannon", "count": 1}]
    march(table.gm, table.ashford, "raid", table.domain("Fen"), riders, travel=6, engines=cannon)


def assert_accounted_for(table, month):
    report = table.robin.get(f"/domains/{table.ashford}/reports/{month}")["text"]
    assert "An army on the road has no home left, and disbands: Riders 70." in report
    assert "Engines lost on the road: 1 × cannon." in report
    assert "Losses: none" not in report
    return report


def begin(table, stakes):
    send_riders_away(table)
    revolt = stir_up(table, table.ashford)
    if stakes == "revolt":
        return table.gm.post(f"{revolt}/fight", {"at_the_table": True})
    enlist(table, table.saltmarch, 500)
    sides = {"attacker": {"domain_id": table.saltmarch}, "defender": {"domain_id": table.ashford}}
    return table.gm.post(f"{table.path}/battles", {**sides, "stakes": stakes, "at_the_table": True})


@pytest.mark.parametrize(
    ("stakes", "fate"),
    [
        ("conquer", "was conquered, and a garrison of 500"),
        ("revolt", "fell to the rebels, and a garrison of 300"),
    ],
)
@pytest.mark.parametrize(
    ("button", "typed"),
    [("Retreat: Ashford", {}), ("Settle the battle", {"winner": "attacker", "reason": "Fog"})],
)
def test_giving_up_a_domain_is_warned_of_and_told(table, gm, stakes, fate, button, typed):
    page = gm.open(f"{table.path}/battles/{begin(table, stakes)['id']}")
    assert WARNING in page.text
    assert f'{WARNING}"' in page.html and f'{WARNING} Settle the battle?"' in page.html
    page = page.submit(button, typed)
    assert f"Ashford {fate} stayed. The army that it had left at home disbanded: 1,230 heads." in page.text
    assert ("The GM named the winner: Fog" in page.text) == bool(typed)
    report = assert_accounted_for(table, 2)
    assert "The army left at home disbands: Spears 1,200, Watch 30, 1,230 in all." in report


def test_a_retreat_does_not_disband_more_than_it_warned_of(table, gm):
    battle = f"{table.path}/battles/{begin(table, 'conquer')['id']}"
    page = gm.open(battle)
    enlist(table, table.ashford, 100, "Latecomers")
    page = page.submit("Retreat: Ashford")
    assert (page.status, table.gm.get(battle)["finished"]) == (409, False)
    assert "1,400 heads" in page.text
    assert "Saltmarch won" in page.submit("Retreat: Ashford").text


def test_the_warning_leaves_out_those_already_fallen_and_tells_the_enemy_no_numbers(table):
    battle = f"{table.path}/battles/{begin(table, 'conquer')['id']}"
    table.gm.post(f"{battle}/rounds", {"first": "attacker"})
    # 500 against 1,230 is -2, so an 8 does 6. The defenders fail their STR save, and pass their WIL save.
    table.gm.post(f"{battle}/rounds", {"dice": [8, 20, 1, 1]})
    assert table.gm.get(f"{battle}/report")["consequences"]["disbanding"] == 1230 // 2 + 70
    theirs = table.sam.get(f"{battle}/report")["consequences"]
    assert theirs["disbanding"] is None
    assert "road" not in theirs["if_won_by"]["attacker"]


def test_settling_a_revolt_has_no_default_and_is_warned_of_and_told(table, gm, robin):
    send_riders_away(table)
    stir_up(table, table.ashford)
    home = f"{table.path}/domains/{table.ashford}"
    assert WARNING in robin.open(home).text
    page = gm.open(home).submit("Settle the revolt", {"reason": "A coup"})
    assert page.status == 422
    enlist(table, table.ashford, 5, "Latecomers")
    page = page.submit("Settle the revolt", {"outcome": "usurped"})
    assert (page.status, table.books(table.ashford)["status"]) == (409, "active")
    assert "now number 1,305" in page.text
    page.submit("Settle the revolt")
    assert "Spears 1,200, Watch 30, Latecomers 5, 1,235 in all" in assert_accounted_for(table, 2)


def test_an_army_on_the_road_is_accounted_for_when_a_close_takes_its_home(table):
    send_riders_away(table)
    march(table.gm, table.saltmarch, "conquer", table.ashford, enlist(table, table.saltmarch, 900_000))
    table.close()
    assert_accounted_for(table, 1)


def test_an_army_on_the_road_is_accounted_for_when_the_gm_gives_its_home_to_rebels(table):
    send_riders_away(table)
    table.close()
    table.gm.patch(f"/domains/{table.ashford}", {"status": "usurped", "reason": "A coup"})
    assert_accounted_for(table, 2)


def test_a_fall_to_rebels_does_not_tell_open_books_of_a_march(table):
    table.gm.patch(table.path, {"open_books": True})
    revolt = stir_up(table, table.ashford)
    march(table.gm, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 1))
    table.gm.post(f"{revolt}/settle", {"outcome": "usurped", "reason": "A coup"})
    report = f"/domains/{table.ashford}/reports/2"
    assert "A march that had not yet set out is called off." in table.robin.get(report)["text"]
    assert "march" not in table.sam.get(report)["text"]


def test_a_battle_of_a_close_tells_of_its_loot_and_the_defenders_allies(table, robin):
    for ally in (table.domain("Fen"), table.domain("Wolfden", hidden=True)):
        march(table.gm, ally, "aid", table.saltmarch, enlist(table, ally, 2))
    march(table.gm, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 900))
    table.close()
    page = robin.open(f"{table.path}/battles").follow("Ashford against Saltmarch")
    assert "The raiders carried off 3,000s." in page.text
    assert "With aid from" in page.text and "Wolfden" not in page.html
    assert sorted(table.robin.get(page.path)["allies"]) == ["Fen", "an unknown domain"]


def test_a_domain_that_is_won_back_from_rebels_is_not_said_to_be_restored(table):
    table.gm.patch(f"/domains/{table.saltmarch}", {"status": "usurped", "reason": "A coup"})
    march(table.gm, table.ashford, "conquer", table.saltmarch, enlist(table, table.ashford, 90))
    table.close()
    news = [each["text"] for each in table.sam.get(f"{table.path}/events?kind=news")["items"]]
    assert "Saltmarch is conquered." in news
    assert not any("restored" in text for text in news)
