"""Ordering, answering and calling off marches."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.battles.forms import Detachment, Sides
from api.pages.toolkit import (
    CAMPAIGN,
    DOMAIN,
    AtCampaign,
    AtDomain,
    DeskForm,
    File,
    Group,
    Panel,
    PathId,
    Slot,
    Tab,
    Who,
)
from api.pages.toolkit.forms import Mistakes, parse
from domains.rules.base.fields import Id
from domains.rules.base.refusal import Illegal
from domains.rules.realm.marches.state import Aim
from domains.services.allies.orders import allies_to_choose
from domains.services.battles.choices import get_garrison, war_choices
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Paging
from domains.services.desk.items import DeskItem
from domains.services.marches import orders, wording
from domains.services.marches.exports import export_marches
from domains.services.marches.requests import MarchAnswer, MarchOrder, Travel
from domains.services.marches.views import any_march, list_campaign_marches, list_marches
from domains.services.marches.ways import preview_march
from domains.services.sieges.orders import Besieging
from domains.services.sieges.stores import get_stores
from domains.services.sites.reading import get_site

router = APIRouter()


class MarchForm(Detachment, Besieging):
    target_id: Id
    aim: Aim
    travel: Travel | None = None
    stay: bool = False
    join: Id | None = None

    @property
    def _asks_tribute(self) -> bool:
        return self.aim is Aim.BESIEGE and self.terms == "fealty"

    def order(self) -> MarchOrder:
        if not self.unit_ids:
            raise Mistakes({"unit_ids": "Choose at least one unit."})
        return self.as_it_stands()

    def as_it_stands(self) -> MarchOrder:
        # Fields that the choices hide are sent all the same.
        hidden = {"tribute"} if self.aim is Aim.BESIEGE else {*Besieging.model_fields}
        unused = (name for name, aim in (("stay", Aim.AID), ("join", Aim.JOIN)) if self.aim is not aim)
        fields = self.model_dump(exclude={"taken", *unused, *(() if self._asks_tribute else hidden)})
        return MarchOrder(**fields, engines=self.engines_taken)


def _in_use(at: AtCampaign) -> bool:
    return any_march(at.caller, at.campaign.id)


def _asked_for(at: AtCampaign, item: DeskItem) -> dict[str, object]:
    return {"marches": list_marches(at.caller, item.domain_id or "", Paging(limit=1000)).items}


def _aid_offered(at: AtDomain) -> dict[str, object]:
    known = list_marches(at.caller, at.domain.id, Paging(limit=1000)).items
    asking = (each for each in known if each.allied and each.allied.role == "joiner" and not each.allied.aim)
    return {
        "offers": [each for each in known if each.target_id == at.domain.id and each.awaits == "ruler"],
        "joiners": [each for each in asking if each.allied and each.allied.ally_id == at.domain.id],
    }


def _refused(at: AtDomain) -> dict[str, object]:
    return {"refusals": orders.recent_refusals(at.caller, at.domain.id) if at.commands else []}


ADDS = [
    Tab("domain", "Marches", "/marches", Who.RULER, order=21, group=Group.ARMY),
    Tab("campaign", "Marches", "/marches", Who.GM, order=41, group=Group.WAR, listed=_in_use),
    Panel(Slot.ALERT, "marches/aid_alert.html", _aid_offered, Who.RULER),
    Panel(Slot.ALERT, "marches/refusal_alert.html", _refused, Who.RULER),
    File("campaign", "Marches", "/marches.csv", "The marches and guests that you know of.", order=59),
    DeskForm("march", "marches/desk.html", _asked_for, "Its marches"),
]


@router.get(CAMPAIGN + "/marches")
def campaign_marches(at: AtCampaign) -> Response:
    page = list_campaign_marches(at.caller, at.campaign.id, at.parse(Paging))
    return at.render("marches/list.html", marches=page)


@router.get(CAMPAIGN + "/marches.csv")
def download_marches(at: AtCampaign) -> Response:
    return exported(export_marches, at.caller, at.campaign.id)


@router.get(DOMAIN + "/marches")
def domain_marches(at: AtDomain) -> Response:
    return _page(at, at.parse(Paging))


@router.post(DOMAIN + "/marches/route")
def show_route(at: AtDomain) -> Response:
    at.require(Who.RULER)
    if "hx-request" in at.request.headers:
        return at.render("travel/journey.html", **_journey(at))
    return _page(at, Paging())


def _page(at: AtDomain, paging: Paging) -> Response:
    marches = list_marches(at.caller, at.domain.id, paging)
    garrison = get_garrison(at.caller, at.campaign.id, at.domain.id)
    choices = war_choices(at.caller, at.campaign.id)
    stores = get_stores(at.caller, at.domain.id)
    site = get_site(at.caller, at.campaign.id, key) if (key := at.parse(Sides).site_id) else None
    return at.render(
        "marches/page.html",
        marches=marches,
        garrison=garrison,
        choices=choices,
        stores=stores,
        site=site,
        allies=allies_to_choose(at.caller, at.domain.id),
        **_journey(at),
    )


def _journey(at: AtDomain) -> dict[str, object]:
    """A half-filled form is no mistake yet, so the reason stands where the journey would."""
    refused = at.forms.refusal if at.forms.is_refused(f"{at.domain_url}/marches") else None
    typed, journey, obstacle = refused.typed if refused else at.typed, None, ""
    if at.domain.hex and typed.part("target_id").text:
        try:
            form = parse(typed, MarchForm, aim=typed.part("aim").text or Aim.RAID)
            journey = preview_march(at.caller, at.domain.id, form.as_it_stands())
        except Mistakes as mistakes:
            obstacle = " ".join(mistakes.fields.values())
        except (Illegal, NotFound) as refusal:
            obstacle = str(refusal)
    return {"journey": journey, "obstacle": "" if refused and obstacle == refused.message else obstacle}


@router.post(DOMAIN + "/marches")
def order_march(at: AtDomain) -> Response:
    march = orders.order_march(at.caller, at.domain.id, at.parse(MarchForm).order())
    return at.done(wording.ordered(march))


@router.post(DOMAIN + "/marches/{march_id}/answer")
def answer_march(at: AtDomain, march_id: PathId) -> Response:
    answer = at.parse(MarchAnswer)
    orders.answer_march(at.caller, at.domain.id, march_id, answer)
    return at.done(wording.answered(answer.agree))


@router.post(DOMAIN + "/marches/{march_id}/call-off")
def call_off_march(at: AtDomain, march_id: PathId) -> Response:
    orders.call_off_march(at.caller, at.domain.id, march_id)
    return at.done(wording.CALLED_OFF)
