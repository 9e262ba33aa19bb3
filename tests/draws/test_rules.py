from dataclasses import replace
from itertools import pairwise

import pytest

from domains.rules.dice.sources import SeededDice, TypedDice
from domains.rules.realm.battles.spoils import end_dealings
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.events.drawing import draw_events
from domains.rules.realm.events.state import Answer, Dilemma, Draw, Source
from domains.rules.realm.events.table import EventTable
from domains.rules.realm.house_rules import with_house_rules
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.rules.realm.world import World
from seeds.rulebook import standard_rulebook
from tests.support.draws import FLOOD, RUIN, TOLL, WINDFALL, row

BOOK = standard_rulebook()
ASHFORD = Domain("a", "Ashford", siz=5, treasury=5000)
ALONE = World({"a": ASHFORD})


def table_of(*rows):
    return EventTable(map(row, rows))


def draw(world, table, faces, month=1, sides=6):
    dice = TypedDice(faces) if isinstance(faces, list) else faces
    rules = with_house_rules(BOOK, {"event_die": sides}, BOOK)
    world = draw_events(world, table, Clerk(month, rules, TypedDice(()), "draws", gm_dice=dice))
    assert not getattr(dice, "unused", 0)
    return world


def close(world, table, month=1, faces=()):
    clerk = Clerk(month, BOOK, TypedDice(faces))
    return close_month(world, clerk, table=table), [each.text for each in clerk.events]


def coming(world):
    return [(each.key, each.month, each.signs) for each in world.draws]


@pytest.mark.parametrize(
    ("faces", "drawn"),
    [
        ([1, 10], [("windfall", 1, False)]),
        ([1, 11], [("flood", 1, False)]),
        ([2, 1], [("windfall", 2, True)]),
        ([3], []),
    ],
)
def test_1_is_an_event_and_2_is_signs_and_a_second_die_picks_the_row_by_weight(faces, drawn):
    assert coming(draw(ALONE, table_of(WINDFALL, FLOOD), faces)) == drawn


def test_no_die_is_rolled_while_events_are_off_or_for_a_domain_out_of_play():
    assert draw(ALONE, table_of(WINDFALL), [], sides=0) == ALONE
    assert coming(draw(World({"a": replace(ASHFORD, status=Status.RAZED)}), table_of(WINDFALL), [])) == []


def test_what_showed_its_signs_strikes_in_place_of_the_next_roll():
    table = table_of(WINDFALL)
    world, told = close(draw(ALONE, table, [2, 1]), table)
    assert ("Ploughs ring on iron." in told, world.domains["a"].treasury) == (True, 5000)
    world, told = close(draw(world, table, [], month=2), table, 2)
    assert (world.domains["a"].treasury, world.draws) == (5100, ())


def test_a_row_with_signs_must_suit_the_month_in_which_it_strikes():
    table = table_of(WINDFALL | {"when": {"months": [1]}}, FLOOD | {"when": {"months": [2]}})
    assert [coming(draw(ALONE, table, [face, 1]))[0][0] for face in (1, 2)] == ["windfall", "flood"]


def test_an_event_strikes_after_unrest_and_is_dropped_if_it_no_longer_fits():
    table = table_of(WINDFALL | {"when": {"min_siz": 5}})
    world = replace(draw(ALONE, table, [1, 1]), orders={"a": Order(Focus.TAXATION)})
    calm, _ = close(world, table, faces=[20])
    restless, told = close(world, table, faces=[1])
    assert (calm.domains["a"].treasury, restless.domains["a"].treasury) == (8100, 8000)
    assert "The draw “A windfall” is dropped. It no longer fits Ashford." in told
    assert restless.recent_events == {}


@pytest.mark.parametrize("rows", [[FLOOD], [WINDFALL | {"on": False}]], ids=["deleted", "switched off"])
def test_a_draw_whose_row_has_left_the_table_is_dropped(rows):
    world, _ = close(draw(ALONE, table_of(WINDFALL), [1, 1]), table_of(*rows))
    assert (world.domains["a"].treasury, world.draws) == (5000, ())


@pytest.mark.parametrize("sides", [1, 2])
def test_no_row_comes_twice_within_12_months_not_even_as_a_follow_up(sides):
    leads = {"leads_to": {"key": "ruin", "months": 1}}
    table, world = table_of(WINDFALL | leads, FLOOD | leads, RUIN | {"weight": 5}), ALONE
    struck = {each.title: [] for each in table.rows}
    for month in range(1, 61):
        world, told = close(draw(world, table, SeededDice(bytes([month])), month, sides), table, month)
        for title, months in struck.items():
            months += [month for text in told if text.startswith(f"{title}.")]
    for months in struck.values():
        assert len(months) >= 4
        assert min(later - earlier for earlier, later in pairwise(months)) == 13


def test_a_hook_waits_a_year_in_a_players_domain_and_three_months_in_the_gms():
    domains = {"a": ASHFORD, "b": replace(ASHFORD, id="b")}
    draws = tuple(Draw("x", key, 1, "flood", Source.GM) for key in domains)
    table = table_of(FLOOD | {"hook": "Dam it."})
    world, _ = close(World(domains, players={"a": {"m": "Robin"}}, draws=draws), table)
    left = [[hook.domain_id for hook in close(world, table, month)[0].hooks] for month in (3, 4, 12, 13)]
    assert left == [["a", "b"], ["a"], ["a"], []]


def paying(domain=ASHFORD, count=1):
    answer = Answer(1, "Robin", "m")
    return World(
        {"a": domain}, dilemmas=tuple(Dilemma(str(n), "a", row(TOLL), 3000, answer) for n in range(count))
    )


def test_each_of_two_prices_needs_its_own_money():
    world, _ = close(paying(replace(ASHFORD, treasury=2999), count=2), table_of(RUIN))
    assert (world.domains["a"].siz, world.domains["a"].treasury, coming(world)) == (
        6,
        1499,
        [("ruin", 3, False)],
    )


def test_a_dilemma_lapses_with_its_domain_and_a_conqueror_is_not_held_to_its_answer():
    world, told = close(paying(replace(ASHFORD, status=Status.USURPED)), table_of(RUIN))
    assert (world.domains["a"].treasury, world.dilemmas, world.draws) == (5000, (), ())
    assert "The troll’s toll. The matter lapses, and no option applies." in told
    (left,) = end_dealings(paying(), "a", Clerk(1, BOOK, TypedDice(()))).dilemmas
    assert left.answer is None
