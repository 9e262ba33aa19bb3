"""Marches, revolts, the war room and battles in the browser."""

from tests.support.armies import enlist, march, stir_up

BANDS = {
    "attacker.name": "<b>Bandits</b>",
    "attacker.units.0.count": "100",
    "attacker.units.0.kit.0": "spear",
    "defender.units.0.count": "100",
    "defender.units.0.kit.0": "spear",
    "first": "attacker",
}


def test_a_player_orders_a_raid_and_the_gm_approves_it(table, robin, gm, sam):
    address = f"{table.path}/domains/{table.ashford}/marches"
    assert "No troops are free" in robin.open(address).text
    sam.open(address, expect=403)
    spears = enlist(table, table.ashford, 90)
    page = robin.open(address).submit("Order the march", {"target_id": table.saltmarch})
    assert (page.status, page.value("target_id")) == (422, table.saltmarch)
    assert "Choose at least one unit" in page.text
    assert "Waits for the GM" in page.submit("Order the march", {"unit_ids": spears}).text
    assert "Ashford asks to march to raid Saltmarch" in gm.open(table.path).text
    assert "No army is on the march" in sam.open(f"{table.path}/marches").text
    page = gm.open(f"{table.path}/marches").submit("Approve", {"travel": "2"})
    assert "2 months each way" in page.text
    assert "No march is ordered" in robin.open(address).submit("Call off").text


def test_a_ruler_is_told_of_aid_and_accepts_it(table, sam):
    march(
        table.robin, table.ashford, "aid", table.saltmarch, enlist(table, table.ashford, 90, "Secret pikes")
    )
    page = sam.open(f"{table.path}/domains/{table.saltmarch}").follow("Answer")
    assert "Secret pikes" not in page.text
    assert "Sets out at the close" in page.submit("Accept the aid").text


def test_the_revolt_panel_gives_the_odds_and_fights_now(table, robin):
    stir_up(table, table.ashford)
    home = f"{table.path}/domains/{table.ashford}"
    assert "No troops are at home" in robin.open(home).text
    enlist(table, table.ashford, 40_000)
    page = robin.open(home)
    assert "Chance of holding: 100%" in page.text
    assert "Ashford won" in page.submit("Fight now").text
    assert "Ashford won" in robin.open(f"{table.path}/battles").text
    assert "Rebels" in robin.open(f"{table.path}/battles.csv").html


def test_the_gm_settles_a_revolt_or_plays_it(table, gm, robin):
    stir_up(table, table.ashford)
    enlist(table, table.ashford, 100)
    home = f"{table.path}/domains/{table.ashford}"
    battle = gm.open(home).submit("Play it round by round")
    assert "is not finished" in gm.open(table.path).text
    watched = robin.open(home).follow("battle")
    assert "still being played" in watched.text
    assert "Play the round" not in watched.text
    assert "No battles yet" in battle.submit("Abandon").text
    gm.open(home).submit("Settle the revolt", {"outcome": "put_down", "reason": "A speech"})
    assert table.books(table.ashford)["revolts"] == []


def test_the_war_room_shows_the_odds_and_keeps_what_was_typed(table, gm, robin):
    page = gm.open(f"{table.path}/war-room").submit("See the odds", {"defender.units.0.count": "x"})
    assert page.status == 422
    assert "Give a whole number" in page.text
    ogre = {"defender.units.0.traits._on": "true", "defender.units.0.traits.dice.0": "12"}
    page = page.submit("See the odds", BANDS | ogre)
    assert "Victory for <b>Bandits</b>" in page.text
    assert table.gm.get(f"{table.path}/battles")["items"] == []
    assert "d12 showed" in page.submit("Fight at once", {"defender.units.0.traits.hp": "50"}).text
    page = robin.open(f"{table.path}/war-room").submit("See the odds", BANDS)
    assert "10,000 trials" in page.text
    assert "Fight at once" not in page.text
    robin.open(f"{table.path}/war-room?defender_id={table.saltmarch}", expect=403)


