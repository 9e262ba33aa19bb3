"""The GMs' digest: what changed and what needs them, the weightiest first."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic import Field
from pydantic_core import from_json

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.economy.orders import Focus
from domains.rules.realm.gazette.grammar import stopped
from domains.rules.realm.journal import digest as rules
from domains.rules.realm.journal.digest import Happening, Topic
from domains.rules.realm.journal.weights import KIND_WEIGHTS, Weight
from domains.rules.realm.journal.wording.skips import span
from domains.services.core.csv_export import Download, csv_chunks, in_chunks
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.desk.items import DeskItem
from domains.services.desk.reading import decisions
from domains.services.digest.figures import DigestEntry
from domains.services.journal.reading import Months
from domains.storage.queries.digest import latest_lines, months_figures
from domains.storage.queries.rulers import lost_by_players
from domains.storage.queries.skips import skip_covering

MOST_NAMED = 5
#: An old line has no type, and its news would only repeat the figures.
_OLD_KINDS = {kind for kind, weight in KIND_WEIGHTS.items() if weight >= Weight.NOTABLE} - {"news", "note"}


class WhichMonths(Months):
    """Without months it is the latest close, or the whole time skip that made it."""

    players_only: bool = Field(
        default=False, description="Only domains that a player rules, or lost in these months."
    )


class DigestFilter(WhichMonths, Paging):
    pass


class DomainDigest(DigestEntry):
    focus: Focus | None
    """In the last of the months."""
    weight: Weight
    """That of the weightiest thing that befell it, from 0 for routine to 4 for a fall."""
    happened: list[str]
    """The weightiest first. Of like things, only the latest."""


class NamedDomain(View):
    id: str
    name: str


class Headline(View):
    topic: Topic
    heading: str
    count: int
    """How many domains it befell."""
    named: list[NamedDomain]
    """The first of those, in the digest's order."""


class Totals(View):
    domains: int
    played: int
    income: int
    spending: int
    troops: int


class Digest(View):
    from_month: int
    to_month: int
    title: str
    needs: list[DeskItem]
    """The first of the things that wait for a GM now. Empty in the digest of an earlier month."""
    needed: int
    """How many of those there are in all."""
    headlines: list[Headline]
    """The weightiest first."""
    elsewhere: list[str]
    """The weightiest of the news that is about no one domain."""
    totals: Totals
    domains: Page[DomainDigest]
    """The players', with any that they lost in these months, come first. Then the weightiest and largest."""


@campaign_query(Who.GM)
def get_digest(seat: Seat, asked: DigestFilter) -> Digest:
    first, last = _months(seat, asked)
    ranked, befell = _ranked(seat, first, last, asked.players_only)
    needs = decisions(seat) if last == seat.campaign.month - 1 else []
    shown = [_entry(row, befell[row["domain_id"]]) for row in ranked[asked.cursor :][: asked.limit + 1]]
    sums = {name: sum(row[name] for row in ranked) for name in ("played", "income", "spending", "troops")}
    return Digest(
        from_month=first,
        to_month=last,
        title=span(first, last).capitalize(),
        needs=needs[:MOST_NAMED],
        needed=len(needs),
        headlines=_headlines(ranked, befell),
        elsewhere=[each.text for each in befell[None][:MOST_NAMED]],
        totals=Totals(domains=len(ranked), **sums),
        domains=page_of(shown, asked),
    )


@campaign_query(Who.GM)
def latest_headlines(seat: Seat) -> list[Headline]:
    """Those of the last close alone, which cost the same after a long time skip."""
    closed = seat.campaign.month - 1
    return _headlines(*_ranked(seat, closed, closed, players_only=False))


@campaign_query(Who.GM)
def export_digest(seat: Seat, asked: WhichMonths) -> Download:
    first, last = _months(seat, asked)
    ranked, befell = _ranked(seat, first, last, asked.players_only)
    names = [*(name for name in DomainDigest.model_fields if name != "domain_id"), "domain_id"]
    entries = (_entry(row, befell[row["domain_id"]]).model_dump(mode="json") for row in ranked)
    worded = (entry | {"happened": " ".join(entry["happened"])} for entry in entries)
    rows = ([first, last, *map(entry.get, names)] for entry in worded)
    chunks = csv_chunks(["from_month", "to_month", *names], ("domain", "happened"), in_chunks(rows))
    return Download(f"{seat.campaign.name} digest of {span(first, last)}.csv", chunks)


def _months(seat: Seat, asked: Months) -> tuple[int, int]:
    closed = seat.campaign.month - 1
    last = asked.to_month or closed
    if not 1 <= max(last, asked.from_month or 0) <= closed:
        raise NotFound(f"Month {max(last, asked.from_month or 1)} has not closed, so it has no digest yet.")
    skip = None if asked.to_month else skip_covering(seat.db, seat.campaign.id, closed)
    first = asked.from_month or (skip.first_month if skip else last)
    if last - first >= limits.SKIP_MONTHS:
        raise Illegal(f"A digest covers at most {limits.SKIP_MONTHS} months. Ask for fewer.")
    return first, last


Befell = defaultdict[str | None, list[Happening]]


def _ranked(seat: Seat, first: int, last: int, players_only: bool) -> tuple[list[Any], Befell]:
    """The domains' figures in the digest's order, and what befell each."""
    rows = list(months_figures(seat.db, seat.sight, first, last, players_only=False))
    theirs = {row["domain_id"] for row in rows if row["played"]}
    theirs |= lost_by_players(seat.db, seat.campaign.id, first, last)
    rows = [row for row in rows if row["domain_id"] in theirs] if players_only else rows
    befell: Befell = defaultdict(list)
    latest = last == seat.campaign.month - 1
    told = rules.TOLD_TYPES, _OLD_KINDS, rules.STORY_TYPES, rules.WRITTEN_TYPES
    for line in latest_lines(seat.db, seat.campaign.id, first, last, *told):
        befell[line.domain_id].append(_of_line(line))
    for row in rows:
        figures = row["siz_start"], row["siz_end"], row["revolts"], row["rebels"]
        befell[row["domain_id"]] += rules.of_figures(*figures, row["in_revolt"] and latest)
    befell.update({key: rules.by_weight(happenings) for key, happenings in befell.items()})
    rows.sort(
        key=lambda it: (it["domain_id"] not in theirs, -_weight(befell[it["domain_id"]]), -it["siz_end"])
    )
    return rows, befell


def _of_line(line: Any) -> Happening:
    # An archive may bring any facts.
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        return rules.of_line(
            line.type, line.kind, line.facts and from_json(line.facts), line.text, line.other
        )
    return rules.of_line(line.type, line.kind, None, line.text, line.other)


def _weight(happenings: Sequence[Happening]) -> Weight:
    return happenings[0].weight if happenings else Weight.ROUTINE


def _entry(row: Any, happenings: Sequence[Happening]) -> DomainDigest:
    happened = [stopped(it.text) for it in happenings if it.text]
    return DomainDigest(**row, weight=_weight(happenings), happened=happened)


def _headlines(ranked: Sequence[Any], befell: Befell) -> list[Headline]:
    under: dict[Topic, list[Any]] = {topic: [] for topic in Topic}
    for row in ranked:
        for topic in {each.topic for each in befell[row["domain_id"]]}:
            under[topic].append(row)
    return [
        Headline(
            topic=topic,
            heading=rules.HEADINGS[topic],
            count=len(rows),
            named=[NamedDomain(id=row["domain_id"], name=row["domain"]) for row in rows[:MOST_NAMED]],
        )
        for topic, rows in under.items()
        if rows
    ]
