"""Hooks: events that a party can take up at the table. A GM settles one with outcomes, or lets it pass."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from domains.rules.base.fields import Note
from domains.rules.base.wording import plural
from domains.rules.realm.events.hook_lairs import LairNames
from domains.rules.realm.events.state import Hook
from domains.rules.realm.journal.wording import draws as words
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.outcomes.vocabulary import Outcomes
from domains.rules.realm.world import World
from domains.services.core.csv_export import Download, csv_chunks, in_chunks
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Page, Paging, Request, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.desk.items import DeskItem
from domains.services.outcomes.applying import Happened, apply_now
from domains.storage.queries import draws as stored
from domains.storage.queries.map import find_map
from domains.storage.queries.sites import former_site_names, load_lairs

NO_SUCH_HOOK = "There is no such hook. It may have lapsed, or another GM may have settled it."
MOST_UNPLAYED = 2


class HookView(View):
    id: str
    domain_id: str
    domain: str
    played: bool
    """Whether a player rules the domain."""
    title: str
    told: str
    """What the rulers were told."""
    idea: str
    """How a party could take it up. Only the GMs read it."""
    month: int
    """It struck at this month's close."""
    last_month: int
    """It lapses at this month's close."""


class Settlement(Request):
    text: Note = ""
    """What came of it. The domain's rulers read it."""
    outcomes: Outcomes = ()
    ends: bool = True
    """Also call off the event's open dilemma, and whatever it was to lead to."""


@campaign_query(Who.GM)
def list_hooks(seat: Seat, paging: Paging) -> Page[HookView]:
    rows = stored.list_hooks(seat.db, seat.campaign.id, offset=paging.cursor, limit=paging.limit + 1)
    return page_of([HookView.copied_from(row) for row in rows], paging)


@campaign_query(Who.GM)
def hooks_by_id(seat: Seat, ids: Sequence[str]) -> dict[str, HookView]:
    rows = stored.list_hooks(seat.db, seat.campaign.id, stored.with_id(stored.HOOKS, *ids))
    return {row.id: HookView.copied_from(row) for row in rows}


@campaign_query(Who.GM)
def get_hook(seat: Seat, hook_id: str) -> HookView:
    for row in stored.list_hooks(seat.db, seat.campaign.id, stored.with_id(stored.HOOKS, hook_id)):
        return HookView.copied_from(row)
    raise NotFound(NO_SUCH_HOOK)


@campaign_query(Who.GM)
def export_hooks(seat: Seat) -> Download:
    texts = ("domain", "title", "told", "idea")
    columns = ("month", *texts, "last_month", "id", "domain_id")
    rows = ([getattr(row, name) for name in columns] for row in stored.list_hooks(seat.db, seat.campaign.id))
    return Download(f"{seat.campaign.name} hooks.csv", csv_chunks(columns, texts, in_chunks(rows)))


@campaign_command(Who.GM)
def settle_hook(seat: Seat, hook_id: str, it: Settlement) -> Happened:
    """Its money is a loss, which takes what there is."""
    before, hook = _find(seat, hook_id)
    after, domain = _without(before, hook), before.domains[hook.domain_id]
    if it.ends:
        ours = domain.id, hook.key
        draws = tuple(each for each in after.draws if (each.domain_id, each.after) != ours)
        dilemmas = tuple(each for each in after.dilemmas if (each.domain_id, each.row.key) != ours)
        after = replace(after, draws=draws, dilemmas=dilemmas)
    seat.save_world(before, after)
    seat.clerk.note(domain, words.hook_settled(hook.title, it.text))
    return apply_now(seat, domain.id, it.outcomes, reason=hook.title)


@campaign_command(Who.GM)
def let_pass(seat: Seat, hook_id: str) -> None:
    """The event runs its course, and its rulers are told nothing."""
    world, hook = _find(seat, hook_id)
    seat.save_world(world, _without(world, hook))
    seat.clerk.note(world.domains[hook.domain_id], words.hook_passed(hook.title))


def _find(seat: Seat, hook_id: str) -> tuple[World, Hook]:
    if not (domain_id := stored.domain_of(seat.db, stored.HOOKS, seat.campaign.id, hook_id)):
        raise NotFound(NO_SUCH_HOOK)
    world = seat.world([domain_id])
    return world, next(each for each in world.hooks if each.id == hook_id)


def _without(world: World, hook: Hook) -> World:
    return replace(world, hooks=tuple(each for each in world.hooks if each is not hook))


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    """Each of the players', and the first few in the GMs' own domains."""
    rows = stored.list_hooks(seat.db, seat.campaign.id)
    listed = sum(row.played for row in rows) + MOST_UNPLAYED
    if others := rows[listed:]:
        yield DeskItem(
            kind="hooks",
            subject_id="unplayed",
            text=f"The GMs’ own domains have {plural(len(others), 'more hook')}.",
            since=seat.month_row.opened_at,
            path="/hooks",
            optional=True,
        )
    lairs = _lair_names(seat) if rows else None
    for row in rows[:listed]:
        text = f"A party could take up “{row.title}” in {row.domain}."
        home = Hex.named(row.hex) if row.hex else None
        if lairs and (lair := lairs.cleared(f"{row.told} {row.idea}", row.domain, home)):
            text = f"The lair of {lair.name} is cleared, so “{row.title}” in {row.domain} can be settled."
        yield DeskItem(
            kind="hook",
            subject_id=row.id,
            text=text,
            since=row.since or seat.campaign.created_at,
            path=f"/domains/{row.domain_id}/reports?month={row.month}",
            domain_id=row.domain_id,
            optional=True,
        )


def _lair_names(seat: Seat) -> LairNames | None:
    """None if no lair is cleared."""
    db, key = seat.db, seat.campaign.id
    lairs = load_lairs(db, key)
    if not (any(each.cleared for each in lairs.values()) and (the_map := find_map(db, key))):
        return None
    return LairNames(lairs, former_site_names(db, seat.sight), Orientation(the_map.orientation))
