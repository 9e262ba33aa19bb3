"""Finding characters, and who may see and play each."""

import json
from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, or_, true
from sqlmodel import select

from domains.rules.base.refusal import Illegal
from domains.rules.characters.installed import read_sheet
from domains.rules.characters.models import Model, ModelT, Sheet, parse
from domains.rules.characters.system import AnySystem
from domains.services.core.problems import Forbidden, NotFound
from domains.services.core.seat import Seat
from domains.storage.tables.base import table_of
from domains.storage.tables.characters import CharacterRow

CHARACTERS = table_of(CharacterRow)


@dataclass(slots=True)
class Character:
    """A stored character, with its sheet read and its system bound to the campaign's rules."""

    row: CharacterRow
    sheet: Sheet
    system: AnySystem

    @classmethod
    def of(cls, seat: Seat, row: CharacterRow) -> "Character":
        sheet = read_sheet(row.system, json.loads(row.sheet))
        return cls(row, sheet, seat.rules.characters.system(row.system))

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def name(self) -> str:
        return self.row.name

    def require_alive(self) -> None:
        if self.sheet.dead:
            raise Illegal(f"{self.name} is dead. Only a GM's edit of the sheet changes that.")


def played(seat: Seat) -> ColumnElement[bool]:
    """The characters whose sheets the member may read and play."""
    mine = true() if seat.member.gm else CHARACTERS.c.owner_id == seat.member.id
    return and_(CHARACTERS.c.campaign_id == seat.campaign.id, mine)


def seen(seat: Seat) -> ColumnElement[bool]:
    return and_(CHARACTERS.c.campaign_id == seat.campaign.id, or_(played(seat), ~CHARACTERS.c.hidden))


def plays(seat: Seat, row: CharacterRow) -> bool:
    return seat.member.gm or row.owner_id == seat.member.id


def find_character(seat: Seat, character_id: str) -> Character:
    row = seat.db.exec(select(CharacterRow).where(CHARACTERS.c.id == character_id, seen(seat))).first()
    if row is None:
        raise NotFound("There is no such character.")
    return Character.of(seat, row)


def own_character(seat: Seat, character_id: str) -> Character:
    character = find_character(seat, character_id)
    if not plays(seat, character.row):
        raise Forbidden(f"Only the player of {character.name} and the GMs can do this.")
    return character


def require_approved(seat: Seat, character: Character) -> None:
    """Anyone can roll or type in a rich character, so none touches a domain on its player's word alone."""
    if not (character.row.approved or seat.member.gm):
        raise Forbidden(f"{character.name} can do this once a GM has approved the sheet.")


def read_request(seat: Seat, model: type[ModelT], given: object) -> ModelT:
    request = parse(model, given)
    require_own_choices(seat, request)
    return request


def require_own_choices(seat: Seat, request: Model) -> None:
    if not seat.member.gm and (reserved := request.left_to_gm()):
        raise Forbidden(f"Only a GM can choose {' or '.join(reserved)}. Leave that out, or ask the GM.")
