import pytest

from tests.support.characters import GIANT, SYSTEMS, WEAKLING

DICE = {"own_dice": "true", "dice": "1"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_is_declared_run_to_its_end_and_applied(table, characters, gm, robin, sam, system):
    ada, bram = (characters.make(name, table.robin, system=system) for name in ("Ada", "Bram"))
    sides = {"attackers.0.who": ada, "defenders.0.who": bram, "terms.first": "attacker"}
    new = gm.open(f"{characters.fights}/new/{system}")
    assert "Who wins" in new.submit("See the odds", sides | {"terms.trials": "20"}).text
    path = new.submit("Begin the fight", sides).path
    assert "The fight waits for Ada" in sam.open(path).text
    page = robin.open(path)
    assert "Ada acts" in page.text and 'name="modifier"' not in page.html
    assert page.submit("Declare").status == 200
    page = gm.open(path)
    if "Run to the end" in page.text:
        page = page.submit("Run to the end")
    assert "Ada against Bram is over" in gm.open(table.path).text
    assert "until the GM applies" in robin.open(path).text
    assert "The GM has applied" in page.submit("Apply the result").text
    assert "Ada against Bram" in sam.open(characters.fights).text
    assert "applied" in sam.open(f"{characters.fights}.csv").html


def test_npcs_are_counted_played_and_set_aside(table, characters, gm, robin):
    robin.open(f"{characters.fights}/new/itdr", expect=403)
    ada = characters.make("Ada", table.robin, sheet=GIANT)
    typed = {"attackers.0.who": "npc", "attackers.0.extra.count": "3", "defenders.0.who": ada}
    page = gm.open(characters.fights).follow("New encounter").submit("Begin the fight", typed)
    assert "Fill this in" in page.text
    page = page.submit("Begin the fight", {"attackers.0.npc.kind": "soldier", "terms.first": "attacker"})
    assert "Soldier 1 acts" in page.text and "Soldier 2 acts" in page.follow("Act").text
    page = page.submit("Play the GM’s fighters")
    assert "Ada acts" in page.text
    assert "Roll a d12" in page.submit("Declare", {"own_dice": "true"}).text
    assert "harmed nobody" in page.submit("Set aside").text


def test_a_spared_character_keeps_its_sheet(table, characters, gm):
    ada = characters.make("Ada", sheet=WEAKLING)
    fight = characters.start({"sheet": GIANT}, ada, run_to_end=True)
    gm.open(characters.at(fight)).submit("Apply the result", {"spare": ada})
    assert table.gm.get(characters.at(fight))["status"] == "applied"
    assert not characters.get(ada)["dead"]


def duel(page, attacker, defender):
    typed = {"attackers.0.who": attacker, "defenders.0.who": defender, "pace": "all"}
    return page.submit("Begin the fight", typed).submit("Apply the result")


def test_a_duel_puts_down_a_revolt(table, characters, gm):
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 1})
    page = gm.open(f"{table.path}/domains/{table.ashford}").follow("Settle it by a duel of champions")
    assert "Champion of the rebels" in page.text
    duel(page, characters.make("Rebel", sheet=WEAKLING), characters.make("Ada", sheet=GIANT))
    assert (table.books(table.ashford)["revolts"], table.books(table.ashford)["status"]) == ([], "active")


def test_a_duel_ends_a_battle(table, characters, gm):
    ada = characters.command(table.saltmarch, "Ada", GIANT)
    bram = characters.command(table.ashford, "Bram", WEAKLING | {"hp": 1})
    sides = {"attacker": {"domain_id": table.saltmarch}, "defender": {"domain_id": table.ashford}}
    battle = table.gm.post(f"{table.path}/battles", {**sides, "at_the_table": True})
    duel(gm.open(characters.fights).follow("Settle it by a duel"), ada, bram)
    assert table.gm.get(f"{table.path}/battles/{battle['id']}")["result"]["winner"] == "attacker"


def test_fights_are_listed_by_how_they_stand_and_name_their_victor(characters, gm):
    giant, weakling = {"sheet": GIANT, "name": "Gog"}, {"sheet": WEAKLING, "name": "Tom"}
    characters.start(giant, weakling, run_to_end=True, name="At the ford")
    characters.start(giant, weakling, name="In the hall")
    page = gm.open(characters.fights).follow("Waiting for the GM")
    assert "At the ford Gog won" in page.text and "In the hall" not in page.text
    assert "There is no such fight" in page.follow("Applied").text


def test_a_fight_in_play_is_set_aside_with_a_note(table, characters, gm):
    typed = {"attackers.0.who": "npc", "attackers.0.npc.kind": "soldier", "defenders.0.who": "sheet"}
    page = gm.open(f"{characters.fights}/new/itdr")
    begun = page.submit("Begin the fight", typed)
    assert "Soldier against Defender" in begun.text and "SHA-256 of the seed" in begun.text
    assert "harmed nobody" in begun.submit("Set aside", {"reason": "They parley"}).text
    assert "They parley" in gm.open(f"{table.path}/events").text


def test_an_npc_can_fight_as_a_player_character(characters, gm):
    """With player characters on both sides a d6 decides who starts, and nobody makes a DEX save."""
    typed = {"attackers.0.who": "npc", "attackers.0.npc.kind": "soldier", "defenders.0.who": "sheet"}
    page = gm.open(f"{characters.fights}/new/itdr")
    assert "Defender passes a DEX" in page.submit("Begin the fight", typed | DICE).text
    players = {f"{side}.0.extra.player": "true" for side in ("attackers", "defenders")}
    assert "The attackers start" in page.submit("Begin the fight", typed | players | DICE).text


