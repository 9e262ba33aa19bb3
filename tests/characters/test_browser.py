import pytest

from tests.support.browser import IN_A_BROWSER
from tests.support.characters import SYSTEMS

pytestmark = IN_A_BROWSER


def test_the_screens_of_characters(table, characters, tour):
    ada = characters.make("Ada of the Fens", table.robin, roll={"feature": "duellist"})
    bram = characters.make("Bram", table.robin, system="rex")
    cole = characters.make("Cole", table.sam, system="opend6")
    characters.edit(bram, sheet={"wounds": [{"part": "left arm", "lost": 2}], "notes": "Owes the abbot 40s."})
    table.gm.put(f"/domains/{table.ashford}/throne", {"ruler_id": ada, "heir_id": bram})
    table.gm.put(characters.path(ada, "/army"), {"domain_id": table.ashford, "commander": True})
    characters.start(
        ada, {"npc": {"kind": "soldier"}, "count": 2}, run_to_end=True, name="Ambush at the ford"
    )
    screens = {
        "characters": characters.all,
        "sheet-itdr": characters.path(ada),
        "sheet-rex": characters.path(bram),
        "sheet-opend6": characters.path(cole),
        "character-edit": characters.path(bram, "/edit"),
        "character-new": f"{characters.all}/new/rex",
        "character-tables": f"{characters.all}/tables/itdr",
        "court": f"{table.path}/domains/{table.ashford}/court",
        "encounters": characters.fights,
    }
    tour(table.gm, screens)


def test_a_gm_sets_up_a_fight_and_a_player_acts_in_it(table, characters, visit, inspect):
    characters.make("Ada", table.robin, sheet={"hp": 30, "strength": 14, "kit": ["sword"]})
    gm = visit(table.gm)
    gm.goto(f"{characters.all}/odds/opend6")
    gm.locator("[name='odds.code']").fill("3D+1")
    gm.get_by_role("button", name="Odds of the roll").click()
    inspect(gm, "roll-odds")
    gm.goto(f"{characters.fights}/new/itdr")
    gm.locator("[name='attackers.0.who']").select_option(label="Ada")
    # Of two, the second might flee at Ada's first blow, and leave no fight to run.
    for _ in range(2):
        gm.get_by_role("button", name="Add a fighter").last.click()
    for row, kind in enumerate(("soldier", "conscript", "soldier")):
        gm.locator(f"[name='defenders.{row}.who']").select_option("npc")
        gm.locator(f"[name='defenders.{row}.npc.kind']").select_option(kind)
    gm.get_by_label("Your fighters act by themselves").check()
    gm.get_by_role("button", name="See the odds").click()
    inspect(gm, "encounter-new")
    gm.get_by_role("button", name="Begin the fight").click()
    gm.get_by_role("heading", name="Ada acts").wait_for()

    robin = visit(table.robin, phone=True)
    robin.goto(gm.url)
    robin.get_by_label("Target").first.select_option(label="Conscript")
    robin.get_by_role("button", name="Declare").click()
    inspect(robin, "encounter-turn")

    gm.reload()
    gm.get_by_role("button", name="Run to the end").click()
    gm.get_by_role("heading", name="Your word").wait_for()
    inspect(gm, "encounter-over")
    gm.get_by_role("button", name="Apply the result").click()
    gm.get_by_text("The result is applied.").wait_for()


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_has_its_tables_and_its_turn_in_a_duel(table, characters, visit, inspect, system):
    ada, foe = characters.make("Ada", table.robin, system=system), characters.make("Sir Osric", system=system)
    duel = characters.start(ada, foe, champions=True, first="attacker")
    for phone in (True, False):
        tab = visit(table.robin, phone=phone, dark=phone)
        for name, path in (("tables", f"{characters.all}/tables/{system}"), ("duel", characters.at(duel))):
            tab.goto(path)
            tab.evaluate("document.querySelectorAll('main details').forEach((fold) => (fold.open = true))")
            inspect(tab, f"{name}-{system}")


@pytest.mark.parametrize("phone", [True, False])
def test_answers_and_what_others_see(table, characters, visit, inspect, phone):
    ada, foe = characters.make("Ada", table.robin), characters.make("Sir Osric")
    heir = characters.make("Shade", hidden=True)
    table.gm.put(f"/domains/{table.ashford}/throne", {"ruler_id": ada, "heir_id": heir})
    fight = characters.start(foe, {"npc": {"kind": "soldier"}})
    tab = visit(table.robin, phone=phone, dark=phone)
    for name, path in (("face", characters.path(foe)), ("watching", characters.at(fight))):
        tab.goto(path)
        inspect(tab, f"character-{name}")
    tab.goto(f"{table.path}/domains/{table.ashford}/court")
    assert not tab.get_by_label("Heir", exact=True).is_visible()
    inspect(tab, "court-secret-heir")
    tab.goto(characters.path(ada))
    tab.get_by_role("button", name="See the odds").click()
    tab.get_by_text("The odds of that check").wait_for()
    inspect(tab, "check-odds")
    tab.goto(f"{characters.all}/odds/deadly_weapons")
    tab.get_by_label("Attack", exact=True).fill("3")
    for button, answer in (("Odds of the roll", ".answer"), ("Roll the exchange", ".notice > .told")):
        tab.get_by_role("button", name=button).click()
        tab.locator(answer).wait_for()
        inspect(tab, button.lower().replace(" ", "-"))
