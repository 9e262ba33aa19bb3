import pytest
from sqlalchemy import Engine, event

from tests.support.characters import SYSTEMS

ADVANCES = {
    "itdr": {"advance.feature": "duellist"},
    "rex": {"advance.stat": "agility"},
    "deadly_weapons": {"advance.stat": "agility"},
    "solas": {"advance.ability": "mind"},
    "opend6": {"advance.skill": "dodge"},
}
ROLLS = {
    "itdr": ({"odds.score": "10"}, "Passes 50%"),
    "rex": ({"odds.stat": "11"}, "2 25%"),
    "deadly_weapons": ({"odds.attack": "1"}, "Damage"),
    "solas": ({"odds.dice": "2"}, "Successes"),
    "opend6": ({"odds.code": "2D"}, "Total"),
}


def made(page):
    assert "enters the campaign" in page.text, page.text
    return page.path.rpartition("/")[2]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_player_rolls_a_character_checks_rests_and_advances(table, characters, robin, system):
    page = robin.open(f"{characters.all}/new/{system}").submit(
        "Make the character", {"character.name": "<Ada>"}
    )
    ada = made(page)
    assert "<Ada>" in page.text and "<Ada>" not in page.html
    assert "The odds of that check" in page.submit("See the odds").text
    assert "Leaps the pit" in page.submit("Roll the check", {"why.reason": "Leaps the pit"}).text
    assert page.submit("Rest").status == 200
    earned = {"rex": {"experience": 900}, "opend6": {"character_points": 50}}
    characters.edit(ada, advances_granted=1, sheet=earned.get(system.replace("deadly_weapons", "rex"), {}))
    before = characters.sheet(ada)
    page = robin.open(page.path).submit("Advance", ADVANCES[system])
    assert characters.sheet(ada) != before, page.text


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_gm_enters_a_sheet_takes_an_npc_and_opposes_them(table, characters, gm, system):
    new = gm.open(f"{characters.all}/new/{system}")
    ada = made(
        new.submit("Make the character", {"character.name": "Ada", "way": "sheet", "sheet.purse": "1,200"})
    )
    assert characters.sheet(ada)["purse"] == 1200
    kind = next(
        iter(table.gm.get(f"{table.path}/systems/{system}")["schemas"]["npc"]["properties"]["kind"]["enum"])
    )
    made(new.submit("Make the character", {"character.name": "Foe", "way": "npc", "npc.kind": kind}))
    bram = characters.make("Bram", system=system)
    page = gm.open(characters.path(ada)).submit("Roll both", {"rival.character_id": bram})
    assert "Rolls first, against Bram" in page.text
    assert gm.open(f"{characters.all}/tables/{system}").status == 200


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_edit_changes_only_what_the_gm_changed(table, characters, gm, system):
    ada = characters.make("Ada", table.robin, system=system)
    page = gm.open(characters.path(ada)).follow("Edit")
    characters.edit(ada, sheet={"purse": 999}, advances_granted=2)
    before = characters.sheet(ada)
    refused = page.submit("Save the sheet", {"sheet.notes": "One-eyed"})
    assert "Fill this in" in refused.text
    assert "One-eyed" in refused.submit("Save the sheet", {"character.reason": "A scar"}).text
    assert characters.sheet(ada) == before | {"notes": "One-eyed"}
    assert (characters.get(ada)["player"]["id"], characters.get(ada)["advances_granted"]) == (
        table.robin.id,
        2,
    )


def test_a_mistake_stands_by_its_field_and_keeps_what_was_typed(characters, robin):
    typed = {"character.name": "Ada", "way": "sheet", "sheet.strength": "mighty", "sheet.kit.0": "sword"}
    page = robin.open(f"{characters.all}/new/itdr").submit("Make the character", typed)
    assert "Give a whole number" in page.text
    assert (page.value("character.name"), page.value("sheet.kit.0")) == ("Ada", "sword")


