"""A domain's own events, told afterwards to a ruler who was away. The past tense is right for any name."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from domains.rules.base.wording import plural
from domains.rules.battle.troops import Unit
from domains.rules.characters.fight import Side
from domains.rules.realm.domain import Mention
from domains.rules.realm.gazette.grammar import in_text, sentence
from domains.rules.realm.journal.events import opened, type_of
from domains.rules.realm.journal.weights import Facts
from domains.rules.realm.journal.wording import battles, economy, outcomes, revolts
from domains.rules.realm.journal.wording.army import describe
from domains.rules.realm.journal.wording.battles import Outcome


def _fight(own: str, enemy: str, outcome: Outcome) -> str:
    lost = sum(lost for _, lost, _ in outcome.losses)
    if outcome.victor is None:
        told = f"{own} fought {enemy} to a draw"
    elif outcome.victor is outcome.side:
        told = f"{own} {'defeated' if outcome.side is Side.ATTACKER else 'beat off'} {enemy}"
    else:
        told = f"{own} {'failed against' if outcome.side is Side.ATTACKER else 'could not hold off'} {enemy}"
    return f"{told}, and lost {plural(lost, 'troop')}" if lost else told


def _battle(own: str, attacker: Mention | str, defender: Mention | str, outcome: Outcome) -> str:
    return _fight(own, in_text(str(defender if outcome.side is Side.ATTACKER else attacker)), outcome)


def _revolt(own: str, outcome: Outcome) -> str:
    return _fight(own, plural(outcome.enemy_heads, "rebel"), outcome)


def _rising(own: str, rebels: int, **_: object) -> str:
    return f"{plural(rebels, 'rebel')} rose in {own}"


def _taken(own: str, opposed: bool) -> str:
    return f"rebels took {own}{'' if opposed else ', with no troops to stop them'}"


def _dispersed(own: str, **_: object) -> str:
    return f"rebels had their way in {own}, and went home"


def _fell(own: str, victor: Mention, **_: object) -> str:
    return f"{own} fell to {in_text(str(victor))}"


def _conquered(own: str, target: Mention, garrison: int) -> str:
    return f"{own} conquered {in_text(str(target))}, and left a garrison of {garrison:,} there"


def _plundered(own: str, raider: Mention | None, loot: int, **_: object) -> str:
    raiders = f"raiders from {in_text(str(raider))}" if raider else "raiders"
    return f"{raiders} broke into {own}, and carried off {f'{loot:,}s' if loot else 'no money'}"


def _reinforced(own: str, unit: Unit) -> str:
    return f"{describe(unit)} joined the army of {own}"


#: Each takes the domain's name, and the event's facts.
_RETOLD: dict[str | None, Callable[..., str]] = {
    type_of(battles.fought): _battle,
    type_of(battles.conquered): _conquered,
    type_of(battles.conquered_by): _fell,
    type_of(battles.plundered): _plundered,
    type_of(economy.unrest_rolled): _rising,
    type_of(outcomes.rebels_rose): _rising,
    type_of(outcomes.troops_joined): _reinforced,
    type_of(revolts.dispersed): _dispersed,
    type_of(revolts.domain_taken): _taken,
    type_of(revolts.fought): _revolt,
}


@cache
def _teller(type_name: str) -> TypeAdapter[str]:
    teller: Any = _RETOLD[type_name]
    return TypeAdapter(teller)


def retold(type_name: str | None, facts: Facts, name: str, known: Collection[str]) -> str | None:
    """None if the line's own words must do. ``known`` has the hidden domains that the reader knows."""
    if type_name in _RETOLD:
        # An archive may bring facts that fit no type.
        with suppress(ValidationError):
            given = to_json({**opened(facts, known), "own": in_text(name)})
            return sentence(_teller(type_name).validate_json(given))
    return None


def is_of_a_revolt(type_name: str | None, kind: str) -> bool:
    return kind == "revolt" or type_name == type_of(economy.unrest_rolled)
