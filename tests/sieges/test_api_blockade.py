"""What Sam's Saltmarch cannot do while Ashford besieges it, by every way of doing it."""

import pytest

from tests.support.armies import army, enlist, march
from tests.support.characters import Characters
from tests.support.draws import BRIDGE, WINDFALL, dilemmas, plant
from tests.support.post import WHY, letter, petition
from tests.support.sieges import choose, lay_siege, plant_siege, siege_of


@pytest.fixture
def home(table):
    table.fen = table.domain("Fen")
    return f"/domains/{table.saltmarch}"


def test_it_cannot_buy_build_march_or_send_or_receive(table, home):
    sam, fen = table.sam, f"/domains/{table.fen}"
    hero = Characters(table).make("Dunstan", sam, sheet={"purse": 90})
    purse = f"{table.path}/characters/{hero}/transfers"
    table.gm.put(f"{home}/engines", {"engine": "cannon", "count": 1, **WHY})
    first = sam.post(f"{home}/projects", {"structure": "house"})["id"]
    queued = sam.post(f"{home}/projects", {"structure": "hovel", "after": first})["id"]
    table.gm.post(f"{fen}/offers", {"to": table.saltmarch, "unit_id": enlist(table, table.fen, 5)})
    lay_siege(table)
    unit, offer = (army(table, table.saltmarch)[name][0]["id"] for name in ("units", "offers"))
    for member, method, path, body in (
        (sam, "PUT", f"{home}/orders/2", {"focus": "taxation"}),
        (sam, "PUT", f"{home}/orders/2", {"focus": "funding", "extra_focus": "prosperity"}),
        (sam, "PUT", f"{home}/units/{unit}/kit", {"kit": ["bow"]}),
        (sam, "POST", f"{home}/engines/buy", {"engine": "cannon", "count": 1}),
        (sam, "POST", f"{home}/engines/sell", {"engine": "cannon", "count": 1}),
        (sam, "POST", f"{home}/projects", {"structure": "hovel"}),
        (sam, "PUT", f"{home}/projects/{queued}/queue", {"after": None}),
        (sam, "POST", f"{home}/projects/{first}/cancel", None),
        (sam, "POST", f"{home}/marches", {"target_id": table.fen, "aim": "raid", "unit_ids": [unit]}),
        (sam, "POST", f"{home}/offers", {"to": table.fen, "unit_id": unit}),
        (sam, "POST", f"{home}/offers/{offer}/accept", None),
        (sam, "POST", f"{home}/transfers", {"to": table.fen, "amount": 1}),
        (table.robin, "POST", f"/domains/{table.ashford}/transfers", {"to": table.saltmarch, "amount": 1}),
        (sam, "POST", purse, {"domain_id": table.saltmarch, "amount": 1}),
        (sam, "POST", purse, {"domain_id": table.saltmarch, "amount": -1}),
    ):
        assert "under siege" in member.call(method, path, body, expect=422)["detail"].lower(), path
    letter(table, sam, table.saltmarch, table.ashford)
    petition(table, by=sam, domain_id=table.saltmarch)
    assert table.gm.post(f"{home}/grants", {"amount": 7, **WHY})["treasury"] == 3007


@pytest.mark.parametrize("plan", [{"steward": "wealth"}, {"sequence": [{"focus": "taxation"}]}])
def test_its_month_is_as_its_cards_and_its_forecast_say(table, home, plan):
    project = table.sam.post(f"{home}/projects", {"structure": "house"})["id"]
    mill = table.gm.post(f"{home}/structures", {"structure": "tower", **WHY})["id"]
    table.gm.post(f"{home}/structures", {"structure": "trading post", **WHY})
    lay_siege(table, supplied=True)
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"buildings": True}})
    table.gm.put(f"{home}/projects/{mill}/yield", {"income": 500, "upkeep": 20, **WHY})
    for payer, payee, amount in ((home, table.fen, 3), (f"/domains/{table.fen}", table.saltmarch, 400)):
        table.gm.post(
            f"{payer}/effects", {"name": "Dues", "months": 9, "payment": {"to": payee, "amount": amount}}
        )
    table.sam.put(f"{home}/plan", plan)
    cards = table.sam.get(f"{home}/options")["options"]
    assert [it["focus"] for it in cards if it["legal"]] == ["prosperity"]
    assert table.sam.get(f"{home}/advice")["best"]["focus"] == "prosperity"
    foreseen = [table.gm.get(f"/domains/{key}/forecast?months=2") for key in (table.saltmarch, table.ashford)]
    assert [it["mean_treasury"] for it in foreseen] == [2954, 4800]
    assert "The siege is taken to last" in " ".join(foreseen[0]["assumptions"])
    for _ in range(2):
        choose(table.sam, table.saltmarch, siege_of(table, table.saltmarch), "hold")
        table.close()
    assert [table.books(key)["treasury"] for key in (table.saltmarch, table.ashford, table.fen)] == [
        2954,
        4800,
        5006,
    ]
    assert "nothing arrives from Fen, because of the siege" in table.report(table.saltmarch)
    halted = table.sam.get(f"{home}/projects/{project}")
    assert (halted["done"], halted["finishes"]) == (30, None)


def test_marches_that_it_had_ordered_fight_no_battle_at_the_table(table, home):
    other = table.domain("Other")
    raid = march(table.gm, table.saltmarch, "raid", other, enlist(table, table.saltmarch, 5, "Raiders"))
    march(table.gm, table.saltmarch, "aid", table.fen, enlist(table, table.saltmarch, 5, "Aid"))
    plant_siege(table, table.ashford, table.saltmarch, enlist(table, table.ashford, 100))

    def fight(home, ordered, expect=None):
        sides = {"domain_id": home, "march_id": ordered["id"]}, {"domain_id": ordered["target_id"]}
        return table.gm.post(f"{table.path}/battles", {"attacker": sides[0], "defender": sides[1]}, expect)

    assert "under siege" in fight(table.saltmarch, raid, 422)["detail"]
    assert fight(other, march(table.gm, other, "raid", table.fen, enlist(table, other, 50)))["allies"] == []


def test_nobody_is_trained(table, home):
    lay_siege(table)
    enlist(table, table.saltmarch, 5, "Veterans", trainable=5)
    table.sam.put(f"{home}/training", {"everyone": True})
    table.close()
    assert {it["tier"] for it in army(table, table.saltmarch)["units"]} == {"conscript"}


def test_a_dilemmas_price_cannot_be_paid_and_a_windfall_cannot_get_in(table, home):
    plant(table, table.saltmarch, BRIDGE)
    table.close()
    answer = f"{home}/dilemmas/{dilemmas(table, table.saltmarch)[0]['id']}/answer"
    table.sam.put(answer, {"option": 1})
    plant(table, table.saltmarch, WINDFALL)
    lay_siege(table)
    report = table.report(table.saltmarch)
    assert ("cannot be paid under siege" in report, "Money cannot get in" in report) == (True, True)
    assert [table.books(table.saltmarch)[name] for name in ("siz", "treasury")] == [5, 5000]
    plant(table, table.saltmarch, BRIDGE | {"key": "second"})
    table.close()
    (dilemma,) = dilemmas(table, table.saltmarch)
    assert [it["affordable"] for it in dilemma["options"]] == [False, True, True]
    table.sam.put(f"{home}/dilemmas/{dilemma['id']}/answer", {"option": 1}, expect=422)
