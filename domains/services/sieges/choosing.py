"""A side's choice for the month, and the GM's word on Supplies."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import Field

from domains.rules.base.fields import Reason
from domains.rules.base.refusal import Illegal
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.journal.wording import sieges as words
from domains.rules.realm.sieges import choices
from domains.rules.realm.sieges.course import Course
from domains.rules.realm.sieges.state import Choice, Chosen, Siege
from domains.rules.realm.sieges.supplies import MOST_SUPPLIES, supplies_of, with_supplies
from domains.rules.realm.world import World
from domains.services.allies.forces import armies_at
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Change, Request
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, campaign_command, domain_command
from domains.services.sieges.reading import find_open_siege
from domains.services.sieges.views import SiegeView, siege_views, troops_on

Level = Annotated[int, Field(ge=1, le=MOST_SUPPLIES, strict=True)]


class SiegeChoice(Request):
    choice: Choice
    """A defender's is `hold`, `sally` or `surrender`, and a besieger's `hold`, `assault` or `withdraw`."""


class SuppliesChange(Change):
    supplies: Level | None = None
    """The defender's."""
    besieger_supplies: Level | None = None
    reason: Reason
    """Both sides can read it."""


@domain_command(Who.RULER)
def choose(seat: Seat, domain: Domain, siege_id: str, asked: SiegeChoice) -> SiegeView:
    """Like an order, it can be changed until the close."""
    member = seat.member
    return _put(seat, domain, siege_id, Chosen(asked.choice, member.name, None if member.gm else member.id))


@domain_command(Who.RULER)
def take_back_choice(seat: Seat, domain: Domain, siege_id: str) -> None:
    _put(seat, domain, siege_id, None)


def _put(seat: Seat, domain: Domain, siege_id: str, chosen: Chosen | None) -> SiegeView:
    seat.require_month_shown()
    seat.require_unlocked()
    siege = find_open_siege(seat, siege_id)
    side = next((each for each in Side if siege.party(each) == domain.id), None)
    if side is None:
        raise NotFound(f"{domain.name} has no part in this siege.")
    if not seat.member.gm:
        domain.require_active()
    world, wanted = seat.world([domain.id]), chosen.choice if chosen else None
    standing = choices.standing_choice(siege, side, domain, world.players_of(domain.id))
    now = standing.choice if standing else None
    if now is wanted:
        seat.shown.get("choice")
        return siege_views(seat, [siege])[0]
    since = (
        f"{standing.by} has since chosen to {now}." if standing else "The choice has since been taken back."
    )
    seat.shown.require("choice", now, f"{since} {AGAIN}")
    if chosen:
        armies = armies_at(seat, [siege.target_id], *world.domains.values())
        siege = choices.choose(siege, side, chosen, bool(troops_on(side, siege, armies)))
    else:
        siege = siege.choosing(side, None)
    other, audience = world.domains[siege.party(side.enemy)], None if domain.active else Audience.GM
    seat.clerk.note(domain, words.chose(seat.member.name, side, other.mention, wanted), audience, other=other)
    return _save(seat, world, world, siege)


@campaign_command(Who.GM)
def set_supplies(seat: Seat, siege_id: str, change: SuppliesChange) -> SiegeView:
    """For what happens at the table, such as a party that runs the blockade."""
    siege = find_open_siege(seat, siege_id)
    world = seat.world([siege.target_id])
    target = world.domains[siege.target_id]
    now = {"supplies": supplies_of(target), "besieger_supplies": siege.besieger_supplies}
    wanted = now | seat.shown.edits(change.model_dump(include=set(now), exclude_none=True), now)
    if wanted == now:
        raise Illegal("That changes neither side’s Supplies.")
    supplies = words.Supplies(wanted["supplies"], wanted["besieger_supplies"])
    course = Course(world, dict(world.domains), seat.clerk, WarLog())
    course.tell(siege, partial(words.supplies_set, supplies=supplies), change.reason)
    after = world.with_domains([with_supplies(target, supplies.defender)])
    return _save(seat, world, after, replace(siege, besieger_supplies=supplies.besieger))


def _save(seat: Seat, before: World, after: World, siege: Siege) -> SiegeView:
    seat.save_world(before, replace(after, sieges={**after.sieges, siege.target_id: siege}))
    return siege_views(seat, [siege])[0]
