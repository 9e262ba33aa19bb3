"""The march form follows the troops that are chosen."""

from tests.support.armies import enlist, march
from tests.support.browser import IN_A_BROWSER
from tests.support.maps import reveal
from tests.support.travel import down

pytestmark = IN_A_BROWSER


def test_the_route_follows_the_target_and_the_troops(mapped, visit, inspect):
    enlist(mapped, mapped.ashford, 9, "Riders", ("spear", "horse"))
    enlist(mapped, mapped.ashford, 90)
    tab = visit(mapped.robin, phone=True)
    tab.goto(f"{mapped.path}/domains/{mapped.ashford}/marches")
    tab.get_by_label("Target").select_option(label="Saltmarch")
    tab.get_by_text("8 days on foot").wait_for()
    tab.get_by_label("Riders").check()
    tab.get_by_text("5 days on horseback").wait_for()
    inspect(tab, "march-route")
    tab.get_by_role("button", name="Order the march").click()
    tab.get_by_text("5 days by the map").wait_for()


def test_armies_and_roads_look_right(mapped, tour):
    reveal(mapped, [each for column in range(1, 6) for each in down(1, 24, column)])
    march(mapped.gm, mapped.ashford, "conquer", mapped.saltmarch, enlist(mapped, mapped.ashford, 440))
    mapped.close()
    ashford, saltmarch = (f"{mapped.path}/domains/{each}" for each in (mapped.ashford, mapped.saltmarch))
    road = f"{ashford}/construction/new?structure=road&route=0201+0404"
    tour(
        mapped.robin,
        {"road": road, "on-the-road": f"{ashford}/marches", "army": f"{mapped.path}/map?hex=0219"},
    )
    tour(mapped.sam, {"sighted": saltmarch})
