"""Outcomes as a line of text."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domains.rules.base.refusal import Illegal
from domains.rules.realm.outcomes.notation import read_outcomes, write_outcomes
from domains.rules.realm.outcomes.vocabulary import OUTCOMES, Outcome
from tests.support.outcomes import one_of_each

NAMES = {"domain": {"d1": 'The "Den"'}, "clock": {"c1": "Doom", "c2": "Twin", "c3": "twin"}}
OGRE = {"name": "Ogre", "count": 1, "traits": {"hp": 30, "armour": 0, "dice": [10, 6], "individual": True}}
EACH = [*one_of_each("d1"), {"clock": "c1"}, {"clock": {"clock_id": "c3", "by": -2}}, {"attack": OGRE}]


def same(first, second):
    return OUTCOMES.dump_json(first) == OUTCOMES.dump_json(OUTCOMES.validate_python(second))


def test_every_kind_is_written_and_read_back():
    outcomes = OUTCOMES.validate_python(EACH)
    assert {each.kind for each in outcomes} == Outcome.model_fields.keys()
    written = write_outcomes(outcomes, NAMES)
    assert written.split("; ") == [
        "money -200",
        "tax +0.5",
        "siz +1",
        'effect "Toll", months 2, payment (to "The ""Den""", amount 5)',
        'troops "Dwarves", 40, tier soldier, kit [axe]',
        "troops lose 25%",
        "revolt 1%, disperse",
        'attack "Goblins", 60, engines [("catapult", 1)]',
        "damage wall 2, days 5",
        'reveal "The ""Den"""',
        'news "A comet is seen.", to everybody',
        'roll d6 (1-3: money +7) (6: news "Ravens")',
        'clock "Doom"',
        'clock "c3", by -2',
        'attack "Ogre", 1, traits (hp 30, armour 0, dice [10, 6], individual)',
    ]
    assert same(read_outcomes(written, NAMES), EACH)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Tax −0,5;;\n MONEY 1,200s\n", [{"tax_months": -0.5}, {"money": 1200}]),
        ("tax 50%; tax_months .25; tax 0,125", [{"tax_months": each} for each in (0.5, 0.25, 0.125)]),
        ("troops 40; troops 2,5 %; troops -25%", [{"troops": 40}, {"troops": 0.025}, {"troops": -0.25}]),
        ("news “A; b, (c)”, to Everybody", [{"news": {"text": "A; b, (c)", "to": "everybody"}}]),
        ('news "“Hi”, he said"', [{"news": "“Hi”, he said"}]),
        ('effect "Pox",\n months 3,tax -50', [{"effect": {"name": "Pox", "months": 3, "tax_percent": -50}}]),
        ("troops 5, kit [Light Armour, axe]", [{"troops": {"count": 5, "kit": ["light armour", "axe"]}}]),
        ('clock "doom"', [{"clock": "c1"}]),
        (
            "roll 1d4\n(1 – 2:)\n(3: siz 1;)",
            [{"roll": {"die": 4, "results": {"1-2": [], "3": [{"siz": 1}]}}}],
        ),
    ],
)
def test_it_reads_what_people_type(text, meant):
    assert same(read_outcomes(text, NAMES), meant)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("gold 5", "There is no outcome called “gold”. Choose from: money, tax, siz"),
        ("-200", "At “-200”, there should be an outcome"),
        ("money 5 siz 1", "At “siz 1”, there should be a comma before the next term, or a semicolon"),
        ("money", "At the end, there should be a number"),
        ('news "open', "words between two quotation marks"),
        ("money 1.5", "money: must be a whole number"),
        ("tax 1,500", "could be read in more ways than one"),
        ("tax 1.500", "could be read in more ways than one"),
        ("siz 99", "siz: must be at most 20"),
        ('effect "Pox", months 3, taxes 5', "effect taxes: is not a known field"),
        ("damage wall 1, wall 2", "damage has its wall twice"),
        ('reveal "Nowhere"', "This campaign has no domain called “Nowhere”"),
        ('clock "Twin"', "more than one clock"),
        ("roll d6 (7: siz 1)", "a d6 cannot show 7"),
        ("roll d6 (1: siz 1", "a closing bracket"),
        ("roll d6 (1: " * 5_000, "at most 4 rolls one within another"),
        ("attack 1, kit " + "[" * 5_000, "there should be a number"),
        ("siz 1;" * 51, "at most 50"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named(text, told):
    with pytest.raises(Illegal) as refusal:
        read_outcomes(text, NAMES)
    assert told in str(refusal.value)


_WRITTEN = write_outcomes(OUTCOMES.validate_python(EACH), NAMES).split("; ")
_SCRAPS = st.sampled_from([*'()[]",;:%-.\n “”', "", "roll d6 (1:", "name", "to", "lose", "9" * 30, "٣", "²"])


@settings(max_examples=400)
@given(
    st.sampled_from(_WRITTEN),
    st.lists(st.tuples(st.integers(0, 70), st.integers(0, 4), _SCRAPS | st.text(max_size=3)), max_size=4),
)
def test_damaged_text_is_refused_or_reads_as_something_that_can_be_written(text, cuts):
    for at, length, scrap in cuts:
        text = text[:at] + scrap + text[at + length :]
    outcomes = None
    with suppress(Illegal):
        outcomes = read_outcomes(text, NAMES)
    assert outcomes is None or same(read_outcomes(write_outcomes(outcomes, NAMES), NAMES), outcomes)


@given(
    st.text(st.characters(exclude_categories=["Cs", "Cc"]), min_size=1).filter(str.strip),
    st.floats(1e-30, 1),
    st.integers(1, 10**15),
)
def test_any_words_and_figures_come_back_exactly(text, share, money):
    band = {"name": text[:100] + "x", "share": share, "kit": ["x" + text[:100]]}
    outcomes = OUTCOMES.validate_python(
        [{"news": f"{text}\n."}, {"tax_months": -share}, {"money": money}, {"troops": band}]
    )
    assert same(read_outcomes(write_outcomes(outcomes, {}), {}), outcomes)
