"""A domain's army: its units, training, engines, wall and offers."""

from fastapi import APIRouter, Response

from api.calls import PathId
from api.downloads import exported
from api.pages.kit import CAMPAIGN, DOMAIN, AtCampaign, AtDomain, File, Panel, Slot, Tab
from domains.services.army import commands, exports, offers, requests
from domains.services.army.armoury import get_armoury
from domains.services.army.views import get_army
from domains.services.transactions import Who

router = APIRouter()
ARMY = DOMAIN + "/army"


def _card(at: AtDomain) -> dict[str, object]:
    return {"army": get_army(at.caller, at.domain.id)}


ADDS = [
    Tab("domain", "Army", "/army", Who.READER, order=30),
    Panel(Slot.DOMAIN, "army/card.html", _card, Who.READER, order=30),
    File("domain", "Army", "/army/units.csv", "Units, engines and wall, as they stand.", Who.READER),
    File("campaign", "Armies", "/army/units.csv", "Units, engines and walls, as they stand."),
]


@router.get(ARMY)
def army(at: AtDomain) -> Response:
    armoury = get_armoury(at.caller, at.campaign.id)
    return at.render("army/page.html", army=get_army(at.caller, at.domain.id), armoury=armoury)


@router.get(ARMY + "/units.csv")
def download(at: AtDomain) -> Response:
    return exported(exports.export_domain_units, at.caller, at.domain.id)


@router.get(CAMPAIGN + "/army/units.csv")
def download_all(at: AtCampaign) -> Response:
    return exported(exports.export_campaign_units, at.caller, at.campaign.id)


@router.post(ARMY + "/training")
def train(at: AtDomain) -> Response:
    commands.set_training(at.caller, at.domain.id, at.parse(requests.Instruction))
    return at.done("The instruction to train is saved.")


@router.post(ARMY + "/engines/buy")
def buy_engines(at: AtDomain) -> Response:
    commands.buy_engines(at.caller, at.domain.id, at.parse(requests.EngineLot))
    return at.done("The engines are bought.")


@router.post(ARMY + "/engines/sell")
def sell_engines(at: AtDomain) -> Response:
    commands.sell_engines(at.caller, at.domain.id, at.parse(requests.EngineLot))
    return at.done("The engines are sold.")


@router.post(ARMY + "/engines/scrap")
def scrap_engines(at: AtDomain) -> Response:
    commands.scrap_engines(at.caller, at.domain.id, at.parse(requests.EngineLot))
    return at.done("The engines are scrapped.")


@router.post(ARMY + "/engines/load")
def load_engines(at: AtDomain) -> Response:
    loading = at.parse(requests.Loading)
    commands.load_engines(at.caller, at.domain.id, loading)
    return at.done(f"Each {loading.engine} now throws {'bombs' if loading.bombs else 'plain shot'}.")


@router.post(ARMY + "/engines")
def set_engines(at: AtDomain) -> Response:
    commands.set_engines(at.caller, at.domain.id, at.parse(requests.EngineDecree))
    return at.done("The engines are set.")


@router.post(ARMY + "/wall")
def set_wall(at: AtDomain) -> Response:
    removed = {} if at.text("wall.material") else {"wall": None}
    commands.set_wall(at.caller, at.domain.id, at.parse(requests.WallDecree, **removed))
    return at.done("The wall is removed." if removed else "The wall is set.")


@router.post(ARMY + "/offers")
def offer(at: AtDomain) -> Response:
    offers.make_offer(at.caller, at.domain.id, at.parse(requests.NewOffer))
    return at.done("The offer is made. Nothing changes hands until it is accepted.", f"{at.domain_url}/army")


@router.post(ARMY + "/offers/{offer_id}/accept")
def accept(at: AtDomain, offer_id: PathId) -> Response:
    offers.answer_offer(at.caller, at.domain.id, offer_id, True)
    return at.done("The offer is accepted.")


@router.post(ARMY + "/offers/{offer_id}/call-off")
def call_off(at: AtDomain, offer_id: PathId) -> Response:
    offers.answer_offer(at.caller, at.domain.id, offer_id, False)
    return at.done("The offer is off.")
