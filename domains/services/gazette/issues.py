"""Each closed month's gazette as it reads now: the generated piece, or a GM's version of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter

from domains.rules.realm.gazette import story
from domains.rules.realm.gazette.angles import followed
from domains.rules.realm.gazette.happenings import happenings
from domains.rules.realm.gazette.piece import Piece, gazette
from domains.rules.realm.gazette.survey import MEMORY, Survey
from domains.services.core.seat import Seat
from domains.storage.database import Session
from domains.storage.queries import gazette as stored
from domains.storage.tables.gazette import GazetteRow


@dataclass(frozen=True, slots=True)
class Issue:
    month: int
    generated: Piece
    #: The public domains by the names that they had, by id.
    survey: Survey
    #: Those that have news, the weightiest first.
    domain_ids: Sequence[str]
    row: GazetteRow | None
    #: The latest version that a GM wrote of a close that was undone.
    undone: GazetteRow | None
    #: Why the GM's version is not shown, if it is not.
    set_aside: str = ""

    @property
    def held(self) -> bool:
        return bool(self.row and self.row.held)

    @property
    def edited(self) -> bool:
        return bool(self.row and self.row.headline and not self.set_aside)

    @property
    def piece(self) -> Piece:
        return written(self.row.headline, self.row.text) if self.row and self.edited else self.generated


def written(headline: str, text: str) -> Piece:
    """A blank line parts two paragraphs."""
    paragraphs = re.split(r"\n\s*\n", "\n".join(text.splitlines()))
    return Piece(headline, tuple(filter(None, map(str.strip, paragraphs))))


def issues(seat: Seat, months: range) -> list[Issue]:
    """Of closed months, in a few queries however many they are. Who asks makes no difference."""
    db, campaign_id = seat.db, seat.campaign.id
    names = stored.public_names(db, campaign_id)
    recent = stored.standings(db, campaign_id, range(months[0] - 1, months.stop), names.keys())
    survey = Survey(seat.rules.calendar, names, recent, stored.renamings_after(db, campaign_id, months[0]))
    by_month = groupby(stored.news_of(db, campaign_id, months), attrgetter("month"))
    told = {month: happenings(lines, survey) for month, lines in by_month}
    news = {month: told.get(month, []) for month in months}
    few = {key for found in news.values() for key in followed(found)}
    earlier = stored.standings(db, campaign_id, range(months[0] - MEMORY, months[0] - 1), few, few=True)
    survey = replace(survey, standings=earlier | recent)
    rows = stored.editions(db, campaign_id, months)
    standing = {row.month: row for row in rows if not row.undone}
    undone = {row.month: row for row in rows if row.undone and row.headline}
    causes = causes_to_set_aside(db, campaign_id, [row for row in standing.values() if row.headline], months)
    return [
        Issue(
            month,
            gazette(month, found, survey),
            survey,
            list(dict.fromkeys(it.domain_id for it in found if it.domain_id)),
            standing.get(month),
            undone.get(month),
            causes.get(month, ""),
        )
        for month, found in news.items()
    ]


def issue_of(seat: Seat, month: int) -> Issue:
    return issues(seat, range(month, month + 1))[0]


def causes_to_set_aside(
    db: Session, campaign_id: str, rows: Sequence[GazetteRow], months: range
) -> dict[int, str]:
    """A GM's words cannot be reworded, so they give way whole when what they tell is no longer public."""
    if not rows:
        return {}
    named = {key for row in rows for key in row.domain_ids.split()}
    hidden = stored.hidden_among(db, campaign_id, named)
    notes = stored.public_notes(db, campaign_id, months)
    causes = {}
    for row in rows:
        if secrets := sorted(hidden[key] for key in row.domain_ids.split() if key in hidden):
            causes[row.month] = f"It names a domain that has since been hidden: {', '.join(secrets)}."
        elif not notes.keys() >= set(row.note_ids.split()):
            causes[row.month] = "It may tell of a note that is no longer public."
    return causes


def chapters(seat: Seat, spans: Sequence[range], names: dict[str, str]) -> tuple[list[story.Chapter], Survey]:
    """They call each domain what it is called today."""
    ends = {month for span in spans for month in (span[0], span[-1])}
    survey = Survey(
        seat.rules.calendar, names, stored.standings(seat.db, seat.campaign.id, ends, names.keys()), {}
    )
    lines = stored.turning_points(seat.db, seat.campaign.id, spans) if spans else []
    return [story.chapter(span, lines, survey, place) for place, span in enumerate(spans)], survey
