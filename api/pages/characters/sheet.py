"""One character's sheet and log, and what it does between fights."""

from collections.abc import Iterable

from fastapi import APIRouter, Response

from api.pages.characters.system_forms import CHARACTER, Game, answers, typed_dice
from api.pages.toolkit import AtCampaign, PathId
from domains.rules.characters.log import Line
from domains.rules.dice.odds import Odds
from domains.services.characters import log, name_lists, odds, play, views
from domains.services.characters.system_requests import Json
from domains.services.core.schemas import Paging
from domains.services.domains.search import names_of
from domains.services.encounters.views import EncounterFilter, list_encounters

router = APIRouter()


@router.get(CHARACTER)
def sheet(at: AtCampaign, character_id: PathId) -> Response:
    return _page(at, character_id)


@router.post(CHARACTER + "/checks")
def check(at: AtCampaign, character_id: PathId) -> Response:
    asked = at.parse(play.AskedCheck, "why", check=_asked(at, character_id, "check"), dice=typed_dice(at))
    checked = play.roll_check(at.caller, at.campaign.id, character_id, asked)
    return at.done(_told(checked.log[1:]))


@router.post(CHARACTER + "/odds")
def check_odds(at: AtCampaign, character_id: PathId) -> Response:
    asked = odds.CheckOdds(check=_asked(at, character_id, "check"))
    return _page(at, character_id, odds.of_check(at.caller, at.campaign.id, character_id, asked))


@router.post(CHARACTER + "/opposed")
def oppose(at: AtCampaign, character_id: PathId) -> Response:
    first = play.Contestant(character_id=character_id, check=_asked(at, character_id, "check", "own"))
    second = at.parse(play.Contestant, "rival", check=_asked(at, character_id, "check", "theirs"))
    asked = at.parse(play.AskedContest, "why", first=first, second=second, dice=typed_dice(at))
    contest = play.roll_opposed(at.caller, at.campaign.id, asked)
    ending = f"{contest.winner.label} wins." if contest.winner else "Neither wins."
    return at.done(f"{ending} {_told(contest.log[2:])}")


@router.post(CHARACTER + "/rests")
def rest(at: AtCampaign, character_id: PathId) -> Response:
    asked = at.parse(play.AskedRest, "why", rest=_asked(at, character_id, "rest"), dice=typed_dice(at))
    return at.done(_told(play.take_rest(at.caller, at.campaign.id, character_id, asked).log))


@router.post(CHARACTER + "/advances")
def advance(at: AtCampaign, character_id: PathId) -> Response:
    chosen = _asked(at, character_id, "advance")
    asked = at.parse(play.AskedAdvance, "why", advance=chosen, dice=typed_dice(at))
    return at.done(_told(play.advance(at.caller, at.campaign.id, character_id, asked).log))


@router.post(CHARACTER + "/purchases")
def buy_gear(at: AtCampaign, character_id: PathId) -> Response:
    asked = play.AskedPurchase(purchase=_asked(at, character_id, "purchase"))
    return at.done(_told(play.buy_gear(at.caller, at.campaign.id, character_id, asked).log))


def _asked(at: AtCampaign, character_id: str, request: str, under: str = "") -> Json:
    return answers(at, views.get_character(at.caller, at.campaign.id, character_id).system, request, under)


def _told(lines: Iterable[Line]) -> str:
    return " ".join(line.text for line in lines)


def _page(at: AtCampaign, character_id: str, chances: Odds | None = None) -> Response:
    asked = at.caller, at.campaign.id
    character = views.get_character(*asked, character_id)
    fights = list_encounters(*asked, EncounterFilter(character_id=character_id, limit=5))
    if not isinstance(character, views.CharacterSheet):
        return at.render("characters/face.html", character=character, fights=fights)
    rivals = name_lists.playable_names(*asked, character.system)
    rivals.pop(character_id, None)
    return at.render(
        "characters/sheet.html",
        character=character,
        game=Game.of(at, character.system),
        log=log.character_log(*asked, character_id, at.parse(Paging, limit=10)),
        fights=fights,
        rivals=rivals,
        ruled={} if at.gm else names_of(*asked, at.campaign.you.domain_ids),
        odds=chances,
    )
