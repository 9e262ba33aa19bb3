"""What a steward does with a month, and what it never does."""

import subprocess
import sys
from dataclasses import replace

import pytest

from domains.rules.battle.battle import Battle, Force
from domains.rules.battle.estimates import chances_of_winning
from domains.rules.battle.odds import odds
from domains.rules.battle.troops import Tier, Traits, Unit
from domains.rules.dice.sources import SeededDice
from domains.rules.realm.army.state import Training, Veterans
from domains.rules.realm.domain import Revolt
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.effects.terms import Effect, Payment
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.marches.state import Aim, March, MarchStage
from domains.rules.realm.month import close_month
from domains.rules.realm.plans import StandingPlan
from domains.rules.realm.revolts import rebel_unit
from domains.rules.realm.stewards.danger import chance_lost_by
from domains.rules.realm.stewards.doctrine import doctrine_for
from domains.rules.realm.stewards.intent import intent_of
from domains.rules.realm.world import World
from tests.support.one_domain import RULES, OneDomain, house
from tests.support.stewards import GROWTH, WEALTH, conscripts, planned

SEED = bytes(32)
PAID = house("realm", upkeep_per_head=0.2)
TAXATION = Order(Focus.TAXATION)


def closed(*domains, orders=None, rules=RULES, seed=SEED):
    clerk = Clerk(1, rules, SeededDice(seed))
    return close_month(World({each.id: each for each in domains}, orders or {}), clerk).domains, clerk


def chosen(domain, rules=RULES):
    return str(intent_of(domain, 1, rules).order)


def with_own(units, siz, treasury, others=(), **holdings):
    plan = StandingPlan(WEALTH, 1, levied=tuple((each.id, each.count) for each in units))
    return planned(WEALTH, siz, treasury).with_holdings(units=(*others, *units), plan=plan, **holdings)


def test_it_says_in_one_secret_sentence_what_it_chose_and_why():
    _, clerk = closed(planned(siz=12, troops=100_000))
    (told,) = [each for each in clerk.events if each.kind == "plan"]
    assert (told.type, told.audience) == ("stewards.chose", Audience.RULERS)
    assert told.text == (
        "No order was given, so the steward chooses Taxation because the tax is worth more now than "
        "growing would be, and puts the chance of losing the domain at under 0.1%."
    )


def test_an_order_leaves_it_nothing_to_do():
    domain = planned(siz=9, treasury=90_000, troops=6_000)
    after, clerk = closed(domain, orders={"d1": Order(Focus.PROSPERITY)})
    assert after["d1"] == domain
    assert not [each for each in clerk.events if each.kind == "plan"]


def test_it_pays_a_rulers_price_for_kit():
    after, clerk = closed(planned(siz=9, treasury=90_000, troops=6_600))
    assert after["d1"].holdings.units[0].kit == ("club", "bow")
    assert [each.amount for each in clerk.events if each.amount] == [-2 * 6_600, 15_000]


def test_it_lays_down_no_better_kit_and_leaves_monsters_alone():
    ogres = Unit("u2", "Ogres", Tier.CONSCRIPT, 900, traits=Traits(hp=4))
    units = (*conscripts(1_000, "halberd"), ogres)
    after, _ = closed(planned(siz=8, treasury=500_000, units=units, revolts=(Revolt("r", 0, 500),)))
    halberds, monsters = after["d1"].holdings.units[:2]
    assert {"halberd"} < set(halberds.kit) and not monsters.kit


def test_it_meets_an_open_revolt_with_a_levy_when_it_has_no_troops():
    intent = intent_of(planned(siz=8, treasury=40_000, troops=0, revolts=(Revolt("r", 0, 1_000),)), 1, RULES)
    assert intent.order.work is Focus.CONSCRIPTION and intent.order.levy[0].kit
    assert "too few for the open revolt" in intent.text


@pytest.mark.parametrize("goal", [WEALTH, GROWTH])
def test_it_taxes_to_fund_growth_rather_than_levy_for_it(goal):
    # At SIZ 3 a tax faces 60 rebels, Growth faces 100, and 600s of tax is the price of Funding.
    poor = planned(goal, siz=3, troops=300)
    assert (chosen(poor), chosen(replace(poor, treasury=600))) == ("Taxation", "Funding with Growth")


def test_it_levies_when_a_months_tax_would_not_pay_for_funding():
    assert chosen(planned(GROWTH, siz=3, troops=300), house("realm", funding_per_head=2)) == "Conscription"


@pytest.mark.parametrize(
    ("siz", "treasury", "order"),
    # A levy at SIZ 2 leaves SIZ 1, where nobody revolts. One at SIZ 6 sets 1,000 unarmed against 300.
    [(1, 100, "Funding with Growth"), (5, 3_000, "Conscription")],
)
def test_it_spends_its_last_money_on_growth_only_if_a_levy_would_then_be_safe(siz, treasury, order):
    assert chosen(planned(GROWTH, siz, treasury, troops=0)).endswith(order)


def test_it_rests_when_every_useful_order_would_stake_the_domain():
    assert chosen(replace(planned(troops=0), conscription_barred=True)) == "Prosperity"


