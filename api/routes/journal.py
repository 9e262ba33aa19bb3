from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId, PathMonth
from api.downloads import CSV, exported
from domains.services.core.schemas import Page
from domains.services.journal import exports, reading
from domains.services.journal.exports import Sheet
from domains.services.journal.reading import Line

router = APIRouter(tags=["Reports and exports"])

Filter = Annotated[reading.LineFilter, Query()]


@router.get("/domains/{domain_id}/reports/{month}")
def get_report(caller: Calling, domain_id: PathId, month: PathMonth) -> reading.Report:
    """Ruler or GM. The domain’s month in plain words, with its dice. A conquered ruler keeps theirs."""
    return reading.report(caller, domain_id, month)


@router.get("/domains/{domain_id}/history")
def list_history(
    caller: Calling, domain_id: PathId, asked: Annotated[reading.MonthPaging, Query()]
) -> Page[reading.HistoryEntry]:
    """Ruler or GM. One entry for each closed month."""
    return reading.domain_history(caller, domain_id, asked)


@router.get("/domains/{domain_id}/events")
def list_domain_events(caller: Calling, domain_id: PathId, asked: Filter) -> Page[Line]:
    """Member. The domain's events that you may read."""
    return reading.domain_events(caller, domain_id, asked)


@router.get("/domains/{domain_id}/ledger")
def list_domain_ledger(caller: Calling, domain_id: PathId, asked: Filter) -> Page[Line]:
    """Ruler or GM. Every shilling in and out. The amounts add up to the treasury."""
    return reading.domain_ledger(caller, domain_id, asked)


@router.get("/campaigns/{campaign_id}/events")
def list_campaign_events(caller: Calling, campaign_id: PathId, asked: Filter) -> Page[Line]:
    """Member. The campaign's events that you may read."""
    return reading.campaign_events(caller, campaign_id, asked)


@router.get("/campaigns/{campaign_id}/ledger")
def list_campaign_ledger(caller: Calling, campaign_id: PathId, asked: Filter) -> Page[Line]:
    """Member. The ledgers of the domains whose books you may read."""
    return reading.campaign_ledger(caller, campaign_id, asked)


def _offer(sheet: Sheet) -> None:
    narrowed: Any = Annotated[sheet.takes, Query()]

    @router.get(f"/campaigns/{{campaign_id}}/{sheet}.csv", name=f"export_campaign_{sheet}", **CSV)
    def export_campaign(caller: Calling, campaign_id: PathId, months: narrowed) -> Response:
        """Member. As much as you may read, as CSV."""
        return exported(exports.export_campaign, caller, campaign_id, sheet, months)

    @router.get(f"/domains/{{domain_id}}/{sheet}.csv", name=f"export_domain_{sheet}", **CSV)
    def export_domain(caller: Calling, domain_id: PathId, months: narrowed) -> Response:
        """Ruler or GM. One domain's rows, as CSV."""
        return exported(exports.export_domain, caller, domain_id, sheet, months)


for _sheet in Sheet:
    _offer(_sheet)
