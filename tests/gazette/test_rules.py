import re
from itertools import pairwise

import pytest
from pydantic_core import to_jsonable_python

from domains.rules.realm.calendar import Calendar, CalendarMonth
from domains.rules.realm.domain import Mention, Status
from domains.rules.realm.gazette import angles, piece, quiet, story, topics
from domains.rules.realm.gazette.grammar import Number, Pen, number_of
from domains.rules.realm.gazette.happenings import Line, happenings
from domains.rules.realm.gazette.survey import Standing, Survey
from domains.rules.realm.journal.weights import Weight, weight_of
from domains.rules.realm.journal.wording import battles, characters, economy, encounters, news, outcomes

USUAL = Calendar()


def survey_of(month, sizes, calendar=USUAL):
    """Each domain's sizes end with this month's. Its name is its id."""
    standings = {}
    for name, trail in sizes.items():
        for back, siz in enumerate(reversed(trail)):
            standings.setdefault(month - back, {})[name] = Standing(siz, siz, 100 * siz, "active")
    return Survey(calendar, {name: name for name in sizes}, standings, {})


def line(month, told, domain=None, old=False):
    typed = (None, told.kind, told.text, {}) if old else (told.type, told.kind, told.text, told.facts)
    return Line(month, *to_jsonable_python(typed), domain)


def written(sizes, *events, month=14, old=False, calendar=USUAL):
    """The headline and the paragraphs. An event is about the domain that its facts name, if any."""
    survey = survey_of(month, sizes, calendar)
    moved = [news.resized(name, *trail[-2:]) for name, trail in sizes.items() if len(set(trail[-2:])) > 1]
    named = ((it, it.facts.get("domain") or it.facts.get("name")) for it in (*moved, *events))
    lines = [line(month, told, name if name in sizes else None, old) for told, name in named]
    found = piece.gazette(month, happenings(lines, survey), survey)
    return [found.headline, *found.paragraphs]


def banks():
    things = [each for module in (topics, angles, piece, quiet, story) for each in vars(module).values()]
    things += [
        it for each in things if isinstance(each, topics.Topic | angles.Angle) for it in vars(each).values()
    ]
    return [each for each in things if type(each) is tuple and each and all(type(it) is str for it in each)]


@pytest.mark.parametrize(
    ("number", "names"),
    [
        (Number.ONE, "Ashford; Inverness; St Albans; St. Ives; The Vale of Kings; The Abyss; King’s; 東京"),
        (Number.MANY, "The Marches; Three Rivers; The Isles of Dawn; Twin Peaks; THE FENS"),
        (Number.DOUBTFUL, "Athens; Highlands; Bath and Wells; The Free Folk; The Colossus; The Seven"),
    ],
)
def test_the_number_of_a_name(number, names):
    assert {name: number_of(name) for name in names.split("; ")} == dict.fromkeys(names.split("; "), number)


def test_every_thing_can_be_said_of_a_doubtful_name_and_never_as_the_month_before():
    for phrases in banks():
        slots = {name: name for each in phrases for name in re.findall(r"{(\w+)}", each)}
        for number in Number:
            said = [Pen(month).write(phrases, number, **slots) for month in range(30)]
            assert not any("[" in each or "|" in each for each in said)
            if len(phrases) > 1 and phrases is not piece._MEANWHILE:
                assert all(map(str.__ne__, said, said[1:])), phrases


def test_a_verb_agrees_with_its_name_and_a_doubtful_name_has_none():
    def verbs(name):
        texts = (
            written({name: [5, 5]}, news.new_status(name, "active", "razed"), month=n) for n in range(2, 26)
        )
        found = re.findall(rf"(?i){name} (is|are|has|have|lies?)\b", str(list(texts)))
        return set(found)

    assert verbs("The Marches") == {"are", "have", "lie"}
    assert verbs("Inverness") == {"is", "has", "lies"}
    assert verbs("Athens") == set()


def test_the_weightiest_is_first_and_like_things_share_a_sentence():
    sizes = {"Ash": [3, 4], "Bay": [3, 4], "Cray": [7, 8], "Dun": [12, 12]}
    headline, war, growth = written(
        sizes, battles.conquest_announced("Dun"), news.new_ruler("Dun", "The Khan")
    )
    assert "Dun" in headline and "the Khan" in headline
    assert war.count("Dun") == 1 and "the Khan" in war
    assert "Cray to SIZ 8, and Ash and Bay to SIZ 4." in growth


@pytest.mark.parametrize(
    ("ash", "bay", "context"),
    [
        ([2, 3, 4, 5], [9, 9], "third month|three good months"),
        ([5, 4, 3], [9, 9], "second month|two bad months"),
        ([5, 6], [5, 5], "largest|so large"),
        ([6, 4], [5, 5], "first place passes to Bay|leaves Bay the largest"),
        ([5, 4, 4, 5], [9, 9], "December"),
        ([3, *[4] * 8, 5], [9, 9], "seven months"),
        ([1, 0], [9, 9], "nobody left|not a soul"),
        ([4, 5], [9, 9], "500"),
    ],
)
def test_what_is_public_gives_a_change_its_context(ash, bay, context):
    assert re.search(context, written({"Ash": ash, "Bay": bay})[1])


