"""The limits of docs/limits.md that cost little to reach, each met exactly and passed by one."""

from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy import insert, select

from domains.storage.tables import all_tables
from domains.storage.tables.base import new_id
from tests.limits.test_sizes import WHY, assert_refused, companies
from tests.support.armies import army, enlist
from tests.support.characters import GIANT, WEAKLING, Characters

GROWTH = {"focus": "growth"}
MILL = {"name": "Mill", "crewed": {"prices": {"wood": 9}}}
WEAPONS = [
    *("staff", "pitchfork", "club", "axe", "sword", "spear", "mace", "dagger", "halberd", "greatsword"),
    *("bow", "sling", "darts"),
]
TOWER = {"structure": "tower"}


def at_home(table, method, path, body):
    return table.gm.raw(method, f"/domains/{table.ashford}{path}", body)


def in_campaign(table, method, path, body=None, **options):
    return table.gm.raw(method, f"{table.path}{path}", body, **options)


def rulers(table, count):
    players = [each["id"] for each in table.gm.get(f"{table.path}/players?limit=1000")["items"]]
    players += [table.player(f"Heir {n}").id for n in range(len(players), count)]
    return at_home(table, "PATCH", "", {"player_ids": players[:count], **WHY})


def march(table, travel=0, units=1):
    sheet = "Name,SIZ,Unit,Tier,Count\n" + "".join(
        f"Camp {units} {travel},5,Band {n},soldier,10\n" for n in range(min(units, 200))
    )
    camp = table.gm.post(f"{table.path}/domains/import", content=sheet.encode())["domains"][0]["id"]
    table.gm.put(f"/domains/{camp}/engines", {"engine": "cannon", "count": 1, **WHY})
    order = {"target_id": table.saltmarch, "aim": "raid", "travel": travel}
    order["unit_ids"] = [unit["id"] for unit in army(table, camp)["units"]]
    order["engines"] = [{"engine": "cannon", "count": 1}] * (units - len(order["unit_ids"]))
    return table.gm.raw("POST", f"/domains/{camp}/marches", order)


def purse(table, shillings):
    characters = Characters(table)
    miser = characters.make(f"Miser {shillings}", sheet={"hp": 5, "purse": shillings - 100})
    return table.gm.raw(
        "POST", characters.path(miser, "/transfers"), {"domain_id": table.ashford, "amount": -100}
    )


def price(table, shillings):
    return in_campaign(table, "POST", "/catalogue", MILL | {"crewed": {"prices": {"wood": shillings}}})


def battery(table, count):
    at_home(table, "PUT", "/engines", {"engine": "ballista", "count": count - 1, **WHY}).raise_for_status()
    return at_home(table, "POST", "/engines/buy", {"engine": "ballista", "count": 1})


