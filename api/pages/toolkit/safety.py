"""What keeps a browser's visit its own: cookies, headers, and the check that a form came from our page."""

import hashlib
import hmac
import re
from urllib.parse import quote, unquote, urlsplit

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.calls import origin_of
from domains.services.core.problems import Forbidden

SESSION = "margrave_session"
MESSAGE = "margrave_message"
WANTED = "margrave_wanted"
VIEW_AS = "margrave_view_as"
#: The longest that browsers keep a cookie.
SESSION_SECONDS = 400 * 24 * 3600

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    # A sign-in link is an address, so no path is passed on. "no-referrer" would also blank a form's Origin.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_page(path: str) -> bool:
    return not path.startswith("/api/") and path not in ("/healthz", "/openapi.json")


class PageHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not is_page(scope["path"]):
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if scope["path"].startswith("/static/vendor/"):
                    headers["Cache-Control"] = "max-age=86400"
                elif scope["path"].startswith("/static/"):
                    headers["Cache-Control"] = "no-cache"
            await send(message)

        return await self._app(scope, receive, send_with_headers)


def local(address: str) -> str | None:
    """The address if it is one of our pages, so that no form or cookie can send a visitor elsewhere."""
    return address if re.fullmatch(r"/(?!/)[!-\[\]-~]{0,2000}", address) and is_page(address) else None


def read_cookie(request: Request, name: str) -> str:
    return unquote(request.cookies.get(name, ""))


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int | None, path: str = "/"
) -> None:
    """An empty value removes it."""
    # The host may still use plain http on the server's own machine, where a Secure cookie would be lost.
    at_home = (
        request.url.hostname in ("127.0.0.1", "::1", "localhost")
        and request.headers.get("origin") == f"http://{request.url.netloc}"
    )
    secure = request.url.scheme == "https" or (origin_of(request).startswith("https:") and not at_home)
    text, age = quote(value, safe=""), seconds if value else 0
    response.set_cookie(name, text, age, path=path, secure=secure, httponly=True, samesite="lax")


def form_token(request: Request) -> str:
    return hmac.new(read_cookie(request, SESSION).encode(), b"form", hashlib.sha256).hexdigest()


def require_own_form(request: Request, token: str) -> None:
    """A visitor with no session has no token to tell by, so the browser's word on the origin counts too."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    ours = (request.url.netloc, urlsplit(origin_of(request)).netloc)
    foreign = (
        site not in ("same-origin", "none") if site else origin and origin.partition("://")[2] not in ours
    )
    if foreign or not hmac.compare_digest(token.encode(), form_token(request).encode()):
        raise Forbidden(
            "This form is out of date, or came from another site. Reload the page and send it again."
        )
