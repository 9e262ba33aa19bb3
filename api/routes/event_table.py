from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from api.calls import SPREADSHEET, Calling, PathId, uploaded
from api.downloads import CSV, exported
from domains.services.event_table import editing, exchange, reading
from domains.services.event_table.changes import TableChange
from domains.services.event_table.editing import NewEvent, Restoring, Switch
from domains.services.event_table.exchange import ImportedTable, TableImport
from domains.services.event_table.reading import ListedEvent, TableFilter, TablePage

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["Event table"])
EVENT = "/event-table/events/{event_key}"


@router.get("/event-table")
def list_table_events(
    caller: Calling, campaign_id: PathId, asked: Annotated[TableFilter, Query()]
) -> TablePage:
    """GM. The events that the campaign draws from, by title."""
    return reading.list_events(caller, campaign_id, asked)


@router.get("/event-table.csv", **CSV)
def export_event_table(caller: Calling, campaign_id: PathId) -> Response:
    """GM. The whole table, as a sheet that can be imported."""
    return exported(exchange.export_table, caller, campaign_id)


async def _file(request: Request, caller: Calling, campaign_id: PathId) -> bytes:
    """Only a GM's file is received."""
    await run_in_threadpool(exchange.import_terms, caller, campaign_id)
    return await uploaded(request)


@router.post("/event-table/import", openapi_extra=SPREADSHEET)
def import_event_table(
    caller: Calling,
    campaign_id: PathId,
    options: Annotated[TableImport, Query()],
    file: Annotated[bytes, Depends(_file)],
) -> ImportedTable:
    """GM. Put the events of a CSV or xlsx file in the table's place: all of them, or none."""
    return exchange.import_table(caller, campaign_id, file, options)


@router.post("/event-table/restore")
def restore_stock_events(caller: Calling, campaign_id: PathId, asked: Restoring | None = None) -> TableChange:
    """GM. Bring back stock events. Your own stay."""
    return editing.restore_stock(caller, campaign_id, asked or Restoring())


@router.post("/event-table/events", status_code=201)
def add_table_event(caller: Calling, campaign_id: PathId, new: NewEvent) -> ListedEvent:
    """GM. Add an event or a dilemma."""
    return editing.add_event(caller, campaign_id, new)


@router.get(EVENT)
def get_table_event(caller: Calling, campaign_id: PathId, event_key: PathId) -> ListedEvent:
    """GM. One event, with its conditions and outcomes in words."""
    return reading.get_event(caller, campaign_id, event_key)


@router.put(EVENT)
def change_table_event(caller: Calling, campaign_id: PathId, event_key: PathId, new: NewEvent) -> ListedEvent:
    """GM. Replace an event as a whole."""
    return editing.change_event(caller, campaign_id, event_key, new)


@router.patch(EVENT)
def switch_table_event(
    caller: Calling, campaign_id: PathId, event_key: PathId, switch: Switch
) -> ListedEvent:
    """GM. Switch an event off, or on again."""
    return editing.switch_event(caller, campaign_id, event_key, switch)


@router.delete(EVENT)
def delete_table_event(caller: Calling, campaign_id: PathId, event_key: PathId) -> TableChange:
    """GM. Delete an event to which no other leads."""
    return editing.delete_event(caller, campaign_id, event_key)
