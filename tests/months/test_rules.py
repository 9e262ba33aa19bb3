"""The worked figures and rulings of a single month, with forced dice."""

from dataclasses import fields, replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Tier
from domains.rules.dice.sources import SeededDice, TypedDice
from domains.rules.realm.domain import Domain, Holdings, Revolt, Status
from domains.rules.realm.economy.chances import chances_of, falls
from domains.rules.realm.economy.focus import carry_out, check_order
from domains.rules.realm.economy.orders import ALL_ORDERS, Focus, Muster, Order
from domains.rules.realm.economy.unrest import roll_unrest
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.rules.realm.world import World
from seeds.rulebook import standard_rulebook

RULES = standard_rulebook()
TAX, GROW, CONSCRIPT, PROSPER = (Order(focus) for focus in Focus if focus is not Focus.FUNDING)
TOWN = Domain("d1", "Red Hill", siz=5)


def house(**changes):
    return RULES.model_copy(update={"realm": RULES.realm.model_copy(update=changes)})


def close(domain, order, *faces, rules=RULES):
    """The domain after the close and the text of its report. Every forced die must be used."""
    dice = TypedDice(faces)
    clerk = Clerk(1, rules, dice)
    after = close_month(World({domain.id: domain}, {domain.id: order} if order else {}), clerk).domains[
        domain.id
    ]
    assert dice.unused == 0
    return after, " ".join(event.text for event in clerk.events)


def rebels(domain):
    return [revolt.rebels for revolt in domain.holdings.revolts]


def army(domain):
    return [(unit.tier, unit.count, unit.kit) for unit in domain.holdings.units]


def test_populace_follows_the_table():
    assert [RULES.realm.populace(siz) for siz in range(21)] == [
        0, 100, 300, 600, 1_000, 3_000, 5_000, 7_500, 10_000, 15_000, 20_000,
        30_000, 50_000, 75_000, 100_000, 150_000, 200_000, 300_000, 500_000, 750_000, 1_000_000,
    ]  # fmt: skip


@pytest.mark.parametrize("roll", range(1, 21))
def test_taxation_pays_a_shilling_a_head_and_unrest_needs_a_roll_below_siz(roll):
    after, _ = close(TOWN, TAX, roll)
    assert (after.treasury, after.siz, rebels(after)) == ((3000, 4, [300]) if roll <= 4 else (3000, 5, []))


def test_unrest_is_rolled_against_siz_after_growth():
    after, report = close(TOWN, GROW, 6, 5)
    assert (after.siz, rebels(after)) == (5, [500])
    assert "SIZ rises to 6" in report


def test_growth_needs_a_roll_above_siz():
    assert close(TOWN, GROW, 5, 20)[0].siz == 5


def test_one_month_of_growth_has_the_worked_chances():
    def month(domain, order, clerk):
        return roll_unrest(carry_out(domain, order, clerk), order, clerk)

    chances = chances_of((after.siz, ways) for after, _, ways in falls(month, TOWN, GROW, 1, RULES))
    assert chances == {4: Fraction("0.05"), 5: Fraction("0.3875"), 6: Fraction("0.5625")}


@pytest.mark.parametrize(("roll", "siz"), [(3, 3), (4, 4)])
def test_conscription_levies_before_siz_drops(roll, siz):
    after, _ = close(TOWN, CONSCRIPT, roll)
    assert army(after) == [(Tier.CONSCRIPT, 600, ()), (Tier.SOLDIER, 30, ())]
    assert after.siz == siz


def test_conscription_is_barred_until_siz_rises():
    after, _ = close(TOWN, CONSCRIPT, 20)
    with pytest.raises(Illegal, match="barred until SIZ"):
        check_order(after, CONSCRIPT, RULES)
    assert after.resized(3).conscription_barred
    assert not after.resized(5).conscription_barred
    assert not close(after, GROW, 20, 20, 20)[0].conscription_barred


def test_disadvantage_waits_for_the_next_growth_and_is_used_up_by_a_failure():
    after, _ = close(TOWN, CONSCRIPT, 20)
    after, _ = close(after, TAX, 20)
    after, _ = close(after, GROW, 20, 4, 20)
    assert after.siz == 4
    assert close(after, GROW, 5, 20)[0].siz == 5


def test_a_levy_may_be_smaller_named_and_armed_and_musters_unarmed_when_money_runs_out():
    levy = (Muster("Axes", 100, kit=("axe", "shield")), Muster("Guard", 30, Tier.SOLDIER, ("full armour",)))
    after, report = close(replace(TOWN, treasury=4499), Order(Focus.CONSCRIPTION, levy=levy), 20)
    assert army(after) == [(Tier.CONSCRIPT, 100, ("axe", "shield")), (Tier.SOLDIER, 30, ())]
    assert after.treasury == 4499 - 100 * 15
    assert "cannot cover 3,000s" in report


