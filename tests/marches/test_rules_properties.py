"""What holds for any web of marches."""

from hypothesis import given, settings
from hypothesis import strategies as st

from domains.rules.battle.troops import Battery, Tier, Unit, Wall
from domains.rules.dice.sources import SeededDice
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Domain, Holdings
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.arrivals import march_armies
from domains.rules.realm.marches.state import Aim, Engines, March
from domains.rules.realm.world import World
from seeds.rulebook import standard_rulebook

KEYS = "abcd"
ORDER = st.tuples(
    st.sampled_from([it for it in Aim if it is not Aim.JOIN]), st.integers(1, 400), st.sampled_from([0, 0, 1])
)
ORDERS = st.dictionaries(st.sampled_from([(a, b) for a in KEYS for b in KEYS if a != b]), ORDER, min_size=2)


def close_thrice(orders, step):
    domains = {}
    for key in KEYS[::step]:
        own = [(target, *order) for (home, target), order in orders.items() if home == key]
        units = [Unit(key + target, "Band", Tier.CONSCRIPT, heads, ("spear",)) for target, _, heads, _ in own]
        marches = [
            March(target, target, aim, (key + target,), (Engines("cannon", 1),), agreed=True, travel=travel)
            for target, aim, _, travel in own[::step]
        ]
        holdings = Holdings(
            (Unit(key, "Guard", Tier.CONSCRIPT, 50, ("bow",)), *units),
            batteries=(Battery("cannon", 4),),
            wall=Wall("wood"),
            marches=tuple(marches),
        )
        domains[key] = Domain(key, key, 5, 4000, key, holdings=holdings)
    shots, world = 0, World(domains)
    for month in (1, 2, 3):
        clerk = Clerk(month, standard_rulebook(), SeededDice(bytes([month]) * 32))
        world = march_armies(world, clerk, WarLog())
        shots -= sum(event.amount or 0 for event in clerk.events if event.kind == "shots")
    return {
        key: it.with_holdings(marches=set(it.holdings.marches)) for key, it in world.domains.items()
    }, shots


@settings(max_examples=25)
@given(ORDERS)
def test_marches_create_nothing_and_ignore_who_ordered_first(orders):
    domains, shots = close_thrice(orders, 1)
    assert (domains, shots) == close_thrice(orders, -1)
    assert sum(each.treasury for each in domains.values()) + shots == 16_000
    assert sum(each.troops for each in domains.values()) <= 200 + sum(order[1] for order in orders.values())
    assert sum(battery.count for each in domains.values() for battery in each.holdings.batteries) <= 16
    assert all(it.aim is Aim.BESIEGE for each in domains.values() for it in each.holdings.marches)
