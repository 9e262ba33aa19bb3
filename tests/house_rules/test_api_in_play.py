"""Each house rule changes the game, and only from the next month on.

A trial plays something with a new domain of SIZ 5, which has 3,000 people, and returns what came of it.
"""

from uuid import uuid4

import pytest

from domains.rules.characters.systems.rex.requests import RexCheck
from domains.rules.realm.house_rules import settings_of
from domains.services.core.transactions import reading
from seeds.rulebook import standard_rulebook
from tests.support.maps import give_map, known
from tests.support.rex import forced, hero

PURSE = 100_000
DOUBLED = [2 * populace for populace in standard_rulebook().realm.populace_table]


def found(table, troops=0, tier="conscript", **fields):
    """The domain's id, and that of its unit."""
    domain = table.domain(uuid4().hex, treasury=PURSE, **fields)
    if not troops:
        return domain, None
    unit = {"name": "Guard", "count": troops, "tier": tier, "trainable": troops, "reason": "A gift"}
    table.gm.post(f"/domains/{domain}/units", unit)
    return domain, table.gm.get(f"/domains/{domain}/army")["units"][0]["id"]


def gain(table, domain):
    return table.books(domain)["treasury"] - PURSE


def month_of(focus=None, troops=0, unrest=20, **order):
    def play(table):
        domain, _ = found(table, troops)
        if focus:
            table.order(domain, focus, **order)
        table.close({f"{domain}/unrest/1": unrest})
        books = table.books(domain)
        return {**books, "gain": gain(table, domain), "rebels": sum(r["rebels"] for r in books["revolts"])}

    return play


def figure(play, name):
    return lambda table: play(table)[name]


def training(tier):
    def play(table):
        domain, _ = found(table, 100, tier)
        table.gm.put(f"/domains/{domain}/training", {"everyone": True})
        table.close()
        return -gain(table, domain)

    return play


def resale(table):
    domain, _ = found(table)
    for deal in ("buy", "sell"):
        table.gm.post(f"/domains/{domain}/engines/{deal}", {"engine": "ballista", "count": 1})
    return gain(table, domain)


def raid(table):
    domain, unit = found(table, 10, player_id=table.robin.id)
    order = {"target_id": table.saltmarch, "aim": "raid", "unit_ids": [unit]}
    return table.robin.raw("POST", f"/domains/{domain}/marches", order).status_code


def quote(name, **project):
    def play(table):
        domain, _ = found(table)
        if project["structure"] == "wall repair":
            table.gm.put(
                f"/domains/{domain}/wall", {"wall": {"material": "wood", "damage": 6}, "reason": "War"}
            )
        return table.gm.raw("POST", f"/domains/{domain}/projects/quote", project).json().get(name, "refused")

    return play


def blunder(table):
    with reading(table.web.server.operator(), table.id) as seat, forced(13, 20) as log:
        return seat.rules.characters.system("rex").check(hero(), RexCheck(), log).sheet.experience


def drawn(table):
    """On a d2, every face draws an event or its signs."""
    domain, _ = found(table)
    return len(table.gm.get(f"{table.path}/draws?domain_id={domain}")["items"])


def stronghold(table):
    domain, _ = found(table)
    table.gm.post(f"/domains/{domain}/structures", {"structure": "fort", "reason": "A gift"})
    return table.books(domain)["wall"]


def trade(table):
    domain, _ = found(table)
    table.gm.post(f"/domains/{domain}/structures", {"structure": "trading post", "reason": "A gift"})
    table.close()
    return gain(table, domain)


def any_expected(kind):
    def play(table):
        even = {"troops": [{"count": 500}]}
        odds = table.gm.post(f"{table.path}/odds/battle", {"attacker": even, "defender": even, "trials": 200})
        return odds["attacker_losses"][0][f"mean_{kind}"] > 0

    return play


def journey(name):
    """An army's, over 9 plains."""

    def play(table):
        give_map(table)
        return table.gm.get(f"{table.path}/map/route?from=0101&to=0110&who=army")[name]

    return play


