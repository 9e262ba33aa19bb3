"""What a close does with treaties. Every domain has SIZ 5, so a month's tax is 3,000s."""

from dataclasses import replace

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.dice.sources import SeededDice
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Revolt
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.marches.state import Aim, DrawnMarch
from domains.rules.realm.month import close_month
from domains.rules.realm.treaties.endings import break_treaty
from domains.rules.realm.treaties.fealty import impose_fealty
from domains.rules.realm.treaties.state import Treaties
from domains.rules.realm.world import World
from tests.support.domains_at_war import SEED, Loaded, realm, rules_with, to
from tests.support.plans_and_effects import effect, tribute
from tests.support.treaties import pact


def world_of(domains, *treaties, **parts):
    return World({each.id: each for each in domains}, treaties=Treaties(treaties), **parts)


class Close:
    """Nobody rises, and every Growth succeeds."""

    def __init__(self, world, month=2):
        faces = {f"{key}/{die}/1": 20 for key in world.domains for die in ("unrest", "growth")}
        faces |= {f"{key}/precedence/1": 1000 - place for place, key in enumerate(world.domains)}
        self.clerk, self.log = Clerk(month, rules_with(), Loaded(faces)), WarLog()
        self.world = close_month(world, self.clerk, self.log)
        self.treasuries = [each.treasury for each in self.world.domains.values()]
        self.standing = [each.id for each in self.world.treaties]

    def told(self, key, *audiences):
        lines = (it for it in self.clerk.events if it.domain_id == key)
        return " ".join(
            it.text for it in lines if it.audience in (audiences or set(Audience) - {Audience.GM})
        )


def clerk_in(month):
    return Clerk(month, rules_with(), SeededDice(SEED))


def test_a_share_is_of_what_taxation_would_bring_before_the_focus():
    blight = effect(tax_percent=-10)
    world = world_of([realm("a", effects=(blight,)), realm("b")], pact("a", "b", percent=25))
    closed = Close(replace(world, orders={"a": Order(Focus.GROWTH)}))
    assert closed.world.domains["a"].siz == 6
    assert closed.treasuries == [5000 - 675, 5000 + 675]
    assert not closed.world.domains["a"].holdings.tributes


def test_a_short_payer_pays_the_oldest_of_effects_and_tributes_first():
    rent = replace(tribute("c", 100), first_month=2)
    domains = [realm("a", treasury=250, effects=(rent,)), *(realm(key, treasury=0) for key in "bcd")]
    closed = Close(world_of(domains, pact("a", "d", amount=100, since=3), pact("a", "b", amount=100)), 3)
    assert closed.treasuries == [0, 100, 100, 50]
    assert "Tribute: 50s of the 100s due is paid to d." in closed.told("a")


def test_a_tribute_by_surrender_is_paid_before_an_older_one_to_a_friend():
    domains = [realm("a", treasury=100), realm("b", treasury=0), realm("c", treasury=0)]
    forced = pact("a", "c", liege=True, amount=80, since=2, binding_to=13)
    assert Close(world_of(domains, pact("a", "b", amount=10**9), forced)).treasuries == [0, 20, 80]


def test_a_ring_of_tribute_pays_nothing_out_of_nothing():
    domains = [realm("a", treasury=70), realm("b", treasury=0), realm("c", treasury=0)]
    ring = (pact(payer, payee, amount=100) for payer, payee in ("ab", "bc", "ca"))
    assert Close(world_of(domains, *ring)).treasuries == [0, 70, 0]


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize(
    ("held", "left"), [(0, [0, 0, 3000]), (1000, [0, 1000, 3000]), (3000, [0, 3000, 3000])]
)
def test_tribute_hides_no_tax_from_raiders(secret, held, left):
    domains = [
        realm("a", treasury=held),
        realm("b", treasury=0),
        realm("r", 500, to(Aim.RAID, "a"), treasury=0),
    ]
    hoard = pact("a", "b", percent=100, secret=secret)
    closed = Close(world_of(domains, hoard, orders={"a": Order(Focus.TAXATION)}))
    assert closed.treasuries == left
    assert ("Raiders seize" in closed.told("b")) == (held < 3000)
    assert ("tribute" in closed.told("b", Audience.BOOKS).lower()) != secret


def test_the_books_have_only_the_sum_of_a_secret_tribute():
    closed = Close(world_of([realm("a"), realm("b")], pact("a", "b", amount=120, secret=True)))
    ledger = [(it.domain_id, it.other_id, it.text, it.amount) for it in closed.clerk.events if it.amount]
    assert ledger == [
        ("a", None, "120s is paid in private.", -120),
        ("b", None, "120s is received in private.", 120),
    ]
    assert closed.told("a", Audience.RULERS) == "Secret tribute: 120s is paid to b."