def test_troops_that_march_are_not_counted_and_not_replaced():
    home = planned(siz=12, troops=100_000)
    march = March("m", "d2", Aim.RAID, ("u1",), stage=MarchStage.OUTBOUND, travel=2, due=2)
    assert (chosen(home), chosen(home.with_holdings(marches=(march,)))) == ("Taxation", "Prosperity")


def test_it_keeps_back_what_the_close_owes():
    tribute = Effect("e", "Tribute", 1, 1, payment=Payment("d2", 1_000))
    rich = planned(GROWTH, siz=15, treasury=150_500, troops=0)
    assert chosen(rich) == "Funding with Growth"
    assert chosen(rich.with_holdings(effects=(tribute,))) == "Prosperity"


def test_it_heeds_lasting_effects_and_house_rules():
    strong = planned(siz=12, treasury=50_000, troops=100_000)
    assert "Taxation" not in chosen(strong.with_holdings(effects=(Effect("e", "Famine", 1, 2, -100),)))
    assert chosen(planned(siz=20, treasury=10**7, troops=0), house("realm", funding_per_head=0.5)) == (
        "Funding with Taxation"
    )


def test_under_upkeep_it_sends_home_only_its_own_levies():
    theirs, levy = (
        conscripts(1_000, "club", "bow"),
        Unit("u2", "Levy", Tier.CONSCRIPT, 9_000, ("club", "bow")),
    )
    after, _ = closed(with_own([levy], 4, 50_000, theirs), rules=PAID)
    kept, thinned = after["d1"].holdings.units
    assert kept == theirs[0] and thinned.count < 3_000
    joined = with_own([levy], 4, 50_000).with_holdings(units=(replace(levy, count=9_001),))
    assert closed(joined, rules=PAID)[0]["d1"].troops == 9_001


def test_it_merges_its_own_levies_and_no_others():
    state = OneDomain(0, units=conscripts(630), plan=StandingPlan(WEALTH, 1))
    state.close(60)
    assert sum(each.type == "economy.conscripted" for each in state.events) > 3
    assert state.units[0] == ("Spears", Tier.CONSCRIPT, 630) and len(state.units) <= 5
    assert sum(state.booked()) == state.treasury


def test_it_trains_a_small_levy_of_its_own_that_has_earned_it():
    levy = Unit("u2", "Levy", Tier.CONSCRIPT, 100)
    earned = Training((Veterans("u1", 100, 100), Veterans("u2", 100, 100)))
    after, _ = closed(with_own([levy], 12, 1_000, conscripts(100_000), training=earned))
    assert [each.tier for each in after["d1"].holdings.units] == [Tier.CONSCRIPT, Tier.SOLDIER]


def test_a_full_list_of_units_never_fails_a_close():
    units = tuple(Unit(f"u{n}", f"Band {n}", Tier.CHAMPION, 1) for n in range(200))
    _, clerk = closed(planned(siz=9, treasury=9_000, units=units, revolts=(Revolt("r", 0, 1_000),)))
    assert "economy.order_failed" not in {each.type for each in clerk.events}


VARIED = [
    planned(goal, siz, 700 * siz**3 % 41_000, 977 * siz % 5_000, f"d{siz}{goal.steward}")
    for goal in (WEALTH, GROWTH)
    for siz in range(21)
]


def choices(domains, seed=SEED):
    return {e.domain_id: e.text for e in closed(*domains, seed=seed)[1].events if e.type == "stewards.chose"}


def test_its_choice_depends_on_no_dice_no_other_domain_and_no_process():
    together = choices(VARIED)
    assert together == choices(VARIED, bytes([1]) * 32)
    alone = "from tests.stewards.test_rules import *; print([choices([d]) for d in VARIED[::-1]][::-1])"
    fresh = subprocess.run(
        [sys.executable, "-Xutf8", "-c", alone], capture_output=True, encoding="utf-8", check=True
    )
    assert fresh.stdout.strip() == str([{key: text} for key, text in together.items()])


def test_what_it_would_do_is_what_it_does():
    _, clerk = closed(*VARIED)
    for domain in VARIED:
        tally = clerk.tallies[domain.id]
        assert str(Order(tally.focus, tally.extra_focus)) == chosen(domain)


@pytest.mark.parametrize(
    "units",
    [
        conscripts(250),
        conscripts(600, "club", "bow"),
        (*conscripts(300, "spear", "shield"), Unit("u2", "Guard", Tier.SOLDIER, 200, ("musket",))),
    ],
)
def test_its_estimate_is_near_the_resolvers_or_more_cautious(units):
    real = odds(
        Battle(Force((rebel_unit(300),)), Force(units)), 20_000, bytes([2]) * 32, RULES.war
    ).odds.attacker
    # At SIZ 5 Taxation raises 300 rebels one time in five.
    estimate = 5 * chance_lost_by(planned(units=units), TAXATION, 1, doctrine_for(RULES))
    assert 0.7 * real <= estimate <= real + 0.15


def test_rough_chances_are_the_same_alone_and_in_a_batch():
    battles = [
        Battle(Force(conscripts(heads, "spear")), Force((rebel_unit(100),))) for heads in (1, 100, 900)
    ]
    together = chances_of_winning(battles, RULES.war)
    assert together == [chances_of_winning([each], RULES.war)[0] for each in battles]
    assert together[0] == 0 < together[1] < together[2] == 1