TAXED, LEVIED = month_of("taxation"), month_of("conscription")
#: The new value, the trial, and what comes of it by the standard rule and by the new one.
TRIALS = {
    "populace_table": (DOUBLED, figure(TAXED, "gain"), 3000, 6000),
    "tax_per_head": (1.5, figure(TAXED, "gain"), 3000, 4500),
    "funding_per_head": (0.1, figure(month_of("funding", extra_focus="taxation"), "gain"), 0, 2700),
    "default_focus": ("taxation", figure(month_of(), "gain"), 0, 3000),
    "revolt_share": (0.25, figure(month_of("taxation", unrest=1), "rebels"), 300, 750),
    "conscript_share": (0.1, figure(LEVIED, "troops"), 600 + 30, 300 + 30),
    "soldier_share": (0.05, figure(LEVIED, "troops"), 600 + 30, 600 + 150),
    "upkeep_per_head": (2, figure(month_of("prosperity", troops=40), "gain"), 0, -80),
    "training_share": (0.02, training("conscript"), 30, 60),
    "soldier_training_price": (3, training("conscript"), 30, 90),
    "champion_training_price": (20, training("soldier"), 300, 600),
    "resale_share": (0.8, resale, -50, -20),
    "event_die": (2, drawn, 0, 1),
    "forts": (True, stronghold, None, "wood"),
    "buildings": (True, trade, 0, 50),
    "casualties": (0.25, any_expected("casualties"), False, True),
    "stragglers": (0.5, any_expected("stragglers"), False, True),
    "hex_miles": (10, journey("days"), 3, 6),
    "march_days": (2, journey("closes"), 0, 1),
    "wars": ("off", raid, 201, 422),
    "shillings_per_gold": (10, quote("price", structure="tower"), 5000, 50_000),
    "wall_feet_per_siz": (100, quote("price", structure="wall", material="wood"), 2000, 500),
    "crew_wage": (70, quote("wages", structure="gatehouse", material="wood"), 100, 140),
    "most_crews": (6, quote("crews", structure="small keep", crews=6), "refused", 6),
    "repair_feet": (800, quote("price", structure="wall repair"), 400, 800),
    "rex_criticals": (True, blunder, 0, 1),
}
#: The system, and a new value that makes blows harder than the standard one does.
HARDER_BLOWS = {
    "rex_damage_die": ("rex", 12),
    "deadly_damage_die": ("deadly_weapons", 12),
    "deadly_defense_die": ("deadly_weapons", 2),
}


def change(table, name, value):
    table.order(table.ashford, "prosperity")
    table.gm.patch(f"{table.path}/house-rules", {"rules": {name: value}})
    (line,) = table.robin.get(f"{table.path}/events?kind=house_rule")["items"]
    title = settings_of(standard_rulebook())[name].title
    assert line["text"].startswith(f"House rule from month 2: {title} ")


def test_no_house_rule_goes_untried():
    assert {*TRIALS, *HARDER_BLOWS, "revolts", "opend6_combat", "fog"} == set(
        settings_of(standard_rulebook())
    )


@pytest.mark.parametrize("name", TRIALS)
def test_a_house_rule_holds_from_the_next_month(table, name):
    value, trial, standard, changed = TRIALS[name]
    change(table, name, value)
    assert trial(table) == standard
    if table.month == 1:
        table.close()
    assert trial(table) == changed


@pytest.mark.parametrize(("revolts", "status"), [("auto", "usurped"), ("gm", "active")])
def test_revolts_can_wait_for_the_gm(table, revolts, status):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": revolts}})
    domain = month_of("taxation", unrest=1)(table)["id"]
    table.close()
    assert table.books(domain)["status"] == status


def test_fog_alone_holds_at_once(table):
    give_map(table)
    table.order(table.ashford, "prosperity")
    view = table.gm.patch(f"{table.path}/house-rules", {"rules": {"fog": "off", "hex_miles": 6}})
    lines = table.robin.get(f"{table.path}/events?kind=house_rule")["items"]

    assert len(known(table, table.robin)) == 400
    assert [rule["name"] for rule in view["rules"] if rule["pending"] is not None] == ["hex_miles"]
    assert [line["text"].split()[4:6] for line in lines] == [["1:", "Fog"], ["2:", "Hex"]]


def blows(table, system, name, value):
    """The odds of one character's blow at another, before the change and in the next month."""
    maker = {"name": "Ada", "system": system}
    ada = {"character_id": table.gm.post(f"{table.path}/characters", maker)["id"]}
    bea = {"character_id": table.gm.post(f"{table.path}/characters", maker | {"name": "Bea"})["id"]}
    blow = {"campaign_id": table.id, "attacker": ada, "defender": bea}
    before = table.gm.post("/odds/damage", blow)
    change(table, name, value)
    assert table.gm.post("/odds/damage", blow) == before
    table.close()
    return before, table.gm.post("/odds/damage", blow)


@pytest.mark.parametrize("name", HARDER_BLOWS)
def test_other_dice_change_a_blow_from_the_next_month(table, name):
    system, value = HARDER_BLOWS[name]
    before, after = blows(table, system, name, value)
    assert after["mean"] > before["mean"]


def test_traditional_combat_rolls_to_resist_from_the_next_month(table):
    before, after = blows(table, "opend6", "opend6_combat", "traditional")
    assert after["distribution"] != before["distribution"]
