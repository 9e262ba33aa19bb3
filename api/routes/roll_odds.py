from typing import Annotated, Any, Literal, cast

from fastapi import APIRouter, Body, Query
from pydantic import create_model

from api.calls import Calling, PathId
from domains.rules.base.fields import Id
from domains.rules.characters.duel import DuelOdds
from domains.rules.characters.installed import installed
from domains.rules.characters.roll_odds import RollRequest
from domains.rules.characters.systems.deadly_weapons.exchange import ExchangeOdds
from domains.rules.dice.odds import Odds
from domains.services.characters import odds
from domains.services.characters.system_requests import shown_as

router = APIRouter(tags=["Odds"])

_ROLLS = [
    create_model(
        f"{system.__name__}RollOdds", __base__=system.odds_model, system=(cast(Any, Literal)[name], ...)
    )
    for name, system in installed().items()
]


@router.post("/odds/roll")
def get_roll_odds(
    caller: Calling,
    roll: Annotated[RollRequest, shown_as(_ROLLS), Body()],
    campaign_id: Annotated[Id | None, Query(description="Use this campaign's house rules.")] = None,
) -> ExchangeOdds | Odds:
    """Any token. The exact odds of one roll in any system. Deadly Weapons adds those of Poise."""
    return odds.of_roll(caller, roll, campaign_id)


@router.post("/odds/damage")
def get_damage_odds(caller: Calling, blow: odds.Blow) -> ExchangeOdds | Odds:
    """Any token. The exact odds of the damage that one hit does, after protection."""
    return odds.of_damage(caller, blow)


@router.post("/odds/duel")
def get_duel_odds(caller: Calling, duel: odds.Duel) -> DuelOdds:
    """Any token. Each side's chance of winning a fight on default actions, found by fighting it often."""
    return odds.of_duel(caller, duel)


@router.post("/campaigns/{campaign_id}/characters/{character_id}/odds")
def get_check_odds(caller: Calling, campaign_id: PathId, character_id: PathId, asked: odds.CheckOdds) -> Odds:
    """Owner or GM. The exact odds of a character's check."""
    return odds.of_check(caller, campaign_id, character_id, asked)
