"""A month's gazette: a headline and a few paragraphs, the weightiest first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from domains.rules.base.wording import capitalised
from domains.rules.realm.gazette import topics
from domains.rules.realm.gazette.angles import SAID_AT_ONCE, STRIKING, Slant, slants
from domains.rules.realm.gazette.grammar import Pen, Phrases, in_text, listed, number_of, sentence, spelled
from domains.rules.realm.gazette.happenings import Happening
from domains.rules.realm.gazette.phrasing import Section, Topic
from domains.rules.realm.gazette.quiet import quiet_headline, quiet_paragraph
from domains.rules.realm.gazette.survey import Survey
from domains.rules.realm.journal.wording.chronicle import byline

#: Of one topic that is told in its own words, and of the domains that one sentence names.
MOST_QUOTED, MOST_NAMED = 3, 6
MOST_ASIDES = 2

#: A sentence or clause that can stand as a headline. Its last word is too long to be "St" or "Mrs".
_OPENING = re.compile(r"([^.,;!?“\"]{8,64}\w{4})(?:(\.|[!?])(?: (?=[A-Z])|$)|(?:, and|, but|;) )")
_MIXED = (
    "{up} up, {down} down",
    "gains for {up}, a loss for {down}",
    "mixed fortunes",
    "a good month for {up}, a bad one for {down}",
)
_MEANWHILE = ("meanwhile, ", "", "", "for the rest, ")

Group = Sequence[Happening]


@dataclass(frozen=True, slots=True)
class Piece:
    headline: str
    paragraphs: tuple[str, ...]


def gazette(month: int, found: Sequence[Happening], survey: Survey) -> Piece:
    """``found`` has the weightiest first."""
    pen = Pen(month)
    groups: dict[Topic, list[Happening]] = {}
    for it in found:
        groups.setdefault(it.topic, []).append(it)
    table = [groups.pop(topic) for topic in list(groups) if topic.section is Section.TABLE]
    if groups:
        headline = _own_headline(groups) or _headline(groups, survey, pen)
        paragraphs = list(_paragraphs(month, list(groups.values()), survey, pen))
    else:
        headline, paragraphs = quiet_headline(month, survey, pen), [quiet_paragraph(month, survey, pen)]
    if table:
        told = [each for group in table for each in sentences(group, survey, pen)]
        paragraphs.append(" ".join(["Around the table:", *told]))
    return Piece(capitalised(headline), tuple(paragraphs))


def _own_headline(groups: dict[Topic, list[Happening]]) -> str | None:
    """A GM's news gives its own first words, if they are few. Otherwise it lets news as weighty go first."""
    topic, (lead, *others) = next(iter(groups.items()))
    if topic is not topics.TIDINGS:
        return None
    first, rivals = _OPENING.match(lead.text), list(groups)[1:]
    if not first:
        if rivals and rivals[0].one and groups[rivals[0]][0].weight >= lead.weight:
            groups[topic] = groups.pop(topic)
        return None
    if first[2] and (rest := lead.text[first.end() :]):
        groups[topic] = [replace(lead, text=rest), *others]
    elif first[2] and _quoted(lead) == lead.text:
        # The headline would be the whole of it, and the text is not to say it twice.
        if others:
            groups[topic] = others
        elif rivals:
            del groups[topic]
        else:
            return None
    return first[1] + (first[2] or "").strip(".")


def _headline(groups: dict[Topic, list[Happening]], survey: Survey, pen: Pen) -> str:
    """Like ``_own_headline``, it takes out of ``groups`` what the text need not say again."""
    topic, group = next(iter(groups.items()))
    if topic is topics.GREW and len(group) == 1 == len(groups.get(topics.SHRANK, ())):
        return pen.write(_MIXED, up=in_text(group[0].name), down=in_text(groups[topics.SHRANK][0].name))
    striking = [(it, slant) for it, slant in slants(group, survey) if slant.angle.headline]
    stands_out = striking and striking[0][1].angle in STRIKING and striking[0][0] in _named(group)
    if len(group) > 1 and topic.headline_of_many and not stands_out:
        return pen.write(topic.headline_of_many, **_of_many(group))
    month = survey.called(group[0].month, group[0].month)
    if striking:
        it, slant = striking[0]
        if slant.angle in SAID_AT_ONCE:
            group[group.index(it)] = replace(it, spent=slant.angle)
        return _about(it, slant.angle.headline, pen, slant)
    return _about(replace(group[0], facts={**group[0].facts, "month": month}), topic.headline, pen)