@pytest.mark.parametrize(
    ("domain", "order", "cause"),
    [
        (TOWN, Order(Focus.FUNDING), "needs an extra focus"),
        (TOWN, Order(Focus.FUNDING, Focus.FUNDING), "needs an extra focus"),
        (TOWN, Order(Focus.GROWTH, Focus.TAXATION), "Only Funding"),
        (TOWN, Order(Focus.GROWTH, levy=(Muster("A", 1),)), "Only Conscription"),
        (TOWN, Order(Focus.CONSCRIPTION, levy=(Muster("A", 300), Muster("B", 301))), "at most 600"),
        (TOWN, Order(Focus.CONSCRIPTION, levy=(Muster("A", 31, Tier.SOLDIER),)), "at most 30"),
        (TOWN, Order(Focus.CONSCRIPTION, levy=(Muster("A", 1, Tier.CHAMPION),)), "cannot raise champions"),
        (TOWN, Order(Focus.CONSCRIPTION, levy=(Muster("A", 1, kit=("lightsabre",)),)), "lightsabre"),
        (replace(TOWN, siz=0), TAX, "At SIZ 0"),
        (replace(TOWN, siz=0), Order(Focus.FUNDING, Focus.GROWTH), "At SIZ 0"),
        (replace(TOWN, status=Status.RAZED), GROW, "razed"),
    ],
)
def test_an_illegal_order_names_its_cause(domain, order, cause):
    with pytest.raises(Illegal, match=cause):
        check_order(domain, order, RULES)


def test_prosperity_and_funding_roll_no_unrest():
    assert close(TOWN, PROSPER)[0] == TOWN
    after, _ = close(replace(TOWN, treasury=3000), Order(Focus.FUNDING, Focus.GROWTH), 6)
    assert (after.siz, after.treasury) == (6, 0)


@pytest.mark.parametrize("extra", [Focus.GROWTH, Focus.TAXATION])
def test_unaffordable_funding_turns_into_prosperity(extra):
    poor = replace(TOWN, treasury=2999)
    after, report = close(poor, Order(Focus.FUNDING, extra))
    assert after == poor
    assert "turns into Prosperity. Funding costs 3,000s, and the treasury holds 2,999s." in report


def test_with_no_order_the_default_focus_applies():
    assert close(TOWN, None)[0] == TOWN
    assert close(TOWN, None, 20, rules=house(default_focus="taxation"))[0].treasury == 3000


def test_shares_are_exact_and_round_down():
    after, _ = close(replace(TOWN, siz=2), TAX, 1, rules=house(tax_per_head=0.57, revolt_share=0.333))
    assert (after.treasury, rebels(after)) == (171, [99])


def test_a_full_treasury_does_not_stop_the_close():
    assert close(replace(TOWN, treasury=limits.MONEY - 1), TAX, 20)[0].treasury == limits.MONEY


def test_last_months_rebels_take_a_domain_without_troops_which_then_stands_still():
    risen = replace(TOWN, holdings=Holdings(revolts=(Revolt("r1", 0, 300),)))
    usurped, _ = close(risen, TAX)
    assert (usurped.status, usurped.treasury, usurped.troops) == (Status.USURPED, 3000, 300)
    assert close(usurped, TAX)[0] == usurped
    assert close(risen, PROSPER, rules=house(revolts="gm"))[0] == risen


@given(
    st.lists(st.tuples(st.integers(0, 20), st.integers(0, 50_000)), min_size=1, max_size=6),
    st.lists(st.sampled_from(ALL_ORDERS), min_size=1, max_size=11),
    st.binary(min_size=31, max_size=31),
)
def test_ledgers_balance_siz_stays_in_range_and_the_order_of_domains_does_not_matter(starts, orders, seed):
    domains = {f"d{n}": Domain(f"d{n}", f"Domain {n}", siz, money) for n, (siz, money) in enumerate(starts)}
    for month in range(1, 9):
        given_orders = {key: orders[(month * 5 + n) % len(orders)] for n, key in enumerate(domains)}
        clerk, mirror = (Clerk(month, RULES, SeededDice(seed + bytes([month]))) for _ in range(2))
        after = close_month(World(domains, given_orders), clerk).domains
        assert close_month(World(dict(reversed(domains.items())), given_orders), mirror).domains == after
        for key, domain in after.items():
            booked = sum(event.amount or 0 for event in clerk.events if event.domain_id == key)
            assert domain.treasury == domains[key].treasury + booked >= 0
            assert 0 <= domain.siz <= 20
        domains = after


def test_the_quick_copy_of_a_domain_keeps_every_other_field():
    whole = Domain(**{each.name: object() for each in fields(Domain)})
    assert whole.changed(siz=3, treasury=40, holdings=Holdings()) == replace(
        whole, siz=3, treasury=40, holdings=Holdings()
    )
    with pytest.raises(TypeError, match="size"):
        whole.changed(size=3)
