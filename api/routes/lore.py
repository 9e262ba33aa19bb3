from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.rules.realm.lore.pages import Readers
from domains.services.core.schemas import Page
from domains.services.lore import reading, writing
from domains.services.lore.reading import LoreFilter, LoreListed, LorePage
from domains.services.lore.writing import LorePageChange, LorePreview, LoreWords, NewLorePage

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["Lore"])


@router.get("/lore")
def list_lore(
    caller: Calling, campaign_id: PathId, asked: Annotated[LoreFilter, Query()]
) -> Page[LoreListed]:
    """Member. The pages that you know of, by kind and name."""
    return reading.list_pages(caller, campaign_id, asked)


@router.get("/lore.csv", **CSV)
def export_lore(caller: Calling, campaign_id: PathId) -> Response:
    """Member. Every text that you may read, as Markdown."""
    return exported(reading.export_lore, caller, campaign_id)


@router.post("/lore", status_code=201)
def add_lore_page(caller: Calling, campaign_id: PathId, new: NewLorePage) -> LorePage:
    """GM. Add a free page, for a god, a faction, a person or anything else."""
    return writing.add_page(caller, campaign_id, new)


@router.post("/lore-preview")
def preview_lore(caller: Calling, campaign_id: PathId, words: LoreWords) -> LorePreview:
    """Member. A text as you would be shown it. Nothing is stored."""
    return writing.preview(caller, campaign_id, words)


@router.get("/lore/{page_id}")
def get_lore_page(caller: Calling, campaign_id: PathId, page_id: PathId) -> LorePage:
    """Member. A page with the texts that you may read. A domain's or a character's page has its id."""
    return reading.get_page(caller, campaign_id, page_id)


@router.patch("/lore/{page_id}")
def change_lore_page(
    caller: Calling, campaign_id: PathId, page_id: PathId, change: LorePageChange
) -> LorePage:
    """GM. Rename a free page, or make it secret or known. Links to it keep working."""
    return writing.change_page(caller, campaign_id, page_id, change)


@router.delete("/lore/{page_id}", status_code=204)
def remove_lore_page(caller: Calling, campaign_id: PathId, page_id: PathId) -> None:
    """GM. Remove a free page, or that of a domain or character that is gone. No undo brings it back."""
    writing.remove_page(caller, campaign_id, page_id)


@router.put("/lore/{page_id}/texts/{readers}")
def write_lore(
    caller: Calling, campaign_id: PathId, page_id: PathId, readers: Readers, words: LoreWords
) -> LorePage:
    """Ruler or GM. Replace one text of a page. A character's player counts as its ruler."""
    return writing.write_text(caller, campaign_id, page_id, readers, words)
