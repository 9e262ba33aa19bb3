"""A march's odds, its battle at the table, its forms in an old tab, and what its rulers are told."""

import pytest
from sqlalchemy import update

from domains.storage.tables.journal import LineRow
from tests.support.armies import enlist, march

PLAY = "Its odds, or play it at the table"


def marches(table):
    return table.gm.get(f"{table.path}/marches")["items"]


def tab(table):
    return f"{table.path}/domains/{table.ashford}/marches"


def raid(table, heads=900, by=None, **fields):
    spears = enlist(table, table.ashford, heads)
    return march(by or table.robin, table.ashford, "raid", table.saltmarch, spears, **fields)["id"]


def battle_of(table, march_id, **fields):
    attacker = {"domain_id": table.ashford, "march_id": march_id}
    return {"attacker": attacker, "defender": {"domain_id": table.saltmarch}, **fields}


def test_the_gm_sees_a_marchs_odds_and_plays_it_in_place_of_the_close(table, gm, robin):
    enlist(table, table.ashford, 55, "Homeguard")
    enlist(table, table.saltmarch, 5, "Watch")
    fen = table.domain("Fen")
    march(table.gm, fen, "aid", table.saltmarch, enlist(table, fen, 3, "Fenmen"))
    ordered = raid(table)
    room = gm.open(f"{table.path}/marches").follow(PLAY)
    assert "Victory for Ashford 100%" in room.text
    assert "Fenmen" in room.text and "Homeguard" not in room.text
    battle = room.submit("Play round by round")
    assert "With aid from Fen." in battle.text
    assert "In battle" in robin.open(tab(table)).text
    table.robin.delete(f"/domains/{table.ashford}/marches/{ordered}", expect=409)
    table.gm.post(f"/domains/{table.ashford}/marches/{ordered}/answer", {"agree": False}, expect=409)
    assert "The raiders carried off 3,000s." in battle.submit("Fight to the end").text
    assert "No march is ordered" in robin.open(tab(table)).text
    table.close()
    assert len(table.gm.get(f"{table.path}/battles")["items"]) == 1
    table.assert_ledgers_balance()


def test_a_march_at_the_table_waits_through_a_close_and_stands_if_its_battle_is_abandoned(table):
    enlist(table, table.saltmarch, 500)
    ordered = raid(table)
    begun = table.gm.post(f"{table.path}/battles", battle_of(table, ordered, at_the_table=True))
    table.close()
    assert [each["id"] for each in table.gm.get(f"{table.path}/battles")["items"]] == [begun["id"]]
    assert "waits: Ashford is in a battle that is still being played" in table.report(table.ashford)
    table.gm.delete(f"{table.path}/battles/{begun['id']}")
    assert [(each["stage"], each["battle_id"]) for each in marches(table)] == [("ordered", None)]


def test_a_long_march_is_fought_in_the_month_it_arrives_and_then_goes_home(table, gm, robin):
    ordered = raid(table, by=table.gm, travel=1)
    room = gm.open(tab(table)).follow("Its odds")
    assert "It can be fought in month 2" in room.text and "Fight at once" not in room.text
    refusal = table.gm.post(f"{table.path}/battles", battle_of(table, ordered), expect=422)
    assert "arrives at the close of month 2" in refusal["detail"]
    table.close()
    assert "Ashford won" in gm.open(tab(table)).follow(PLAY).submit("Fight at once").text
    text = robin.open(tab(table)).text
    assert "on its way home from the road to Saltmarch Home as month 3 closes" in text
    assert "marches to" not in text
    table.gm.post(f"{table.path}/battles", battle_of(table, ordered), expect=422)
    table.close()
    table.close()
    assert "comes home, 900 strong" in table.report(table.ashford)


def test_a_conquest_fought_before_the_close_leaves_its_garrison_and_engines(table):
    cannon = {"engine": "cannon", "count": 2}
    table.gm.put(f"/domains/{table.ashford}/engines", {**cannon, "reason": "A gift"})
    spears = enlist(table, table.ashford, 90)
    ordered = march(table.robin, table.ashford, "conquer", table.saltmarch, spears, engines=[cannon])
    assert table.gm.post(f"{table.path}/battles", battle_of(table, ordered["id"]))["spoils"]["taken"]
    held = table.robin.get(f"/domains/{table.saltmarch}/army")
    assert (held["troops"], held["batteries"][0]["count"]) == (90, 2)
    assert (table.books(table.ashford)["troops"], marches(table)) == (0, [])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({"stakes": "conquer"}, "is to raid"), ({"defender": {"troops": [{"count": 9}]}}, "its own target")],
)
def test_a_march_is_fought_only_as_it_was_ordered(table, change, complaint):
    asked = battle_of(table, raid(table)) | change
    assert complaint in table.gm.post(f"{table.path}/battles", asked, expect=422)["detail"]


def test_a_ruler_has_odds_against_a_guess_until_the_books_are_open(table, robin):
    enlist(table, table.saltmarch, 5, "Watch")
    fen = table.domain("Fen")
    march(table.gm, fen, "aid", table.saltmarch, enlist(table, fen, 3, "Fenmen"))
    ordered = raid(table)
    room = robin.open(tab(table)).follow("Its odds")
    assert "Spears (900)" in room.text and "Watch" not in room.text
    assert "Victory for Ashford 100%" in room.submit("See the odds", {"defender.units.0.count": "8"}).text
    table.gm.patch(table.path, {"open_books": True})
    room = robin.open(tab(table)).follow("Its odds")
    assert "Victory for Ashford 100%" in room.text and "Watch" in room.text
    assert "Fenmen" not in room.text and "Fight at once" not in room.text
    path = f"{table.path}/odds/battle"
    real, made_up = (table.sam.post(path, battle_of(table, each), expect=404) for each in (ordered, "m0"))
    assert real == made_up


