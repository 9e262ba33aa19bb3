"""Adding the pages to the application."""

import mimetypes
from collections.abc import Awaitable, Callable
from functools import partial, wraps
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
        for route in module.router.routes if hasattr(module, "router") else ():
            page = _in_one_view(app, route.endpoint) if "GET" in route.methods else route.endpoint
            checks = [Depends(checked_form)]
            app.add_api_route(
                route.path, page, methods=route.methods, include_in_schema=False, dependencies=checks
            )

    for kind in (*REFUSALS, Exception):
        as_problem = cast(Callable[..., Awaitable[Response]], app.exception_handlers[kind])
        app.add_exception_handler(kind, partial(_answer, as_problem))


def _in_one_view(app: FastAPI, page: Callable[..., Response]) -> Callable[..., Response]:
    """A page makes many reads. They see the same moment, and find the visitor's seat only once."""

    @wraps(page)
    def viewed(**given: object) -> Response:
        with app.state.server.database.one_view():
            return page(**given)

    return viewed


async def _answer(
    as_problem: Callable[..., Awaitable[Response]], request: Request, error: Exception
) -> Response:
    if not is_page(request.url.path):
        return await as_problem(request, error)
    return lead_back(request) if is_stray(request, error) else error_page(request, error)
