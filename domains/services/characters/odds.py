"""The odds of rolls, blows and fights. A player gets them only for sheets that they could read."""

from functools import partial

from pydantic import Field

from domains.rules.base.fields import Id, Name
from domains.rules.base.refusal import Illegal
from domains.rules.characters import duel
from domains.rules.characters.encounter import shared_system
from domains.rules.characters.fight import Side
from domains.rules.characters.installed import DEFAULT_SYSTEM
from domains.rules.characters.models import parse
from domains.rules.characters.roll_odds import RollRequest, roll_odds
from domains.rules.characters.rulebook import CharacterRules
from domains.rules.characters.wording import band
from domains.rules.dice.odds import Odds
from domains.services.characters.entrants import Entrant, LineUp, Sides, line_up
from domains.services.characters.finding import StoredCharacter, own_character, own_living_character
from domains.services.characters.system_requests import CheckForm
from domains.services.characters.systems import settings_of
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.identity import require_token
from domains.services.core.schemas import Request
from domains.services.core.seat import fresh_seed
from domains.services.core.server import Caller
from domains.services.core.transactions import reading


class Blow(Request):
    attacker: Entrant
    defender: Entrant
    system: Name | None = None
    campaign_id: Id | None = None
    """For its house rules, and for stored characters."""


class Duel(Sides):
    trials: int = Field(2_000, ge=1, le=duel.MOST_TRIALS)
    campaign_id: Id | None = None
    """For its house rules, and for stored characters."""


class CheckOdds(Request):
    check: CheckForm = Field(default_factory=dict)


def of_roll(caller: Caller, request: RollRequest, campaign_id: str | None = None) -> Odds:
    rules = _rules(caller, campaign_id)
    with slow_work(caller):
        return roll_odds(rules, request)


def of_check(caller: Caller, campaign_id: str, character_id: str, asked: CheckOdds) -> Odds:
    with reading(caller, campaign_id) as seat:
        character = own_living_character(seat, character_id)
    with slow_work(caller):
        return character.system.check_odds(character.sheet, parse(character.system.check_model, asked.check))


def of_damage(caller: Caller, blow: Blow) -> Odds:
    sides = Sides(attackers=[blow.attacker], defenders=[blow.defender], system=blow.system)
    if blow.attacker.count + blow.defender.count > 2:
        raise Illegal("A blow has one attacker and one defender.")
    rules, entered = _line_up(caller, blow.campaign_id, sides)
    system = rules.system(shared_system(entered.fighters))
    for fighter in entered.fighters:
        system.admit(fighter.sheet)
    with slow_work(caller):
        return system.damage_odds(*(fighter.sheet for fighter in entered.fighters))


def of_duel(caller: Caller, asked: Duel) -> duel.DuelOdds:
    rules, entered = _line_up(caller, asked.campaign_id, asked)
    terms = asked.trials, asked.first, asked.distance, entered.rolled
    with slow_work(caller):
        return duel.duel_odds(rules, entered.fighters, fresh_seed(), *terms, caller.require_waiting)


def name_sides(caller: Caller, asked: Duel) -> dict[Side, str]:
    _, entered = _line_up(caller, asked.campaign_id, asked)
    fighters = entered.told_apart({}).fighters
    return {side: band([each.name for each in fighters if each.side is side]) for side in Side}


def _rules(caller: Caller, campaign_id: str | None) -> CharacterRules:
    if campaign_id is None:
        require_token(caller)
        return caller.server.rulebook.characters
    with reading(caller, campaign_id) as seat:
        return seat.rules.characters


def _line_up(caller: Caller, campaign_id: str | None, sides: Sides) -> tuple[CharacterRules, LineUp]:
    if campaign_id is None:
        rules = _rules(caller, None)
        return rules, line_up(sides, rules, DEFAULT_SYSTEM, _no_campaign, fresh_seed())
    with reading(caller, campaign_id) as seat:
        rules, default = seat.rules.characters, settings_of(seat).default_system
        return rules, line_up(sides, rules, default, partial(own_character, seat), fresh_seed())


def _no_campaign(character_id: str) -> StoredCharacter:
    raise Illegal(f"Give the campaign_id of the character {character_id}.")