def test_the_war_room_fights_between_domains(table, gm):
    enlist(table, table.ashford, 90)
    page = gm.open(f"{table.path}/war-room?attacker_id={table.ashford}&defender_id={table.saltmarch}")
    assert "Ashford won" in page.submit("Fight at once", {"stakes": "raid"}).text
    assert table.books(table.ashford)["treasury"] == 8000


def test_a_round_is_played_with_an_override_and_the_tables_own_dice(table, gm):
    page = gm.open(f"{table.path}/war-room").submit("Play round by round", BANDS).submit("Play the round")
    page = page.submit("Use our own dice", {"overrides.0.enhanced": "true"})
    assert "Roll a d8" in page.text
    page = page.submit("Enter the die", {"faces": "3"}).submit("Take back the last")
    page = page.submit("Enter the die", {"faces": "2"}).submit("Enter the die", {"faces": "13"})
    assert "A d12 cannot show 13" in page.text
    assert "So far: 2." in page.text
    page = page.submit("Enter the die", {"faces": "7 7 10 1"})
    assert "Halved to 50" in page.text
    assert "Round 1, approach" in page.follow("From the start").text
    assert "<b>Bandits</b> retreated" in page.submit("Retreat: <b>Bandits</b>").text


def test_a_battle_is_finished_or_settled_and_hidden_from_others(table, gm, sam):
    room = f"{table.path}/war-room"
    page = gm.open(room).submit("Play round by round", BANDS)
    assert "had no unit left" in page.submit("Fight to the end").text
    sam.open(page.path, expect=404)
    page = gm.open(room).submit("Play round by round", BANDS)
    assert (
        "The defender won"
        in page.submit("Settle the battle", {"winner": "defender", "reason": "A duel"}).text
    )


def test_the_odds_take_trials_a_seed_and_a_damaged_wall(table, gm):
    siege = BANDS | {"wall": "stone", "trials": "300", "seed": "ab" * 32}
    room = gm.open(f"{table.path}/war-room")
    page = room.submit("See the odds", siege)
    assert "From 300 trials" in page.text and "A draw 100%" in page.text
    breached = siege | {"wall_damage": "8"}
    first, again = (room.submit("See the odds", breached).text for _ in range(2))
    assert first == again and "A draw 100%" not in first
    assert room.submit("See the odds", breached | {"wall": ""}).status == 200
    assert "not in the form" in room.submit("See the odds", siege | {"seed": "lucky"}).text
    report = room.submit("Fight at once", breached)
    assert "ab" * 32 in report.text
    assert "<b>Bandits</b> fielded" in report.follow("Download as text").html


def test_a_battle_and_the_war_room_lead_to_a_duel(table, gm, robin):
    room = f"{table.path}/war-room"
    for page in (gm.open(room).submit("Play round by round", BANDS), gm.open(room)):
        assert "Champion of <b>Bandits</b>" in page.follow("Settle it by a duel").text
    assert "Bandits" not in robin.open(room).text


def test_a_revolt_has_its_odds_in_full_and_can_be_fought_from_a_seed(table, gm, robin, sam):
    stir_up(table, table.ashford)
    enlist(table, table.ashford, 40_000)
    page = robin.open(f"{table.path}/domains/{table.ashford}").follow("The odds in full")
    assert "Victory for Ashford 100%" in page.text and "round by round" not in page.text
    assert "From 50 trials" in page.submit("Work out the odds", {"trials": "50"}).text
    sam.open(page.path, expect=403)
    assert "cd" * 32 in gm.open(page.path).submit("Fight now", {"seed": "cd" * 32}).text


def test_a_usurped_domain_can_be_picked_as_a_target(table, robin):
    enlist(table, table.ashford, 90)
    table.gm.patch(f"/domains/{table.saltmarch}", {"status": "usurped", "reason": "A coup"})
    assert "Saltmarch" in robin.open(f"{table.path}/domains/{table.ashford}/marches").text
    assert "Saltmarch" not in robin.open(f"{table.path}/war-room").text


def test_a_force_heads_its_losses_by_its_whole_name(table, gm):
    asked = BANDS | {"attacker.name": "#1 Company", "trials": "300"}
    assert "#1 Company Heads" in gm.open(f"{table.path}/war-room").submit("See the odds", asked).text