def test_physical_dice_are_asked_for_one_by_one(table, characters, gm, robin):
    sheet = characters.path(characters.make("Ada", table.robin, sheet={"strength": 12}))
    assert "physical dice" not in robin.open(sheet).text
    gm.open(f"{table.path}/settings").submit("Save the settings for characters", {"physical_dice": "true"})
    page = robin.open(sheet).submit("Roll the check", {"own_dice": "true"})
    assert "Roll a d20" in page.text
    assert "numbers with spaces" in page.submit("Roll the check", {"dice": "x"}).text
    assert "d20 7" in page.submit("Roll the check", {"dice": "7"}).text


def test_a_player_is_not_offered_the_gms_choices(table, characters, robin, sam):
    sheet = characters.path(characters.make("Ada", table.robin, system="opend6", sheet={"notes": "A spy"}))
    page = robin.open(sheet)
    assert "check.modifier" not in page.html and 'value="untended"' not in page.html
    robin.open(f"{sheet}/edit", expect=403)
    assert "A spy" in page.text and "A spy" not in sam.open(sheet).text
    sam.open(characters.path(characters.make("Shade", hidden=True)), expect=404)
    assert "Shade" not in sam.open(characters.all).text + sam.open(f"{characters.all}.csv").html


def test_approval_opens_the_throne_the_treasury_and_the_army(table, characters, gm, robin):
    ada = made(
        robin.open(f"{characters.all}/new/itdr").submit("Make the character", {"character.name": "Ada"})
    )
    assert "Ada" in robin.open(characters.all).follow("Yours").text
    assert "Ada waits for approval" in gm.open(table.path).text
    gm.open(characters.all).follow("Waiting for approval").follow("Ada").submit("Approve")
    assert "Ada waits for approval" not in gm.open(table.path).text
    court = robin.open(characters.path(ada)).follow("Throne and heir")
    assert "Ada rules" in court.submit("Save the succession", {"ruler_id": ada}).text
    court = court.submit("Join the army", {"character_id": ada, "commander": "true"})
    assert "Commander" in court.text
    before = characters.sheet(ada)["purse"]
    page = robin.open(characters.path(ada)).submit("Move the money", {"way": "draw", "amount": "100"})
    assert (
        "100s is drawn from the treasury of Ashford." in page.text
        and "The GM approves the sheet." in page.text
    )
    page = page.submit("Move the money", {"amount": "30"})
    assert characters.sheet(ada)["purse"] == before + 70
    profile = {"profile._on": "true", "profile.traits.hp": "20"}
    gm.open(characters.path(ada, "/edit")).submit("Save its place in the army", profile)
    assert characters.get(ada)["army"]["profile"]["traits"]["hp"] == 20
    assert "No character serves" in court.submit("Dismiss").text
    assert "Serves in the army of" in robin.open(page.path).submit("Take the post").text


def test_a_death_without_an_heir_waits_for_the_gm(table, characters, gm):
    ada = characters.make("Ada")
    table.gm.put(f"/domains/{table.ashford}/throne", {"ruler_id": ada})
    assert (
        "Ada is dead"
        in gm.open(characters.path(ada, "/edit")).submit("Declare dead", {"reason": "Fever"}).text
    )
    assert "died without an heir" in gm.open(table.path).text
    gm.open(f"{table.path}/domains/{table.ashford}/court").submit("Save the succession")
    assert "died without an heir" not in gm.open(table.path).text
    page = gm.open(characters.path(ada, "/edit")).submit("Remove from the campaign")
    assert "Nobody has died" in page.follow("Dead").text


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_odds_of_a_roll_and_of_a_fight(table, characters, robin, system):
    typed, shown = ROLLS[system]
    page = robin.open(f"{characters.all}/odds/{system}")
    assert shown in page.submit("Odds of the roll", typed).text
    assert "Choose at least one fighter" in page.submit("Odds of the fight").text
    ada = characters.make("Ada", table.robin, system=system)
    sides = {"attackers.0.who": ada, "defenders.0.who": "sheet", "terms.trials": "20"}
    assert "One hit by Defender" in page.submit("Odds of the fight", sides).text


def test_one_exchange_of_deadly_weapons_is_rolled(characters, gm):
    page = gm.open(f"{characters.all}/odds/deadly_weapons")
    assert (
        "d6 4" in page.submit("Roll the exchange", {"odds.attack": "1", "own_dice": "true", "dice": "4"}).text
    )


