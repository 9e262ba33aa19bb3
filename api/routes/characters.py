from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, Paged, PathId
from api.downloads import CSV, exported
from domains.services.characters import (
    enlisting,
    exchange,
    exports,
    gm_edits,
    log,
    making,
    play,
    player_edits,
    purse,
    systems,
    thrones,
    views,
)
from domains.services.characters.views import CharacterSheet, CharacterView
from domains.services.core.schemas import Page

router = APIRouter(tags=["Characters"])

ALL = "/campaigns/{campaign_id}/characters"
ONE = ALL + "/{character_id}"


@router.get("/campaigns/{campaign_id}/systems")
def list_systems(caller: Calling, campaign_id: PathId) -> systems.Systems:
    """Member. The systems that characters can play by, and the campaign's default."""
    return systems.list_systems(caller, campaign_id)


@router.patch("/campaigns/{campaign_id}/systems")
def change_systems(caller: Calling, campaign_id: PathId, change: systems.SystemsChange) -> systems.Systems:
    """GM. Set the default system, and whether players may type in physical dice."""
    return systems.change_systems(caller, campaign_id, change)


@router.get("/campaigns/{campaign_id}/systems/{system}")
def get_system(caller: Calling, campaign_id: PathId, system: PathId) -> systems.SystemView:
    """Member. A system's tables, and the JSON schemas of its sheet and requests."""
    return systems.get_system(caller, campaign_id, system)


@router.post("/campaigns/{campaign_id}/systems/deadly_weapons/exchanges")
def roll_exchange(caller: Calling, campaign_id: PathId, asked: exchange.AskedExchange) -> exchange.Exchanged:
    """Member. Roll one exchange of Deadly Weapons, without characters."""
    return exchange.roll_exchange(caller, campaign_id, asked)


@router.post(ALL, status_code=201)
def create_character(caller: Calling, campaign_id: PathId, new: making.NewCharacter) -> making.MadeCharacter:
    """Member. Roll a character or enter its sheet. A GM can also take an NPC from the tables."""
    return making.create_character(caller, campaign_id, new)


@router.get(ALL)
def list_characters(
    caller: Calling, campaign_id: PathId, asked: Annotated[views.CharacterFilter, Query()]
) -> Page[CharacterView]:
    """Member. The characters that you can see, by name."""
    return views.list_characters(caller, campaign_id, asked)


@router.get(ALL + ".csv", **CSV)
def export_characters(
    caller: Calling, campaign_id: PathId, asked: Annotated[views.CharacterSelection, Query()]
) -> Response:
    """Member. As much as you may read of each character, as CSV."""
    return exported(exports.export_characters, caller, campaign_id, asked)


@router.get(ONE)
def get_character(caller: Calling, campaign_id: PathId, character_id: PathId) -> CharacterView:
    """Member. Of another's character you get only what the whole table knows."""
    return views.get_character(caller, campaign_id, character_id)


@router.patch(ONE)
def edit_character(
    caller: Calling, campaign_id: PathId, character_id: PathId, edit: gm_edits.CharacterEdit
) -> CharacterSheet:
    """GM. Change the fields that are sent, with a reason. Also approves, hides and grants levels."""
    return gm_edits.edit_character(caller, campaign_id, character_id, edit)


@router.post(ONE + "/mend")
def mend_character(
    caller: Calling, campaign_id: PathId, character_id: PathId, asked: player_edits.Mending
) -> CharacterSheet:
    """Owner or GM. Change the name or sheet of a character that waits for approval, within the budgets."""
    return player_edits.mend_character(caller, campaign_id, character_id, asked)


@router.delete(ONE, status_code=204)
def remove_character(caller: Calling, campaign_id: PathId, character_id: PathId) -> None:
    """GM. Remove a character that rules nothing and is in no open fight. The events keep its last sheet."""
    gm_edits.remove_character(caller, campaign_id, character_id)


@router.get(ONE + "/log")
def list_character_log(
    caller: Calling, campaign_id: PathId, character_id: PathId, paging: Paged
) -> Page[log.Entry]:
    """Owner or GM. All that has happened to the character, with its dice, newest first."""
    return log.character_log(caller, campaign_id, character_id, paging)


@router.post(ONE + "/checks")
def roll_check(
    caller: Calling, campaign_id: PathId, character_id: PathId, asked: play.AskedCheck
) -> play.Checked:
    """Owner or GM. Roll a check or save."""
    return play.roll_check(caller, campaign_id, character_id, asked)


@router.post("/campaigns/{campaign_id}/opposed-checks")
def roll_opposed_check(caller: Calling, campaign_id: PathId, asked: play.AskedContest) -> play.Contested:
    """GM, or the owner of both. Roll two characters' checks against each other."""
    return play.roll_opposed(caller, campaign_id, asked)


@router.post(ONE + "/rests")
def take_rest(
    caller: Calling, campaign_id: PathId, character_id: PathId, asked: play.AskedRest
) -> play.Played:
    """Owner or GM. Rest or be treated. An owner has one rest after each fight and in each month."""
    return play.take_rest(caller, campaign_id, character_id, asked)


@router.post(ONE + "/advances")
def advance_character(
    caller: Calling, campaign_id: PathId, character_id: PathId, asked: play.AskedAdvance
) -> play.Played:
    """Owner or GM. Take a level, or spend experience. An owner uses only what the GM has granted."""
    return play.advance(caller, campaign_id, character_id, asked)


@router.post(ONE + "/purchases")
def buy_gear(
    caller: Calling, campaign_id: PathId, character_id: PathId, asked: play.AskedPurchase
) -> play.Played:
    """Owner or GM. Buy gear from the purse, at the system's prices."""
    return play.buy_gear(caller, campaign_id, character_id, asked)


@router.post(ONE + "/death")
def declare_dead(
    caller: Calling, campaign_id: PathId, character_id: PathId, because: gm_edits.Because
) -> CharacterSheet:
    """GM. The character dies, and its heirs inherit its domains."""
    return gm_edits.declare_dead(caller, campaign_id, character_id, because)


@router.post(ONE + "/transfers")
def move_purse_money(
    caller: Calling, campaign_id: PathId, character_id: PathId, transfer: purse.PurseTransfer
) -> CharacterSheet:
    """Owner or GM. Pay from the purse into a treasury, or draw from that of a domain that you rule."""
    return purse.move_money(caller, campaign_id, character_id, transfer)


@router.put(ONE + "/army")
def enlist_character(
    caller: Calling, campaign_id: PathId, character_id: PathId, terms: enlisting.Enlistment
) -> CharacterSheet:
    """GM, or an owner who rules the domain. Join or command a domain's army."""
    return enlisting.enlist(caller, campaign_id, character_id, terms)


@router.delete(ONE + "/army", status_code=204)
def discharge_character(caller: Calling, campaign_id: PathId, character_id: PathId) -> None:
    """Owner, the army's ruler, or GM. Leave the army."""
    enlisting.leave_army(caller, campaign_id, character_id)


@router.get("/domains/{domain_id}/throne")
def get_throne(caller: Calling, domain_id: PathId) -> thrones.Throne:
    """Ruler or GM. The character who rules the domain, and the heir."""
    return thrones.get_throne(caller, domain_id)


@router.put("/domains/{domain_id}/throne")
def set_throne(caller: Calling, domain_id: PathId, crowning: thrones.Crowning) -> thrones.Throne:
    """Ruler or GM. Name the character who rules, and the heir. A player names only their own."""
    return thrones.crown(caller, domain_id, crowning)
