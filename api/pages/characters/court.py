"""Characters in the domain game: the throne, the purse and the army."""

from fastapi import APIRouter, Response

from api.pages.characters.system_forms import CHARACTER
from api.pages.toolkit import (
    DOMAIN,
    AtCampaign,
    AtDomain,
    DeskForm,
    Group,
    Mistakes,
    PathId,
    Tab,
    Who,
)
from domains.services.characters import enlisting, name_lists, purse, thrones
from domains.services.characters.serving import serving_with
from domains.services.desk import wording as desk_words
from domains.services.desk.items import DeskItem
from domains.services.domains.search import names_of


def _vacant(at: AtCampaign, item: DeskItem) -> dict[str, object]:
    throne = thrones.get_throne(at.caller, item.subject_id)
    return {"throne": throne, "candidates": name_lists.playable_names(at.caller, at.campaign.id)}


router = APIRouter()
ADDS = [
    DeskForm("heir", "characters/desk_heir.html", _vacant, "The court"),
    Tab("domain", "Court", "/court", Who.READER, order=50, group=Group.COURT),
]


@router.get(DOMAIN + "/court")
def domain_court(at: AtDomain) -> Response:
    throne = thrones.get_throne(at.caller, at.domain.id)
    own = name_lists.playable_names(at.caller, at.campaign.id)
    holders = {each.id: each.label for each in (throne.ruler, throne.heir) if each}
    serving = serving_with(at.caller, at.domain.id)
    return at.render(
        "characters/court.html", throne=throne, own=own, candidates=holders | own, serving=serving
    )


@router.post(DOMAIN + "/court/throne")
def crown(at: AtDomain) -> Response:
    throne = thrones.crown(at.caller, at.domain.id, at.parse(thrones.Crowning))
    return at.done(desk_words.crowned(throne, at.domain.name))


@router.post(DOMAIN + "/court/army")
def enlist_here(at: AtDomain) -> Response:
    if not at.text("character_id"):
        raise Mistakes({"character_id": "Choose a character."})
    return _enlist(at, at.text("character_id"), at.parse(enlisting.Enlistment, domain_id=at.domain.id))


@router.post(CHARACTER + "/army")
def enlist(at: AtCampaign, character_id: PathId) -> Response:
    return _enlist(at, character_id, at.parse(enlisting.Enlistment))


@router.post(CHARACTER + "/army/leave")
def leave(at: AtCampaign, character_id: PathId) -> Response:
    enlisting.leave_army(at.caller, at.campaign.id, character_id)
    return at.done("The character leaves the army.")


@router.post(CHARACTER + "/purse")
def move_money(at: AtCampaign, character_id: PathId) -> Response:
    transfer = at.parse(purse.PurseTransfer)
    if transfer.amount <= 0:
        raise Mistakes({"amount": "Give 1 or more."})
    drawn = at.text("way") == "draw"
    signed = transfer.model_copy(update={"amount": -transfer.amount}) if drawn else transfer
    purse.move_money(at.caller, at.campaign.id, character_id, signed)
    (domain,) = names_of(at.caller, at.campaign.id, [transfer.domain_id]).values()
    moved = "drawn from" if drawn else "paid into"
    return at.done(f"{transfer.amount:,}s is {moved} the treasury of {domain}.")


def _enlist(at: AtCampaign, character_id: str, terms: enlisting.Enlistment) -> Response:
    character = enlisting.enlist(at.caller, at.campaign.id, character_id, terms)
    commands = character.army and character.army.commander
    return at.done(f"{character.label} {'commands' if commands else 'serves in'} the army.")
