"""A restored tab or a bookmark opens a form's address with GET. It leads to the nearest page above."""

from pathlib import PurePosixPath
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException
from starlette.routing import Match

from api.pages.toolkit import safety


def is_stray(request: Request, error: Exception) -> bool:
    return request.method == "GET" and isinstance(error, HTTPException) and error.status_code == 405


def lead_back(request: Request) -> Response:
    above = map(str, PurePosixPath(request.scope["path"]).parents)
    page = next((path for path in above if _has_page(request, path)), "/")
    response = RedirectResponse(safety.local(quote(page)) or "/", 303)
    told = "That page was the answer to a form, and is not kept. Nothing was sent again."
    safety.set_cookie(request, response, safety.MESSAGE, told, 60)
    return response


def _has_page(request: Request, path: str) -> bool:
    scope = {"type": "http", "method": "GET", "path": path, "headers": []}
    return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)
