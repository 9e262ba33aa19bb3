import pytest
from pydantic_core import from_json, to_json

from domains.rules.battle.troops import Battery, Tier, Traits, Unit
from domains.rules.realm.army import offers, units
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.events import reworded
from tests.support.one_domain import OneDomain

TROLLS = Unit("u1", "Trolls", Tier.SOLDIER, 3, traits=Traits(hp=9, dice=(8, 6)))


def read_back(event, known=()):
    return reworded(event.type, from_json(to_json(event.facts)), known)


def test_a_namesake_is_read_back_under_its_label():
    first, second = (Unit(key, "Foot", Tier.CONSCRIPT, 10) for key in ("u1", "u2"))
    home = OneDomain(units=(first, second))
    home.do(units.disband, second, 4)
    assert read_back(home.clerk.events[0]) == "Sent home: 4 of Foot #2 (10 conscripts)."


@pytest.mark.parametrize(
    ("goods", "words"), [(TROLLS, "Trolls (3 soldiers)"), (Battery("catapult", 1), "1 catapult")]
)
def test_a_hidden_receiver_is_named_only_to_those_who_know_it(goods, words):
    home = OneDomain(units=(TROLLS,), batteries=(Battery("catapult", 2),))
    offers.hand_over(home.domain, Domain("d2", "Mistvale", 3, hidden=True), goods, home.clerk)
    given = home.clerk.events[0]
    assert given.text == read_back(given) == f"Handed over to an unknown domain: {words}."
    assert read_back(given, {"d2"}) == f"Handed over to Mistvale: {words}."
