"""Sending a file."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Concatenate, ParamSpec
from urllib.parse import quote

from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from domains.services.core.concurrency_limits import downloading
from domains.services.core.csv_export import Download
from domains.services.core.server import Caller

P = ParamSpec("P")


class CsvResponse(StreamingResponse):
    media_type = "text/csv"


#: For the decorator of a route that sends a CSV file.
CSV: dict[str, Any] = {"response_class": CsvResponse, "status_code": 200}


class _Attachment(StreamingResponse):
    def __init__(self, download: Download, held: ExitStack) -> None:
        name = "".join(letter if letter.isalnum() or letter in " .-" else "_" for letter in download.filename)
        plain = name.encode("ascii", "replace").decode().replace("?", "_")
        disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
        super().__init__(download.chunks, 200, {"Content-Disposition": disposition}, download.media_type)
        self._held = held

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A background task would not run after a fault, or when the reader has gone.
        with self._held:
            await super().__call__(scope, receive, send)


def attachment(download: Download) -> StreamingResponse:
    """A small file that needs no token. Any other goes through ``exported``."""
    return _Attachment(download, ExitStack())


def exported(
    export: Callable[Concatenate[Caller, P], Download], caller: Caller, /, *args: P.args, **kwargs: P.kwargs
) -> StreamingResponse:
    """The export counts against the caller's ration until it is sent or abandoned."""
    held = ExitStack()
    return _Attachment(held.enter_context(downloading(caller, lambda: export(caller, *args, **kwargs))), held)
