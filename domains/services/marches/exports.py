"""Marches as CSV."""

from collections.abc import Iterator

from domains.services.core.csv_export import Download, Rows, csv_chunks
from domains.services.core.schemas import Paging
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
    rows = _rows(caller, campaign_id)
    return Download(f"{name} marches.csv", csv_chunks(COLUMNS, ("domain", "target", "ally"), rows))


def _rows(caller: Caller, campaign_id: str) -> Iterator[Rows]:
    cursor: int | None = 0
    while cursor is not None:
        page = list_campaign_marches(caller, campaign_id, Paging(limit=1000, cursor=cursor))
        yield [_row(each) for each in page.items]
        cursor = page.next_cursor


def _row(it: MarchView) -> tuple[object, ...]:
    heads = sum(unit.count for unit in it.units) if it.units else None
    role, ally = (it.allied.role, it.allied.ally) if it.allied else (None, None)
    return it.domain, it.aim, it.target, it.stage, it.awaits, heads, it.travel, it.arrives, role, ally, it.id
