"""The GM's word on a character: approval, edits, its figures in battle, death and removal."""

import hashlib

from fastapi import APIRouter, Response
from pydantic import JsonValue
from pydantic_core import to_json

from api.calls import PathId
from api.pages.characters.asking import CHARACTER, Game
from api.pages.gm.players import member_names
from api.pages.kit import AtCampaign
from domains.rules.characters.installed import system_class
from domains.services.army.armoury import get_armoury
from domains.services.characters import editing, views
from domains.services.characters.commission import OwnProfile
from domains.services.characters.forms import Json
from domains.services.transactions import Who

router = APIRouter()


def _mark(value: JsonValue) -> str:
    return hashlib.sha256(to_json(value)).hexdigest()[:16]


def _changed(at: AtCampaign, typed: Json) -> Json:
    """Only what the GM changed, so that a wound, a payment or a level since the page was opened stands."""
    return {name: value for name, value in typed.items() if _mark(value) != at.text(f"was.{name}")}


@router.get(CHARACTER + "/edit")
def edit_page(at: AtCampaign, character_id: PathId) -> Response:
    at.require(Who.GM)
    character = views.get_character(at.caller, at.campaign.id, character_id)
    shown = character.model_dump(mode="json")
    shown |= shown["sheet"] | {"player_id": character.player.id if character.player else None}
    return at.render(
        "characters/edit.html",
        character=character,
        game=Game.of(at, character.system),
        players=member_names(at),
        marks={name: _mark(value) for name, value in shown.items()},
        profile=OwnProfile,
        kit=list(get_armoury(at.caller, at.campaign.id).kit.prices),
    )


@router.post(CHARACTER + "/edit")
def edit(at: AtCampaign, character_id: PathId) -> Response:
    system = system_class(views.get_character(at.caller, at.campaign.id, character_id).system)
    typed = at.parse(system.sheet_model, "sheet").model_dump(mode="json")
    terms = at.parse(editing.CharacterEdit, "character").model_dump(mode="json", exclude_unset=True)
    asked = editing.CharacterEdit.model_validate(_changed(at, terms) | {"sheet": _changed(at, typed)})
    editing.edit_character(at.caller, at.campaign.id, character_id, asked)
    return at.done("The sheet is saved.", f"{at.campaign_url}/characters/{character_id}")


@router.post(CHARACTER + "/approve")
def approve(at: AtCampaign, character_id: PathId) -> Response:
    asked = editing.CharacterEdit(approved=True, reason="The GM has read the sheet.")
    return at.done(
        f"{editing.edit_character(at.caller, at.campaign.id, character_id, asked).name} is approved."
    )


@router.post(CHARACTER + "/death")
def declare_dead(at: AtCampaign, character_id: PathId) -> Response:
    dead = editing.declare_dead(at.caller, at.campaign.id, character_id, at.parse(editing.Because))
    return at.done(f"{dead.name} is dead.", f"{at.campaign_url}/characters/{character_id}")


@router.post(CHARACTER + "/remove")
def remove(at: AtCampaign, character_id: PathId) -> Response:
    editing.remove_character(at.caller, at.campaign.id, character_id)
    return at.done("The character is removed.", f"{at.campaign_url}/characters")
