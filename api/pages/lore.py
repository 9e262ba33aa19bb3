"""The pages of lore, and the forms that write them."""

from collections.abc import Mapping

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from api.downloads import exported
from api.pages.toolkit import (
    CAMPAIGN,
    DOMAIN,
    AtCampaign,
    AtDomain,
    File,
    Group,
    Panel,
    PathId,
    Slot,
    Tab,
    Who,
    linked_elsewhere,
)
from domains.rules.realm.lore.pages import PageKind, Readers
from domains.services.characters.views import CharacterFace
from domains.services.lore import reading, writing
from domains.services.lore.linking import url_of

LORE = CAMPAIGN + "/lore"
PAGE = LORE + "/{page_id}"
TEXT = PAGE + "/texts/{readers}"


def _card(at: AtCampaign, page_id: str) -> Mapping[str, object] | None:
    summary = reading.summary(at.caller, at.campaign.id, page_id)
    return {"summary": summary, "url": url_of(at.campaign.id, page_id)} if summary else None


def _domain_card(at: AtDomain) -> Mapping[str, object] | None:
    return _card(at, at.domain.id)


def _character_card(at: AtCampaign, character: CharacterFace) -> Mapping[str, object] | None:
    return _card(at, character.id)


router = APIRouter()
ADDS = [
    Tab("campaign", "Lore", "/lore", order=35, group=Group.WORLD),
    Tab("domain", "Lore", "/lore", order=51, group=Group.COURT, listed=linked_elsewhere),
    Panel(Slot.DOMAIN, "lore/card.html", _domain_card, order=90),
    Panel(Slot.CHARACTER, "lore/card.html", _character_card),
    File("campaign", "Lore", "/lore.csv", "Every text of lore that you may read, as Markdown.", order=60),
]


@router.get(LORE)
def list_lore(at: AtCampaign) -> Response:
    pages = reading.list_pages(at.caller, at.campaign.id, at.parse(reading.LoreFilter, limit=40))
    return at.render("lore/list.html", pages=pages)


@router.get(CAMPAIGN + "/lore.csv")
def lore_file(at: AtCampaign) -> Response:
    return exported(reading.export_lore, at.caller, at.campaign.id)


@router.get(LORE + "/new")
def new_page(at: AtCampaign) -> Response:
    at.require(Who.GM)
    return at.render("lore/new.html")


@router.post(LORE + "/new")
def add_page(at: AtCampaign) -> Response:
    page = writing.add_page(at.caller, at.campaign.id, at.parse(writing.NewLorePage))
    return at.done(f"{page.name} has a page.", to=url_of(at.campaign.id, page.id))


@router.get(PAGE)
def show_page(at: AtCampaign, page_id: PathId) -> Response:
    page = reading.get_page(at.caller, at.campaign.id, page_id)
    if page.kind is PageKind.DOMAIN and not page.gone:
        return RedirectResponse(f"{at.url_of(page.id)}/lore", 303)
    return at.render("lore/page.html", page=page, versions=writing.versions_of(page))


@router.get(DOMAIN + "/lore")
def show_domain_page(at: AtDomain) -> Response:
    return at.render("lore/page.html", page=reading.get_page(at.caller, at.campaign.id, at.domain.id))


@router.post(PAGE + "/change")
def change_page(at: AtCampaign, page_id: PathId) -> Response:
    writing.change_page(at.caller, at.campaign.id, page_id, at.parse(writing.LorePageChange))
    return at.done("The page is changed.")


@router.post(PAGE + "/remove")
def remove_page(at: AtCampaign, page_id: PathId) -> Response:
    writing.remove_page(at.caller, at.campaign.id, page_id)
    return at.done("The page is removed.", to=f"{at.campaign_url}/lore")


@router.get(TEXT)
def edit_text(at: AtCampaign, page_id: PathId, readers: Readers) -> Response:
    return _editor(at, writing.page_to_write(at.caller, at.campaign.id, page_id, readers), readers)


@router.post(TEXT + "/preview")
def preview_text(at: AtCampaign, page_id: PathId, readers: Readers) -> Response:
    page = writing.page_to_write(at.caller, at.campaign.id, page_id, readers)
    return _editor(at, page, readers, writing.preview(at.caller, at.campaign.id, at.parse(writing.LoreWords)))


@router.post(TEXT)
def write_text(at: AtCampaign, page_id: PathId, readers: Readers) -> Response:
    writing.write_text(at.caller, at.campaign.id, page_id, readers, at.parse(writing.LoreWords))
    return at.done("The text is saved.", to=url_of(at.campaign.id, page_id))


def _editor(
    at: AtCampaign, page: reading.LorePage, readers: Readers, preview: writing.LorePreview | None = None
) -> Response:
    return at.render("lore/edit.html", page=page, text=getattr(page, readers.value), preview=preview)
