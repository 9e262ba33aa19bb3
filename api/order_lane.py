"""A short way for orders, which come in crowds before a deadline.

FastAPI's routing and parsing take longer than checking and storing an order. So a well-formed one is handed
straight to the route's function. Any other request goes the usual way, where its fault is put into words.
"""

import json

from fastapi import Request, Response
from pydantic import TypeAdapter
from starlette.routing import compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.calls import PathId, PathMonth
from api.openapi import PREFIX
from api.problems import REFUSALS, problem_response
from api.routes.orders import ORDER_PATH, give_order
from domains.rules.realm.economy.orders import Order

_PATH = compile_path(PREFIX + ORDER_PATH)[0]
_ARGUMENTS = TypeAdapter(tuple[PathId, PathMonth, Order])
_JSON = "application/json"


class OrderLane:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("method") == "PUT" and not scope["query_string"] and _PATH.match(scope["path"])
        if not path or (request := Request(scope, receive)).headers.get("content-type") != _JSON:
            return await self._app(scope, receive, send)
        try:
            body = await request.body()
            answer = await _receipt(request, path["domain_id"], path["month"], body) or _given_body(
                self._app, body
            )
        except REFUSALS as refusal:
            answer = problem_response(refusal)
        return await answer(scope, receive, send)


async def _receipt(request: Request, domain_id: str, month: str, body: bytes) -> Response | None:
    """None if the order is not well-formed."""
    try:
        arguments = _ARGUMENTS.validate_python((domain_id, month, json.loads(body)))
    except (ValueError, RecursionError):
        return None
    return Response((await give_order(request, *arguments)).model_dump_json(), media_type=_JSON)


def _given_body(app: ASGIApp, body: bytes) -> ASGIApp:
    """The app, for a request whose body has been read already."""
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def call(scope: Scope, receive: Receive, send: Send) -> None:
        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await app(scope, receive_again, send)

    return call
