"""The war room: set up two forces, see the odds, and for a GM fight."""

from fastapi import APIRouter, Response

from api.pages.kit import CAMPAIGN, AtCampaign, Group, Tab
from api.pages.war.forms import ForcesForm, Sides
from domains.rules.war.odds import BattleOdds
from domains.services.battles.choices import get_garrison, war_choices
from domains.services.battles.fighting import NewBattle, Staging, start_battle
from domains.services.battles.odds import MatchupQuestion, Trials, matchup_odds
from domains.services.battles.reading import unfinished_battles
from domains.services.month_terms import month_terms
from domains.services.transactions import Who

router = APIRouter()
ADDS = [Tab("campaign", "War room", "/war-room", Who.GM, order=41, group=Group.WAR)]


@router.get(CAMPAIGN + "/war-room")
def war_room(at: AtCampaign) -> Response:
    return _room(at)


@router.post(CAMPAIGN + "/war-room")
def see_the_odds(at: AtCampaign) -> Response:
    question = MatchupQuestion(**dict(at.parse(ForcesForm).matchup()), **dict(at.parse(Trials)))
    return _room(at, matchup_odds(at.caller, at.campaign.id, question))


@router.post(CAMPAIGN + "/battles")
def fight(at: AtCampaign) -> Response:
    new = NewBattle(**dict(at.parse(ForcesForm).matchup()), **dict(at.parse(Staging)))
    return at.done(to=f"{at.campaign_url}/battles/{start_battle(at.caller, at.campaign.id, new).id}")


def _room(at: AtCampaign, odds: BattleOdds | None = None) -> Response:
    caller, here, sides = at.caller, at.campaign.id, at.parse(Sides)
    return at.render(
        "war/room.html",
        choices=war_choices(caller, here),
        kit=month_terms(caller, here).kit,
        attacker=get_garrison(caller, here, sides.attacker_id) if sides.attacker_id else None,
        defender=get_garrison(caller, here, sides.defender_id) if sides.defender_id else None,
        unfinished=unfinished_battles(caller, here) if at.gm else [],
        odds=odds,
    )
