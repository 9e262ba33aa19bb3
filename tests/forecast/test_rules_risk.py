"""The chance of losing a domain, and the builders' pay, against real closes of many domains."""

from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

import pytest
from pytest import approx

from domains.rules.battle.troops import Battery, Tier, Traits, Unit
from domains.rules.dice.sources import SeededDice
from domains.rules.realm.construction.state import Project, ProjectStage, ProjectTerms, Works
from domains.rules.realm.domain import Revolt
from domains.rules.realm.economy.orders import PROSPERITY, Focus, Muster, Order
from domains.rules.realm.forecast import builders
from domains.rules.realm.forecast.adviser import Goal, advise
from domains.rules.realm.forecast.forecast import forecast
from domains.rules.realm.forecast.order_cards import cards
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.state import Aim, March, MarchStage, Wound
from domains.rules.realm.month import close_month
from domains.rules.realm.plans import Condition, Plan
from domains.rules.realm.world import World
from tests.support.plans_and_effects import CONSCRIPT, GROW, PROSPER, TAX, cycle, house, town

COPIES = 1000
BOOK, PAID = house(revolts="auto"), house(revolts="auto", upkeep_per_head=1)
LEVY = Unit("a", "Levy", Tier.CONSCRIPT, 600), Unit("b", "Guard", Tier.SOLDIER, 30)
MIXED = (
    Unit("a", "Axes", Tier.CONSCRIPT, 150, ("axe",)),
    Unit("b", "Swords", Tier.CONSCRIPT, 100, ("sword",)),
    Unit("c", "Bows", Tier.SOLDIER, 80, ("longbow",)),
)
CAPTAIN = Unit("captain", "Captain", Tier.CHAMPION, 1, traits=Traits(wil=18, individual=True, commander=True))
OGRE = Unit("ogre", "Ogre", Tier.CHAMPION, 1, traits=Traits(hp=40, armour=3, dice=(12,), individual=True))
REVOLT = (Revolt("r", 0, 500),)
SPEARS = Order(Focus.CONSCRIPTION, levy=(Muster("Spears", 400, kit=("spear",)),))
THRIFT = Plan(
    conditions=(Condition(Focus.TAXATION, treasury_below=9000), Condition(Focus.GROWTH, siz_below=7))
)


def holding(domain, **holdings):
    return domain.with_holdings(**holdings)


def closed(domain, months, rules, given=None, then=None):
    """The copies after real closes. ``then`` is everybody's order in one further close."""
    domains = {f"d{n}": replace(domain, id=f"d{n}") for n in range(COPIES)}
    keys, domains = list(domains), domains | {"Far": town("Far")}
    for month in range(1, months + 1 + bool(then)):
        order = then if month > months else given if month == 1 else None
        clerk = Clerk(month, rules, SeededDice(bytes([month]) * 32))
        domains = close_month(World(domains, dict.fromkeys(keys, order) if order else {}), clerk).domains
    return [domains[key] for key in keys]


def assert_lost_as_often(chance, margin, copies):
    share = fmean(not each.active for each in copies)
    assert 0.03 < share < 0.97, "A sure thing would show little."
    assert chance == approx(share, abs=3 * sqrt(share * (1 - share) / COPIES + (margin / 2) ** 2))


