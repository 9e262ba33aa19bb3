"""The campaign's characters, the systems that they play by, and what waits for the GM."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.characters.system_forms import CHARACTERS, Game
from api.pages.members import member_names
from api.pages.toolkit import (
    AtCampaign,
    DeskForm,
    File,
    Group,
    Panel,
    Slot,
    Tab,
    Who,
)
from domains.services.characters import exports, systems, views
from domains.services.desk.items import DeskItem


def _unapproved(at: AtCampaign, item: DeskItem) -> dict[str, object]:
    character = views.get_character(at.caller, at.campaign.id, item.subject_id)
    return {"character": character, "game": Game.of(at, character.system)}


def _settings(at: AtCampaign) -> dict[str, object]:
    return {"systems": systems.list_systems(at.caller, at.campaign.id)}


router = APIRouter()
ADDS = [
    Tab("campaign", "Characters", "/characters", order=50, group=Group.CHARACTERS),
    DeskForm("character", "characters/desk.html", _unapproved, "The sheet"),
    Panel(Slot.SETTINGS, "characters/settings.html", _settings, Who.GM),
    File("campaign", "Characters", "/characters.csv", "Every character that you know of."),
]


def _narrowed(at: AtCampaign, show: str) -> dict[str, object]:
    wanted: dict[str, dict[str, object]] = {
        "": {},
        "yours": {"player_id": at.campaign.you.id},
        "waiting": {"approved": False, "dead": False},
        "dead": {"dead": True},
    }
    return wanted.get(show, {"dead": False})


@router.get(CHARACTERS)
def characters(at: AtCampaign) -> Response:
    show = at.text("show") or "living"
    asked = at.parse(views.CharacterFilter, "", limit=50, **_narrowed(at, show))
    found = views.list_characters(at.caller, at.campaign.id, asked)
    players = member_names(at)
    return at.render("characters/list.html", found=found, show=show, players=players, **_settings(at))


@router.get(CHARACTERS + ".csv")
def download(at: AtCampaign) -> Response:
    asked = at.parse(views.CharacterSelection, "", **_narrowed(at, at.text("show")))
    return exported(exports.export_characters, at.caller, at.campaign.id, asked)


@router.post(CHARACTERS + "/systems/settings")
def change_systems(at: AtCampaign) -> Response:
    systems.change_systems(at.caller, at.campaign.id, at.parse(systems.SystemsChange))
    return at.done("The settings for characters are saved.")
