from fastapi import APIRouter

from api.calls import Calling, PathId
from domains.rules.battle.odds import BattleOdds
from domains.services.battles import odds

router = APIRouter(tags=["Odds"])


@router.post("/odds/battle")
def get_battle_odds(caller: Calling, question: odds.OddsQuestion) -> BattleOdds:
    """Any token. The odds of a battle between typed-in forces, under the standard rules."""
    return odds.battle_odds(caller, question)


@router.post("/campaigns/{campaign_id}/odds/battle")
def get_matchup_odds(caller: Calling, campaign_id: PathId, question: odds.MatchupQuestion) -> BattleOdds:
    """Member. Under the campaign's rules, for typed-in forces and domains whose books you may read."""
    return odds.matchup_odds(caller, campaign_id, question)


@router.post("/domains/{domain_id}/revolts/{revolt_id}/odds")
def get_revolt_odds(caller: Calling, domain_id: PathId, revolt_id: PathId, asked: odds.Trials) -> BattleOdds:
    """Ruler or GM. The odds of fighting an open revolt now. The rebels are the attacker."""
    return odds.revolt_odds(caller, domain_id, revolt_id, asked)
