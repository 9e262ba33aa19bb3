"""The month's draws and the hooks, on the desk and on pages of their own."""

from functools import partial

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.event_table.form import event_of
from api.pages.toolkit import (
    CAMPAIGN,
    AtCampaign,
    DeskForm,
    Group,
    Panel,
    PathId,
    Slot,
    Tab,
    Who,
    linked_elsewhere,
)
from api.pages.toolkit.watching import following_the_news
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Paging
from domains.services.desk import wording as desk_words
from domains.services.desk.items import DeskItem
from domains.services.draws import hooks, reading, steering
from domains.services.event_table.reading import event_choices, events_are_on

DRAWS, HOOKS = CAMPAIGN + "/draws", CAMPAIGN + "/hooks"
DRAW, HOOK = DRAWS + "/{draw_id}", HOOKS + "/{hook_id}"
IN_PASSING, A_PAGE = 6, 20
#: A larger table is listed only on the page of one draw.
MOST_TITLES = 300


def _titles(at: AtCampaign) -> dict[str, str] | None:
    titles = event_choices(at.caller, at.campaign.id).titles
    return titles if len(titles) <= MOST_TITLES else None


def _first_draws(at: AtCampaign, on_the_desk: object = None) -> dict[str, object]:
    """There, a march that waits for a yes is an item of its own."""
    asked = reading.DrawFilter(limit=IN_PASSING, results=True, optional_only=bool(on_the_desk))
    draws = reading.list_draws(at.caller, at.campaign.id, asked)
    return {"draws": draws, "titles": _titles(at)} if draws.total else {}


def _hooks(at: AtCampaign, items: list[DeskItem]) -> dict[str, object]:
    return {"hooks": hooks.hooks_by_id(at.caller, at.campaign.id, [item.subject_id for item in items])}


def _in_use(at: AtCampaign) -> bool:
    return events_are_on(at.caller, at.campaign.id)


def _what_is_coming(at: AtCampaign) -> dict[str, object] | None:
    """Even with no draws, it has the link to their page."""
    return _first_draws(at) or ({"draws": None} if _in_use(at) else None)


router = APIRouter()
ADDS = [
    Tab("campaign", "Draws", "/draws", Who.GM, order=27, group=Group.WORLD, listed=linked_elsewhere),
    Tab("campaign", "Hooks", "/hooks", Who.GM, order=28, group=Group.WORLD, listed=_in_use),
    DeskForm("draws", "draws/first.html", link="All draws", load_all=_first_draws),
    DeskForm("hook", "draws/desk_hook.html", link="The report", load_all=_hooks),
    DeskForm("hooks", link="All hooks"),
    Panel(Slot.COMING, "draws/first.html", _what_is_coming, Who.GM),
]


@router.get(DRAWS)
def list_draws(at: AtCampaign) -> Response:
    at.require(Who.GM)
    return following_the_news(at, partial(_draws_page, at))


def _draws_page(at: AtCampaign, seen: str) -> Response:
    asked = at.parse(reading.DrawFilter, limit=A_PAGE, results=True)
    return at.render(
        "draws/list.html",
        seen=seen,
        asked=asked,
        draws=reading.list_draws(at.caller, at.campaign.id, asked),
        titles=event_choices(at.caller, at.campaign.id).titles,
        most_titles=MOST_TITLES,
    )


@router.get(DRAWS + ".csv")
def download_draws(at: AtCampaign) -> Response:
    return exported(reading.export_draws, at.caller, at.campaign.id, at.parse(reading.WhichDraws))


@router.post(DRAWS)
def add_draw(at: AtCampaign) -> Response:
    at.require(Who.GM)
    draw = steering.add_draw(at.caller, at.campaign.id, at.parse(steering.NewDraw))
    return at.done(f"“{draw.title}” strikes {draw.domain} at the close of month {draw.month}.")


@router.get(DRAW)
def show_draw(at: AtCampaign, draw_id: PathId) -> Response:
    draw = reading.get_draw(at.caller, at.campaign.id, draw_id)
    if draw.march:
        return at.done(to=f"{at.url_of(draw.domain_id)}/gm#stance")
    return at.render("draws/draw.html", draw=draw, choices=event_choices(at.caller, at.campaign.id))


@router.post(DRAW)
def edit_draw(at: AtCampaign, draw_id: PathId) -> Response:
    if not (was := reading.get_draw(at.caller, at.campaign.id, draw_id).event):
        raise NotFound("This draw’s row is gone from the table. Swap it for another, or veto it.")
    event = event_of(at, steering.EditedEvent, key=was.key, weight=was.weight, on=was.on, when=was.when)
    draw = steering.edit(at.caller, at.campaign.id, draw_id, event)
    return at.done(f"“{draw.title}” is saved for {draw.domain}. The table is unchanged.")


@router.post(DRAW + "/veto")
def veto(at: AtCampaign, draw_id: PathId) -> Response:
    steering.veto(at.caller, at.campaign.id, draw_id)
    on_its_page = at.back.startswith(f"{at.campaign_url}/draws/")
    return at.done(desk_words.DRAW_VETOED, f"{at.campaign_url}/draws" if on_its_page else None)


@router.post(DRAW + "/redraw")
def redraw(at: AtCampaign, draw_id: PathId) -> Response:
    draw = steering.redraw(at.caller, at.campaign.id, draw_id)
    return at.done(desk_words.redrawn(draw))


@router.post(DRAW + "/swap")
def swap(at: AtCampaign, draw_id: PathId) -> Response:
    at.require(Who.GM)
    draw = steering.swap(at.caller, at.campaign.id, draw_id, at.parse(steering.Swap))
    return at.done(f"{draw.domain} gets “{draw.title}” instead.")


@router.get(HOOKS)
def list_hooks(at: AtCampaign) -> Response:
    found = hooks.list_hooks(at.caller, at.campaign.id, at.parse(Paging, limit=A_PAGE))
    return at.render("draws/hooks.html", hooks=found)


@router.get(HOOKS + ".csv")
def download_hooks(at: AtCampaign) -> Response:
    return exported(hooks.export_hooks, at.caller, at.campaign.id)


@router.post(HOOK + "/settle")
def settle_hook(at: AtCampaign, hook_id: PathId) -> Response:
    at.require(Who.GM)
    happened = hooks.settle_hook(at.caller, at.campaign.id, hook_id, at.parse(hooks.Settlement))
    return at.done(desk_words.hook_settled(happened))


@router.post(HOOK + "/pass")
def let_pass(at: AtCampaign, hook_id: PathId) -> Response:
    hooks.let_pass(at.caller, at.campaign.id, hook_id)
    return at.done(desk_words.HOOK_PASSED)
