"""A GM vetoes, redraws, swaps, edits or adds a draw. None of it is ever required, and no player can tell."""

from dataclasses import replace

from domains.rules.base.fields import Id
from domains.rules.base.refusal import Illegal
from domains.rules.realm.events.drawing import another_row, of_row
from domains.rules.realm.events.rows import Key, TableEvent
from domains.rules.realm.events.state import Draw, Source
from domains.rules.realm.events.table import EventTable
from domains.rules.realm.events.words import filled
from domains.rules.realm.journal.events import Told
from domains.rules.realm.journal.wording import draws as words
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, campaign_command
from domains.services.draws.drawing import drawing_clerk
from domains.services.draws.reading import WholeDraw, whole_draw
from domains.services.draws.views import NO_SUCH_DRAW, title_of, version_of
from domains.services.draws.wilds import wilds_of
from domains.services.event_table.own_copy import table_to_draw_from
from domains.services.event_table.surroundings import Surroundings
from domains.services.stances.drawn_marches import find_marches, veto_march
from domains.storage.queries.draws import DRAWS, domain_of

MOST_DRAWS = 20


class Swap(Request):
    key: Key
    """A row of the event table. It strikes whether or not its conditions hold."""


class EditedEvent(Request, TableEvent):
    """In its words, `{domain}`, `{ruler}` and `{lair}` are filled in. The draw keeps its own key."""


class NewDraw(Request):
    domain_id: Id
    key: Key | None = None
    """A row of the event table. Without one, the dice choose among those that fit."""
    signs: bool = False
    """The rulers see signs at this close, and it strikes at the next."""


class _Found:
    """A draw with its domain's part of the world, as the caller was shown it."""

    def __init__(self, seat: Seat, draw_id: str) -> None:
        seat.require_month_shown()
        if not (domain_id := domain_of(seat.db, DRAWS, seat.campaign.id, draw_id)):
            if find_marches(seat, march_id=draw_id):
                raise Illegal("A drawn march can only be vetoed. To send another, order it by hand.")
            raise NotFound(NO_SUCH_DRAW)
        self._seat, self.world, self.table = seat, seat.world([domain_id]), table_to_draw_from(seat)
        self.draw = next(each for each in self.world.draws if each.id == draw_id)
        self.domain, self.wilds = self.world.domains[domain_id], wilds_of(seat)
        self.title = title_of(self.draw, self.table, self.domain)
        told = f"The draw for {self.domain.name} has changed since you were shown it, and is “{self.title}”."
        seat.shown.require("version", version_of(self.draw), f"{told} {AGAIN}")

    def becomes(self, draw: Draw | None, told: Told) -> None:
        others = [each for each in self.world.draws if each is not self.draw]
        self._seat.save_world(self.world, replace(self.world, draws=(*others, *filter(None, [draw]))))
        self._seat.clerk.note(self.domain, told)


@campaign_command(Who.GM)
def veto(seat: Seat, draw_id: str) -> None:
    if not veto_march(seat, draw_id):
        found = _Found(seat, draw_id)
        found.becomes(None, words.vetoed(found.title))


@campaign_command(Who.GM)
def redraw(seat: Seat, draw_id: str) -> WholeDraw:
    found = _Found(seat, draw_id)
    with drawing_clerk(seat) as clerk:
        row = another_row(found.world, found.draw, found.table, clerk, found.wilds)
    draw = of_row(found.draw, row, found.domain, found.wilds)
    draw = replace(draw, picked=False, own=None, after="", redraws=draw.redraws + 1)
    found.becomes(draw, words.replaced(found.title, filled(row.title, found.domain), by_the_dice=True))
    return whole_draw(seat, draw_id)


@campaign_command(Who.GM)
def swap(seat: Seat, draw_id: str, chosen: Swap) -> WholeDraw:
    found = _Found(seat, draw_id)
    row = _row(found.table, chosen.key)
    draw = replace(of_row(found.draw, row, found.domain, found.wilds), picked=True, own=None, after="")
    found.becomes(draw, words.replaced(found.title, filled(row.title, found.domain), by_the_dice=False))
    return whole_draw(seat, draw_id)


@campaign_command(Who.GM)
def edit(seat: Seat, draw_id: str, row: EditedEvent) -> WholeDraw:
    """Only this draw changes, and the table stays as it is."""
    found = _Found(seat, draw_id)
    Surroundings(seat).require_sound(row)
    for sequel in filter(None, (each.leads_to for each in row.upshots)):
        _row(found.table, sequel.key)
    own = TableEvent(**dict(row) | {"key": found.draw.key})
    found.becomes(replace(found.draw, own=own), words.edited(filled(row.title, found.domain)))
    return whole_draw(seat, draw_id)


@campaign_command(Who.GM)
def add_draw(seat: Seat, new: NewDraw) -> WholeDraw:
    """It comes besides whatever the domain's own roll brings."""
    seat.require_month_shown()
    domain, table = seat.domain(new.domain_id), table_to_draw_from(seat)
    world, month = seat.world([domain.id]), seat.campaign.month + new.signs
    if not domain.active:
        raise Illegal(f"{domain.name} is {domain.status}, so no event can befall it.")
    if sum(each.domain_id == domain.id for each in world.draws) >= MOST_DRAWS:
        raise Illegal(
            f"A domain has at most {MOST_DRAWS} draws to come. Veto one of those for {domain.name}."
        )
    draw = Draw(seat.clerk.new_id(domain, "draw"), domain.id, month, "", Source.GM, new.signs, bool(new.key))
    wilds = wilds_of(seat)
    if new.key:
        row = _row(table, new.key)
    else:
        with drawing_clerk(seat) as clerk:
            row, draw = another_row(world, draw, table, clerk, wilds), replace(draw, redraws=1)
    seat.save_world(world, replace(world, draws=(*world.draws, of_row(draw, row, domain, wilds))))
    seat.clerk.note(domain, words.added(filled(row.title, domain), month))
    return whole_draw(seat, draw.id)


def _row(table: EventTable, key: str) -> TableEvent:
    if row := table.by_key.get(key):
        return row
    raise Illegal(f"The event table has no row with the key {key}.")