def test_a_duel_says_what_it_costs_and_its_news_names_no_hidden_domain(table, characters, gm, robin):
    ada = characters.command(table.saltmarch, "Ada", GIANT)
    bram = characters.command(table.ashford, "Bram", WEAKLING | {"hp": 1})
    table.gm.put(f"/domains/{table.ashford}/engines", {"engine": "cannon", "count": 2, "reason": "A gift"})
    sides = {"attacker": {"domain_id": table.saltmarch}, "defender": {"domain_id": table.ashford}}
    table.gm.post(f"{table.path}/battles", {**sides, "stakes": "raid", "at_the_table": True})
    champions = {"attackers.0.who": ada, "defenders.0.who": bram, "pace": "all"}
    page = gm.open(characters.fights).follow("Settle it by a duel").submit("Begin the fight", champions)
    assert "The engines of Ashford are captured. Up to a month’s tax is taken from Ashford." in page.text
    table.gm.patch(f"/domains/{table.saltmarch}", {"hidden": True, "reason": "Mists"})
    page.submit("Apply the result")
    assert (
        "Ada (for an unknown domain) defeats Bram (for Ashford)." in robin.open(f"{table.path}/events").text
    )


def test_the_odds_of_a_fight_name_the_sides_and_stand_by_their_form(table, characters, gm):
    sides = {
        "attackers.0.who": characters.make("Ada", sheet=GIANT),
        "defenders.0.who": characters.make("Tom", sheet=WEAKLING),
    }
    text = gm.open(f"{table.path}/characters/odds/itdr").submit("Odds of the fight", sides).text
    assert text.index("Ada attacking Tom") < text.index("Odds of the fight") < text.index("One roll")


@pytest.mark.parametrize("button", ["Declare", "Play the GM’s fighters", "Run to the end", "Set aside"])
def test_a_stale_fight_page_spends_nobodys_turn(table, characters, gm, robin, button):
    ada = characters.make("Ada", table.robin, sheet=GIANT)
    fight = characters.start(ada, {"name": "Troll", "sheet": GIANT}, first="attacker")
    stale = gm.open(characters.at(fight))
    robin.open(characters.at(fight)).submit("Declare")
    now = characters.act(fight, "Troll", "pass")
    refused = stale.submit(button)
    assert (refused.status, "so nothing was done" in refused.text) == (409, True)
    assert table.gm.get(characters.at(fight)) == now
    assert refused.submit(button).status == 200


def test_the_verdict_shows_wounds_in_sum_and_asks_before_they_kill(table, characters, gm):
    ada = characters.make("Ada", sheet={"hp": 10, "strength": 5})
    fight = characters.start({"name": "Ogre", "sheet": GIANT}, ada, first="attacker")
    characters.act(fight, "Ogre", "melee", "Ada", [9])
    characters.act(fight, "Ada", "yield")
    characters.edit(ada, sheet={"hp_lost": 3})
    page = gm.open(characters.at(fight))
    assert "0/10 HP, STR 3/5" in page.text and "Overwrite" not in page.text
    characters.edit(ada, sheet={"hp_lost": 9})
    page = page.submit("Apply the result")
    assert "though it kills Ada" in page.text
    page.submit("Apply the result", {"overwrite": "true"})
    assert characters.get(ada)["dead"]


def test_a_waiting_fight_shows_on_its_players_overviews(table, characters, robin, sam):
    fight = characters.start(
        {"name": "Troll", "sheet": GIANT}, characters.make("Ada", table.robin), first="attacker"
    )
    overviews = table.path, f"{table.path}/domains/{table.ashford}"
    assert not any("waits for Ada" in robin.open(each).text for each in overviews)
    characters.act(fight, "Troll", "pass")
    for each in overviews:
        assert "Ada acts" in robin.open(each).follow("Take your turn").text
        assert "waits for Ada" not in sam.open(each).text


def test_the_csv_of_encounters_follows_the_pages_filter(table, characters, gm):
    giant, weakling = {"sheet": GIANT}, {"sheet": WEAKLING}
    characters.start(giant, weakling, run_to_end=True, name="At the ford")
    characters.start(giant, weakling, name="In the hall")
    file = gm.open(characters.fights).follow("Being fought").follow("Download CSV").html
    assert "In the hall" in file and "At the ford" not in file
    assert [row["name"] for row in table.gm.csv(f"{characters.fights}.csv?status=over")] == ["At the ford"]


def test_switching_the_system_keeps_what_is_typed(table, characters, gm):
    typed = {"terms.name": "Ambush", "terms.distance": "40", "terms.first": "defender"}
    for side, name in (("attackers", "Wolf"), ("defenders", "Bear")):
        typed |= {f"{side}.0.who": "sheet", f"{side}.0.extra.name": name}
    page = gm.open(f"{characters.fights}/new/itdr").submit(
        "SOLAS", typed | {"attackers.0.sheet.strength": "3"}
    )
    refused = page.submit("Begin the fight", {"terms.distance": "far"})
    assert "Heart lost" in refused.text
    fight = table.gm.get(refused.submit("Begin the fight", {"terms.distance": "40"}).path)
    assert (fight["name"], fight["system"], fight["waiting"]) == ("Ambush", "solas", ["extra-2"])
    assert [(each["name"], each["sheet"]["strength"]) for each in fight["fighters"]] == [
        ("Wolf", 3),
        ("Bear", 1),
    ]


def test_a_player_buys_gear_on_the_sheets_page(table, characters, robin):
    ada = characters.make("Ada", table.robin, system="rex", sheet={"purse": 120})
    page = robin.open(characters.path(ada))
    assert "Sword, 100s" in page.html
    assert "Buys sword for 100s." in page.submit("Buy", {"purchase.items.0": "sword"}).text
    assert characters.sheet(ada)["purse"] == 20
