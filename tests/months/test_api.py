"""A month from order to export."""

import hashlib
import hmac

from tests.support.cast import Table


def test_an_order_is_carried_out_reported_and_exported(table):
    table.order(table.ashford, "taxation", by=table.robin)
    table.close({f"{table.ashford}/unrest/1": 4})

    books = table.robin.get(f"/domains/{table.ashford}")
    assert (books["treasury"], books["siz"], books["populace"]) == (8000, 4, 1000)
    assert "Unrest: rolled 4, below SIZ 5. 300 people revolt." in table.report(table.ashford)
    (row,) = table.robin.csv(f"{table.path}/history.csv")
    assert row.items() >= {
        "month": "1", "domain": "Ashford", "focus": "taxation", "extra_focus": "", "siz_start": "5",
        "siz_end": "4", "treasury_start": "5000", "treasury_end": "8000", "growth_roll": "",
        "unrest_roll": "4", "rebels": "300",
    }.items()  # fmt: skip
    table.assert_ledgers_balance()


def test_the_latest_order_counts_and_a_withdrawn_one_does_not(table):
    table.order(table.ashford, "growth")
    table.order(table.ashford, "taxation")
    table.order(table.saltmarch, "taxation")
    table.sam.delete(f"/domains/{table.saltmarch}/orders/1")
    table.close()
    assert [row["focus"] for row in table.gm.csv(f"{table.path}/history.csv")] == ["taxation", "prosperity"]


def test_an_order_for_a_closed_month_leaves_the_open_one_untouched(table):
    table.close()
    refusal = table.robin.put(f"/domains/{table.ashford}/orders/1", {"focus": "taxation"}, expect=409)
    assert refusal["detail"] == "Month 1 has closed. The open month is 2."
    table.robin.get(f"/domains/{table.ashford}/orders/2", expect=404)
    table.gm.post(f"{table.path}/months/1/close", expect=409)
    table.gm.post(f"{table.path}/months/3/close", expect=409)
    assert table.month == 2


def test_an_illegal_order_is_refused_and_the_last_one_stands(table):
    poor = table.domain("Low Fen", treasury=2999)
    table.order(poor, "growth")
    refusal = table.order(poor, "funding", extra_focus="growth", expect=422)
    assert refusal["detail"] == "Funding costs 3,000s, and the treasury holds 2,999s."
    assert table.gm.get(f"/domains/{poor}/orders/1")["focus"] == "growth"


def test_funding_with_taxation_is_two_ledger_lines(table):
    small = table.domain("Low Fen", siz=4, treasury=1000)
    table.order(small, "funding", extra_focus="taxation")
    table.close()
    assert [line["amount"] for line in table.gm.get(f"/domains/{small}/ledger")["items"]] == [
        1000,
        -1000,
        1000,
    ]


def test_options_give_costs_chances_and_reasons(table):
    table.gm.patch(f"/domains/{table.ashford}", {"conscription_barred": True, "reason": "As played"})
    listed = table.robin.get(f"/domains/{table.ashford}/options")["options"]
    options = {(each["focus"], each["extra_focus"]): each for each in listed}
    assert (options["taxation", None]["income"], options["taxation", None]["unrest_chance"]) == (3000, 0.2)
    assert (options["growth", None]["growth_chance"], options["growth", None]["unrest_chance"]) == (
        0.75,
        0.2375,
    )
    assert (options["funding", "growth"]["cost"], options["funding", "growth"]["unrest_chance"]) == (3000, 0)
    assert options["conscription", None]["reason"] == "Conscription is barred until SIZ next increases."
    for (focus, extra), option in options.items():
        table.order(table.ashford, focus, extra_focus=extra, expect=200 if option["legal"] else 422)


def test_the_gm_sees_who_has_ordered(table):
    table.order(table.ashford, "growth", by=table.robin)
    standings = table.gm.get(f"{table.path}/months/1/orders")["items"]
    assert [(each["players"][0]["name"], each["ordered"]) for each in standings] == [
        ("Robin", True),
        ("Sam", False),
    ]


def test_dice_follow_from_the_seed_that_was_committed_to(table):
    promised = table.robin.get(table.path)["dice_commitment"]
    table.order(table.ashford, "growth")
    table.order(table.saltmarch, "growth")
    assert table.robin.get(f"{table.path}/months/1/dice") == {
        "gm_commitment": table.robin.get(table.path)["gm_dice_commitment"],
        "gm_seed": None,
        "gm_rolls": [],
        "commitment": promised,
        "seed": None,
        "rolls": [],
    }
    table.close()

    dice = table.robin.get(f"{table.path}/months/1/dice")
    seed = bytes.fromhex(dice["seed"])
    assert hashlib.sha256(seed).hexdigest() == promised
    assert [roll["label"] for roll in dice["rolls"]] == [
        f"{table.ashford}/growth/1",
        f"{table.ashford}/unrest/1",
    ]
    for roll in dice["rolls"]:
        digest = hmac.new(seed, roll["label"].encode(), hashlib.sha256).digest()
        assert roll["value"] == 1 + int.from_bytes(digest, "big") % 20
    assert len(table.gm.get(f"{table.path}/months/1/dice")["rolls"]) == 4


def test_rebels_take_a_domain_without_troops_until_the_gm_restores_it(table):
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 1})
    table.close()
    books = table.books(table.ashford)
    assert (books["status"], books["troops"], books["treasury"]) == ("usurped", 300, 8000)
    assert "usurped" in table.order(table.ashford, "growth", expect=422)["detail"]

    books = table.gm.patch(
        f"/domains/{table.ashford}", {"status": "active", "reason": "Retaken at the table"}
    )
    assert (books["status"], books["troops"]) == ("active", 0)


def test_the_gm_settles_a_revolt(table):
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 1})
    (revolt,) = table.books(table.ashford)["revolts"]
    settle = f"/domains/{table.ashford}/revolts/{revolt['id']}/settle"
    table.gm.post(settle, {"outcome": "put_down", "reason": "Talked down"})
    table.close()
    assert table.books(table.ashford)["status"] == "active"


def test_closing_one_campaign_leaves_another_alone(table, web):
    other = Table(web)
    other.order(other.ashford, "taxation")
    table.close()
    assert other.month == 1
    assert other.gm.get(f"/domains/{other.ashford}/orders/1")["focus"] == "taxation"
