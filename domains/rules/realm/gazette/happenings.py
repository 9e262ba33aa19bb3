"""From a month's public lines to what is worth telling: each thing once, and nothing that came to nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pydantic import ValidationError

from domains.rules.base.wording import excerpt
from domains.rules.realm.domain import UNKNOWN_DOMAIN, Status
from domains.rules.realm.gazette import allies as ally_topics
from domains.rules.realm.gazette import sieges as siege_topics
from domains.rules.realm.gazette import topics
from domains.rules.realm.gazette.grammar import in_text
from domains.rules.realm.gazette.old_lines import recovered
from domains.rules.realm.gazette.phrasing import Topic
from domains.rules.realm.gazette.survey import Survey
from domains.rules.realm.journal.events import reworded, type_of
from domains.rules.realm.journal.weights import Facts, Weight, weight_of
from domains.rules.realm.journal.wording import (
    allies,
    battles,
    characters,
    clocks,
    domains,
    encounters,
    expeditions,
    members,
    news,
    outcomes,
    sieges,
    sites,
    stances,
    treaties,
)
from domains.rules.realm.marches.state import Aim

LONGEST_QUOTE = 400


class Line(NamedTuple):
    """A line of the journal that every player may read."""

    month: int
    type: str | None
    kind: str
    text: str
    facts: Facts
    domain_id: str | None = None
    #: The player who wrote it, if it is a player's note.
    author: str | None = None


@dataclass(frozen=True, slots=True)
class Happening:
    topic: Topic
    weight: Weight
    month: int
    domain_id: str | None
    #: Its subject: a domain by its name at the close, or a person.
    name: str
    facts: Mapping[str, Any]
    text: str
    #: Of like happenings, that of the larger domain comes first.
    siz: int
    #: An angle that the headline has used up.
    spent: object = None


def _of_status(facts: Facts) -> Topic:
    if facts["status"] == Status.ACTIVE:
        return topics.FREED if facts["before"] == Status.USURPED else topics.RESTORED
    return {"usurped": topics.USURPED, "razed": topics.RAZED}.get(facts["status"], topics.RETIRED)


def _of_attack(facts: Facts) -> Topic:
    return topics.HELD if not facts["won"] else topics.RAIDED if facts["aim"] == Aim.RAID else topics.STORMED


#: A weighty type that is not here is told in its own words.
_TOPICS: dict[str | None, Topic | Callable[[Facts], Topic]] = {
    type_of(allies.not_retaken): ally_topics.NOT_RETAKEN,
    type_of(allies.retaken): ally_topics.RETAKEN,
    type_of(allies.siege_joined): ally_topics.SIEGE_JOINED,
    type_of(battles.conquest_announced): topics.CONQUERED,
    type_of(characters.died): topics.DIED,
    type_of(characters.throne_vacated): topics.VACATED,
    type_of(clocks.moved): lambda it: topics.TICKED if it["filled"] > it["before"] else topics.TIDINGS,
    type_of(clocks.struck): topics.STRUCK,
    type_of(domains.founded): topics.FOUNDED,
    type_of(encounters.duel_ended): topics.DUELLED,
    type_of(encounters.ended): topics.FOUGHT,
    type_of(members.joined): topics.JOINED,
    type_of(members.left): topics.LEFT,
    type_of(news.new_ruler): topics.NEW_RULER,
    type_of(news.new_status): _of_status,
    type_of(news.new_wall): lambda facts: topics.WALLED if facts["material"] else topics.UNWALLED,
    type_of(news.no_ruler): topics.NO_RULER,
    type_of(news.renamed): topics.RENAMED,
    type_of(news.resized): lambda it: topics.GREW if int(it["siz"]) > int(it["before"]) else topics.SHRANK,
    type_of(outcomes.revealed): topics.REVEALED,
    type_of(sieges.goes_on): siege_topics.ENDURING,
    type_of(sieges.laid): siege_topics.LAID,
    type_of(sieges.over): siege_topics.of_ending,
    type_of(expeditions.returned): topics.RETURNED,
    type_of(expeditions.returned_close_mouthed): topics.RETURNED,
    type_of(sites.cleared): topics.SITE_CLEARED,
    type_of(stances.attacked): _of_attack,
    type_of(treaties.denounced): topics.BETRAYED,
    type_of(treaties.proclaimed): topics.PLEDGED,
}
RESIZED, NEW_STATUS, RENAMED = type_of(news.resized), type_of(news.new_status), type_of(news.renamed)
MOVED, SHOWN = type_of(clocks.moved), type_of(clocks.shown)
#: Of a domain's or a clock's lines of one of these sorts, only the month's last counts.
_SORTS: dict[str | None, str] = {
    RESIZED: "siz",
    NEW_STATUS: "status",
    RENAMED: "name",
    MOVED: "clock",
    type_of(news.new_wall): "wall",
    type_of(news.new_ruler): "ruler",
    type_of(news.no_ruler): "ruler",
    type_of(outcomes.revealed): "revealed",
    type_of(battles.conquest_announced): "conquest",
}
#: What goes without saying of a domain, once the first is told.
_IMPLIED = {
    topics.CONQUERED: (topics.NEW_RULER, topics.NO_RULER, topics.FREED, topics.RESTORED, topics.GREW),
    **dict.fromkeys((siege_topics.STORMED, siege_topics.STARVED, siege_topics.YIELDED), (topics.CONQUERED,)),
    ally_topics.RETAKEN: (topics.NEW_RULER, topics.NO_RULER, topics.FREED, topics.RESTORED),
    topics.USURPED: (topics.GREW,),
    topics.VACATED: (topics.NO_RULER,),
    topics.RAZED: (topics.UNWALLED, topics.SHRANK, topics.GREW, topics.NO_RULER),
    **dict.fromkeys(
        (topics.OPENED, topics.FOUNDED), (topics.WALLED, topics.NEW_RULER, topics.RENAMED, topics.REVEALED)
    ),
}
_OF_THE_TABLE = ("house_rule", "calendar", "catalogue", "settings", "campaign", "member")


def happenings(lines: Iterable[Line], survey: Survey) -> list[Happening]:
    """Of one month, the weightiest first."""
    sound = (_sound(line, survey) for line in map(typed, lines) if weight_of(line.type, line.kind))
    found = [_happening(line, survey) for line in _net(sound, survey) if not _sets_up(line)]
    return sorted(_each_once(found), key=precedence)


def precedence(it: Happening) -> tuple[int, int, int]:
    weight = Weight.GRAVE if it.topic is topics.OPENED else it.weight
    return -weight, topics.ORDER.index(it.topic), -it.siz


def typed(line: Line) -> Line:
    told = None if line.type else recovered(line.kind, line.text)
    return line._replace(type=told.type, facts=told.facts) if told else line


def _sound(line: Line, survey: Survey) -> Line:
    """It names no domain that has since been hidden. An archive may bring facts that fit no type."""
    if line.type is None:
        return line
    mentioned = {
        key: fact | {"hidden": str(fact.get("id")) not in survey.names}
        for key, fact in line.facts.items()
        if isinstance(fact, dict) and "hidden" in fact
    }
    try:
        text = reworded(line.type, {**line.facts, **mentioned}, ())
    except ValidationError:
        return line._replace(type=None, facts={})
    return line._replace(text=text) if mentioned else line


def _net(lines: Iterable[Line], survey: Survey) -> list[Line]:
    """A domain that grows twice has grown once, and one that is razed by a slip and restored has no news."""
    kept: dict[object, Line] = {}
    for place, line in enumerate(lines):
        subject = line.facts["name"] if line.type == MOVED else line.domain_id
        key = (subject, _SORTS[line.type]) if line.type in _SORTS else place
        start = {
            name: fact for name, fact in kept.get(key, line).facts.items() if name in ("before", "former")
        }
        last = survey.standing(line.domain_id or "", line.month - 1)
        if last and line.type in (RESIZED, NEW_STATUS):
            start["before"] = last.siz if line.type == RESIZED else last.status
        kept[key] = line._replace(facts={**line.facts, **start})
    net = [line for line in kept.values() if not _unchanged(line)]
    # Where a clock stood when it was shown is no news beside where it has moved to.
    moved = {line.facts["name"] for line in net if line.type == MOVED}
    return [line for line in net if not (line.type == SHOWN and line.facts["name"] in moved)]


def _sets_up(line: Line) -> bool:
    """The rules with which a campaign begins have replaced none that anybody played by."""
    return line.kind == "house_rule" and line.facts.get("holds_from") == 1


def _unchanged(line: Line) -> bool:
    ends = {RESIZED: ("before", "siz"), NEW_STATUS: ("before", "status"), RENAMED: ("former", "name")}
    ends[MOVED] = "before", "filled"
    return line.type in ends and len({line.facts[name] for name in ends[line.type]}) == 1


def _happening(line: Line, survey: Survey) -> Happening:
    topic = _TOPICS.get(line.type) or _plain_topic(line)
    topic = topic if isinstance(topic, Topic) else topic(line.facts)
    if topic is topics.FOUNDED and line.month == 1:
        topic = topics.OPENED
    key = line.domain_id if line.domain_id in survey.names else None
    name = survey.name(key, line.month) if key else str(line.facts.get("name", ""))
    standing = survey.standing(key or "", line.month)
    facts = {**line.facts, "author": line.author}
    if line.type == type_of(stances.attacked):
        facts["attacker"] = _party(line, "attacker", survey)
        facts["army"] = "raiders" if facts["aim"] == Aim.RAID else "an army"
    if topic in (*siege_topics.FALLS, *siege_topics.TURNS, siege_topics.ENDURING):
        facts |= siege_topics.slots(facts, _party(line, "besieger", survey))
    if topic is ally_topics.SIEGE_JOINED:
        facts["ally"] = _party(line, "ally", survey)
    weight, text = weight_of(line.type, line.kind, line.facts), excerpt(line.text, LONGEST_QUOTE)
    siz = int(line.facts.get("siz", standing.siz if standing else 0)) if topic.one else 0
    return Happening(topic, weight, line.month, key, name, facts, text, siz)


def _party(line: Line, fact: str, survey: Survey) -> str:
    """The other domain that a fact mentions, as it stands in the middle of a sentence."""
    key = str(line.facts[fact]["id"])
    return in_text(survey.name(key, line.month)) if key in survey.names else UNKNOWN_DOMAIN


def _plain_topic(line: Line) -> Topic:
    if line.kind in _OF_THE_TABLE:
        return topics.RULED
    return topics.NOTE if line.author else topics.FOUGHT if line.kind == "encounter" else topics.TIDINGS


def _each_once(found: list[Happening]) -> Iterable[Happening]:
    implied = {(it.domain_id, topic) for it in found for topic in _IMPLIED.get(it.topic, ())}
    rulers = {it.domain_id: it.facts["ruler"] for it in found if it.topic is topics.NEW_RULER}
    stormed = {it.domain_id: it.facts["attacker"] for it in found if it.topic is topics.STORMED}
    found = [it for it in found if it.topic is not topics.STORMED]
    mourned = {it.facts["ruler"] for it in found if it.topic is topics.VACATED}
    struck = {it.name for it in found if it.topic is topics.STRUCK}
    alike = Counter((it.text, it.facts["author"]) for it in found if not it.topic.one)
    for it in found:
        if (it.domain_id, it.topic) in implied or (it.topic is topics.DIED and it.name in mourned):
            continue
        if it.topic is topics.TICKED and it.name in struck:
            continue
        if it.topic is topics.CONQUERED:
            yield replace(
                it, facts={"ruler": rulers.get(it.domain_id), "attacker": stormed.get(it.domain_id)}
            )
        elif it.topic.one:
            yield it
        elif times := alike.pop((it.text, it.facts["author"]), 0):
            # News that befalls many domains alike is one piece of news, and of none in particular.
            yield it if times == 1 else replace(it, domain_id=None)
