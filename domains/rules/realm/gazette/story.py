"""Many months in a few words: how the campaign began, its chapters, and how things stand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from domains.rules.base.wording import excerpt
from domains.rules.realm.calendar import Calendar
from domains.rules.realm.domain import Status
from domains.rules.realm.gazette import topics
from domains.rules.realm.gazette.grammar import Pen, in_text, listed, number_of, sentence, spelled
from domains.rules.realm.gazette.happenings import Happening, Line, happenings, precedence
from domains.rules.realm.gazette.phrasing import Section, Topic
from domains.rules.realm.gazette.piece import sentences
from domains.rules.realm.gazette.survey import Survey, sole_largest
from domains.rules.realm.journal.weights import Weight

MOST_CHAPTERS = 5
MOST_MOMENTS = 4
LONGEST_MOMENT = 240

# These are in the past tense, which has no number.
_ROSE = (
    "{name} grew the most, from SIZ {before} to {siz}",
    "the greatest gains went to {name}, rising from SIZ {before} to {siz}",
    "none grew as much as {name}, which went from SIZ {before} to {siz}",
)
_SANK = (
    "the heaviest losses fell on {name}, down from SIZ {before} to {siz}",
    "{name} fared worst, falling from SIZ {before} to {siz}",
)
_MOVED = ("{name} {moved} from SIZ {before} to {siz}",)
_LED = ("by the end, no domain was as large as {name}", "first place passed to {name}")
_STILL = ("every domain ended as large as it began", "no domain ended larger or smaller than it began")
_LEADS = (
    "{name} [is|are] the largest, at SIZ {siz}{ruled}",
    "the largest is {name}, at SIZ {siz}{ruled}",
    "first place belongs to {name}, at SIZ {siz}{ruled}",
)


class Moment(NamedTuple):
    month: int
    domain_id: str | None
    weight: Weight
    text: str


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    first_month: int
    last_month: int
    summary: str
    moments: Sequence[Moment]


class Face(NamedTuple):
    """What everybody sees of a domain today."""

    id: str
    name: str
    ruler: str
    siz: int
    status: str


def spans(closed: int, calendar: Calendar) -> list[range]:
    """The months of each chapter, in whole years. The latest year has a chapter to itself."""
    starts = [month for month in range(1, closed + 1) if month == 1 or not calendar.place_of(month)]
    if len(starts) > MOST_CHAPTERS:
        shared = MOST_CHAPTERS - 1
        starts = [starts[part * (len(starts) - 1) // shared] for part in range(MOST_CHAPTERS)]
    return [range(first, end) for first, end in pairwise([*starts, closed + 1])]


def chapter(span: range, lines: Iterable[Line], survey: Survey, place: int = 0) -> Chapter:
    """The survey has the span's first and last month. ``place`` varies the words from chapter to chapter."""
    summary = " ".join(map(sentence, _trends(span, survey, Pen(place))))
    told = moments([line for line in lines if line.month in span], survey, MOST_MOMENTS)
    return Chapter(_title(span, survey.calendar), span[0], span[-1], summary, told)


def moments(lines: Iterable[Line], survey: Survey, most: int) -> list[Moment]:
    """The weightiest, in the order that they happened. A topic weighs less each time that it is told."""
    months = (happenings(each, survey) for _, each in groupby(lines, attrgetter("month")))
    worthy = (it for found in months for it in found if it.topic.section is not Section.TABLE)
    times: Counter[Topic] = Counter()
    ranked: list[tuple[int, int, Happening]] = []
    for it in sorted(worthy, key=lambda it: (precedence(it), -it.month)):
        if it.topic is not topics.OPENED:
            ranked.append((times[it.topic] - it.weight, len(ranked), it))
            times[it.topic] += 1
    chosen = sorted((it for _, _, it in sorted(ranked)[:most]), key=attrgetter("month"))
    return [_moment(it, survey, Pen(it.month + place)) for place, it in enumerate(chosen)]


