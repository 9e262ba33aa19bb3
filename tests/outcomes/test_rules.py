"""What each outcome does. At SIZ 5 a domain has 3,000 people, who pay 3,000s of tax."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Battery, Tier, Unit, Wall
from domains.rules.dice.sources import SeededDice, TypedDice
from domains.rules.realm.battles import war_log
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Domain, Holdings, Revolt, Status
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.effects.terms import MOST_EFFECTS, Effect
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.marches.state import Aim, Engagement, March, MarchStage
from domains.rules.realm.month import close_month
from domains.rules.realm.outcomes.foresight import foresee
from domains.rules.realm.outcomes.scene import Scene
from domains.rules.realm.outcomes.state import Fate, Scheduled, Targets
from domains.rules.realm.outcomes.striking import OtherDice, conclude, strike
from domains.rules.realm.outcomes.vocabulary import OUTCOMES
from domains.rules.realm.world import World
from tests.support.one_domain import RULES, OneDomain
from tests.support.outcomes import one_of_each

read = OUTCOMES.validate_python
LAIR = Domain("lair", "Wolfden", 3, hidden=True)


def ashford(treasury=1000, siz=5, **holdings):
    return Domain("d1", "Ashford", siz, treasury, holdings=Holdings(**holdings))


def foot(key, count):
    return Unit(key, key.title(), Tier.CONSCRIPT, count, ("spear",))


def new_clerk(month=1):
    return Clerk(month, RULES, SeededDice(bytes(32)))


def now(domain, outcomes, price=False, faces=()):
    """The domain afterwards, and the text of what happened."""
    clerk = new_clerk()
    scene = Scene(World({"d1": domain, "lair": LAIR}), clerk, closing=False)
    strike(scene, Fate("d1", read(outcomes), price=price), OtherDice(TypedDice(faces), "00"))
    return conclude(scene, WarLog()).domains["d1"], " ".join(each.text for each in clerk.events)


def dated(domain_id, outcomes, month=1, number=0, **more):
    return Scheduled(f"s{domain_id}{number}", number, month, Targets.of(domain_id), read(outcomes), **more)


def closed(domains, *scheduled, month=1, **parts):
    clerk, log = new_clerk(month), WarLog()
    world = World({each.id: each for each in domains}, scheduled=scheduled, **parts)
    return close_month(world, clerk, log), clerk.events, log


def nested(depth):
    return [{"roll": {"results": {"1": nested(depth - 1)}}}] if depth else [{"money": 1}]


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ({"troops": 40}, {"troops": {"count": 40, "name": "Volunteers", "tier": "conscript"}}),
        ({"troops": 0.05}, {"troops": {"share": 0.05}}),
        ({"troops": -0.25}, {"troops": {"lose": 0.25}}),
        ({"revolt": 200}, {"revolt": {"count": 200, "disperse": False}}),
        ({"attack": 0.1}, {"attack": {"share": 0.1, "name": "Raiders"}}),
        ({"reveal": "lair"}, {"reveal": {"domain_id": "lair"}}),
        ({"news": "Ravens"}, {"news": {"text": "Ravens"}}),
        ({"roll": {"results": {"6": []}}}, {"roll": {"die": 6, "results": [{"on": 6, "outcomes": []}]}}),
    ],
)
def test_a_short_form_stands_for_the_full_one(short, full):
    assert OUTCOMES.dump_json(read([short])) == OUTCOMES.dump_json(read([full]))


@pytest.mark.parametrize(
    ("outcomes", "cause"),
    [
        ([{}], "exactly one of: money, tax_months"),
        ([{"money": 1, "siz": 1}], "exactly one"),
        ([{"gold": 1}], "gold"),
        ([{"money": 0}], "must not be 0"),
        ([{"money": 1.5}], "integer"),
        ([{"money": None}], "is required"),
        ([{"tax_months": float("nan")}], "tax_months"),
        ([{"troops": True}], "integer"),
        ([{"troops": -10}], "lose"),
        ([{"troops": {"lose": 0.5, "count": 3}}], "either join or are lost"),
        ([{"attack": {"share": 0.1, "traits": {"individual": True}}}], "count of 1"),
        ([{"roll": {"results": {"1-3": [], "3": []}}}], "face 3 has two results"),
        ([{"roll": {"results": {"3-1": []}}}], "a span such as"),
        ([{"roll": {"results": {"1": [{"money": 1}] * 50}}}], "at most 50 outcomes"),
        (nested(5), "at most 4 rolls"),
    ],
)
def test_a_faulty_outcome_is_refused_with_its_cause(outcomes, cause):
    with pytest.raises(ValidationError, match=cause):
        read(outcomes)


def test_the_largest_outcomes_read_back_as_they_were_stored():
    for outcomes in map(read, (nested(4), [{"money": 1}] * 50, one_of_each("lair"))):
        assert OUTCOMES.validate_json(OUTCOMES.dump_json(outcomes)) == outcomes


@pytest.mark.parametrize(
    ("outcome", "treasury", "told"),
    [
        ({"money": 200}, 1200, "The treasury gains 200s."),
        ({"money": -1500}, 0, "The treasury loses 1,000s, all that it has, of 1,500s."),
        ({"tax_months": 2}, 7000, "The treasury gains 6,000s, 2 months’ tax."),
        ({"tax_months": -0.1}, 700, "The treasury loses 300s, 0.1 months’ tax."),
    ],
)
def test_money_is_given_and_a_loss_takes_what_there_is(outcome, treasury, told):
    domain, text = now(ashford(), [outcome])
    assert (domain.treasury, text) == (treasury, told)


def test_a_months_tax_is_what_taxation_would_bring():
    plague = Effect("e1", "Plague", 1, 3, tax_percent=-50)
    assert now(ashford(0, effects=(plague,)), [{"tax_months": 0.5}])[0].treasury == 750


@pytest.mark.parametrize(
    ("amounts", "short"), [([-1001], 1), ([-1200, -300], 500), ([-1200, 5000], 200), ([100, -1200], 100)]
)
def test_a_price_that_is_not_covered_is_refused_with_the_shortfall(amounts, short):
    with pytest.raises(Illegal, match=f"Ashford has 1,000s. It is {short}s short."):
        now(ashford(), [{"money": each} for each in amounts], price=True)


def test_no_die_decides_whether_a_price_is_paid():
    gamble = {"roll": {"results": {"1": [{"money": -900}]}}}
    domain, text = now(ashford(), [gamble, {"money": -400}], price=True, faces=[1])
    assert domain.treasury == 0
    assert text.startswith("The treasury loses 400s. A d6 is rolled, and shows 1.")


@pytest.mark.parametrize(("faces", "treasury"), [([2, 4], 1030), ([1, 3], 1010), ([3], 1000), ([6], 995)])
def test_a_roll_chooses_further_outcomes(faces, treasury):
    inner = {"roll": {"die": 4, "results": {"4": [{"money": 20}]}}}
    roll = {"roll": {"results": {"1-2": [{"money": 10}, inner], "6": [{"money": -5}]}}}
    assert now(ashford(), [roll], faces=faces)[0].treasury == treasury


@pytest.mark.parametrize(("siz", "change", "after"), [(5, 2, 7), (1, -3, 0), (19, 4, 20)])
def test_siz_stays_within_its_bounds_and_a_rise_lifts_the_bar(siz, change, after):
    domain, _ = now(replace(ashford(siz=siz), conscription_barred=True), [{"siz": change}])
    assert (domain.siz, domain.conscription_barred) == (after, change < 0)


def test_troops_join_by_heads_or_as_a_share_of_the_populace():
    domain, _ = now(ashford(), [{"troops": 40}, {"troops": {"share": 0.05, "kit": ["axe"]}}])
    assert [(unit.count, unit.kit) for unit in domain.holdings.units] == [(40, ()), (150, ("axe",))]
    assert domain.treasury == 1000


def test_a_loss_of_troops_spares_those_away_and_those_in_a_battle():
    units = (foot("pikes", 300), foot("bows", 100), foot("riders", 50), foot("guard", 20))
    away = March("m1", "lair", Aim.RAID, ("riders",), (), None, True, 3, MarchStage.OUTBOUND, 9)
    domain = ashford(units=units, marches=(away,), engaged=Engagement("b1", ("guard",), (), (), None))
    domain, text = now(domain, [{"troops": -0.25}])
    assert [unit.count for unit in domain.holdings.units] == [225, 75, 50, 20]
    assert text == "Lost from the 400 at home: Pikes 75, Bows 25, 100 in all."


def test_a_loss_of_what_is_not_there_takes_nothing():
    domain, text = now(ashford(0), [{"money": -5}, {"troops": -1}, {"damage": {"wall": 1, "days": 1}}])
    assert domain == ashford(0)
    assert "There are no troops at home to lose. There is no wall to harm." in text


@pytest.mark.parametrize(("hp", "damage"), [(2, 3), (50, 8)])
def test_a_wall_is_harmed_no_further_than_a_breach(hp, damage):
    domain, _ = now(ashford(wall=Wall("stone", 1)), [{"damage": {"wall": hp}}])
    assert domain.holdings.wall == Wall("stone", damage)


@pytest.mark.parametrize(("days", "done"), [(10, 40), (100, 0)])
def test_a_project_loses_days_of_its_crews_work(days, done):
    one = OneDomain(treasury=900_000)
    one.build("small keep", "stone", crews=2)
    one.close()
    assert one.domain.holdings.works.projects[0].done == 2 * 30
    assert now(one.domain, [{"damage": {"days": days}}])[0].holdings.works.projects[0].done == done


def test_raiders_who_win_take_a_months_tax_and_never_the_domain():
    domain, text = now(ashford(5000, units=(foot("pikes", 5),)), [{"attack": 0.5}])
    assert (domain.treasury, domain.status, domain.troops) == (2000, Status.ACTIVE, 0)
    assert "A raid by Raiders (1,500 conscripts) meets 5 defenders." in text


def test_raiders_who_win_leave_the_engines_and_beaten_ones_lose_their_own():
    engines = (Battery("ballista", 1),)
    domain, text = now(ashford(5000, units=(foot("pikes", 5),), batteries=engines), [{"attack": 0.5}])
    assert ("Defeat" in text, domain.holdings.batteries) == (True, engines)
    raiders = {"count": 1, "engines": [{"engine": "ballista", "count": 1}]}
    domain, _ = now(ashford(units=(foot("pikes", 900),)), [{"attack": raiders}])
    assert domain.holdings.batteries == engines


def test_a_manned_wall_turns_away_raiders_without_engines():
    domain, text = now(ashford(units=(foot("pikes", 50),), wall=Wall("stone")), [{"attack": 900}])
    assert (domain.treasury, domain.troops) == (1000, 50)
    assert "it is a draw with no losses" in text


def test_all_the_attacks_of_a_close_are_fought_in_one_batch(monkeypatch):
    batches, fight = [], war_log.fight_and_transcribe
    monkeypatch.setattr(war_log, "fight_and_transcribe", lambda *it: batches.append(len(it[0])) or fight(*it))
    domains = [replace(ashford(units=(foot("pikes", 90),)), id=f"d{n}") for n in range(5)]
    raids = [dated(each.id, [{"attack": 20}], number=n) for each in domains for n in range(2)]
    *_, log = closed(domains, *raids)
    assert batches == [5]
    assert [each.clash.battle.attacker.heads for each in log.battles] == [40] * 5


@pytest.mark.parametrize("units", [(), (foot("pikes", 1),)])
@pytest.mark.parametrize(("disperse", "status"), [(True, Status.ACTIVE), (False, Status.USURPED)])
def test_rebels_attack_a_close_later_and_some_disperse_when_they_win(units, disperse, status):
    domain, _ = now(ashford(units=units), [{"revolt": {"share": 0.1, "disperse": disperse}}])
    domain = closed([domain])[0].domains["d1"]
    assert (domain.siz, [each.rebels for each in domain.holdings.revolts]) == (5, [300])
    domain = closed([domain], month=2)[0].domains["d1"]
    assert (domain.status, domain.holdings.revolts) == (status, ())


def test_rebels_who_would_disperse_do_not_help_others_to_the_domain():
    revolts = (Revolt("r1", 0, 1), Revolt("r2", 0, 90_000, disperse=True))
    domain = closed([ashford(units=(foot("pikes", 500),), revolts=revolts)])[0].domains["d1"]
    assert (domain.status, domain.holdings.revolts) == (Status.ACTIVE, revolts[1:])


def test_dated_outcomes_strike_after_the_focus_and_only_in_their_month():
    frost = {"effect": {"name": "Frost", "months": 1, "tax_percent": -50}}
    soon, later = dated("d1", [{"money": -3500}, frost], text="A hard winter"), dated("d1", [{"siz": 1}], 2)
    orders = {"d1": Order(Focus.TAXATION)}
    world, events, _ = closed([ashford(siz=1)], soon, later, orders=orders)
    assert (world.domains["d1"].treasury, world.scheduled) == (0, (later,))
    assert [(each.first_month, each.last_month) for each in world.domains["d1"].holdings.effects] == [(2, 2)]
    assert [each.audience for each in events if each.text == "A hard winter"] == [Audience.RULERS]


def test_dated_outcomes_change_no_other_die_of_the_close():
    orders = {"d1": Order(Focus.GROWTH)}
    plain, struck = (
        [roll for each in closed([ashford()], *scheduled, orders=orders)[1] for roll in each.rolls]
        for scheduled in ((), (dated("d1", nested(1)),))
    )
    assert struck[:-1] == plain
    assert struck[-1].label == "d1/outcome/1"


def test_secret_dice_are_read_by_the_gms_alone_and_are_not_among_the_months_rolls():
    clerk = new_clerk()
    strike(
        Scene(World({"d1": ashford()}), clerk, closing=True),
        Fate("d1", read(nested(1))),
        OtherDice(TypedDice([1])),
    )
    assert [(each.audience, each.rolls) for each in clerk.events] == [(Audience.GM, ()), (Audience.BOOKS, ())]


FULL = tuple(Effect(f"e{n}", "Fog", 1, 9, growth_roll=-1) for n in range(MOST_EFFECTS))
MISFITS = [
    (ashford(effects=FULL), {"effect": {"name": "Fog", "months": 1, "growth_roll": 1}}, "at most 20 effects"),
    (ashford(units=tuple(foot(f"u{n}", 1) for n in range(200))), {"troops": 5}, "at most 200 units"),
    (ashford(), {"troops": {"count": 5, "kit": ["spoon"]}}, "spoon"),
    (ashford(siz=0), {"revolt": 0.1}, "SIZ 0"),
    (ashford(engaged=Engagement("b1", (), (), (), None)), {"attack": 5}, "not finished"),
    (ashford(), {"reveal": "gone"}, "no domain with the id gone"),
    (ashford(limits.MONEY), {"money": 1}, "holds at most"),
]


@pytest.mark.parametrize(("domain", "outcome", "cause"), MISFITS)
def test_what_does_not_fit_is_refused_between_closes_and_dropped_in_one(domain, outcome, cause):
    with pytest.raises(Illegal, match=cause):
        now(domain, [outcome])
    world, events, _ = closed([domain], dated("d1", [outcome, {"siz": 1}]))
    assert world.domains["d1"].siz == domain.siz + 1
    assert [each.audience for each in events if cause in each.text] == [Audience.GM]


def test_nothing_strikes_a_domain_that_is_out_of_play():
    razed = replace(ashford(), status=Status.RAZED)
    world, events, _ = closed([razed], dated("d1", [{"money": 5}], text="A gift"))
    assert (world.domains["d1"], world.scheduled) == (razed, ())
    assert [(each.text, each.audience) for each in events] == [
        ("A gift", Audience.GM),
        ("The outcomes of “A gift” are dropped. Ashford is razed.", Audience.GM),
    ]


DOMAINS = st.sampled_from(
    [*(each for each, *_ in MISFITS), ashford(wall=Wall("wood"), units=(foot("a", 7),))]
)
CERTAIN = [each for each in one_of_each("lair") if not each.keys() & {"roll", "attack", "reveal", "effect"}]


@given(DOMAINS, st.lists(st.sampled_from(one_of_each("lair") + [it for _, it, _ in MISFITS]), max_size=8))
def test_no_outcome_fails_a_close_or_unbalances_a_ledger(domain, outcomes):
    world, events, _ = closed([domain, LAIR], dated("d1", outcomes))
    booked = sum(each.amount or 0 for each in events if each.domain_id == "d1")
    assert world.domains["d1"].treasury == domain.treasury + booked


@given(st.lists(st.sampled_from(CERTAIN), max_size=8))
def test_what_is_foreseen_is_what_happens(outcomes):
    domain = ashford(wall=Wall("wood"), units=(foot("pikes", 70),))
    lines = foresee(World({"d1": domain}), Fate("d1", read(outcomes)), 1, RULES)
    assert " ".join(each.text for each in lines) == now(domain, outcomes)[1]
