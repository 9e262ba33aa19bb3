"""Adding the pages to the application."""

import mimetypes
from collections.abc import Callable
from functools import wraps
from pathlib import Path

from fastapi import Depends, FastAPI, Response
from fastapi.staticfiles import StaticFiles

from api.pages.toolkit.safety import PageHeaders
from api.pages.toolkit.slots import page_modules
from api.pages.toolkit.visit import checked_form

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


def _in_one_view(app: FastAPI, page: Callable[..., Response]) -> Callable[..., Response]:
    """A page makes many reads. They see the same moment, and find the visitor's seat only once."""

    @wraps(page)
    def viewed(**given: object) -> Response:
        with app.state.server.database.one_view():
            return page(**given)

    return viewed
