"""The odds of a roll, a blow and a fight."""

from fastapi import APIRouter, Response

from api.pages.characters.system_forms import CHARACTERS, Game, answers, read_sides, typed_dice
from api.pages.toolkit import AtCampaign, PathId
from domains.rules.characters.roll_odds import RollRequest
from domains.rules.characters.systems.deadly_weapons.system import DeadlyWeapons
from domains.services.characters import exchange, name_lists, odds

router = APIRouter()
ODDS = CHARACTERS + "/odds/{system}"


@router.get(ODDS)
def odds_page(at: AtCampaign, system: PathId) -> Response:
    return _page(at, system)


@router.post(ODDS + "/roll")
def of_roll(at: AtCampaign, system: PathId) -> Response:
    asked = RollRequest.model_validate({"system": system, **answers(at, system, "odds")})
    return _page(at, system, roll=odds.of_roll(at.caller, asked, at.campaign.id))


@router.post(ODDS + "/exchange")
def roll_exchange(at: AtCampaign, system: PathId) -> Response:
    blow = answers(at, DeadlyWeapons.name, "odds")
    asked = at.parse(exchange.AskedExchange, blow=blow, dice=typed_dice(at))
    return _page(at, system, exchanged=exchange.roll_exchange(at.caller, at.campaign.id, asked))


@router.post(ODDS + "/fight")
def of_fight(at: AtCampaign, system: PathId) -> Response:
    return _page(at, system, fight=fight_odds(at, system))


def fight_odds(at: AtCampaign, system: str) -> dict[str, object]:
    """Who wins, and with one fighter a side, what each one's blow does to the other."""
    duel = at.parse(odds.Duel, "terms", campaign_id=at.campaign.id, **read_sides(at, system))
    blows = {}
    if sum(each.count for each in (*duel.attackers, *duel.defenders)) == 2:
        (one,), (other,) = duel.attackers, duel.defenders
        for side, attacker, defender in (("attacker", one, other), ("defender", other, one)):
            blow = odds.Blow(attacker=attacker, defender=defender, system=system, campaign_id=at.campaign.id)
            blows[side] = odds.of_damage(at.caller, blow)
    return {"duel": odds.of_duel(at.caller, duel), "blows": blows, "names": odds.name_sides(at.caller, duel)}


def _page(at: AtCampaign, system: str, **answer: object) -> Response:
    game, own = Game.of(at, system), name_lists.playable_names(at.caller, at.campaign.id, system)
    exchanges = system == DeadlyWeapons.name and not at.campaign.archived
    answer = {"roll": None, "exchanged": None, "fight": None, **answer}
    return at.render("characters/odds.html", game=game, own=own, exchanges=exchanges, **answer)