@pytest.mark.parametrize(("month", "stands"), [(2, ["a-b"]), (3, [])])
def test_a_treaty_of_three_months_pays_at_its_third_close_and_then_ends(month, stands):
    closed = Close(world_of([realm("a"), realm("b")], pact("a", "b", amount=10, months=3)), month)
    assert (closed.treasuries, closed.standing) == ([4990, 5010], stands)


def test_a_broken_peace_still_stops_a_march_at_the_next_close():
    peace = pact("a", "b", peace=True)
    world = world_of([realm("a", 500, to(Aim.CONQUER, "b")), realm("b", 1)], peace)
    closed = Close(break_treaty(world, peace, "a", clerk_in(2)))
    assert (closed.log.battles, closed.standing) == ([], [])
    assert "is called off: a treaty of peace forbids it" in closed.told("a")


def test_a_drawn_march_lapses_under_a_peace():
    raider = realm("a", 9000, drawn_march=DrawnMarch("m", "b", Aim.RAID, 1, 99))
    closed = Close(world_of([raider, realm("b", 1)], pact("a", "b", peace=True)))
    assert not closed.log.battles
    assert "They are at peace." in closed.told("a", Audience.GM)


def test_nobody_storms_a_town_that_a_partner_in_peace_has_just_taken():
    domains = [realm("a", 500, to(Aim.CONQUER, "t")), realm("b", 90_000, to(Aim.CONQUER, "t")), realm("t")]
    closed = Close(world_of(domains, pact("a", "b", peace=True)))
    assert closed.log.conquests == {"t": "a"}
    assert "by a domain with which there is peace" in closed.told("b")


def test_a_conquest_and_a_usurpation_end_treaties():
    rebels = (Revolt("r", 1, 300),)
    domains = [realm("a", 500, to(Aim.CONQUER, "b")), realm("b"), realm("c"), realm("d", revolts=rebels)]
    closed = Close(world_of(domains, *(pact(key, "c", peace=True) for key in "abd")))
    assert closed.standing == ["a-c"]
    assert "between b and c lapses: b is conquered." in closed.told("c")
    assert "between d and c lapses: d is usurped." in closed.told("c")


def test_the_fall_of_a_hidden_domain_is_not_told():
    domains = [replace(realm("h", revolts=(Revolt("r", 1, 300),)), hidden=True), realm("c")]
    told = Close(world_of(domains, pact("h", "c", peace=True))).told("c")
    assert "an unknown domain and c lapses: the other side can no longer keep it." in told


@pytest.mark.parametrize(
    ("pairs", "why"), [(("ab", "bc", "ca"), "ring"), (("ab", "bc", "ac"), "another liege")]
)
def test_the_youngest_oath_that_cannot_stand_lapses_before_it_pays(pairs, why):
    oaths = [
        replace(pact(*pair, liege=True, amount=place // 2), number=place) for place, pair in enumerate(pairs)
    ]
    closed, vassal = Close(world_of([realm(key) for key in "abc"], *oaths)), pairs[2][0]
    assert (closed.standing, closed.treasuries) == (["a-b", "b-c"], [5000] * 3)
    assert "its oath cannot stand beside those that bind already" in closed.told(vassal)
    assert why in closed.told(vassal, Audience.GM)
    assert why not in closed.told(vassal)


def test_fealty_by_surrender_replaces_a_liege_and_binds_for_twelve_closes():
    world = world_of([realm(key) for key in "abc"], pact("a", "b", liege=True, amount=9))
    world = impose_fealty(world, "c", "a", clerk_in(5), percent=10)
    (oath,) = world.treaties
    assert (oath.liege_id, world.treaties.allied("a", "c"), world.treaties.at_peace("a", "b")) == (
        "c",
        True,
        False,
    )
    assert Close(world, 6).treasuries == [4700, 5000, 5300]
    for party in "ac":
        with pytest.raises(Illegal, match="until month 18"):
            break_treaty(world, oath, party, clerk_in(17))
    assert not Close(break_treaty(world, oath, "a", clerk_in(18)), 18).standing


def test_a_surrender_to_a_friend_sheds_no_imposed_tribute():
    world = impose_fealty(world_of([realm(key) for key in "abc"]), "b", "a", clerk_in(5), amount=100)
    world = impose_fealty(world, "c", "a", clerk_in(7))
    last = Close(world, 17)
    assert last.treasuries == [4900, 5100, 5000]
    assert [each.liege_id for each in last.world.treaties] == ["c"]


def test_a_surrender_that_closes_a_ring_frees_another_vassal():
    world = world_of(
        [realm(key) for key in "abc"], pact("a", "b", liege=True), pact("b", "c", liege=True, since=2)
    )
    after = Close(impose_fealty(world, "a", "c", clerk_in(5)), 6).world
    assert {it.vassal_id: it.liege_id for it in after.treaties} == {"a": "b", "c": "a"}
