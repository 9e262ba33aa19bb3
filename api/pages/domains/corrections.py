"""Founding a domain, and the GM's page for changing it."""

from fastapi import APIRouter, Response

from api.pages.members import member_names
from api.pages.stances import stance_card
from api.pages.toolkit import CAMPAIGN, DOMAIN, AtCampaign, AtDomain, Mistakes, Tab, Who
from domains.rules.base.wording import plural
from domains.rules.realm.domain import Status
from domains.services.domains import editing
from domains.services.map import placing

router = APIRouter()
ADDS = [Tab("domain", "GM", "/gm", Who.GM, order=95)]


@router.get(CAMPAIGN + "/new-domain")
def new_domain(at: AtCampaign) -> Response:
    at.require(Who.GM)
    return at.render("domains/new.html", members=member_names(at))


@router.post(CAMPAIGN + "/new-domain")
def found_domain(at: AtCampaign) -> Response:
    domain = editing.found_domain(at.caller, at.campaign.id, at.parse(editing.NewDomain))
    to = None if at.text("another") else f"{at.campaign_url}/domains"
    return at.done(f"{domain.name} enters the campaign.", to)


@router.get(DOMAIN + "/gm")
def gm_page(at: AtDomain) -> Response:
    at.require(Who.GM)
    rulers = {each.id: each.name for each in at.books.players} if at.books else {}
    members = member_names(at) | rulers
    return at.render("domains/corrections.html", members=members, rulers=sorted(rulers), **stance_card(at))


@router.post(DOMAIN + "/gm/correct")
def correct(at: AtDomain) -> Response:
    fix = at.parse(editing.Correction)
    edits = at.caller.shown.edits({name: new for name, new in fix if name in at.typed.parts}, {})
    if blank := [name for name, new in edits.items() if new is None]:
        raise Mistakes(dict.fromkeys(blank, "Fill this in."))
    if edits.keys() == {"reason"}:
        raise Mistakes({"": "Nothing is changed. Change a field, and then save."})
    editing.correct_domain(at.caller, at.domain.id, fix)
    return at.done("The correction is made.")


@router.post(DOMAIN + "/gm/rulers")
def change_rulers(at: AtDomain) -> Response:
    domain = editing.correct_domain(at.caller, at.domain.id, at.parse(editing.Correction))
    names = " and ".join(player.name for player in domain.players)
    return at.done(f"{domain.name} is played by {names or 'the GMs'}.")


@router.post(DOMAIN + "/gm/hex")
def place(at: AtDomain) -> Response:
    return at.done(placing.place_domain(at.caller, at.domain.id, at.parse(placing.Placement)).text)


@router.post(DOMAIN + "/gm/status")
def change_status(at: AtDomain) -> Response:
    fix = at.parse(editing.Correction)
    if fix.status is None:
        raise Mistakes({"status": "Choose one."})
    domain = editing.correct_domain(at.caller, at.domain.id, fix)
    army = at.books.troops if at.books and at.books.status is Status.ACTIVE else 0
    lost = f" Its army of {army:,} has disbanded." if army and domain.status is Status.USURPED else ""
    return at.done(f"{domain.name} is {domain.status}.{lost}")


@router.post(DOMAIN + "/gm/hidden")
def hide_or_reveal(at: AtDomain) -> Response:
    domain = editing.correct_domain(at.caller, at.domain.id, at.parse(editing.Correction))
    return at.done(f"{domain.name} is {'hidden from' if domain.hidden else 'known to'} the other players.")


@router.post(DOMAIN + "/gm/known-to")
def make_known(at: AtDomain) -> Response:
    domain = editing.correct_domain(at.caller, at.domain.id, at.parse(editing.Correction))
    return at.done(f"{domain.name} is made known to {plural(len(domain.known_to or ()), 'player')}.")
