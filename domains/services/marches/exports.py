"""Marches as CSV."""

from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.schemas import every_page
from domains.services.core.server import Caller
from domains.services.core.transactions import reading
from domains.services.marches.views import MarchView, list_campaign_marches

COLUMNS = (
    *("domain", "aim", "target", "stage", "awaits", "heads", "travel", "arrives"),
    *("role", "ally", "march_id"),
)


def export_marches(caller: Caller, campaign_id: str) -> Download:
    with reading(caller, campaign_id) as seat:
        name = seat.campaign.name
    pages = every_page(lambda paging: list_campaign_marches(caller, campaign_id, paging))
    rows = (list(map(_row, page)) for page in pages)
    return Download(f"{name} marches.csv", csv_chunks(COLUMNS, ("domain", "target", "ally"), rows))


def _row(it: MarchView) -> tuple[object, ...]:
    heads = sum(unit.count for unit in it.units) if it.units else None
    role, ally = (it.allied.role, it.allied.ally) if it.allied else (None, None)
    return it.domain, it.aim, it.target, it.stage, it.awaits, heads, it.travel, it.arrives, role, ally, it.id