def _moment(it: Happening, survey: Survey, pen: Pen) -> Moment:
    text = excerpt(" ".join(sentences([it], survey, pen)), LONGEST_MOMENT)
    return Moment(it.month, it.domain_id, it.weight, text)


def _title(span: range, calendar: Calendar) -> str:
    first, last = calendar.year_of(span[0]), calendar.year_of(span[-1])
    if span[0] <= len(calendar.past):
        return " to ".join(dict.fromkeys(calendar.name_of(month) for month in (span[0], span[-1])))
    years = f"{first}" if first == last else f"{first} to {last}"
    return f"{years} {calendar.era}" if calendar.era else f"Year{'s' * (first != last)} {years}"


def _trends(span: range, survey: Survey, pen: Pen) -> Iterator[str]:
    before = {key: each.siz_start for key, each in survey.inhabited(span[0]).items()}
    after = {key: each.siz for key, each in survey.inhabited(span[-1]).items()}
    both = sorted(before.keys() & after.keys(), key=survey.names.__getitem__)
    gains = {key: after[key] - before[key] for key in both}
    for phrases, way, verb in ((_ROSE, 1, "grew"), (_SANK, -1, "shrank")):
        moved = sorted(
            (key for key in both if gains[key] * way > 0), key=lambda key: (-gains[key] * way, -after[key])
        )
        if moved:
            key, *others = moved
            stands_out = others and gains[others[0]] != gains[key]
            slots = {
                "name": in_text(survey.names[key]),
                "before": before[key],
                "siz": after[key],
                "moved": verb,
            }
            too = listed([in_text(survey.names[other]) for other in others], 4)
            yield pen.write(phrases if stands_out else _MOVED, **slots) + (too and f"; {too} {verb} too")
    if both and not any(gains.values()):
        yield pen.write(_STILL)
    if (leader := sole_largest(after)) and leader != sole_largest(before):
        yield pen.write(_LED, name=in_text(survey.names[leader]))


def beginning(closed: int, survey: Survey) -> str:
    start = f"the story {'began' if closed else 'begins'} in {survey.calendar.name_of(1)}"
    sizes = {key: each.siz_start for key, each in survey.standings.get(1, {}).items()}
    ranked = sorted(sizes, key=lambda key: (-sizes[key], survey.names[key]))
    names = listed([in_text(survey.names[key]) for key in ranked], 7)
    return sentence(f"{start}, with {names}" if names else start)


def present(faces: Iterable[Face], month: int) -> str:
    by_status: dict[str, list[Face]] = {status: [] for status in Status}
    for face in sorted(faces, key=lambda face: (-face.siz, face.name)):
        by_status[face.status].append(face)
    return " ".join(map(sentence, _present(by_status, Pen(month))))


def _present(by_status: dict[str, list[Face]], pen: Pen) -> Iterator[str]:
    active = by_status[Status.ACTIVE]
    held, razed = ([in_text(each.name) for each in by_status[it]] for it in (Status.USURPED, Status.RAZED))
    yield f"{spelled(len(active))} {'domain stands' if len(active) < 2 else 'domains stand'} today" + (
        ", besides what the rebels hold" if held else ""
    )
    if sole_largest({each.id: each.siz for each in active}):
        first, *active = active
        ruled = f", under {in_text(first.ruler)}" if first.ruler else ""
        yield pen.write(_LEADS, number_of(first.name), name=in_text(first.name), siz=first.siz, ruled=ruled)
        yield f"next {'comes' if len(active) == 1 else 'come'} {_described(active)}"
    elif active:
        yield f"{'it is' if len(active) == 1 else 'they are'} {_described(active)}"
    if held:
        yield f"rebels rule in {listed(held)}"
    if razed:
        yield f"only ruins remain of {listed(razed)}"


def _described(faces: Sequence[Face]) -> str:
    ruled = (f", under {in_text(each.ruler)}" if each.ruler else "" for each in faces)
    return listed([f"{in_text(it.name)} (SIZ {it.siz}{by})" for it, by in zip(faces, ruled, strict=True)], 6)
