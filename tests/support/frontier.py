"""A campaign with all of the living world in play, made by the API alone."""

from tests.support.armies import enlist, march
from tests.support.coming import clocks, schedule, start_clock
from tests.support.draws import BRIDGE, FLOOD, draws, plant
from tests.support.maps import place, reveal
from tests.support.sieges import order_siege
from tests.support.sites import RATS, add_site
from tests.support.stances import give_stance
from tests.support.treaties import AS_VASSAL, bind, paying

HEXES = [f"{column:02}{row:02}" for column in range(1, 9) for row in range(1, 31)]
HOMES = "0101", "0202", "0204", "0401", "0430", "0602", "0604", "0802"
SEGMENTS = 24
#: The kinds of event that its next close brings, whatever the dice.
OF_THE_FIRST_CLOSE = {"siege", "event", "dilemma", "payment"}


def open_the_frontier(table, ids):
    """It takes eight active domains or more. The first is left at peace, and its order as it is."""
    _, town, besieger, wanderer, far, raider, conqueror, vassal, *_ = ids
    gm, path = table.gm, table.path
    gm.post(f"{path}/map/blank", {"columns": 8, "rows": 30})
    reveal(table, HEXES[:60])
    for domain, name in zip(ids, HOMES, strict=False):
        place(table, domain, name)
    add_site(table, hex="0305", garrison=[RATS], hoard=500)
    for domain in (town, besieger, wanderer, far, vassal):
        gm.patch(f"/domains/{domain}", {"siz": 5, "treasury": 90_000, "reason": "A war chest"})
    for domain in (town, besieger, wanderer):
        table.order(domain, "prosperity")
    order_siege(table, besieger, town, outside=900, inside=100, supplied=True)
    march(gm, wanderer, "raid", far, enlist(table, wanderer, 200))
    bind(table, vassal, conqueror, AS_VASSAL | paying(amount=5))
    gm.put(f"{path}/plans", {"domain_ids": [town, far, vassal], "plan": {"steward": "wealth"}})
    for domain, stance in ((raider, "raider"), (conqueror, "conqueror")):
        enlist(table, domain, 3000)
        give_stance(table, domain, stance, friends=[ids[0]])
    start_clock(table, "By its own pace", SEGMENTS, pace=6, repeats=True)
    pushed = start_clock(table, "By a monthly event", SEGMENTS, pace=0, repeats=True)
    schedule(table, [{"clock": pushed["id"]}], every=1)
    for drawn in draws(table):
        gm.delete(f"{path}/draws/{drawn['id']}")
    plant(table, far, FLOOD)
    plant(table, town, BRIDGE)


def assert_the_frontier_has_lived(table, months):
    """So many closes, each whole: the clocks have moved once in each."""
    assert [each["filled"] for each in clocks(table)] == [months % SEGMENTS] * 2
    told = {line["kind"] for line in table.gm.csv(f"{table.path}/events.csv")}
    assert OF_THE_FIRST_CLOSE - told == set()
