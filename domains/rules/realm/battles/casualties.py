"""Characters who fall in a battle, which only those can whom a GM has had targeted at the table."""

from collections.abc import Mapping

from domains.rules.battle.results import UnitResult
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.war_log import Fought
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import battles
from domains.rules.realm.marches.availability import drop_unit
from domains.rules.realm.marches.state import Casualty


def carry_off(
    domain: Domain, fought: Fought, side: Side, results: Mapping[str, UnitResult], clerk: Clerk
) -> Domain:
    """Ruling: a character who fell is out of the ranks until the GM has said whether it lives."""
    for character in domain.holdings.characters:
        result = results.get(character.id)
        if result is None or result.survivors:
            continue
        slain = result.strength_lost >= _strength_at_the_start(fought, side, result.id)
        casualty = Casualty(character.id, clerk.month, slain, result.strength_lost)
        clerk.note(domain, battles.character_fell(character.name, casualty))
        standing = tuple(each for each in domain.holdings.characters if each.id != character.id)
        domain = domain.with_holdings(characters=standing, casualties=(*domain.holdings.casualties, casualty))
        domain = drop_unit(domain, character.id)
    return domain


def has_fallen(domain: Domain, character_id: str) -> bool:
    return any(each.character_id == character_id for each in domain.holdings.casualties)


def without_casualty(domain: Domain, character_id: str) -> Domain:
    others = tuple(each for each in domain.holdings.casualties if each.character_id != character_id)
    return domain.with_holdings(casualties=others)


def _strength_at_the_start(fought: Fought, side: Side, unit_id: str) -> int:
    force = fought.clash.battle.force(side)
    place = force.troops.index(next(unit for unit in force.units if unit.id == unit_id))
    return next(body.strength for body in fought.transcript.army(side).bodies if place in body.places)