def swings(table, product):
    """A horde against 200 individuals who are all unlike, so a trial counts 40,000 times."""
    heroes = [
        {
            "name": f"Hero {n}",
            "count": 1,
            "traits": {"individual": True, "hp": 0, "strength": 1, "wil": 1 + n},
        }
        for n in range(200)
    ]
    horde = [each | {"count": 100_000} for each in companies(200)]
    sides = {"attacker": horde, "defender": heroes, "seed": "00" * 32}
    return table.sam.raw("POST", "/odds/battle", sides | {"trials": -(-product // 40_000)})


def duel(table, trials):
    sides = {"attackers": [{"sheet": GIANT}], "defenders": [{"sheet": WEAKLING}], "system": "itdr"}
    return table.sam.raw("POST", "/odds/duel", sides | {"trials": trials})


#: The limit, and a call that asks for so many.
FIGURES = {
    "items on a page": (1_000, lambda t, n: in_campaign(t, "GET", f"/domains?limit={n}")),
    "an Idempotency-Key": (
        255,
        lambda t, n: in_campaign(t, "POST", "/players", {"name": "Kit"}, key="k" * n),
    ),
    "a reason": (20_000, lambda t, n: at_home(t, "POST", "/grants", {"amount": 1, "reason": "🏰" * n})),
    "months in a year": (
        100,
        lambda t, n: in_campaign(
            t, "PATCH", "/calendar", {"months": [{"name": f"Moon {m}"} for m in range(n)]}
        ),
    ),
    "a schedule": (
        200,
        lambda t, n: in_campaign(t, "PATCH", "/schedule", {"schedule": "0" + "18 * * 0".rjust(n - 1)}),
    ),
    "SIZ": (20, lambda t, n: at_home(t, "PATCH", "", {"siz": n, **WHY})),
    "a purse": (10**15, purse),
    "a price": (10**15, price),
    "rulers": (100, rulers),
    "engines in a battery": (10**8, battery),
    "pieces of kit": (
        12,
        lambda t, n: at_home(t, "POST", "/units", {"name": "Porters", "count": 5, "kit": WEAPONS[:n], **WHY}),
    ),
    "the size of a structure": (
        1_000_000,
        lambda t, n: at_home(t, "POST", "/structures", {"structure": "wall", "size": n, **WHY}),
    ),
    "months of an effect": (
        1_200,
        lambda t, n: at_home(t, "POST", "/effects", {"name": "Curse", "months": n, "growth_roll": -1}),
    ),
    "steps in a plan": (24, lambda t, n: at_home(t, "PUT", "/plan", {"sequence": [GROWTH] * n})),
    "conditions in a plan": (
        10,
        lambda t, n: at_home(
            t, "PUT", "/plan", {"conditions": [GROWTH | {"treasury_below": 9 + m} for m in range(n)]}
        ),
    ),
    "units and batteries on a march": (200, lambda t, n: march(t, units=n)),
    "months of travel": (120, lambda t, n: march(t, travel=n)),
}


@pytest.mark.parametrize("what", FIGURES)
def test_a_figure_may_meet_its_limit_and_not_pass_it(live, what):
    limit, ask = FIGURES[what]
    assert_refused(ask(live, limit + 1), f"{limit:,}")
    reply = ask(live, limit)
    assert reply.is_success, reply.text
    live.close()


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(
    ("limit", "ask"), [(20_000_000, swings), (20_000, duel)], ids=["individuals", "duel"]
)
def test_odds_may_take_so_many_trials_and_no_more(table, limit, ask):
    """They store nothing, so one database will do."""
    assert_refused(ask(table, limit + 1), f"{limit:,}")
    assert ask(table, limit).is_success


def test_a_webhooks_address_has_500_characters(table, web, server):
    """In process, where no worker runs to post to it."""
    web.serve(replace(server, webhook_origins=("https://chat.invalid",)))
    over, under = ({"url": "https://chat.invalid/".ljust(length, "x")} for length in (501, 500))
    assert_refused(in_campaign(table, "PUT", "/webhook", over), "500")
    assert table.gm.put(f"{table.path}/webhook", under)["connected"]


def effect(table, number):
    return at_home(table, "POST", "/effects", {"name": f"Omen {number}", "months": 2, "growth_roll": 1})


def offer(table, number):
    unit = enlist(table, table.ashford, 5, f"Band {number}")
    return at_home(table, "POST", "/offers", {"to": table.saltmarch, "unit_id": unit})


def project(table, _number):
    return at_home(table, "POST", "/projects", TOWER)


#: The limit, and a call that adds one.
COUNTS = {
    "effects": (20, effect),
    "open offers": (20, offer),
    "unfinished projects": (100, project),
}


def assert_the_last_fits(table, limit, add):
    add(limit).raise_for_status()
    assert_refused(add(limit + 1), f"{limit:,}")
    table.close()
    table.assert_ledgers_balance()


@pytest.mark.parametrize("what", COUNTS)
def test_a_domain_holds_so_many_and_no_more(live, what):
    limit, add = COUNTS[what]
    live.gm.post(f"/domains/{live.ashford}/grants", {"amount": 10**9, **WHY})
    for number in range(1, limit):
        add(live, number).raise_for_status()
    assert_the_last_fits(live, limit, partial(add, live))


def copy_row(server, name, ids):
    """Hundreds of calls would be slow, so the first one's work is copied."""
    rows = all_tables().tables[name]
    with server.database.engine.begin() as connection:
        row = dict(connection.execute(select(rows)).mappings().one())
        connection.execute(insert(rows), [row | {"id": key, "name": key} for key in ids])


def test_an_army_has_200_characters(table, server):
    characters = Characters(table)

    def add(number):
        return table.gm.raw(
            "PUT", characters.path(characters.make(f"Hero {number}"), "/army"), {"domain_id": table.ashford}
        )

    add(1).raise_for_status()
    ids = [new_id("person") for _ in range(198)]
    copy_row(server, "characters", ids)
    copy_row(server, "serving_characters", ids)
    assert_the_last_fits(table, 200, add)


def test_a_domain_has_1_000_structures_with_its_projects(table, server):
    table.gm.post(f"/domains/{table.ashford}/grants", {"amount": 10**9, **WHY})
    table.gm.post(f"/domains/{table.ashford}/structures", TOWER | WHY)
    copy_row(server, "projects", [new_id("project") for _ in range(998)])
    assert_the_last_fits(table, 1_000, partial(project, table))


def test_a_campaign_has_500_structures_of_the_gms_own(table, server):
    def add(number):
        return in_campaign(table, "POST", "/catalogue", MILL | {"name": f"Mill {number}"})

    add(1).raise_for_status()
    copy_row(server, "own_structures", [new_id("structure") for _ in range(498)])
    assert_the_last_fits(table, 500, add)
