"""Healing, death, succession and deposing, as rules of the world."""

from dataclasses import replace

import pytest

from domains.rules.characters.installed import read_sheet
from domains.rules.realm.characters.commission import Commission
from domains.rules.realm.characters.ranks import enlist
from domains.rules.realm.characters.sheets import change_sheets, deaths
from domains.rules.realm.characters.state import Character, Throne
from domains.rules.realm.characters.thrones import crown, reign, rename
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.month import close_month
from domains.rules.realm.world import World
from tests.support.domains_at_war import Loaded, realm, rules_with, to

HALE = read_sheet("itdr", {"hp": 3})
HURT, DEAD = HALE.changed(hp_lost=2), HALE.changed(dead=True)


@pytest.fixture
def clerk():
    return Clerk(2, rules_with(default_focus="prosperity"), Loaded({}))


def court(clerk, *others, sheet=HALE):
    """Ada rules `home` and serves in its army, and Bo is her heir."""
    people = {name: Character(name, name, "itdr", sheet) for name in ("Ada", "Bo")}
    world = World({each.id: each for each in (realm("home", 1), *others)}, characters=people)
    world = enlist(crown(world, "home", Throne("Ada", "Bo"), clerk), "Ada", "home", Commission(), clerk)
    clerk.events.clear()
    return world


def test_the_heir_inherits_and_the_dead_leave_the_ranks(clerk):
    before = court(clerk)
    after = change_sheets(before, {"Ada": DEAD}, clerk)
    home = after.domains["home"]
    assert (home.ruler, home.holdings.characters, reign(after, "home")) == ("Bo", (), Throne("Bo"))
    assert deaths(before, after) == ["Ada"]
    assert [event.text for event in clerk.events] == [
        "Ada is dead.",
        "Ada is dead, and Bo inherits home.",
        "Bo: Inherits home.",
        "home is now ruled by Bo.",
    ]


@pytest.mark.parametrize("order", [("Ada", "Bo"), ("Bo", "Ada")])
def test_no_dead_heir_inherits(clerk, order):
    after = change_sheets(court(clerk), dict.fromkeys(order, DEAD), clerk)
    assert (after.domains["home"].ruler, reign(after, "home")) == ("", None)
    assert after.thrones == {"home": Throne("Ada")}


def test_a_reign_outlasts_a_new_name_but_not_another_ruler(clerk):
    world = rename(court(clerk), "Ada", "Adela", clerk)
    assert (world.domains["home"].ruler, reign(world, "home")) == ("Adela", Throne("Ada", "Bo"))
    world = world.with_domains([replace(world.domains["home"], ruler="A regent")])
    assert change_sheets(world, {"Ada": DEAD}, clerk).domains["home"].ruler == "A regent"


def test_a_close_tells_its_end_then_deposes_and_then_heals(clerk):
    before = court(clerk, realm("foe", 5000, to(Aim.CONQUER, "home")), sheet=HURT)
    after = close_month(before, clerk, seed="00")
    types = [event.type for event in clerk.events]
    steps = "months.closed", "characters.deposed", "characters.discharged", "characters.logged"
    assert sorted(steps, key=types.index) == list(steps)
    assert after.thrones == {}
    assert after.characters["Ada"] == Character("Ada", "Ada", "itdr", HALE, at_ease=True)
