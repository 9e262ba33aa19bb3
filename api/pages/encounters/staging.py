"""The list of encounters, and setting one up."""

from urllib.parse import urlencode

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.characters.odds import fight_odds
from api.pages.characters.system_forms import Game, read_sides, typed_dice
from api.pages.toolkit import (
    CAMPAIGN,
    AtCampaign,
    DeskForm,
    File,
    Group,
    Panel,
    PathId,
    Slot,
    Tab,
    Who,
    linked_elsewhere,
)
from api.pages.toolkit.schema import Shape, shape_of
from api.pages.toolkit.typed import Typed, value_of
from domains.services.characters import name_lists, systems
from domains.services.desk.items import DeskItem
from domains.services.encounters import fighting, stakes, views
from domains.services.encounters.stored import Stake

ENCOUNTERS = CAMPAIGN + "/encounters"
NEW = ENCOUNTERS + "/new/{system}"


def _ended(at: AtCampaign, item: DeskItem) -> dict[str, object]:
    return {"fight": views.get_encounter(at.caller, at.campaign.id, item.subject_id)}


def _waits(at: AtCampaign) -> dict[str, object] | None:
    return None if at.campaign.archived else {"waits": views.waiting_for_you(at.caller, at.campaign.id)}


router = APIRouter()
ADDS = [
    Tab("campaign", "Encounters", "/encounters", order=51, group=Group.CHARACTERS, listed=linked_elsewhere),
    DeskForm("encounter", "encounters/desk.html", _ended, "The whole fight"),
    Panel(Slot.REVOLT, "encounters/revolt.html", who=Who.GM, order=80),
    Panel(Slot.ALERT, "encounters/waiting.html", _waits, Who.RULER, order=5),
    Panel(Slot.CAMPAIGN, "encounters/waiting.html", _waits, order=5),
    File("campaign", "Encounters", "/encounters.csv", "Every fight that you can see, and who won it."),
]


@router.get(ENCOUNTERS)
def encounters(at: AtCampaign) -> Response:
    found = views.list_encounters(at.caller, at.campaign.id, at.parse(views.EncounterFilter, limit=20))
    system = systems.list_systems(at.caller, at.campaign.id).default_system
    battles = stakes.battles_at_stake(at.caller, at.campaign.id) if at.gm else []
    return at.render("encounters/list.html", found=found, system=system, battles=battles)


@router.get(ENCOUNTERS + ".csv")
def download(at: AtCampaign) -> Response:
    return exported(views.export_encounters, at.caller, at.campaign.id, at.parse(views.WhichEncounters))


@router.get(CAMPAIGN + "/duel")
def duel(at: AtCampaign) -> Response:
    """For other pages' links, which give ``battle_id``, or ``domain_id`` and ``revolt_id``."""
    system = systems.list_systems(at.caller, at.campaign.id).default_system
    return at.done(to=f"{at.campaign_url}/encounters/new/{system}?{at.request.url.query}")


@router.get(NEW)
def new(at: AtCampaign, system: PathId) -> Response:
    return _page(at, system, None)


@router.post(NEW + "/odds")
def odds(at: AtCampaign, system: PathId) -> Response:
    return _page(at, system, fight_odds(at, system))


@router.post(NEW + "/switch")
def switch(at: AtCampaign, system: PathId) -> Response:
    """The same form, as far as it was filled in, for the system that its button names."""
    at.require(Who.GM)
    chosen, stake = Game.of(at, at.text("to") or system), _stake(at)
    _carry_over(at.typed, Game.of(at, system), chosen)
    query = f"?{urlencode(stake.model_dump(exclude_none=True))}" if stake else ""
    at.typed.parts["_back"] = Typed([f"{at.campaign_url}/encounters/new/{chosen.system.name}{query}"])
    return _page(at, chosen.system.name, None)


@router.post(NEW)
def start(at: AtCampaign, system: PathId) -> Response:
    given = {"stake": _stake(at), "opening_dice": typed_dice(at), **read_sides(at, system)}
    asked = at.parse(fighting.NewEncounter, "terms", run_to_end=at.text("pace") == "all", **given)
    fight = fighting.start_encounter(at.caller, at.campaign.id, asked)
    return at.done(to=f"{at.campaign_url}/encounters/{fight.id}")


def _stake(at: AtCampaign) -> Stake | None:
    return at.parse(Stake) if at.text("battle_id") or at.text("revolt_id") else None


def _page(at: AtCampaign, system: str, fight: dict[str, object] | None) -> Response:
    at.require(Who.GM)
    asked, game = _stake(at), Game.of(at, system)
    own = name_lists.playable_names(at.caller, at.campaign.id, system)
    stake = stakes.open_stake(at.caller, at.campaign.id, asked) if asked else None
    return at.render("encounters/new.html", game=game, own=own, stake=stake, fight=fight)


def _carry_over(typed: Typed, old: Game, new: Game) -> None:
    """Of an NPC or a sheet, what was left at the old system's default gives way to the new one's."""
    rows = (row for side in ("attackers", "defenders") for row in typed.part(side).parts.values())
    for row in rows:
        for request in {"npc", "sheet"} & row.parts.keys():
            was, now = (shape_of(game.form(request)).fields for game in (old, new))
            row.parts[request].parts = {
                name: part
                for name, part in row.parts[request].parts.items()
                if name in was and name in now and _fits(part, was[name], now[name])
            }


def _fits(typed: Typed, was: Shape, now: Shape) -> bool:
    alike = was.kind == now.kind and (was.kind != "list" or was.item.kind == now.item.kind)
    return alike and value_of(typed, was) != was.default
