"""A row's words, filled in for one domain."""

import re
import zlib
from collections.abc import Sequence

from domains.rules.base.wording import capitalised
from domains.rules.realm.domain import Domain
from domains.rules.realm.events.rows import SLOT
from domains.rules.realm.gazette.grammar import in_text
from domains.rules.realm.outcomes.vocabulary import Outcome

_SENTENCE_OVER = re.compile(r"(?:\A|[.!?][”\"]?\s+|\n)[“\"]?\Z")


def filled(text: str, domain: Domain) -> str:
    def slot(found: re.Match[str]) -> str:
        name = in_text(domain.name)
        words = {"domain": name, "ruler": in_text(domain.ruler) or f"the ruler of {name}"}.get(found[1])
        if words is None:
            return found[0]
        opens = _SENTENCE_OVER.search(text, max(found.start() - 5, 0), found.start())
        return capitalised(words) if opens else words

    return SLOT.sub(slot, text) if "{" in text else text


def news_for(wordings: Sequence[str], domain: Domain, month: int) -> str:
    """One of them, or nothing if there are none. It takes no die, so it gives nothing of a seed away."""
    if not wordings:
        return ""
    return filled(wordings[zlib.crc32(f"{domain.name}/{month}".encode()) % len(wordings)], domain)


def outcomes_for(outcomes: Sequence[Outcome], domain: Domain) -> tuple[Outcome, ...]:
    """With the words of their news filled in."""
    return tuple(_filled_outcome(each, domain) if each.news or each.roll else each for each in outcomes)


def _filled_outcome(outcome: Outcome, domain: Domain) -> Outcome:
    if (news := outcome.news) and "{" in news.text:
        return outcome.model_copy(
            update={"news": news.model_copy(update={"text": filled(news.text, domain)})}
        )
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
