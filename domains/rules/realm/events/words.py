"""A row's words, filled in for one domain."""

import re
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, cast

from domains.rules.base import limits
from domains.rules.base.wording import capitalised
from domains.rules.realm.domain import Domain
from domains.rules.realm.events.rows import LONGEST_TEXT, SLOT, TableEvent
from domains.rules.realm.gazette.grammar import in_text
from domains.rules.realm.outcomes.vocabulary import Outcome, OutcomeModel
from domains.rules.realm.sites.state import Site

UNNAMED_LAIR = "a lair in the wilds"

_NO_BRACES = str.maketrans("{}", "()")
_SENTENCE_OVER = re.compile(r"(?:\A|[.!?][”\"]?\s+|\n)[“\"]?\Z")


def filled(text: str, domain: Domain) -> str:
    if "{" not in text:
        return text
    name = in_text(domain.name)
    ruler = in_text(domain.ruler) or f"the ruler of {name}"
    return _with_slots(text, {"domain": name, "ruler": ruler, "lair": UNNAMED_LAIR})


def _with_slots(text: str, slots: Mapping[str, str]) -> str:
    def slot(found: re.Match[str]) -> str:
        if (words := slots.get(found[1])) is None:
            return found[0]
        opens = _SENTENCE_OVER.search(text, max(found.start() - 5, 0), found.start())
        return capitalised(words) if opens else words

    return SLOT.sub(slot, text)


def naming(row: TableEvent, lair: Site | None) -> TableEvent:
    """With the lair's name in all its words. They keep within their limits, since a dilemma stores them."""
    if lair is None:
        return row
    slots = {"lair": as_slot(lair)}

    def named(part: Any, field: str) -> Any:
        if isinstance(part, str):
            most = limits.NAME_LENGTH if field in ("title", "label", "name") else max(len(part), LONGEST_TEXT)
            return _with_slots(part, slots)[:most]
        if isinstance(part, tuple):
            return tuple(named(each, field) for each in part)
        if not isinstance(part, OutcomeModel):
            return part
        return part.model_copy(update={key: new for key, old in part if (new := named(old, key)) != old})

    return cast(TableEvent, named(row, ""))


def as_slot(lair: Site) -> str:
    return in_text(lair.name.translate(_NO_BRACES))


def news_for(wordings: Sequence[str], domain: Domain, month: int) -> str:
    """One of them, or nothing if there are none. It takes no die, so it gives nothing of a seed away."""
    if not wordings:
        return ""
    return filled(wordings[zlib.crc32(f"{domain.name}/{month}".encode()) % len(wordings)], domain)


def outcomes_for(outcomes: Sequence[Outcome], domain: Domain) -> tuple[Outcome, ...]:
    """With the words of their news, and the names of their raiders, filled in."""
    return tuple(_filled_outcome(it, domain) if it.news or it.attack or it.roll else it for it in outcomes)


def _filled_outcome(outcome: Outcome, domain: Domain) -> Outcome:
    if (news := outcome.news) and "{" in news.text:
        return outcome.model_copy(
            update={"news": news.model_copy(update={"text": filled(news.text, domain)})}
        )
    if (raiders := outcome.attack) and "{" in raiders.name:
        name = filled(raiders.name, domain)[: limits.NAME_LENGTH]
        return outcome.model_copy(update={"attack": raiders.model_copy(update={"name": name})})
    if roll := outcome.roll:
        results = tuple(
            each
            if (own := outcomes_for(each.outcomes, domain)) == each.outcomes
            else each.model_copy(update={"outcomes": own})
            for each in roll.results
        )
        if results != roll.results:
            return outcome.model_copy(update={"roll": roll.model_copy(update={"results": results})})
    return outcome
