"""Adding the pages to the application."""

import mimetypes
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import cast

from fastapi import Depends, FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles

from api.pages.toolkit.errors import error_page
from api.pages.toolkit.get_redirects import is_stray, lead_back
from api.pages.toolkit.safety import PageHeaders, is_page
from api.pages.toolkit.slots import page_modules
from api.pages.toolkit.visit import checked_form
from api.problems import REFUSALS

#: Python would ask the system. Windows may call a script plain text, and a browser then refuses to run it.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".csv": "text/csv"}


def add_pages(app: FastAPI) -> None:
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.add_middleware(PageHeaders)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent.parent / "static"))
    for module in page_modules():
        if router := getattr(module, "router", None):
            app.include_router(router, include_in_schema=False, dependencies=[Depends(checked_form)])

    for kind in (*REFUSALS, Exception):
        as_problem = cast(Callable[..., Awaitable[Response]], app.exception_handlers[kind])
        app.add_exception_handler(kind, partial(_answer, as_problem))


async def _answer(
    as_problem: Callable[..., Awaitable[Response]], request: Request, error: Exception
) -> Response:
    if not is_page(request.url.path):
        return await as_problem(request, error)
    return lead_back(request) if is_stray(request, error) else error_page(request, error)
