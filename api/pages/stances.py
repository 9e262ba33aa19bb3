"""Stances: a card on a domain's GM tab, the page for many, and a GM's yes to a conquest."""

from fastapi import APIRouter, Response
from pydantic import BaseModel

from api.downloads import exported
from api.pages.plans.forms import picked_domains
from api.pages.toolkit import (
    CAMPAIGN,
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
from domains.rules.base.wording import plural
from domains.rules.realm.journal.wording.stances import described
from domains.rules.realm.stances.state import ABOUT
from domains.services.core.schemas import Paging
from domains.services.desk import wording as desk_words
from domains.services.stances import drawn_marches, reading, setting


class _Choice(BaseModel):
    stance: setting.Chosen = None


def _in_use(at: AtCampaign) -> bool:
    return reading.any_stance(at.caller, at.campaign.id)


def _waiting(at: AtCampaign, *_: object) -> dict[str, object]:
    return {"marches": drawn_marches.waiting_marches(at.caller, at.campaign.id)}


router = APIRouter()
ADDS = [
    Tab("campaign", "Stances", "/stances", Who.GM, order=22, group=Group.DOMAINS, listed=_in_use),
    DeskForm("conquest", "stances/desk.html", link="Its stance", load_all=_waiting),
]


def stance_card(at: AtDomain) -> dict[str, object]:
    return {
        "stance": reading.get_stance(at.caller, at.domain.id),
        "drawn": drawn_marches.marches_of(at.caller, at.campaign.id, at.domain.id),
        "about": ABOUT,
    }


@router.post(DOMAIN + "/gm/stance")
def set_stance(at: AtDomain) -> Response:
    it = setting.set_stance(at.caller, at.domain.id, at.parse(setting.StanceChange))
    return at.done(described(it.domain, it.stance, [*it.foes.values()], [*it.friends.values()]))


@router.get(CAMPAIGN + "/stances")
def list_stances(at: AtCampaign) -> Response:
    stances = reading.list_stances(at.caller, at.campaign.id, at.parse(Paging))
    return at.render("stances/list.html", stances=stances, about=ABOUT)


@router.get(CAMPAIGN + "/stances.csv")
def download_stances(at: AtCampaign) -> Response:
    return exported(reading.export_stances, at.caller, at.campaign.id)


@router.post(CAMPAIGN + "/stances")
def set_stances(at: AtCampaign) -> Response:
    at.require(Who.GM)
    if not (chosen := at.parse(_Choice).stance):
        raise Mistakes({"stance": "Choose one."})
    shared = setting.SharedStance(domain_ids=picked_domains(at), stance=chosen)
    made = setting.set_stances(at.caller, at.campaign.id, shared)
    told = f"the stance “{made.stance}”" if made.stance else "no stance"
    return at.done(f"{plural(made.domains, 'domain')} now {'has' if made.domains == 1 else 'have'} {told}.")


@router.post(CAMPAIGN + "/draws/{draw_id}/approve")
def approve_march(at: AtCampaign, draw_id: PathId) -> Response:
    draw = drawn_marches.approve_march(at.caller, at.campaign.id, draw_id)
    return at.done(desk_words.conquest_allowed(draw))
