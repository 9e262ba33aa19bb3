"""What the routes share: the caller, the ids in a path, and uploads."""

from dataclasses import replace
from typing import Annotated, Any

from anyio import from_thread
from fastapi import Depends, Path, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.openapi.utils import get_openapi
from pydantic import JsonValue, TypeAdapter, ValidationError

from domains.rules.base.refusal import Illegal
from domains.services.core.problems import Unauthorized
from domains.services.core.schemas import Paging
from domains.services.core.server import Caller, Server
from domains.services.core.shown import Shown

LONGEST_KEY = 255
_SHOWN = TypeAdapter(dict[str, JsonValue])
_QUERY_PARAMETERS: dict[object, list[str]] = {}


def caller_of(request: Request) -> Caller:
    """``api.openapi`` describes these headers. Declaring them on each route would slow every call."""
    headers = dict(request.scope["headers"])
    scheme, _, token = headers.get(b"authorization", b"").decode("latin-1").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthorized("Send your token in the header 'Authorization: Bearer <token>'.")
    key = headers.get(b"idempotency-key", b"").decode("latin-1") or None
    if key and len(key) > LONGEST_KEY:
        raise Illegal(f"An Idempotency-Key may be at most {LONGEST_KEY} characters long.")
    if request.scope["query_string"]:
        _refuse_unknown_parameters(request)
    server: Server = request.app.state.server
    shown = headers.get(b"margrave-shown")
    return server.caller(token.strip(), key, _shown(shown) if shown else None)


def on_the_line(caller: Caller, request: Request) -> Caller:
    """The caller, with a way for the thread that serves the request to ask whether they have left."""
    return replace(caller, has_left=lambda: from_thread.run(request.is_disconnected))


def _shown(header: bytes) -> Shown:
    try:
        return Shown(_SHOWN.validate_json(header), exact=True)
    except ValidationError:
        raise Illegal('Margrave-Shown must be a JSON object, such as {"price": 2000}.') from None


def _refuse_unknown_parameters(request: Request) -> None:
    """FastAPI drops them, so a misspelt filter would give the whole list."""
    known = _query_parameters(request)
    takes = f"It takes {', '.join(known)}" if known else "It takes none"
    unknown = [name for name in request.query_params if name not in known]
    if unknown:
        message = f"is not a query parameter of this call. {takes}"
        raise RequestValidationError(
            [{"type": "unknown_parameter", "loc": ("query", name), "msg": message} for name in unknown]
        )


def _query_parameters(request: Request) -> list[str]:
    """As the route's own OpenAPI document lists them. The whole app's takes far longer to make."""
    endpoint = request.scope["endpoint"]
    if endpoint not in _QUERY_PARAMETERS:
        document = get_openapi(title="One call", version="1", routes=[request.scope["route"]])
        (operations,) = document["paths"].values()
        parameters = operations[request.method.lower()].get("parameters", [])
        _QUERY_PARAMETERS[endpoint] = [each["name"] for each in parameters if each["in"] == "query"]
    return _QUERY_PARAMETERS[endpoint]


async def uploaded(request: Request) -> bytes:
    """The file that is a request's body. Ask for it only once the caller is known to be allowed."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise Illegal("Send the file itself as the body, not a form. With curl: --data-binary @FILE")
    return await request.body()


def origin_of(request: Request) -> str:
    """Where people reach the server, for links."""
    server: Server = request.app.state.server
    return server.public_url or str(request.base_url).rstrip("/")


async def _caller(request: Request) -> Caller:
    return on_the_line(caller_of(request), request)


Calling = Annotated[Caller, Depends(_caller)]
PathId = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
PathMonth = Annotated[int, Path(ge=0, le=1_000_000)]
Paged = Annotated[Paging, Query()]


def file_body(*media_types: str) -> dict[str, Any]:
    """For the ``openapi_extra`` of a route that takes a file."""
    content = {kind: {"schema": {"type": "string", "format": "binary"}} for kind in media_types}
    return {"requestBody": {"required": True, "content": content}}


SPREADSHEET = file_body("text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
