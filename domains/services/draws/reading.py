"""The draws that are to come. Only the GMs may read them."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import BaseModel, Field

from domains.rules.base.fields import Id
from domains.rules.base.wording import listed, plural
from domains.rules.realm.events.prospects import unhindered
from domains.rules.realm.events.rows import Option, TableEvent
from domains.rules.realm.events.table import EventTable
from domains.rules.realm.events.words import filled, outcomes_for
from domains.rules.realm.outcomes.foresight import (
    Foreseen,
    clocks_named,
    domains_named,
    foresee,
    touch_the_map,
)
from domains.rules.realm.outcomes.state import Fate
from domains.rules.realm.world import World
from domains.services.core.csv_export import Download, csv_chunks, in_chunks
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.desk.items import DeskItem
from domains.services.draws.views import NO_SUCH_DRAW, DrawView, draw_views
from domains.services.event_table.own_copy import current_table
from domains.services.outcomes.applying import with_the_map
from domains.services.stances.drawn_marches import Found, drawn_march_views, find_marches
from domains.storage.queries import draws as stored
from domains.storage.queries.domains import domains_by_id, with_ids
from domains.storage.queries.outcomes import load_clocks
from domains.storage.queries.rulers import load_players, played

MOST_NAMED = 3


class WhichDraws(BaseModel):
    later: bool = Field(default=False, description="Those of later closes, in place of the coming one's.")
    players_only: bool = Field(default=False, description="Only those of domains that a player rules.")
    domain_id: Id | None = Field(default=None, description="Only this domain's, and a march against it.")
    optional_only: bool = Field(default=False, description="Leave out the marches that wait for a GM's yes.")


class DrawFilter(WhichDraws, Paging):
    limit: int = Field(default=1000, ge=1, le=1000, description="The most items to return.")
    results: bool = Field(default=False, description="Also work out what each would do.")


class Result(View):
    option: str | None
    """Its label, in a dilemma."""
    default: bool
    lines: list[Foreseen]
    leads_to: str
    """Its follow-up, in words."""


class Drawn(DrawView):
    results: list[Result] | None = None
    """By today's figures: one for an event, and one for each option of a dilemma."""


class WholeDraw(Drawn):
    event: TableEvent | None
    """Its row, as it can be edited. Null if that is gone from the table."""


class Draws(Page[Drawn], View):
    """Marches come first. Of marches and of events, those that touch a player's domain do."""

    total: int


def _listed(
    seat: Seat, asked: WhichDraws, offset: int = 0, limit: int | None = None
) -> tuple[list[stored.Listed], int]:
    coming, campaign_id = stored.shows_at(seat.campaign.month), seat.campaign.id
    where = [~coming if asked.later else coming]
    where += [played(campaign_id)] if asked.players_only else []
    where += [with_ids(asked.domain_id)] if asked.domain_id else []
    return stored.list_draws(seat.db, campaign_id, *where, offset=offset, limit=limit)


def _marches(seat: Seat, asked: WhichDraws) -> list[Found]:
    found = [] if asked.later else find_marches(seat, asked.domain_id)
    found = [each for each in found if not (each.waits and asked.optional_only)]
    return [each for each in found if each.players or not asked.players_only]


@campaign_query(Who.GM)
def list_draws(seat: Seat, asked: DrawFilter) -> Draws:
    marches = _marches(seat, asked)
    first, offset = marches[asked.cursor :][: asked.limit + 1], max(asked.cursor - len(marches), 0)
    found, total = _listed(seat, asked, offset, max(asked.limit + 1 - len(first), 1))
    if offset and not found:
        total = _listed(seat, asked, limit=1)[1]
    events = _with_results(seat, found) if asked.results else draw_views(seat, found)
    items = [Drawn(**dict(it)) for it in (*drawn_march_views(seat, first), *events)]
    return Draws(**dict(page_of(items, asked)), total=total + len(marches))


