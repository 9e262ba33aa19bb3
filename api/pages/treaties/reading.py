"""Who is bound to whom, the lists of treaties, one treaty, and their places on the overviews and the desk."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from api.calls import PathId
from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, AtCampaign, AtDomain, DeskForm, File, Group, Panel, Slot, Tab
from api.pages.treaties import web
from domains.rules.realm.treaties.terms import Role
from domains.services.desk.items import DeskItem
from domains.services.treaties import bonds, reading
from domains.services.treaties.bonds import BondFilter
from domains.services.treaties.form import TermsForm
from domains.services.treaties.reading import TreatyFilter

router = APIRouter()
ALL = CAMPAIGN + "/treaties"
A_PAGE = 30


def _deals(at: AtCampaign) -> bool:
    return (at.gm or bool(at.campaign.you.domain_ids)) and not at.campaign.archived


def _awaited(at: AtCampaign) -> Mapping[str, object] | None:
    """A GM's are on the desk."""
    awaited = [] if at.gm else reading.awaited_treaties(at.caller, at.campaign.id)
    return {"awaited": awaited} if awaited else None


def _broken(at: AtDomain) -> Mapping[str, object] | None:
    broken = reading.broken_with(at.caller, at.domain.id) if at.commands else []
    return {"broken": broken} if broken else None


def _card(at: AtDomain) -> Mapping[str, object] | None:
    found = bonds.list_bonds(at.caller, at.campaign.id, BondFilter(domain_id=at.domain.id)).items
    return {"bound": found[0]} if found else None


def _link(at: AtDomain) -> Mapping[str, object] | None:
    return {} if _deals(at) and at.domain.status == "active" else None


def _on_the_desk(at: AtCampaign, item: DeskItem) -> Mapping[str, object]:
    return {"treaty": reading.get_treaty(at.caller, at.campaign.id, item.subject_id)}


ADDS = [
    Tab(
        "campaign",
        "Treaties",
        "/treaties",
        order=12,
        group=Group.POST,
        unread=lambda at: reading.count_awaited_treaties(at.caller, at.campaign.id),
        listed=lambda at: reading.knows_of_a_treaty(at.caller, at.campaign.id),
    ),
    Panel(Slot.ALERT, "treaties/awaited.html", lambda at: _awaited(at) if at.at_home else None, order=55),
    Panel(Slot.ALERT, "treaties/broken.html", _broken, order=54),
    Panel(Slot.CAMPAIGN, "treaties/awaited.html", _awaited, order=9),
    Panel(Slot.DEALINGS, "treaties/link.html", _link, order=21),
    Panel(Slot.DOMAIN, "treaties/card.html", _card, order=45),
    DeskForm("treaty", "treaties/desk.html", _on_the_desk, link="Open the proposal"),
    File("campaign", "Treaties", "/treaties.csv", "Every treaty and proposal that you may know.", order=27),
]


@router.get(ALL)
def show_bonds(at: AtCampaign) -> Response:
    asked, here = at.parse(BondFilter, limit=A_PAGE), (at.caller, at.campaign.id)
    bound = bonds.list_bonds(*here, asked)
    whole = not (asked.cursor or asked.domain_id or bound.next_cursor)
    proposed = TreatyFilter(status="proposed", domain_id=asked.domain_id, limit=5)
    return at.render(
        "treaties/bonds.html",
        bound=bound,
        web=web.web_of(bound.items) if whole else None,
        size=(web.WIDTH, web.HEIGHT),
        proposals=reading.list_treaties(*here, proposed),
        deals=_deals(at),
    )


@router.get(ALL + "/list")
def show_treaties(at: AtCampaign) -> Response:
    found = reading.list_treaties(at.caller, at.campaign.id, at.parse(TreatyFilter, limit=A_PAGE))
    return at.render("treaties/list.html", found=found, deals=_deals(at))


@router.get(ALL + ".csv")
def treaties_file(at: AtCampaign) -> Response:
    return exported(reading.export_treaties, at.caller, at.campaign.id)


@router.get(ALL + "/new")
def new_treaty(at: AtCampaign) -> Response:
    return at.render("treaties/new.html", terms=TermsForm())


@router.get(ALL + "/{treaty_id}")
def show_treaty(at: AtCampaign, treaty_id: PathId) -> Response:
    here = at.caller, at.campaign.id
    treaty = reading.get_treaty(*here, treaty_id)
    return at.render(
        "treaties/treaty.html",
        treaty=treaty,
        terms={role.value: TermsForm.like(treaty, role) for role in Role},
        counter=reading.counter_to(*here, treaty.id) if treaty.status == "countered" else None,
    )
