"""What makes a piece of news more than its figure: a run of growth, a rival passed, a loss made good."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import NamedTuple

from domains.rules.realm.domain import UNKNOWN_DOMAIN, Status
from domains.rules.realm.gazette import topics
from domains.rules.realm.gazette.grammar import Phrases, in_text, listed, ordinal, spelled
from domains.rules.realm.gazette.happenings import Happening
from domains.rules.realm.gazette.survey import MEMORY, Survey

#: Of a topic's happenings, only the first few are looked into.
MOST_FOLLOWED = 5
#: A change after so many months without one is news in itself.
LONG_STILL = 6


@dataclass(frozen=True, eq=False)
class Angle:
    #: It ends the sentence of a domain that has its topic to itself.
    tail: Phrases
    #: It follows a sentence that tells of several.
    aside: Phrases = ()
    headline: Phrases = ()


class Slant(NamedTuple):
    angle: Angle
    slots: Mapping[str, object]


VICTOR = Angle(
    (", and the rule passes to {ruler}", ", and the people now answer to {ruler}"),
    ("the rule of {name} passes to {ruler}", "the people of {name} now answer to {ruler}"),
    ("{name} [falls|fall] to {ruler}", "{name} taken by {ruler}", "{name} conquered by {ruler}"),
)
INVADER = Angle(
    (". The army came from {attacker}", ". The banners of {attacker} now fly there"),
    ("the army that took {name} came from {attacker}", "the banners of {attacker} now fly over {name}"),
    ("{name} [falls|fall] to {attacker}", "{name} taken by {attacker}", "{name} conquered by {attacker}"),
)
AT_LAST = Angle(
    (", after {months} months", ", {months} months after they took power"),
    ("they had held {name} for {months} months", "their rule in {name} lasted {months} months"),
)
SPREADING = Angle((". That makes {count} domains under rebel rule", ". Rebels now hold {count} domains"))
SUBJECTS = Angle((". Some {people} people now live under their rule", ". They have {people} subjects"))
LARGEST = Angle(
    (", and no other domain is now so large", ", the largest of any domain"),
    ("no domain is now as large as {name}", "that makes {name} the largest of all"),
    (
        "{name} now the largest",
        "{name} [takes|take] the lead",
        "none larger than {name}",
        "first place for {name}",
    ),
)
TOPPLED = Angle(
    (", and first place passes to {other}", ", which leaves {other} the largest domain"),
    ("first place passes from {name} to {other}", "that leaves {other} the largest domain"),
    ("{name} no longer the largest", "first place passes to {other}"),
)
EMPTIED = Angle(
    (", with nobody left", ", and not a soul remains"),
    ("nobody is left in {name}", "not a soul remains in {name}"),
    ("nobody left in {name}", "{name} deserted"),
)
RISING = Angle(
    (", a {nth} month of growth in a row", ", which makes {months} good months running"),
    ("for {name} it is the {nth} month of growth in a row", "that makes {months} months running for {name}"),
    ("{name} [grows|grow] again", "{name} still growing", "another good month for {name}", "{name} up again"),
)
SINKING = Angle(
    (", a {nth} month of loss in a row", ", which makes {months} bad months running"),
    (
        "for {name} it is the {nth} loss in as many months",
        "that makes {months} bad months running for {name}",
    ),
    (
        "{name} [shrinks|shrink] again",
        "no respite for {name}",
        "another loss for {name}",
        "{name} down again",
    ),
)
RECOVERED = Angle(
    (
        ", making good the loss of {when}",
        ", which wins back what {when} took",
        ", just as before the setback of {when}",
        ", and the loss of {when} is mended",
    ),
    (
        "for {name}, that makes good the loss of {when}",
        "that gives {name} back what {when} took",
        "{name} [has|have] thus recovered from the setback of {when}",
        "that repairs what {when} cost {name}",
    ),
    ("{name} [recovers|recover]", "{name} on the mend", "a recovery for {name}", "{name} [rallies|rally]"),
)
RELAPSED = Angle(
    (
        ", undoing the growth of {when}",
        ", and the gain of {when} is gone",
        ": the growth of {when} did not last",
        ", which takes back what {when} gave",
    ),
    (
        "for {name}, that undoes the growth of {when}",
        "that costs {name} the gain of {when}",
        "what {name} gained in {when} did not last",
        "{name} could not keep the growth of {when}",
    ),
    ("{name} [falls|fall] back", "a step back for {name}", "a gain undone in {name}", "a reverse for {name}"),
)
RESTLESS = Angle(
    (
        ", in one more turn of fortune",
        ", as the tide there turns yet again",
        ", the latest of many ups and downs",
        ", and nobody there expects it to last",
    ),
    ("it is one more turn of fortune for {name}", "so the tide turns yet again for {name}"),
    ("ups and downs in {name}", "the tide turns again in {name}"),
)
LEVEL = Angle(
    (", level with {other}", ", a match now for {other}"),
    ("that brings {name} level with {other}", "that makes {name} a match for {other}"),
    ("{name} [draws|draw] level with {other}", "{name} a match for {other}", "{name} level with {other}"),
)
AHEAD = Angle(
    (", ahead now of {other}", ", leaving {other} behind"),
    ("that puts {name} ahead of {other}", "that takes {name} past {other}"),
    (
        "{name} [outgrows|outgrow] {other}",
        "{name} [passes|pass] {other}",
        "{name} ahead of {other}",
        "{other} outgrown by {name}",
    ),
)
BEHIND = Angle(
    (", behind {other}", ", smaller now than {other}"),
    ("that puts {name} behind {other}", "that leaves {name} smaller than {other}"),
    ("{name} [falls|fall] behind {other}", "{name} now smaller than {other}", "{name} behind {other}"),
)
STIRRED = Angle(
    (", the first change of size there in {months} months", ", after {months} months at one size"),
    (
        "it is the first change of size for {name} in {months} months",
        "{name} had stayed at one size for {months} months",
    ),
)
PEOPLED = Angle((", with {people} people", ", or {people} souls", ", a populace of {people}"))

#: The most telling first.
_ORDER = (
    *(INVADER, VICTOR, AT_LAST, SPREADING, SUBJECTS, LARGEST, TOPPLED, EMPTIED, RISING, SINKING, LEVEL),
    *(AHEAD, BEHIND, RECOVERED, RELAPSED, RESTLESS, STIRRED, PEOPLED),
)


#: These earn one domain the headline, though others have done the like.
STRIKING = (LARGEST, TOPPLED, EMPTIED, RISING, SINKING, LEVEL, AHEAD)
#: Their headline says it all, so the text looks for something else.
SAID_AT_ONCE = (INVADER, LEVEL, AHEAD, BEHIND, RESTLESS)


def followed(found: Sequence[Happening]) -> set[str]:
    """The domains whose past the survey must hold."""
    groups = (
        [it for it in found if it.topic is topic] for topic in (topics.GREW, topics.SHRANK, topics.FREED)
    )
    return {it.domain_id for group in groups for it in group[:MOST_FOLLOWED] if it.domain_id}


def slants(group: Sequence[Happening], survey: Survey) -> list[tuple[Happening, Slant]]:
    """The best of each of these like happenings that has one, the most telling first."""
    best = [
        (it, next((each for each in _slants(it, survey) if each.angle is not it.spent), None))
        for it in group[:MOST_FOLLOWED]
    ]
    return sorted(((it, slant) for it, slant in best if slant), key=lambda each: _ORDER.index(each[1].angle))


def _slants(it: Happening, survey: Survey) -> Iterator[Slant]:
    if it.topic is topics.CONQUERED and it.facts["attacker"] not in (None, UNKNOWN_DOMAIN):
        yield Slant(INVADER, {})
    if it.topic is topics.CONQUERED and it.facts["ruler"]:
        yield Slant(VICTOR, {})
    # From this close backwards.
    past = (survey.standing(it.domain_id or "", it.month - back) for back in range(MEMORY + 1))
    trail = [each for each in takewhile(bool, past) if each]
    if it.topic is topics.FREED:
        held = len(list(takewhile(lambda each: each.status == Status.USURPED, trail[1:])))
        if 1 < held < MEMORY:
            yield Slant(AT_LAST, {"months": spelled(held)})
    elif it.topic is topics.USURPED and trail:
        if (held := sum(each.status == Status.USURPED for each in survey.inhabited(it.month).values())) > 1:
            yield Slant(SPREADING, {"count": spelled(held)})
        if trail[0].populace:
            yield Slant(SUBJECTS, {"people": f"{trail[0].populace:,}"})
    elif it.topic in (topics.GREW, topics.SHRANK) and trail and trail[0].inhabited:
        yield from _of_size(it, [each.siz for each in trail], survey)
        if trail[0].populace:
            yield Slant(PEOPLED, {"people": f"{trail[0].populace:,}"})


def _of_size(it: Happening, sizes: list[int], survey: Survey) -> Iterator[Slant]:
    grew, month = it.topic is topics.GREW, it.month
    if not sizes[0]:
        yield Slant(EMPTIED, {})
    if len(sizes) < 2:
        return
    leader, former = survey.largest(month), survey.largest(month - 1)
    if grew and leader == it.domain_id != former:
        yield Slant(LARGEST, {})
    if not grew and leader and former == it.domain_id != leader:
        yield Slant(TOPPLED, {"other": in_text(survey.name(leader, month))})
    steps = [(after - before) * (1 if grew else -1) for after, before in pairwise(sizes)]
    run = len(list(takewhile(lambda step: step > 0, steps)))
    if 1 < run < MEMORY:
        yield Slant(RISING if grew else SINKING, {"nth": ordinal(run), "months": spelled(run)})
    still = len(list(takewhile(lambda step: not step, steps[1:])))
    changed = still + 1 < len(steps)
    moves = [step for step in steps if step]
    turns = len(list(takewhile(lambda pair: pair[0] * pair[1] < 0, pairwise(moves))))
    # A domain that only goes up and down is told so once, and then the gazette looks for other things to say.
    if turns in (1, 2) and changed and sizes[still + 2] == sizes[0]:
        yield Slant(RECOVERED if grew else RELAPSED, {"when": survey.called(month - still - 1, month)})
    if turns == 4:
        yield Slant(RESTLESS, {})
    yield from _among_rivals(it, sizes[1], survey)
    if changed and still >= LONG_STILL:
        yield Slant(STIRRED, {"months": spelled(still)})


def _among_rivals(it: Happening, before: int, survey: Survey) -> Iterator[Slant]:
    """A place among many equals is no news."""
    # Three of a kind are as little news as more, and one of any four may be the domain itself.
    gaps = {
        key: (before - was, it.siz - now)
        for (was, now), keys in survey.moves(it.month).items()
        for key in keys[:4]
        if key != it.domain_id
    }
    level = [key for key, (was, gap) in gaps.items() if was < 0 == gap]
    ahead = [key for key, (was, gap) in gaps.items() if was <= 0 < gap]
    behind = [key for key, (was, gap) in gaps.items() if was >= 0 > gap]
    # Neighbours draw level so often that it is told only every other month.
    rises = (AHEAD, ahead), (LEVEL, level * (it.month % 2))
    for angle, keys in rises if it.topic is topics.GREW else ((BEHIND, behind),):
        if 0 < len(keys) <= 2:
            names = sorted(in_text(survey.name(key, it.month)) for key in keys)
            yield Slant(angle, {"other": listed(names)})