def whole_draw(seat: Seat, draw_id: str) -> WholeDraw:
    for march in drawn_march_views(seat, find_marches(seat, march_id=draw_id)):
        return WholeDraw(**dict(march), event=None)
    found, _ = stored.list_draws(seat.db, seat.campaign.id, stored.with_id(stored.DRAWS, draw_id))
    if not found:
        raise NotFound(NO_SUCH_DRAW)
    draw = found[0].draw
    row = draw.worded_by(current_table(seat))
    return WholeDraw(**dict(_with_results(seat, found)[0]), event=row)


get_draw = campaign_query(Who.GM)(whole_draw)


def _with_results(seat: Seat, found: list[stored.Listed]) -> list[Drawn]:
    if not found:
        return []
    table = current_table(seat)
    rows = [each.draw.worded_by(table) for each in found]
    outcomes = [each for row in rows if row for upshot in row.upshots for each in upshot.outcomes]
    ids = [*(each.draw.domain_id for each in found), *domains_named(outcomes)]
    named = domains_by_id(seat.db, ids).values()
    domains = {it.id: unhindered(it) for campaign_id, it in named if campaign_id == seat.campaign.id}
    world = World(domains, clocks=load_clocks(seat.db, seat.campaign.id, clocks_named(outcomes)))
    if touch_the_map(outcomes):
        world = with_the_map(
            seat, replace(world, players=load_players(seat.db, "campaign_id", [seat.campaign.id])), outcomes
        )
    return [
        Drawn(**dict(view), results=list(_results(seat, world, view, row, table)) if row else [])
        for view, row in zip(draw_views(seat, found), rows, strict=True)
    ]


def _results(
    seat: Seat, world: World, draw: DrawView, row: TableEvent, table: EventTable
) -> Iterator[Result]:
    domain = world.domains[draw.domain_id]
    for upshot in row.options or (row,):
        fate, sequel = Fate(domain.id, outcomes_for(upshot.outcomes, domain), drawn=True), upshot.leads_to
        next_row = table.get(sequel.key) if sequel else None
        yield Result(
            option=filled(upshot.label, domain) if isinstance(upshot, Option) else None,
            default=upshot is row.default_option,
            lines=foresee(world, fate, draw.month + bool(row.options), seat.rules, closing=True),
            leads_to=f"“{filled(next_row.title, domain)}” follows {plural(sequel.months, 'month')} later."
            if sequel and next_row
            else "",
        )


@campaign_query(Who.GM)
def export_draws(seat: Seat, asked: WhichDraws) -> Download:
    texts = ("domain", "title", "text", "signs", "hook", "follows", "obstacle")
    columns = ("month", *texts, "kind", "source", "edited", "played", "key", "id", "domain_id")
    views = [*drawn_march_views(seat, _marches(seat, asked)), *draw_views(seat, _listed(seat, asked)[0])]
    rows = ([getattr(view, name) for name in columns] for view in views)
    return Download(f"{seat.campaign.name} draws.csv", csv_chunks(columns, texts, in_chunks(rows)))


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    """One item stands for them all, however many domains there are."""
    found, total = _listed(seat, WhichDraws(), limit=MOST_NAMED)
    marches = [each.drawn for each in _marches(seat, WhichDraws(optional_only=True))]
    if total := total + len(marches):
        named = [f"a march from {it.domain} to {it.march.aim} {it.target}" for it in marches[:MOST_NAMED]]
        events = draw_views(seat, found[: MOST_NAMED - len(named)])
        named += [f"“{each.title}” for {each.domain}" for each in events]
        more = [f"{total - len(named):,} more"] if total > len(named) else []
        yield DeskItem(
            kind="draws",
            subject_id=str(seat.campaign.month),
            text=f"Drawn for this close: {listed([*named, *more])}.",
            since=seat.month_row.opened_at,
            path="/draws",
            optional=True,
        )
