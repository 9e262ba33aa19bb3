"""Making a character and changing it: its player's mending, and the GM's approval, edits and removal."""

from fastapi import APIRouter, Response

from api.pages.characters.system_forms import CHARACTER, CHARACTERS, Game, answers, typed_dice
from api.pages.members import member_names
from api.pages.toolkit import AtCampaign, PathId, Who
from domains.rules.characters.installed import system_class
from domains.rules.realm.characters.commission import OwnProfile
from domains.services.army.armoury import get_armoury
from domains.services.characters import gm_edits, making, player_edits, views
from domains.services.characters.system_requests import Json
from domains.services.desk import wording as desk_words

router = APIRouter()
NEW = CHARACTERS + "/new/{system}"


@router.get(CHARACTER + "/edit")
def edit_page(at: AtCampaign, character_id: PathId) -> Response:
    at.require(Who.GM)
    character = views.get_character(at.caller, at.campaign.id, character_id)
    game, players = Game.of(at, character.system), member_names(at)
    kit = list(get_armoury(at.caller, at.campaign.id).kit.prices)
    return at.render(
        "characters/edit.html", character=character, game=game, players=players, profile=OwnProfile, kit=kit
    )


@router.post(CHARACTER + "/edit")
def edit(at: AtCampaign, character_id: PathId) -> Response:
    asked = at.parse(gm_edits.CharacterEdit, "character", sheet=_typed_sheet(at, character_id, health=True))
    gm_edits.edit_character(at.caller, at.campaign.id, character_id, asked)
    return at.done("The sheet is saved.", f"{at.campaign_url}/characters/{character_id}")


@router.get(CHARACTER + "/mend")
def mend_page(at: AtCampaign, character_id: PathId) -> Response:
    character = player_edits.own_sheet(at.caller, at.campaign.id, character_id)
    return at.render("characters/mend.html", character=character, game=Game.of(at, character.system))


@router.post(CHARACTER + "/mend")
def mend(at: AtCampaign, character_id: PathId) -> Response:
    asked = at.parse(player_edits.Mending, "character", sheet=_typed_sheet(at, character_id, health=False))
    player_edits.mend_character(at.caller, at.campaign.id, character_id, asked)
    sheet = f"{at.campaign_url}/characters/{character_id}"
    return at.done("The sheet is saved, and waits for the GM.", sheet)


def _typed_sheet(at: AtCampaign, character_id: str, *, health: bool) -> Json:
    system = system_class(views.get_character(at.caller, at.campaign.id, character_id).system)
    left_out = set() if health else {*system.sheet_wounds, "dead"}
    typed: Json = at.parse(system.sheet_model, "sheet").model_dump(mode="json", exclude=left_out)
    return typed


@router.post(CHARACTER + "/approve")
def approve(at: AtCampaign, character_id: PathId) -> Response:
    asked = gm_edits.CharacterEdit(approved=True, reason=desk_words.SHEET_READ)
    character = gm_edits.edit_character(at.caller, at.campaign.id, character_id, asked)
    return at.done(desk_words.character_approved(character))


@router.post(CHARACTER + "/death")
def declare_dead(at: AtCampaign, character_id: PathId) -> Response:
    dead = gm_edits.declare_dead(at.caller, at.campaign.id, character_id, at.parse(gm_edits.Because))
    return at.done(f"{dead.label} is dead.", f"{at.campaign_url}/characters/{character_id}")


@router.post(CHARACTER + "/remove")
def remove(at: AtCampaign, character_id: PathId) -> Response:
    gm_edits.remove_character(at.caller, at.campaign.id, character_id)
    return at.done(desk_words.CHARACTER_REMOVED, None if at.on_the_desk else f"{at.campaign_url}/characters")


@router.get(NEW)
def new(at: AtCampaign, system: PathId) -> Response:
    return at.render("characters/new.html", game=Game.of(at, system), players=member_names(at))


@router.post(NEW)
def make(at: AtCampaign, system: PathId) -> Response:
    way = at.text("way") if at.text("way") in ("sheet", "npc") else "roll"
    given = {"dice": None if way == "sheet" else typed_dice(at), way: answers(at, system, way)}
    asked = at.parse(making.NewCharacter, "character", system=system, **given)
    made = making.create_character(at.caller, at.campaign.id, asked)
    return at.done(f"{made.name} enters the campaign.", f"{at.campaign_url}/characters/{made.id}")