def test_open_books_do_not_show_a_hidden_character_in_anothers_army(table, characters, robin, sam, ashford):
    table.gm.patch(table.path, {"open_books": True})
    table.gm.put(
        characters.path(characters.make("Shade", hidden=True), "/army"), {"domain_id": table.ashford}
    )
    assert "Shade" in robin.open(f"{ashford}/court").text
    assert "Shade" not in sam.open(f"{ashford}/court").text


def test_no_pages_queries_grow_with_characters_fights_or_domains(table, characters, gm, ashford):
    def grow(number):
        home = table.domain(f"Holding {number}")
        character = characters.command(table.ashford, f"Ada {number}", {})
        table.gm.put(f"/domains/{home}/throne", {"ruler_id": character})
        return character, characters.start(character, {"sheet": {}}, run_to_end=True)

    def queries():
        sent = []

        def note(*_):
            sent.append(1)

        event.listen(Engine, "before_cursor_execute", note)
        for path in (
            characters.all,
            characters.path(ada),
            characters.fights,
            characters.at(fight),
            f"{ashford}/court",
        ):
            gm.open(path)
        event.remove(Engine, "before_cursor_execute", note)
        return len(sent)

    ada, fight = grow(0)
    few = queries()
    for number in range(1, 5):
        grow(number)
    assert queries() == few


def test_saving_the_succession_keeps_an_heir_whom_the_player_does_not_know(table, characters, robin, ashford):
    ada, bram = characters.make("Ada", table.robin), characters.make("Bram", table.robin)
    shade, throne = characters.make("Shade", hidden=True), f"/domains/{table.ashford}/throne"
    table.gm.put(throne, {"ruler_id": ada, "heir_id": shade})
    page = robin.open(f"{ashford}/court").submit("Save the succession", {"ruler_id": bram})
    assert "an heir whom you do not know" in page.text and shade not in page.html
    assert table.gm.get(throne)["heir"]["id"] == shade
    page.submit("Save the succession", {"keep_heir": "false", "heir_id": ada})
    assert table.gm.get(throne)["heir"]["id"] == ada


def test_characters_are_found_by_system_and_by_player(table, characters, gm):
    characters.make("Ada", table.robin)
    characters.make("Bram", table.sam, system="rex")
    for query in ("system=rex&player_id=", f"system=&player_id={table.sam.id}"):
        text = gm.open(f"{characters.all}?{query}").text
        assert "Bram" in text and "Ada" not in text
    assert "No character fits" in gm.open(f"{characters.all}?system=solas").text


@pytest.mark.parametrize(
    ("system", "row"),
    [
        ("itdr", "Sword 10s d6 d8"),
        ("rex", "Abdomen 7 to 9 2/3"),
        ("deadly_weapons", "Plate d10 3"),
        ("solas", "Physical bludgeoning, piercing, slashing"),
        ("solas", "Brute strength club (bludgeoning, melee)"),
        ("opend6", "Moderate 11 15"),
        ("opend6", "Specialization dice per skill die 3"),
    ],
)
def test_tables_are_printed_in_the_games_own_notation(characters, robin, system, row):
    assert row in robin.open(f"{characters.all}/tables/{system}").text


def test_the_odds_of_deadly_weapons_tell_how_often_poise_is_reached(characters, robin):
    blow = {"odds.attack": "3", "odds.defense": "2", "odds.armor": "6", "odds.poise": "9"}
    page = robin.open(f"{characters.all}/odds/deadly_weapons").submit("Odds of the roll", blow)
    assert "Reaches Poise 28.09%" in page.text


def test_ranges_have_their_unit(characters, gm):
    assert "Ranges in feet" in gm.open(f"{characters.all}/tables/solas").text


def test_a_sheet_shows_an_apostrophe_as_it_was_typed(table, characters, gm):
    ada = characters.make("Ada", table.robin, system="rex")
    characters.edit(ada, sheet={"kind": "Smith & Tam's hound"})
    assert "Kind of NPC Smith & Tam's hound" in gm.open(characters.path(ada)).text
