"""A character's place in an army, kept in step with its sheet."""

from dataclasses import replace

from domains.rules.realm.battles.casualties import has_fallen
from domains.rules.realm.characters.commission import Commission
from domains.rules.realm.marches.availability import drop_unit
from domains.services.characters.finding import Character
from domains.services.characters.reigns import any_domain
from domains.services.core.seat import Seat
from domains.storage.tables.characters import CharacterRow


def commission_of(row: CharacterRow) -> Commission | None:
    return Commission.model_validate_json(row.commission) if row.commission else None


def keep_in_step(seat: Seat, character: Character) -> None:
    """A character who is out of action keeps its commission, and returns to the ranks when it is fit."""
    if commission := commission_of(character.row):
        _stand_in_ranks(seat, character, commission)


def discharge(seat: Seat, character: Character) -> None:
    _stand_in_ranks(seat, character, None)
    character.row.army_id = character.row.commission = None


def _stand_in_ranks(seat: Seat, character: Character, commission: Commission | None) -> None:
    if character.row.army_id is None:
        return
    domain = any_domain(seat, character.row.army_id)
    ranks = {unit.id: unit for unit in domain.holdings.characters}
    unit = commission and commission.unit(character.id, character.name, character.system, character.sheet)
    if has_fallen(domain, character.id):
        unit = None
    if unit == ranks.get(character.id):
        return
    after = domain
    if unit:
        ranks[unit.id] = unit
    else:
        del ranks[character.id]
        after = drop_unit(domain, character.id)
    seat.save(domain, replace(after, holdings=replace(after.holdings, characters=tuple(ranks.values()))))
