import pytest

from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER


@pytest.fixture
def town(table):
    """Ashford in its third month, with troops, engines, a damaged wall and work of every stage."""
    ours, why = f"/domains/{table.ashford}", {"reason": "As played"}
    table.gm.patch(ours, {"treasury": 40_000, **why})
    for unit in (
        {"name": "Ashford Pikes", "count": 420, "kit": ["spear", "shield"], "trainable": 180},
        {"name": "Fen Archers", "count": 150, "kit": ["longbow", "dagger"]},
        {"name": "Greathall Guard", "count": 30, "tier": "soldier", "kit": ["sword", "full armour"]},
        {"name": "Old Gnasher", "count": 1, "traits": {"hp": 18, "dice": [12], "individual": True}},
    ):
        table.gm.post(f"{ours}/units", unit | why)
    table.robin.post(f"{ours}/engines/buy", {"engine": "catapult", "count": 3})
    table.gm.put(f"{ours}/wall", {"wall": {"material": "wood", "damage": 2}, **why})
    table.gm.post(
        f"{table.path}/catalogue", {"name": "Mill", "fixed": {"gold": 800, "days": 20, "income": 40}}
    )
    table.gm.put(f"/domains/{table.saltmarch}/engines", {"engine": "ballista", "count": 2, **why})
    table.sam.post(f"/domains/{table.saltmarch}/offers", {"to": table.ashford, "engine": "ballista"})
    keep = {"structure": "small keep", "material": "stone", "crews": 5, "name": "Ashford Keep"}
    keep = table.robin.post(f"{ours}/projects", keep)
    table.robin.post(f"{ours}/projects", {"structure": "tower", "after": keep["id"]})
    table.robin.post(f"{ours}/projects", {"structure": "mill"})
    fort = table.robin.post(f"{ours}/projects", {"structure": "fort"})
    table.close()
    table.close()
    table.robin.patch(f"{ours}/projects/{fort['id']}", {"paused": True})
    return table.path + ours


@pytest.mark.parametrize("phone", [True, False])
def test_every_screen_is_sound_and_the_quote_follows_the_form(table, town, visit, inspect, phone):
    tab = visit(table.robin if phone else table.gm, phone=phone, dark=phone)

    def follow(link, name):
        tab.get_by_role("link", name=link, exact=True).click()
        tab.wait_for_load_state()
        tab.evaluate("document.querySelectorAll('main details').forEach(fold => fold.open = true)")
        inspect(tab, name)

    tab.goto(town)
    inspect(tab, "army-and-construction-cards")
    follow("Whole army", "army")
    follow("Ashford Pikes", "unit")
    tab.goto(town)
    follow("Timeline", "construction")
    follow("Ashford Keep", "project")
    tab.go_back()
    follow("Build something", "catalogue")
    follow("Wall", "quote")
    tab.get_by_label("Material").first.select_option("stone")
    tab.get_by_label("Crews").fill("5")
    tab.locator("#quote", has_text="day 20 of month 7").wait_for()
    tab.get_by_role("button", name="Order the work").click()
    tab.get_by_text("Wall (stone, feet: 2,000) is begun, for 10,000s.").wait_for()
    if not phone:
        tab.locator("#menu").get_by_role("link", name="Rules").click()
        follow("Own structures", "own-structures")
        follow("Mill", "own-structure")
        tab.goto(f"{town}/army")
        follow("Add a unit or monster", "new-unit")
