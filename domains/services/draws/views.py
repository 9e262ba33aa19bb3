"""A draw, as a GM reads it."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from domains.rules.realm.domain import Domain
from domains.rules.realm.events.conditions import moment_of
from domains.rules.realm.events.draws import lair_of, obstacle, signs_of
from domains.rules.realm.events.state import Draw, Source
from domains.rules.realm.events.table import EventTable
from domains.rules.realm.events.wilds import Wilds
from domains.rules.realm.events.words import filled, naming
from domains.rules.realm.journal.wording.draws import headed
from domains.rules.realm.marches.state import Aim
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.draws.wilds import wilds_of
from domains.services.event_table.own_copy import current_table
from domains.storage.queries.domains import domains_by_id
from domains.storage.queries.draws import Listed

NO_SUCH_DRAW = "There is no such draw. It may have struck, or another GM may have vetoed it."


class MarchDrawn(View):
    aim: Aim
    target_id: str
    target: str
    heads: int
    chance: float
    """Of winning, as things stood at the draw."""
    needs_yes: bool
    """It could take a player's domain, and lapses at the close unless a GM approves it."""
    approved: bool


class DrawView(View):
    id: str
    domain_id: str
    domain: str
    played: bool
    """Whether a player rules the domain, or a march's target."""
    kind: Literal["event", "dilemma", "march"]
    key: str = ""
    """That of its row in the event table."""
    title: str
    text: str
    """What the rulers read when it strikes."""
    month: int
    """It strikes at this month's close."""
    signs: str | None = None
    """What the rulers read at the close before, if they are given signs."""
    hook: str = ""
    """How a party could take it up at the table. Only the GMs read it."""
    source: Source
    follows: str = ""
    """The title of the event that led to it."""
    edited: bool = False
    obstacle: str
    """Why it would be dropped, as things stand."""
    version: str
    """It changes with each redraw, swap and edit."""
    march: MarchDrawn | None = None
    """Of a march that a stance has drawn."""


def version_of(draw: Draw) -> str:
    own = draw.own.model_dump_json() if draw.own else ""
    return hashlib.sha256(f"{draw.key}/{draw.month}/{own}".encode()).hexdigest()[:12]


def title_of(draw: Draw, table: EventTable, domain: Domain) -> str:
    row = draw.worded_by(table)
    return filled(row.title, domain) if row else draw.key


def draw_views(seat: Seat, listed: Sequence[Listed]) -> list[DrawView]:
    if not listed:
        return []
    table, found = current_table(seat), domains_by_id(seat.db, [each.draw.domain_id for each in listed])
    wilds = wilds_of(seat)
    return [_view(seat, draw, played, table, found[draw.domain_id][1], wilds) for draw, played in listed]


def _view(seat: Seat, draw: Draw, played: bool, table: EventTable, domain: Domain, wilds: Wilds) -> DrawView:
    row, title, former = draw.worded_by(table), title_of(draw, table, domain), table.by_key.get(draw.after)
    whole = row and naming(row, lair_of(draw, row, domain, wilds))
    when = moment_of(draw.month, seat.rules.calendar, wilds)
    return DrawView.copied_from(
        draw,
        domain=domain.name,
        played=played,
        kind="dilemma" if row and row.options else "event",
        title=title,
        text=headed(title, filled(whole.text, domain) if whole else ""),
        signs=signs_of(row, domain) if row and draw.signs else None,
        hook=filled(whole.hook, domain) if whole else "",
        follows=filled(former.title, domain) if former else draw.after,
        edited=draw.own is not None,
        obstacle=obstacle(draw, draw.row_in(table), domain, when),
        version=version_of(draw),
        march=None,
    )