def _paragraphs(month: int, groups: list[list[Happening]], survey: Survey, pen: Pen) -> Iterator[str]:
    sections: dict[object, list[str]] = {}
    fallen = {
        it.domain_id for group in groups for it in group if it.topic in (topics.CONQUERED, topics.USURPED)
    }
    for group in groups:
        topic = group[0].topic
        if topic.section is Section.WORD:
            sections |= {(topic, place): [each] for place, each in enumerate(sentences(group, survey, pen))}
            continue
        lead_in = ""
        if topic.section is Section.FORTUNES and topic.section not in sections:
            occasion = survey.occasion(month) if month > 1 else "in the first month"
            lead_in = f"{occasion}, " if occasion else pen.write(_MEANWHILE) if sections else ""
            if {it.domain_id for it in group} <= fallen:
                lead_in = "on top of that, "
        sections.setdefault(topic.section, []).extend(sentences(group, survey, pen, lead_in))
    return map(" ".join, sections.values())


def sentences(group: Group, survey: Survey, pen: Pen, lead_in: str = "") -> list[str]:
    """Of like happenings."""
    topic = group[0].topic
    if not topic.one:
        # A last one takes no more room than a line that counts it.
        if (more := len(group) - MOST_QUOTED) <= 1:
            return [*map(_quoted, group)]
        return [*map(_quoted, group[:MOST_QUOTED]), f"The month’s full news has {more:,} more items."]
    slanted = slants(group, survey)
    if len(group) == 1:
        tail = "".join(_about(it, slant.angle.tail, pen, slant) for it, slant in slanted)
        return [sentence(lead_in + _about(group[0], topic.one, pen) + tail)]
    asides = [(it, slant) for it, slant in slanted if slant.angle.aside and it in _named(group)]
    # Only a conquest has more than one aside worth its room.
    asides = asides[: MOST_ASIDES if topic is topics.CONQUERED else 1]
    told = [_about(it, slant.angle.aside, pen, slant) for it, slant in asides]
    return [*map(sentence, (lead_in + pen.write(topic.many, **_of_many(group)), *told))]


def _quoted(it: Happening) -> str:
    if it.topic is topics.NOTE:
        return f"{byline(it.facts['author'], in_text(it.name) if it.domain_id else None)}: “{it.text}”"
    unplaced = it.topic is topics.TIDINGS and it.domain_id and it.name.casefold() not in it.text.casefold()
    return f"From {in_text(it.name)}: {it.text}" if unplaced else it.text


def _slots(it: Happening) -> dict[str, object]:
    facts = {**it.facts, "name": it.name}
    if it.topic in (topics.STRUCK, topics.TICKED):
        # A clock's name stands in quotation marks, as it was written.
        return facts
    return {key: in_text(fact) if isinstance(fact, str) else fact for key, fact in facts.items()}


def _about(it: Happening, phrases: Phrases, pen: Pen, slant: Slant | None = None) -> str:
    return pen.write(phrases, number_of(it.name), **{**_slots(it), **(slant.slots if slant else {})})


def _named(group: Group) -> Group:
    return group if len(group) <= MOST_NAMED else group[: MOST_NAMED - 2]


def _of_many(group: Group) -> dict[str, str]:
    names, count = [in_text(it.name) for it in group], spelled(len(group))
    more = len(group) - len(_named(group))
    return {
        "count": count,
        "names": listed(names, MOST_NAMED),
        "few": listed(names) if len(group) == 2 else f"{count} domains",
        "each": _in_detail(_named(group)) + (f", with {spelled(more)} more besides" if more else ""),
    }


def _in_detail(group: Group) -> str:
    """Domains that reach one SIZ share its figure."""
    topic = group[0].topic
    runs = [
        list(run) for _, run in groupby(group, lambda it: it.siz if topic.section is Section.FORTUNES else it)
    ]
    parts = [
        topic.each.format_map(_slots(run[0]) | {"name": listed([in_text(it.name) for it in run], MOST_NAMED)})
        for run in runs
    ]
    crowded = 1 < len(runs) < len(group)
    return f"{', '.join(parts[:-1])}, and {parts[-1]}" if crowded else listed(parts, MOST_NAMED)
