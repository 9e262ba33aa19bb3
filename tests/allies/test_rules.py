"""Domains have SIZ 5, so a month's tax is 3,000s. 500 beat 1 without loss on any dice."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domains.rules.battle.troops import Traits, Wall
from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.army.veterans import veterans
from domains.rules.realm.battles.clash import home_guard
from domains.rules.realm.domain import Revolt, Status
from domains.rules.realm.marches.state import Aim, MarchStage
from domains.rules.realm.sieges.state import Ending
from domains.rules.realm.sieges.terms import SiegeOrder, SurrenderTerms
from domains.rules.realm.stances.chances import Venture, chances_of
from domains.rules.realm.treaties.state import Treaties
from tests.support.domains_at_war import band, realm, rules_with, to
from tests.support.one_domain import house
from tests.support.sieges import Played, besieger, town
from tests.support.treaties import pact


def alliance(one, other, **fields):
    return pact(one, other, liege=True, **fields)


class Allied(Played):
    """Each guest and joiner is allied with its host or leader."""

    def __init__(self, *domains, treaties=(), rulers=None, **house):
        super().__init__(rulers=rulers, **house)
        pairs = {
            tuple(sorted((it.id, m.ally_id))) for it in domains for m in it.holdings.marches if m.ally_id
        }
        bonds = [
            replace(it, terms=replace(it.terms, fealty=None)) for it in (alliance(*pair) for pair in pairs)
        ]
        self.world = replace(self.put(*domains).world, treaties=Treaties([*bonds, *treaties]))
        self.month = 0
        self.close()

    def stage(self, key):
        return next((it.stage for it in self[key].holdings.marches), None)


def leader(aim=Aim.RAID, heads=400, **terms):
    return realm("lead", heads, to(aim, "town", followed=True, **terms))


def joiner(heads=200, key="ally", **terms):
    return realm(key, heads, to(Aim.JOIN, "town", **{"leader_id": "lead", "welcomed": True, **terms}))


def guest(heads=500, **terms):
    return realm("ally", heads, to(Aim.AID, "town", stay=True, **terms))


def test_loot_is_shared_by_heads_to_the_shilling():
    war = Allied(leader(), joiner(), joiner(100, "third"), realm("town", 1))
    assert war.pairings == [("lead", "ally", "third", "town")]
    assert [war[key].treasury - 5000 for key in ("lead", "ally", "third", "town")] == [1714, 857, 429, -3000]
    assert war.stage("lead") is war.stage("ally") is None


def test_a_conquest_is_the_leaders_and_the_joiner_goes_home():
    war = Allied(leader(Aim.CONQUER), joiner(), realm("town", 1))
    assert (war["town"].ruler, war["town"].troops, war["ally"].troops, war.stage("ally")) == (
        "LEAD",
        400,
        200,
        None,
    )


@pytest.mark.parametrize(
    ("own", "theirs", "month", "sides"), [(0, 1, 2, 3), (0, 2, 3, 3), (0, 3, 3, 2), (4, 0, 5, 3)]
)
def test_they_fight_when_the_last_has_come_or_the_leader_has_waited_two_closes(own, theirs, month, sides):
    war = Allied(leader(travel=own), joiner(travel=theirs), realm("town", 1))
    while not war.pairings and war.month < 9:
        assert "waits for" in war.told("lead") + war.told("ally")
        war.close()
    assert (war.month, len(war.pairings[0])) == (month, sides)
    assert war.stage("ally") is (MarchStage.RETURNING if theirs else None)


def test_a_joiner_stays_at_home_until_its_leader_leaves_and_is_not_told_why_it_turns_back():
    war = Allied(leader(agreed=False), joiner(), realm("town", 1))
    assert (war.stage("ally"), war.pairings) == (MarchStage.ORDERED, [])
    war = Allied(
        leader(), joiner(), realm("town", 1), treaties=[pact("lead", "town", peace=True, secret=True)]
    )
    assert (war.stage("ally"), war.pairings) == (None, [])
    assert "that it joined is over" in war.told("ally")
    assert "peace" not in war.told("ally")


def test_a_joiner_keeps_its_own_peace_and_the_leader_goes_on():
    war = Allied(
        leader(), joiner(), realm("town", 1), treaties=[pact("ally", "town", peace=True, secret=True)]
    )
    assert war.pairings == [("lead", "town")]
    assert "peace" not in war.told("lead")


def test_a_joiner_stands_aside_against_a_besieger_that_it_is_at_peace_with():
    armies = leader(heads=20_000, travel=1), joiner(travel=1), besieger(), town(1)
    war = Allied(*armies, treaties=[pact("ally", "foe", peace=True)]).close()
    assert war.pairings[0] == ("lead", "foe")


@pytest.mark.parametrize(("heads", "trains"), [(9, False), (10, True)])
def test_a_token_joiner_earns_no_training(heads, trains):
    giants = replace(band("lead", 90), traits=Traits(armour=20, fearless=True))
    host = leader(heads=90).with_holdings(units=(giants,))
    war = Allied(host, joiner(heads), realm("town", 0, units=(replace(band("town", 100), kit=()),)))
    assert war.log.battles[0].victor == "attacker"
    assert bool(veterans(war["ally"])["ally"]) is trains


def test_joined_marches_besiege_together_and_a_latecomer_swells_the_camp():
    lead = leader(Aim.BESIEGE, 60, siege=SiegeOrder(supplied=True))
    war = Allied(lead, joiner(60), joiner(30, "third", travel=3), town(100)).close().close()
    assert (war.stage("lead"), war.stage("ally")) == (MarchStage.CAMPED, MarchStage.CAMPED)
    assert "An army from ally joins the siege of town." in war.told("town")
    assert (war.close().stage("third"), war["lead"].treasury) == (MarchStage.CAMPED, 4850)
    war.close(town="surrender")
    assert (war["town"].troops, war.stage("ally"), war.stage("third")) == (160, None, MarchStage.RETURNING)


def test_guests_stay_on_their_owners_payroll_and_fight_attacks():
    war = Allied(
        guest(), realm("town"), realm("foe", 1, to(Aim.CONQUER, "town", travel=1)), upkeep_per_head=1
    )
    assert war.close().pairings == [("foe", "town", "ally")]
    assert (war.stage("ally"), war["ally"].treasury, war["town"].treasury) == (MarchStage.STAYING, 4000, 5000)
    assert war.put(replace(war["ally"], treasury=0)).close().stage("ally") is None
    assert "no longer in the garrison" in war.told("town")


def test_guests_fight_no_revolt_and_leave_a_usurped_host():
    war = Allied(guest(), realm("town"))
    war.put(war["town"].with_holdings(revolts=(Revolt("r", 1, 5),))).close()
    assert (war["town"].status, war.pairings, war.stage("ally")) == (Status.USURPED, [], None)


def test_guests_count_as_inside_but_get_in_only_by_lifting_a_siege():
    war = Allied(guest(), town(1), besieger())
    assert not war.world.sieges
    war = Allied(guest(20_000, travel=1), town(1), besieger()).close()
    assert (war.endings, war.stage("ally")) == ([Ending.RELIEVED], MarchStage.STAYING)


@pytest.mark.parametrize("terms", ["conquest", "fealty"])
def test_guests_go_home_whole_on_a_surrender(terms):
    war = Allied(guest(50), town(), besieger(terms=SurrenderTerms(terms))).close(town="surrender")
    assert (war["ally"].troops, war.stage("ally")) == (50, None)


def test_guests_go_home_when_the_alliance_runs_out():
    war = Allied(guest(), realm("town"))
    war.world = replace(war.world, treaties=Treaties([alliance("ally", "town", months=2)]))
    assert war.close().stage("ally") is None
    assert "the alliance has ended" in war.told("ally")


def test_a_stance_weighs_the_guests():
    world = Allied(guest(), realm("town"), realm("foe", 1)).world
    venture = Venture(home_guard(world.domains["foe"]), Aim.RAID, world.domains["town"])
    weighed = [venture, venture._replace(guests=Armies(world.domains).guests("town"))]
    assert chances_of(weighed, rules_with()) == [1, 0]


def conquered_while_away(heads, conquerors, **holdings):
    foe = realm("foe", conquerors, to(Aim.CONQUER, "ally"))
    home = guest(heads).with_holdings(**holdings)
    return Allied(home, realm("town"), foe, rulers={"ally": ["robin"], "foe": ["sam"]})


def test_guests_retake_a_conquered_home_for_those_who_lost_it():
    war = conquered_while_away(500, 1)
    assert (war["ally"].troops, war["ally"].ruler) == (1, "FOE")
    (exiles,) = war["ally"].holdings.exiles
    war.world = replace(war.world, players={**war.world.players, exiles.id: {"robin": "robin"}})
    war.close()
    assert (war["ally"].troops, war["ally"].ruler, [*war.world.players["ally"]]) == (500, "ALLY", ["robin"])
    assert ("The old army wins" in war.told("ally"), "Defeat" in war.told("ally")) == (True, False)


def test_exiles_have_one_try_and_the_wall_counts():
    war = conquered_while_away(500, 50, wall=Wall("stone")).close()
    assert (war["ally"].troops, war["ally"].holdings.exiles) == (50, ())
    assert "disbands: ally 500" in war.told("ally")


@pytest.mark.parametrize(
    ("aim", "stragglers", "retaken"), [(Aim.BESIEGE, 0, True), (Aim.RAID, 0, False), (Aim.RAID, 0.5, True)]
)
def test_an_army_retakes_a_usurped_home_but_by_the_book_a_lone_raider_disbands(aim, stragglers, retaken):
    war = Allied(realm("foe", 500, to(aim, "town", travel=2)), town())
    war.rules = house("war", stragglers=stragglers)
    war.put(war["foe"].with_holdings(revolts=(Revolt("r", 1, 1),))).close()
    assert war["foe"].status is Status.USURPED
    war.close().close()
    assert (war["foe"].active, war["foe"].troops) == (retaken, 500 if retaken else 1)


KEYS = "abcd"
PAIRS = [(a, b) for a in KEYS for b in KEYS if a != b]
AIMS = st.sampled_from([Aim.RAID, Aim.CONQUER, Aim.BESIEGE, Aim.AID, Aim.JOIN, Aim.JOIN])
ORDER = st.tuples(AIMS, st.integers(1, 400), st.sampled_from([0, 0, 1, 3]))


def webs_of(orders):
    """Each joins the first who leads a march on its target, and one with nobody to join stays as a guest."""
    for key in KEYS:
        units, marches = [band(key, 40)], []
        for (home, target), (aim, heads, travel) in ((it, o) for it, o in orders.items() if it[0] == key):
            leading = (it for it, o in orders.items() if it[1] == target and o[0] not in (Aim.AID, Aim.JOIN))
            if aim is Aim.JOIN and (led := next(leading, None)):
                march = to(aim, target, home + target, leader_id=led[0], welcomed=True)
            elif aim in (Aim.AID, Aim.JOIN):
                march = to(Aim.AID, target, home + target, stay=True)
            else:
                march = to(aim, target, home + target, followed=True)
            units.append(band(home + target, heads))
            marches.append(replace(march, id=home + target, travel=travel))
        wall = Wall("wood") if key in "ab" else None
        yield realm(key, units=tuple(units), marches=tuple(marches), wall=wall)


def heads_in(domains):
    return sum(it.troops + sum(u.count for each in it.holdings.exiles for u in each.units) for it in domains)


def heads_told_lost(events):
    for facts in (event.facts for event in events if event.type in LOSSES):
        yield from (row[1] for row in (facts["outcome"].losses if "outcome" in facts else facts["units"]))


LOSSES = "battles.fought", "battles.garrison_disbanded", "marches.scattered", "allies.exiles_disbanded"


@settings(max_examples=40, deadline=None)
@given(st.dictionaries(st.sampled_from(PAIRS), ORDER, min_size=3))
def test_in_any_web_of_allies_every_head_and_shilling_is_accounted_for(orders):
    domains = list(webs_of(orders))
    war, heads = Allied(*domains), heads_in(domains)
    for _ in range(6):
        heads -= sum(heads_told_lost(war.clerk.events))
        heads -= sum(it.result.attacker.losses for it in war.log.battles if it.clash.exiles_id)
        assert heads_in(war.world.domains.values()) == heads
        assert sum(it.treasury for it in war.world.domains.values()) == 20_000
        for home, march in Armies(war.world.domains):
            assert war.world.treaties.allied(home.id, march.ally_id)
            assert not march.camped or war.world.sieges[march.target_id].besieger_id == march.leader_id
        war.close()
