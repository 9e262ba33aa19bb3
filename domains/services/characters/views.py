"""Characters as each member sees them. Of another's, that is ``CharacterFace`` and nothing more."""

from collections import defaultdict
from collections.abc import Sequence

from pydantic import Field

from domains.rules.base.fields import Id
from domains.rules.characters.installed import system_class
from domains.rules.realm.characters.commission import OwnProfile
from domains.services.characters.finding import (
    StoredCharacter,
    commission_of,
    find_character,
    labels_of,
    plays,
)
from domains.services.characters.system_requests import Json
from domains.services.core.schemas import Page, Paging, Request, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.members.membership import current_members
from domains.storage.queries.characters import reigns_of, seen_characters
from domains.storage.queries.domains import names_by_id, with_ids
from domains.storage.tables.characters import CharacterRow


class Named(View):
    id: str
    name: str


class Labelled(Named):
    label: str
    """The name, with its player or a number if another character that you know of has it too."""


class Posting(View):
    domain: Named
    commander: bool
    profile: OwnProfile | None
    """The GM's own figures for it in battle."""


class CharacterFace(Labelled):
    """What the whole table knows of a character."""

    system: str
    system_title: str
    player: Named | None
    """Null for a character of the GMs."""
    dead: bool
    rules: list[Named]
    """The domains that it rules."""


class CharacterSheet(CharacterFace):
    """A character as its player and the GMs see it."""

    summary: str
    condition: str
    sheet: Json
    """In the shape of its system's `sheet` schema."""
    npc: bool
    hidden: bool
    approved: bool
    """Until a GM approves it, its player cannot use it in the domain game."""
    advances_granted: int
    may_rest: bool
    """Whether its player may take a rest without the GM."""
    heir_to: list[Named]
    army: Posting | None


CharacterView = CharacterSheet | CharacterFace


class CharacterSelection(Request):
    player_id: Id | None = Field(default=None, description="Only this player's characters.")
    system: Id | None = None
    dead: bool | None = None
    approved: bool | None = Field(default=None, description="False finds those that wait for the GM.")

    def rows(self, seat: Seat, offset: int = 0, limit: int | None = None) -> Sequence[CharacterRow]:
        cells = self.model_dump(include={"system", "dead", "approved"}) | {"owner_id": self.player_id}
        wanted = {name: value for name, value in cells.items() if value is not None}
        return seen_characters(seat.db, seat.sight, offset, limit, **wanted)


class CharacterFilter(CharacterSelection, Paging):
    pass


class Ties:
    """The labels, players and domains of some characters, read in a few queries however many there are."""

    def __init__(self, seat: Seat, rows: Sequence[CharacterRow]) -> None:
        seat.db.flush()
        self.seat = seat
        self.labels = labels_of(seat, {row.id: row.name for row in rows})
        # A removed player is not among them, so their characters have passed to the GMs.
        self.players = {each.id: Named(id=each.id, name=each.name) for each in current_members(seat)}
        self.rules: defaultdict[str, list[Named]] = defaultdict(list)
        self.heir_to: defaultdict[str, list[Named]] = defaultdict(list)
        for key, name, ruler_id, heir_id in reigns_of(seat.db, seat.sight, [row.id for row in rows]):
            self.rules[ruler_id].append(Named(id=key, name=name))
            self.heir_to[heir_id].append(Named(id=key, name=name))
        served = with_ids(*{row.army_id for row in rows if row.army_id})
        armies = names_by_id(seat.db, seat.sight.seen_domains(), served)
        self.armies = {key: Named(id=key, name=name) for key, name in armies.items()}

    def view(self, row: CharacterRow) -> CharacterView:
        return self.sheet(StoredCharacter.of(self.seat, row)) if plays(self.seat, row) else self.face(row)

    def face(self, row: CharacterRow) -> CharacterFace:
        return CharacterFace.copied_from(
            row,
            label=self.labels[row.id],
            system_title=system_class(row.system).title,
            player=self.players.get(row.owner_id or ""),
            rules=self.rules[row.id],
        )

    def sheet(self, character: StoredCharacter) -> CharacterSheet:
        row, system, sheet = character.row, character.system, character.sheet
        commission, army = commission_of(row), self.armies.get(row.army_id or "")
        return CharacterSheet.copied_from(
            row,
            **dict(self.face(row)),
            summary=system.summary(sheet),
            condition=system.health(sheet),
            sheet=sheet.model_dump(mode="json"),
            may_rest=not row.dead and row.rested_month != self.seat.campaign.month,
            heir_to=self.heir_to[row.id],
            army=Posting(domain=army, **dict(commission)) if army and commission else None,
        )


def labelled(seat: Seat, row: CharacterRow) -> Labelled:
    return Labelled(id=row.id, name=row.name, label=labels_of(seat, {row.id: row.name})[row.id])


def sheet_view(seat: Seat, character: StoredCharacter) -> CharacterSheet:
    return Ties(seat, [character.row]).sheet(character)


@campaign_query(Who.MEMBER)
def get_character(seat: Seat, character_id: str) -> CharacterView:
    row = find_character(seat, character_id).row
    return Ties(seat, [row]).view(row)


@campaign_query(Who.MEMBER)
def list_characters(seat: Seat, asked: CharacterFilter) -> Page[CharacterView]:
    rows = asked.rows(seat, asked.cursor, asked.limit + 1)
    ties = Ties(seat, rows)
    return page_of([ties.view(row) for row in rows], asked)
