"""Making a character: rolled, entered from a sheet, or taken from the NPC tables."""

from fastapi import APIRouter, Response

from api.calls import PathId
from api.pages.characters.system_forms import CHARACTERS, Game, answers, typed_dice
from api.pages.members import member_names
from api.pages.toolkit import AtCampaign
from domains.services.characters import making

router = APIRouter()
NEW = CHARACTERS + "/new/{system}"


@router.get(NEW)
def new(at: AtCampaign, system: PathId) -> Response:
    return at.render("characters/new.html", game=Game.of(at, system), players=member_names(at))


@router.post(NEW)
def make(at: AtCampaign, system: PathId) -> Response:
    way = at.text("way") if at.text("way") in ("sheet", "npc") else "roll"
    asked = at.parse(
        making.NewCharacter,
        "character",
        system=system,
        dice=None if way == "sheet" else typed_dice(at),
        **{way: answers(at, system, way)},
    )
    made = making.create_character(at.caller, at.campaign.id, asked)
    return at.done(f"{made.name} enters the campaign.", f"{at.campaign_url}/characters/{made.id}")
