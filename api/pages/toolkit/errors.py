"""Errors in pages are pages. A refused form is shown again where it was, with what was typed."""

import re
from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException
from starlette.routing import Match
from starlette.types import Receive, Scope, Send

from api.pages.toolkit import safety
from api.pages.toolkit.forms import Mistakes, Refusal
from api.pages.toolkit.visit import REFUSAL, SENT, SENT_TO, Visit, address_of
from api.problems import REFUSALS, describe
from domains.services.campaigns.settings import get_campaign
from domains.services.core.shown import Stale

_TITLES = {
    403: "That gate is shut",
    404: "Off the edge of the map",
    409: "That cannot be done just now",
    410: "This link no longer works",
    500: "Something broke",
    503: "The archives are closed for a moment",
}
#: The form that ``ui.filters`` draws.
FILTER = "filter"
_KEPT = ("type", "asgi", "http_version", "scheme", "server", "client", "root_path", "headers")


class PageAgain(Response):
    """Answers a form with the page that it was on, so that no form's handler has to know that page."""

    def __init__(self, request: Request, address: str, refusal: Refusal) -> None:
        super().__init__()
        path, _, query = address.partition("#")[0].partition("?")
        self._app = request.app
        self._scope = {key: request.scope[key] for key in _KEPT if key in request.scope} | {
            "method": "GET",
            "path": unquote(path),
            "raw_path": path.encode(),
            "query_string": query.encode(),
            REFUSAL: refusal,
            SENT_TO: address_of(request) if request.method == "POST" else None,
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(self._scope, receive, send)


def error_page(request: Request, error: Exception) -> Response:
    if request.method == "GET" and isinstance(error, HTTPException) and error.status_code == 405:
        return _lead_back(request)
    problem = describe(error)
    status, detail = problem.status, problem.detail
    at = Visit(request, request.scope.get(SENT))
    fields = error.fields if isinstance(error, Mistakes) else {}
    refusal = Refusal(at.text("_form") or FILTER, at.typed, status, "" if fields else detail, fields)
    if isinstance(error, Stale):
        refusal.clashes = error.names
    if SENT in request.scope and at.text("_back") and status not in (401, 500):
        return PageAgain(request, at.back, refusal)
    # A page is shown unfiltered, with the mistake. A file is not, since it has no place for one.
    if isinstance(error, Mistakes) and not at.posted and request.url.query and "." not in request.url.path:
        return PageAgain(request, request.url.path, refusal)

    bad_address = isinstance(error, RequestValidationError) and error.errors()[0]["loc"][0] == "path"
    if bad_address or (isinstance(error, HTTPException) and status in (404, 405)):
        status, detail = 404, "There is no page at this address."
    at.forms.refusal = None
    if status == 401:
        response = at.render("accounts/signed_out.html")
        if request.method == "GET" and at.back != "/":
            safety.set_cookie(request, response, safety.WANTED, at.back, 3600)
    else:
        viewing = safety.read_cookie(request, safety.VIEW_AS) and request.path_params.get("campaign_id")
        campaign_id = _own_campaign(at) if status < 500 else None
        title = _TITLES.get(status, "That did not work")
        response = at.render(
            "error.html", status=status, title=title, detail=detail, viewing=viewing, campaign_id=campaign_id
        )
    response.status_code = status
    # A fault is answered outside the middleware that sets these.
    response.headers.update(safety.HEADERS)
    return response


def _own_campaign(at: Visit) -> str | None:
    """The id of the campaign that the address lies under, if the visitor has a seat there."""
    under = re.match(r"/campaigns/([\w-]{1,64})(/|$)", at.request.scope["path"], re.ASCII)
    with suppress(*REFUSALS):
        return get_campaign(at.caller, under[1]).id if under and at.session else None
    return None


def _lead_back(request: Request) -> Response:
    """A restored tab or a bookmark opens a form's address with GET. It leads to the nearest page above."""
    above = map(str, PurePosixPath(request.scope["path"]).parents)
    page = next((path for path in above if _has_page(request, path)), "/")
    response = RedirectResponse(safety.local(quote(page)) or "/", 303)
    told = "That page was the answer to a form, and is not kept. Nothing was sent again."
    safety.set_cookie(request, response, safety.MESSAGE, told, 60)
    return response


def _has_page(request: Request, path: str) -> bool:
    scope = {"type": "http", "method": "GET", "path": path, "headers": []}
    return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)
