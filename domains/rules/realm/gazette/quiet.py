"""A month without news. Raids and revolts may be secret, so it never claims that there was peace."""

from collections.abc import Iterator

from domains.rules.realm.domain import Status
from domains.rules.realm.gazette.grammar import (
    Number,
    Pen,
    Phrases,
    in_text,
    listed,
    number_of,
    sentence,
    spelled,
)
from domains.rules.realm.gazette.survey import Survey, sole_largest

_HEADLINES = (
    "a quiet {month}",
    "little to tell",
    "no news in {month}",
    "{month} passes quietly",
    "a lull",
    "all as it was",
    "nothing new in {month}",
    "a month of little news",
    "no word from the domains",
    "idle days for the criers",
    "{month} comes and goes",
    "a short page for {month}",
)
_LINES = (
    "all the domains hold their places",
    "there is nothing to report",
    "every domain keeps its size and its ruler",
    "there is no news from any domain",
    "the criers have nothing to cry",
    "the domains stand as they stood",
)
_SEASONAL = (
    "{season} wears on, and brings no news",
    "the last month of {season} passes without news",
    "{season} draws to its end with nothing to report",
    "{season} runs out, and leaves little to record",
    "the messengers bring nothing as {season} wanes",
    "what is left of {season} goes by without a story",
)
_LARGEST = (
    "{name} [remains|remain] the largest domain, at SIZ {siz}",
    "no domain yet matches {name}, at SIZ {siz}",
    "first place still belongs to {name}, at SIZ {siz}",
)
_SMALLEST = ("the smallest is still {name}, at SIZ {siz}", "none is smaller than {name}, at SIZ {siz}")
_REBELS = ("rebels still hold {names}", "the rebels keep their grip on {names}")
_PEOPLE = (
    "the {count} known domains are home to {people} people",
    "some {people} people live in the {count} known domains",
)


def quiet_headline(month: int, survey: Survey, pen: Pen) -> str:
    return pen.write(_HEADLINES, month=survey.called(month, month))


def quiet_paragraph(month: int, survey: Survey, pen: Pen) -> str:
    """That nothing changed, and one thing that still holds, which is another each month."""
    season, occasion = survey.season(month), survey.occasion(month)
    if season and not occasion and survey.season(month + 1) != season:
        told = [pen.write(_SEASONAL, season=season)]
    else:
        told = [", ".join(filter(None, (occasion, pen.write(_LINES))))]
    if facts := list(_still_so(month, survey)):
        # The second term keeps a fact from always falling at the same point of a season.
        turn, place = divmod(month + month // 3, len(facts))
        phrases, number, slots = facts[place]
        told.append(Pen(turn).write(phrases, number, **slots))
    return " ".join(map(sentence, told))


def _still_so(month: int, survey: Survey) -> Iterator[tuple[Phrases, Number, dict[str, object]]]:
    now = survey.inhabited(month)
    if len(now) > 1:
        people = sum(each.populace for each in now.values())
        yield _PEOPLE, Number.MANY, {"count": spelled(len(now)), "people": f"{people:,}"}
    smallest = sole_largest({key: -each.siz for key, each in now.items()}) if len(now) > 2 else None
    for phrases, key in ((_LARGEST, survey.largest(month)), (_SMALLEST, smallest)):
        if key:
            name = survey.name(key, month)
            yield phrases, number_of(name), {"name": in_text(name), "siz": now[key].siz}
    if held := sorted(survey.name(key, month) for key, each in now.items() if each.status == Status.USURPED):
        yield _REBELS, Number.MANY, {"names": listed([in_text(name) for name in held])}