def test_the_calendar_gives_the_season_only_where_it_knows_one():
    sizes = {"Ash": [4, 5]}
    assert "spring" in written(sizes, month=15)[1]
    months = [CalendarMonth(name=name, festival=name == "Yule") for name in ("A", "B", "C", "Yule", "D", "E")]
    own = [written(sizes, month=month, calendar=Calendar(months=months))[1] for month in range(6, 11)]
    assert own[2].startswith("With Yule at hand, ") and "year" in own[0] and "year" in own[4]
    assert not re.search("spring|summer|autumn|winter", str(own))


def test_a_quiet_month_is_brief_and_claims_no_peace():
    months = [written({"Ash": [4, 4], "Bay": [6, 6]}, month=month) for month in range(2, 26)]
    assert all(len(each) == 2 and len(each[1]) < 150 for each in months)
    assert all(one[0] != other[0] and one[1] != other[1] for one, other in pairwise(months))
    assert not re.search("peace|calm", str(months))


def test_a_slip_that_was_mended_is_no_news_and_a_death_is_told_once():
    sizes, slip = {"Ash": [5, 5]}, [news.resized("Ash", 5, 15), news.resized("Ash", 15, 5)]
    slip += [news.new_status("Ash", "active", "razed"), news.new_status("Ash", "razed", "active")]
    assert written(sizes, *slip) == written(sizes)
    death = characters.died("Maud"), characters.throne_vacated("Maud", "Ash"), news.no_ruler("Ash")
    _, told = written(sizes, *death)
    assert (told.count("Maud"), told.count(".")) == (1, 1)


def test_a_thousand_domains_make_a_short_piece():
    sizes = {f"Domain {number}": [number % 9 + 1, number % 9 + 2 * (number % 2)] for number in range(1000)}
    events = [news.new_status(name, "active", "usurped") for name in list(sizes)[:300]]
    events += [outcomes.proclaimed(f"Omen {number}. " + "Woe " * 4000) for number in range(50)]
    text = "\n".join(written(sizes, *events))
    assert len(text) < 2500 and "300 domains" in text and "496 more" in text and "47 more" in text


def test_lines_that_have_only_their_text_read_like_typed_ones():
    sizes = {"Ash": [3, 4], "Bay": [6, 5], "Cray": [2, 2], "Dun": [2, 2]}
    events = battles.conquest_announced("Cray"), news.new_ruler("Cray", "Maud"), news.new_wall("Ash", "stone")
    events += news.new_status("Dun", Status.ACTIVE, Status.USURPED), characters.died("Odo")
    assert written(sizes, *events, old=True) == written(sizes, *events)
    assert "The brawl is won by Ada." in written(sizes, encounters.ended("The brawl", ["Ada"]), old=True)


def test_facts_that_fit_no_type_leave_the_lines_own_words():
    survey = survey_of(2, {"Ash": [4, 4]})
    damaged = Line(2, "news.resized", "news", "Ash grows, they say.", {"siz": "large"}, "Ash")
    assert piece.gazette(2, happenings([damaged], survey), survey).paragraphs == ("Ash grows, they say.",)


def test_a_duel_names_no_domain_that_has_since_been_hidden():
    duel = encounters.duel_ended(
        "Ada", Mention("Ash", "Ash", False), "Bo", Mention("Lair", "Lair", False), None
    )
    assert "Ada (for Ash) draws with Bo (for an unknown domain)" in written({"Ash": [4, 4]}, duel)[1]


def test_news_names_its_domain_unless_it_befalls_several_alike():
    survey, floods = survey_of(2, {"Ash": [4, 4], "Bay": [4, 4]}), outcomes.proclaimed("Floods!")

    def told(*homes):
        return piece.gazette(
            2, happenings([line(2, floods, home) for home in homes], survey), survey
        ).paragraphs

    assert (told("Ash"), told("Ash", "Bay")) == (("From Ash: Floods!",), ("Floods!",))


def test_a_gms_news_gives_the_headline_its_first_sentence():
    told = outcomes.proclaimed("Lights are seen among the barrows. The shepherds have fled.")
    assert written({"Ash": [4, 4]}, told, told) == [
        "Lights are seen among the barrows",
        "The shepherds have fled.",
    ]


@pytest.mark.parametrize("closed", [1, 12, 13, 60, 61, 600])
def test_at_most_five_chapters_cover_every_month(closed):
    spans = story.spans(closed, USUAL)
    assert [month for span in spans for month in span] == list(range(1, closed + 1))
    assert len(spans) <= 5 and len(spans[-1]) <= 12


def test_unrest_weighs_only_if_rebels_rise():
    calm, revolt = economy.unrest_rolled(9, (), 5), economy.unrest_rolled(1, (), 5, 300)
    assert [weight_of(it.type, it.kind, it.facts) for it in (calm, revolt)] == [Weight.ROUTINE, Weight.MAJOR]


@pytest.mark.parametrize("status", [Status.USURPED, Status.RAZED])
def test_the_growth_of_a_domain_that_fell_is_no_news(status):
    fall = news.new_status("Fen", Status.ACTIVE, status)
    assert "SIZ 6" not in " ".join(written({"Fen": [5, 6]}, fall))
    assert "SIZ 6" in " ".join(written({"Fen": [5, 5], "Moor": [5, 6]}, fall))
