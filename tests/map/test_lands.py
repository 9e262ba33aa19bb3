from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domains.rules.realm.construction.state import Project, ProjectStage, ProjectTerms, Works
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.lands import NO_OWNER, Placed, lands_on, lands_reach, watch_of
from domains.rules.realm.map.terrains import PLAINS

GRID = Grid.filled(20, 20, PLAINS)
REACH = [0] * 3 + [1] * 4 + [2] * 5 + [3] * 5 + [4] * 4


def at(name, siz, hidden=False, status=Status.ACTIVE):
    return Placed(name, name, Hex.named(name), siz, status, hidden)


def owner(name, *oldest_first):
    place = lands_on(GRID, oldest_first)[GRID.cell(Hex.named(name))]
    return None if place == NO_OWNER else oldest_first[place].id


def test_lands_grow_with_siz():
    assert list(map(lands_reach, range(21))) == REACH


def test_a_disputed_hex_goes_to_the_nearer_then_the_larger_then_the_older():
    assert owner("0507", at("0505", 20), at("0508", 3)) == "0508"
    assert owner("0506", at("0505", 3), at("0507", 4)) == "0507"
    assert owner("0506", at("0505", 4), at("0507", 4)) == "0505"
    assert owner("0506", at("0507", 4), at("0505", 4)) == "0507"


def test_a_hidden_domain_takes_nothing_from_another():
    both = at("0506", 20, hidden=True), at("0505", 3)
    assert (owner("0506", *both), owner("0507", *both)) == ("0505", "0506")


@pytest.mark.parametrize(("status", "holds"), [("usurped", "0505"), ("razed", None), ("retired", None)])
def test_a_domain_that_is_gone_has_no_lands(status, holds):
    assert owner("0505", at("0505", 5, status=Status(status))) == holds


@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(1, 9), st.integers(0, 20)), max_size=6),
    st.sampled_from(Orientation),
)
def test_every_hex_has_the_owner_that_the_rule_gives(domains, lie):
    grid = Grid.filled(9, 9, PLAINS, lie)
    lands = lands_on(grid, [at(Hex(column, row).name, siz) for column, row, siz in domains])
    for place in grid.hexes():
        claims = [(lie.distance(place, it[:2]), -it[2], age) for age, it in enumerate(domains)]
        best = min((each for each in claims if each[0] <= REACH[-each[1]]), default=[NO_OWNER])
        assert lands[grid.cell(place)] == best[-1]


@pytest.mark.parametrize(
    ("structure", "hexes"),
    [("tower", 37), ("big tower", 37), ("keep or small castle", 37), ("Watchtower", 37), ("innkeeper", 19)],
)
def test_a_finished_tower_keep_or_castle_widens_the_watch(structure, hexes):
    domain = Domain("d", "Ashford", 5, hex=Hex(10, 10))
    built = Project("p", "Owlspire", ProjectTerms(structure, 1, 1), ProjectStage.FINISHED)

    assert len(watch_of(domain.with_holdings(works=Works(structures=(built,))), GRID)) == hexes
    assert len(watch_of(domain.with_holdings(works=Works(projects=(built,))), GRID)) == 19
    assert watch_of(replace(domain, status=Status.USURPED), GRID) == []
