"""Finding characters, telling namesakes apart, and who may see and play each."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from domains.rules.base.namesakes import told_apart
from domains.rules.base.refusal import Illegal
from domains.rules.characters.installed import read_sheet
from domains.rules.characters.models import ModelT, Sheet, parse
from domains.rules.characters.system import AnySystem
from domains.rules.realm.characters.commission import Commission
from domains.services.core.problems import Forbidden, NotFound
from domains.services.core.seat import Seat
from domains.services.members.membership import current_members
from domains.storage.queries.characters import namesakes, seen_characters
from domains.storage.tables.characters import CharacterRow


@dataclass(frozen=True, slots=True)
class StoredCharacter:
    """A character's row, with its system bound to the campaign's rules."""

    row: CharacterRow
    system: AnySystem

    @classmethod
    def of(cls, seat: Seat, row: CharacterRow) -> "StoredCharacter":
        return cls(row, seat.rules.characters.system(row.system))

    @property
    def sheet(self) -> Sheet:
        return read_sheet(self.row.system, json.loads(self.row.sheet))

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def name(self) -> str:
        return self.row.name

    def require_alive(self) -> None:
        if self.row.dead:
            raise Illegal(f"{self.name} is dead. Only a GM's edit of the sheet changes that.")


def plays(seat: Seat, row: CharacterRow) -> bool:
    return seat.member.gm or row.owner_id == (seat.member.id or "")


def knows(seat: Seat, row: CharacterRow) -> bool:
    return not row.hidden or plays(seat, row)


def commission_of(row: CharacterRow) -> Commission | None:
    return Commission.model_validate_json(row.commission) if row.commission else None


def find_character(seat: Seat, character_id: str) -> StoredCharacter:
    for row in seen_characters(seat.db, seat.sight, id=character_id):
        return StoredCharacter.of(seat, row)
    raise NotFound("There is no such character.")


def own_character(seat: Seat, character_id: str) -> StoredCharacter:
    character = find_character(seat, character_id)
    if not plays(seat, character.row):
        raise Forbidden(f"Only the player of {character.name} and the GMs can do this.")
    return character


def own_living_character(seat: Seat, character_id: str) -> StoredCharacter:
    character = own_character(seat, character_id)
    character.require_alive()
    return character


def require_approved(seat: Seat, character: StoredCharacter) -> None:
    """Anyone can roll or type in a rich character, so none touches a domain on its player's word alone."""
    if not (character.row.approved or seat.member.gm):
        raise Forbidden(f"{character.name} can do this once a GM has approved the sheet.")


def read_request(seat: Seat, model: type[ModelT], given: object) -> ModelT:
    request = parse(model, given)
    if not seat.member.gm and (reserved := request.left_to_gm()):
        raise Forbidden(f"Only a GM can choose {' or '.join(reserved)}. Leave that out, or ask the GM.")
    return request


def labels_of(seat: Seat, names: Mapping[str, str]) -> dict[str, str]:
    """The label of each of these characters, given their names by id. It is the same on every page.

    The living are told apart from the living, and the dead from the dead. Numbers go by age, with the
    hidden last, so that a GM and a player mean the same character by them.
    """
    if not names or not (shared := namesakes(seat.db, seat.sight)):
        return dict(names)
    members = {member.id: member.name for member in current_members(seat)}
    players = {key: members.get(owner_id, "GMs") for key, _, owner_id, _ in shared}
    labels: dict[str, str] = {}
    for dead in (False, True):
        labels |= told_apart(((key, name) for key, name, _, died in shared if died == dead), players)
    return {key: labels.get(key, name) for key, name in names.items()}
