"""What befell a domain, in a few words and under a topic, for the GMs' digest."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from domains.rules.base.wording import plural
from domains.rules.realm.domain import Status
from domains.rules.realm.journal.events import type_of
from domains.rules.realm.journal.weights import WEIGHTS, Facts, Weight, weight_of
from domains.rules.realm.journal.wording import (
    battles,
    dilemmas,
    domains,
    draws,
    economy,
    news,
    outcomes,
    revolts,
    sieges,
    sightings,
    stances,
    treaties,
)


class Topic(StrEnum):
    """The weightiest first."""

    FELL = "fell"
    CONQUERED = "conquered"
    RISING = "rising"
    UNSETTLED = "unsettled"
    SIEGE = "siege"
    BATTLE = "battle"
    RAID = "raid"
    THRONE = "throne"
    REVOLT = "revolt"
    EVENT = "event"
    SETBACK = "setback"
    BUILT = "built"
    SHRANK = "shrank"
    GREW = "grew"
    FOUNDED = "founded"
    OTHER = "other"


_PLACES = {topic: place for place, topic in enumerate(Topic)}
#: Each goes before a list of domains.
HEADINGS = {
    Topic.FELL: "Fell",
    Topic.CONQUERED: "Made a conquest",
    Topic.RISING: "Rebels rose in",
    Topic.UNSETTLED: "In revolt now",
    Topic.SIEGE: "In a siege",
    Topic.BATTLE: "Fought a battle",
    Topic.RAID: "Raided, or were raided",
    Topic.THRONE: "Lost or gained a ruler",
    Topic.REVOLT: "Held against rebels",
    Topic.EVENT: "Had an event",
    Topic.SETBACK: "Had a setback",
    Topic.BUILT: "Finished building",
    Topic.SHRANK: "Shrank",
    Topic.GREW: "Grew",
    Topic.FOUNDED: "Founded",
    Topic.OTHER: "Other news of",
}


@dataclass(frozen=True, slots=True)
class Happening:
    topic: Topic
    weight: Weight
    #: Empty if the figures say it.
    text: str = ""
    #: The title of the dilemma that it poses, or of the one that it settles.
    poses: str = ""
    settles: str = ""
    #: The text of the battle that goes without saying beside it.
    implies: str = ""


#: The figures or another line tell the same, or it is no news to a GM.
_REPEATS = {
    type_of(battles.conquest_announced),
    type_of(draws.foretold),
    type_of(draws.heard_of),
    type_of(economy.unrest_rolled),
    type_of(news.resized),
    type_of(revolts.fought),
    type_of(sieges.fought),
    type_of(sieges.laid),
    type_of(sieges.over),
    type_of(sightings.army_sighted),
    type_of(stances.attacked),
    type_of(treaties.denounced),
    type_of(treaties.over),
    type_of(treaties.proclaimed),
}
TOLD_TYPES = {name for name, most in WEIGHTS.items() if most >= Weight.NOTABLE} - _REPEATS

#: Every line of these is told, and not only the latest, so that many months read as a story.
STORY_TYPES = {type_of(draws.struck), type_of(dilemmas.posed), type_of(dilemmas.settled)}
LONGEST_STORY = 8
#: These are in a GM's own words, so two lines are like things only if they read alike.
WRITTEN_TYPES = {type_of(outcomes.came_to_pass)}

_USURPED = "Fell to rebels."
_BY_TYPE = {
    **dict.fromkeys(STORY_TYPES, Topic.EVENT),
    type_of(battles.conquered_by): Topic.FELL,
    type_of(revolts.domain_taken): Topic.FELL,
    type_of(outcomes.rebels_rose): Topic.RISING,
    type_of(outcomes.projects_set_back): Topic.SETBACK,
    type_of(outcomes.dropped): Topic.SETBACK,
    type_of(revolts.dispersed): Topic.OTHER,
    type_of(news.new_ruler): Topic.THRONE,
    type_of(sieges.goes_on): Topic.SIEGE,
    type_of(battles.wall_damaged): Topic.OTHER,
    type_of(battles.character_fell): Topic.OTHER,
}
_BY_KIND = {
    "conquest": Topic.CONQUERED,
    "siege": Topic.SIEGE,
    "battle": Topic.BATTLE,
    "raid": Topic.RAID,
    "founded": Topic.FOUNDED,
    "succession": Topic.THRONE,
    "revolt": Topic.REVOLT,
    "construction": Topic.BUILT,
    **dict.fromkeys(("focus", "march", "desertion"), Topic.SETBACK),
}


def _battle(facts: Facts, enemy: str | None) -> str:
    side, victor = facts["outcome"]["side"], facts["outcome"]["victor"]
    if victor and facts["outcome"].get("retaking"):
        # Its players are on the attacker's side, and another line tells how their old army fared.
        return ""
    return _result("A draw" if victor is None else "Victory" if victor == side else "Defeat", enemy)


def _result(result: str, enemy: str | None) -> str:
    return f"{result} against {enemy}." if enemy else f"{result} in battle."


#: Shorter words than the report's, from a line's facts and the name of its other domain. A GM may know it.
_BRIEFLY: dict[str, Callable[[Facts, str | None], str]] = {
    type_of(battles.fought): _battle,
    type_of(battles.conquered): lambda _, other: f"Conquered {other or 'a domain'}.",
    type_of(battles.conquered_by): lambda _, other: f"Conquered by {other or 'an army'}.",
    type_of(revolts.domain_taken): lambda *_: _USURPED,
    type_of(domains.founded): lambda *_: "Founded.",
    type_of(draws.struck): lambda facts, _: draws.headed(facts["title"], ""),
    type_of(dilemmas.posed): lambda facts, _: f"{facts['title']}: yet to be answered.",
    type_of(dilemmas.settled): lambda facts, _: draws.headed(f"{facts['title']}: {facts['label']}", ""),
}
_IMPLIED = {type_of(battles.conquered): "Victory", type_of(battles.conquered_by): "Defeat"}


def of_line(type_name: str | None, kind: str, facts: Facts | None, text: str, other: str | None) -> Happening:
    weight, topic = weight_of(type_name, kind, facts), _BY_KIND.get(kind, Topic.OTHER)
    if type_name == type_of(news.new_status) and weight is Weight.GRAVE:
        topic = Topic.FELL
        text = _USURPED if facts and facts["status"] == Status.USURPED else text
    # Rebels who won held nobody off.
    elif topic is Topic.REVOLT and facts and facts.get("put_down") is False:
        topic = Topic.OTHER
    if facts is not None and type_name in _BRIEFLY:
        text = _BRIEFLY[type_name](facts, other)
    poses, settles = (
        str(facts["title"]) if facts and type_name == type_of(each) else ""
        for each in (dilemmas.posed, dilemmas.settled)
    )
    implies = _result(_IMPLIED[type_name], other) if type_name in _IMPLIED else ""
    return Happening(_BY_TYPE.get(type_name or "", topic), weight, text, poses, settles, implies)


def of_figures(
    siz_start: int, siz_end: int, revolts: int, rebels: int, still_in_revolt: bool
) -> Iterator[Happening]:
    if revolts:
        times = f", in {revolts:,} revolts" if revolts > 1 else ""
        yield Happening(Topic.RISING, Weight.MAJOR, f"{plural(rebels, 'rebel')} rose{times}.")
    elif still_in_revolt:
        yield Happening(Topic.UNSETTLED, Weight.MAJOR)
    if siz_end != siz_start:
        yield Happening(Topic.GREW if siz_end > siz_start else Topic.SHRANK, Weight.NOTABLE)


def by_weight(happenings: list[Happening]) -> list[Happening]:
    """The weightiest first. Of one topic, only the first of the weightiest is kept. Events make one story."""
    if len(happenings) < 2 and not any(each.topic is Topic.EVENT for each in happenings):
        return happenings
    if events := [each for each in happenings if each.topic is Topic.EVENT]:
        happenings = [_story(events), *happenings]
    implied = {each.implies for each in happenings if each.implies}
    happenings = [each for each in happenings if each.text not in implied]
    kept = dict[object, Happening]()
    for each in sorted(happenings, key=lambda it: (-it.weight, _PLACES[it.topic])):
        kept.setdefault(each.text if each.topic is Topic.OTHER else each.topic, each)
    return list(kept.values())


def _story(latest_first: list[Happening]) -> Happening:
    """Of a dilemma that was posed and then settled, only the end is told."""
    told, settled = [], set[str]()
    for each in latest_first:
        if not (each.poses and each.poses in settled):
            told.append(each.text)
        settled.add(each.settles)
    earlier = [f"{plural(len(told) - LONGEST_STORY, 'earlier event')}, then:"] * (len(told) > LONGEST_STORY)
    return Happening(Topic.EVENT, Weight.NOTABLE, " ".join([*earlier, *reversed(told[:LONGEST_STORY])]))
