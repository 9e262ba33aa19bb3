"""Since you were last here: what a member has missed, short and by importance."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from pydantic import Field

from domains.rules.base.wording import excerpt
from domains.rules.realm.gazette import story
from domains.rules.realm.gazette.affairs import is_of_a_revolt, retold
from domains.rules.realm.gazette.survey import Survey
from domains.rules.realm.journal.weights import Weight, weight_of
from domains.rules.realm.journal.wording.chronicle import NOTE
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.domains.losses import months_of_loss
from domains.services.gazette.issues import issue_of
from domains.services.gazette.visits import last_visit
from domains.services.letters.reading import unread_letters
from domains.services.petitions.reading import petition_news
from domains.storage.queries import gazette as stored

#: Of one kind of their own affairs, of them all, and of the world's.
MOST, MOST_OWN, MOST_NEWS = 2, 7, 3
#: Only so many of their domains' latest lines are weighed.
LINES_WEIGHED = 300

MissedKind = Literal["fortune", "event", "answer", "letter", "news", "gazette"]


class Missed(View):
    kind: MissedKind
    weight: Weight
    """From 1 to 4, which is the fall of a domain."""
    text: str
    month: int | None = None
    domain_id: str | None = None
    path: str
    """The page that tells more, after the campaign's address."""


class CatchUp(View):
    first_visit: bool
    """No earlier visit is known, so nothing was missed, and the story so far is the thing to read."""
    since: datetime | None = None
    months_closed: int = 0
    summary: str = ""
    items: list[Missed] = Field(default_factory=list)
    """Their own affairs, the weightiest first, and then the world's."""


@campaign_query(Who.MEMBER)
def catch_up(seat: Seat) -> CatchUp:
    if not (visit := last_visit(seat)):
        return CatchUp(first_visit=True)
    (since, line), now = visit, seat.campaign.month
    months = range(stored.first_month_after(seat.db, seat.campaign.id, line) or now, now)
    own = seat.member.ruled | months_of_loss(seat).keys()
    fortunes = _fortunes(seat, months.start, line) if months else ()
    affairs = [*fortunes, *_post(seat), *_events(seat, own, months.start, line)]
    items = sorted(affairs, key=lambda it: -it.weight)[:MOST_OWN]
    # A treaty is both a party's own affair and the world's news.
    told = [each.text for each in items]
    items += (it for it in _news(seat, own, months.start, line) if not any(it.text in each for each in told))
    items += _gazette(seat, months[-1]) if months else ()
    closed = f"{len(months):,} months have" if months[1:] else "A month has"
    return CatchUp(
        first_visit=False,
        since=since,
        months_closed=len(months),
        summary=f"{closed} closed, and it is now {seat.rules.calendar.name_of(now)}." if months else "",
        items=items,
    )


def _fortunes(seat: Seat, month: int, line: int) -> Iterator[Missed]:
    found = stored.own_fortunes(seat.db, seat.sight, month, line)
    for it in sorted(found, key=lambda it: (-it.change, -it.siz))[:MOST]:
        path = f"/domains/{it.domain_id}/history"
        yield Missed(kind="fortune", weight=Weight.MAJOR, text=str(it), domain_id=it.domain_id, path=path)


def _events(seat: Seat, own: set[str], month: int, line: int) -> list[Missed]:
    """A revolt or a battle is told in several lines, so a domain's month has one, and so has each type.

    Its revolts have one between them, so that a rising is not told after its end.
    """
    found = stored.own_lines(seat.db, seat.sight, own, month, line, LINES_WEIGHED)
    weighed = [(weight_of(it.type, it.kind, stored.facts_of(it.facts)), it) for it in found]
    items, told = [], set[object]()
    for weight, it in sorted(weighed, key=lambda each: (-each[0], -each[1].month, each[1].seq)):
        sort = "revolt" if is_of_a_revolt(it.type, it.kind) else (it.type, it.kind)
        marks = {(it.domain_id, it.month, it.kind == NOTE), (it.domain_id, sort)}
        own_deed = it.actor == seat.member.name
        if weight >= Weight.NOTABLE and it.text and not own_deed and told.isdisjoint(marks):
            told |= marks
            facts = stored.facts_of(it.facts)
            text = retold(it.type, facts, it.name, seat.member.known) or seat.sight.worded(it.text, it)
            text = f"{it.actor} writes: {text}" if it.kind == NOTE else text
            text = (
                f"{it.name}: {text}" if len(own) > 1 and it.name.casefold() not in text.casefold() else text
            )
            path = f"/domains/{it.domain_id}/reports?month={it.month}"
            items.append(
                Missed.copied_from(
                    it, kind="event", weight=weight, text=excerpt(text, story.LONGEST_MOMENT), path=path
                )
            )
    return items[:MOST]


def _post(seat: Seat) -> Iterator[Missed]:
    for each in [it for it in petition_news(seat) if it.unread][:MOST]:
        path = f"/petitions/{each.id}"
        yield Missed(
            kind="answer", weight=Weight.MAJOR, text=each.headline, domain_id=each.domain_id, path=path
        )
    for talk in unread_letters(seat)[:MOST]:
        path = f"/letters/{talk.id}"
        yield Missed(kind="letter", weight=Weight.MAJOR, text=talk.headline, month=talk.month, path=path)


def _news(seat: Seat, own: set[str], month: int, line: int) -> Iterator[Missed]:
    lines = stored.turning_points(seat.db, seat.campaign.id, [range(month, seat.campaign.month + 1)], line)
    others = [it for it in lines if it.domain_id not in own and it.author != seat.member.name]
    survey = Survey(
        seat.rules.calendar, stored.public_names(seat.db, seat.campaign.id) if others else {}, {}, {}
    )
    for it in story.moments(others, survey, MOST_NEWS):
        yield Missed.copied_from(it, kind="news", path=f"/gazette?month={it.month}")


def _gazette(seat: Seat, month: int) -> Iterator[Missed]:
    if not (issue := issue_of(seat, month)).held:
        text = f"The latest gazette: “{issue.piece.headline}”"
        yield Missed(
            kind="gazette", weight=Weight.MINOR, text=text, month=month, path=f"/gazette?month={month}"
        )