@pytest.mark.parametrize(
    ("domain", "months", "rules", "given"),
    [
        (town(siz=3, plan=cycle(TAX, GROW)), 5, BOOK, None),
        (holding(town(plan=cycle(GROW)), units=LEVY), 7, BOOK, None),
        (holding(town(siz=6, plan=cycle(TAX)), units=MIXED, characters=(CAPTAIN,)), 8, BOOK, None),
        (town(siz=7, plan=cycle(GROW, CONSCRIPT, GROW, GROW)), 8, BOOK, None),
        (holding(town(treasury=4000), revolts=REVOLT), 1, BOOK, SPEARS),
        (holding(town(), units=LEVY, revolts=REVOLT, wounds=(Wound("a", 6),)), 1, BOOK, None),
        (holding(town(treasury=1500, plan=cycle(PROSPER, GROW)), units=LEVY), 3, PAID, None),
        (holding(town(treasury=2000, plan=THRIFT), units=LEVY), 8, PAID, None),
        (
            holding(
                town(treasury=1300, plan=cycle(GROW)), units=MIXED[:1], batteries=(Battery("cannon", 10),)
            ),
            5,
            BOOK,
            None,
        ),
        (holding(town(siz=4, plan=cycle(GROW, CONSCRIPT)), units=(OGRE,)), 4, BOOK, None),
        (
            holding(
                town(plan=cycle(TAX)),
                units=LEVY,
                marches=(March("m", "Far", Aim.RAID, ("a",), travel=3, stage=MarchStage.RETURNING, due=3),),
            ),
            6,
            BOOK,
            None,
        ),
    ],
    ids=[
        "no troops",
        "losses add up",
        "a mixed army",
        "levies by plan",
        "an armed levy meets an open revolt",
        "wounds",
        "desertion",
        "upkeep and conditions",
        "engines run out of shot",
        "a monster alone",
        "troops on the road",
    ],
)
def test_the_chance_of_losing_agrees_with_real_closes(domain, months, rules, given):
    lost = forecast(Outlook(domain, 1, rules, rules), given, months).lost
    assert_lost_as_often(lost.chance, lost.margin, closed(domain, months, rules, given, then=PROSPERITY))


def test_each_card_agrees_with_real_closes():
    domain = holding(town(siz=6, treasury=5000), units=LEVY, revolts=REVOLT)
    found = {(each.focus, each.extra_focus): each for each in cards(Outlook(domain, 1, BOOK, BOOK), None)}
    for focus in (Focus.GROWTH, Focus.PROSPERITY, Focus.CONSCRIPTION):
        card, copies = found[focus, None], closed(domain, 1, BOOK, Order(focus), then=PROSPERITY)
        if focus is Focus.CONSCRIPTION:
            assert card.chance_lost < found[Focus.PROSPERITY, None].chance_lost / 2
        else:
            assert_lost_as_often(card.chance_lost, card.chance_lost_margin, copies)
    assert found[Focus.FUNDING, Focus.GROWTH].chance_lost == found[Focus.PROSPERITY, None].chance_lost


def test_the_advisers_chance_agrees_with_real_closes_of_its_play():
    # In the last months only Taxation adds to the treasury, so that is the play after each order.
    domain = holding(town(siz=6), units=LEVY)
    advice = advise(Outlook(domain, 1, BOOK, BOOK), Goal(3))
    (taxed,) = (each for each in (advice.best, *advice.runners_up) if each.order == TAX.order)
    copies = closed(holding(town(siz=6, plan=cycle(TAX)), units=LEVY), 3, BOOK, then=PROSPERITY)
    assert_lost_as_often(taxed.chance_lost, taxed.chance_lost_margin, copies)


def site(*works):
    """Projects of so many crew-days at 100s a day, and a mill that is queued behind the first."""
    projects = [
        Project(f"p{n}", "Keep", ProjectTerms("keep", 0, days, "stone", wage=700), ProjectStage.BUILDING)
        for n, days in enumerate(works)
    ]
    mill = Project(
        "mill", "Mill", ProjectTerms("mill", 1500, 20, income=500), ProjectStage.QUEUED, after="p0"
    )
    return Works((*projects, mill))


@pytest.mark.parametrize("most_followed", [200, 12], ids=["every site", "the commonest sites"])
def test_builders_stall_and_catch_up_as_at_real_closes(monkeypatch, most_followed):
    monkeypatch.setattr(builders, "MOST_FOLLOWED", most_followed)
    domain, rules = holding(town(treasury=1000, plan=cycle(TAX)), works=site(70, 100)), house()
    found = forecast(Outlook(domain, 1, rules, rules), None, 10)
    real = [each.treasury for each in closed(domain, 10, rules)]
    assert found.by_month[-1].mean_treasury == approx(fmean(real), abs=4 * stdev(real) / sqrt(COPIES))
    assert not found.exact
    assert any("too many ways" in each for each in found.assumptions) is (most_followed < 200)


def test_builders_who_cannot_be_paid_take_nothing():
    domain = holding(town(treasury=4000), works=site(90))
    outlook = Outlook(domain, 1, BOOK, BOOK)
    # A month of 30 days costs 3,000s, so the second is never worked.
    found = forecast(outlook, None, 3)
    assert ([each.mean_treasury for each in found.by_month], found.margins) == ([1000] * 3, None)
    assert advise(outlook, Goal(3, safe=True)).best.mean_treasury == 1000
