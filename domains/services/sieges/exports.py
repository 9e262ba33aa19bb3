"""Sieges as CSV."""

from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.schemas import every_page
from domains.services.core.server import Caller
from domains.services.core.transactions import reading
from domains.services.sieges.reading import SiegeFilter, list_sieges
from domains.services.sieges.views import SiegeView

COLUMNS = ("began", "ended", "target", "besieger", "status", "ending", "sworn", "siege_id")


def export_sieges(caller: Caller, campaign_id: str) -> Download:
    with reading(caller, campaign_id) as seat:
        name = seat.campaign.name
    pages = every_page(lambda paging: list_sieges(caller, campaign_id, SiegeFilter(**dict(paging))))
    rows = (list(map(_row, page)) for page in pages)
    return Download(f"{name} sieges.csv", csv_chunks(COLUMNS, ("target", "besieger"), rows))


def _row(it: SiegeView) -> tuple[object, ...]:
    return it.began, it.ended, it.target, it.besieger, it.status, it.ending, it.sworn, it.id
