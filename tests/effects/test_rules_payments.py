"""Recurring payments between domains."""

from itertools import permutations

import pytest

from domains.rules.base import limits
from domains.rules.realm.domain import Status
from tests.support.plans_and_effects import TAX, close, house, town, tribute


def treasuries(*domains, **options):
    return {key: domain.treasury for key, domain in close(*domains, **options)[0].items()}


def test_a_payment_follows_the_focus_and_comes_before_upkeep():
    payer = town("A", effects=[tribute("B", 2900)], troops=150)
    after, _ = close(payer, town("B"), orders={"A": TAX.order}, faces=[20], rules=house(upkeep_per_head=1))
    assert (after["A"].treasury, after["A"].troops, after["B"].treasury) == (0, 100, 2900)


def test_no_payment_in_a_chain_is_made_out_of_another():
    chain = town("A", 5, 100, effects=[tribute("B", 100)]), town("B", 5, 30, effects=[tribute("C", 100)])
    for domains in permutations((*chain, town("C"))):
        assert treasuries(*domains) == {"A": 0, "B": 100, "C": 30}


def test_a_ring_moves_only_what_each_held():
    ring = [
        town(a, 5, held, effects=[tribute(b, 50)])
        for a, b, held in zip("ABC", "BCA", (80, 20, 0), strict=True)
    ]
    for domains in permutations(ring):
        assert treasuries(*domains) == {"A": 30, "B": 50, "C": 20}


def test_a_short_payer_pays_its_oldest_effect_first_and_owes_nothing():
    payer = town("A", 5, 130, effects=[tribute("C", 100, "Old"), tribute("B", 100, "New")])
    after, told = close(payer, town("B"), town("C"))
    assert [after[key].treasury for key in "ABC"] == [0, 30, 100]
    assert "New: 30s of the 100s due arrives from A." in told["B"]
    later = treasuries(*after.values(), orders={"A": TAX.order}, faces=[20], month=2)
    assert later == {"A": 2800, "B": 130, "C": 200}


@pytest.mark.parametrize("status", [Status.RAZED, Status.USURPED, Status.RETIRED])
def test_nothing_is_paid_while_either_party_is_out_of_play(status):
    terms = {"treasury": 500, "effects": [tribute("B", 100)]}
    after, told = close(town("A", **terms), town("B", status=status))
    assert [each.treasury for each in after.values()] == [500, 0]
    assert "B cannot receive it" in told["A"]
    after, told = close(town("A", **terms, status=status), town("B"))
    assert [each.treasury for each in after.values()] == [500, 0]
    assert "A cannot pay" in told["B"]


def test_a_hidden_party_is_not_named():
    lair = town("Lair", 5, 100, effects=[tribute("B", 10)], hidden=True)
    _, told = close(lair, town("B", 5, 100, effects=[tribute("Lair", 20)]))
    assert "Lair" not in told["B"]
    assert "20s is paid to an unknown domain" in told["B"]
    assert "10s arrives from an unknown domain" in told["B"]


def test_a_full_treasury_takes_no_more_whatever_the_order_of_domains():
    payers = [town(name, 5, 100, effects=[tribute("C", 100)]) for name in "AB"]
    for domains in permutations((*payers, town("C", 5, limits.MONEY - 130))):
        assert treasuries(*domains) == {"A": 0, "B": 70, "C": limits.MONEY}