def test_a_refusal_stays_on_the_overview_until_it_is_old_or_the_march_is_ordered_again(table, robin, sam):
    table.gm.patch(table.path, {"open_books": True})
    home, spears = f"{table.path}/domains/{table.ashford}", enlist(table, table.ashford, 90)

    def ask():
        return march(table.robin, table.ashford, "raid", table.saltmarch, spears)["id"]

    def refuse(march_id, reason):
        table.gm.post(
            f"/domains/{table.ashford}/marches/{march_id}/answer", {"agree": False, "reason": reason}
        )

    refuse(ask(), "Too soon")
    told = "Month 1: The march to raid Saltmarch is refused."
    assert f"{told} Too soon" in robin.open(home).text
    assert "refused" not in sam.open(home).text
    again = ask()
    assert told not in robin.open(home).text
    refuse(again, "Still no")
    table.close()
    assert f"{told} Still no" in robin.open(home).text
    table.close()
    assert told not in robin.open(home).text


@pytest.mark.parametrize("forgotten", [{"text": "Other words."}, {"type": None, "facts": None}])
def test_a_refusal_is_found_by_its_type_or_if_it_has_none_by_its_text(table, robin, forgotten):
    home, spears = f"{table.path}/domains/{table.ashford}", enlist(table, table.ashford, 90)
    asked = march(table.robin, table.ashford, "raid", table.saltmarch, spears)["id"]
    table.gm.post(f"/domains/{table.ashford}/marches/{asked}/answer", {"agree": False, "reason": "Too soon"})

    def overview():
        with table.web.server.database.writing() as db:
            db.exec(update(LineRow).filter_by(kind="march").values(forgotten))
            db.commit()
        return robin.open(home).text

    assert "Too soon" in overview()
    march(table.robin, table.ashford, "raid", table.saltmarch, spears)
    assert "Too soon" not in overview()


def test_an_old_order_form_does_not_fall_into_the_next_month_or_send_other_numbers(table, robin):
    spears = enlist(table, table.ashford, 90)
    page = robin.open(tab(table))
    table.close()
    page = page.submit("Order the march", {"target_id": table.saltmarch, "unit_ids": spears})
    assert "Month 1 has closed" in page.text
    table.robin.post(f"/domains/{table.ashford}/units/{spears}/disband", {"count": 50})
    page = page.submit("Order the march")
    assert (page.status, marches(table)) == (409, [])
    assert "numbers 40 now" in page.text
    assert "Waits for the GM" in page.submit("Order the march").text


def test_an_old_answer_does_not_undo_another(table, gm):
    ordered = raid(table)
    answer, unanswered = f"/domains/{table.ashford}/marches/{ordered}/answer", gm.open(tab(table))
    table.gm.post(answer, {"agree": True, "travel": 2})
    assert "has been agreed to meanwhile" in unanswered.submit("Refuse").text
    agreed = gm.open(tab(table))
    table.gm.post(answer, {"agree": True, "travel": 3})
    assert agreed.submit("Save").status == 200
    clash = agreed.submit("Save", {"travel": "5"})
    assert "Travel is now 3" in clash.text
    assert marches(table)[0]["travel"] == 3
    clash.submit("Save")
    assert marches(table)[0]["travel"] == 5


def test_an_old_call_off_does_not_turn_back_an_army_that_has_left(table, robin):
    raid(table, by=table.gm, travel=2)
    page = robin.open(tab(table))
    table.close()
    assert "Month 1 has closed" in page.submit("Call off").text
    assert marches(table)[0]["stage"] == "outbound"


def test_a_march_tells_namesakes_apart_and_warns_of_engines_without_shots(table, robin):
    cannon = {"engine": "cannon", "count": 41}
    table.gm.put(f"/domains/{table.ashford}/engines", {**cannon, "reason": "A gift"})
    enlist(table, table.ashford, 10)
    enlist(table, table.ashford, 20)
    second = table.gm.get(f"/domains/{table.ashford}/army")["units"][1]["id"]
    march(table.robin, table.ashford, "raid", table.saltmarch, second, engines=[cannon])
    text = robin.open(tab(table)).text
    assert "Spears #2 (20). 41 × cannon." in text
    assert "5,125s" in text


def test_a_lone_monster_can_be_sent_from_the_page(table, gm):
    wyrm = enlist(table, table.ashford, 1, "Wyrm", (), traits={"individual": True})
    page = gm.open(tab(table)).submit("Order the march", {"target_id": table.saltmarch, "unit_ids": wyrm})
    assert "The march to raid Saltmarch is ordered" in page.text


def test_the_form_says_what_becomes_of_an_army_whose_home_falls_by_the_house_rules(table, robin):
    enlist(table, table.ashford, 90)
    assert "while they are away, they disband" in robin.open(tab(table)).text
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"stragglers": 0.5}})
    assert "while they are away, they turn back and try to retake it." in robin.open(tab(table)).text
