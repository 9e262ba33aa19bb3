"""Refusing an oversized request before it is read whole."""

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domains.rules.base import limits


class BodyLimit:
    """Starlette's own limit answers in plain text, and does not name the limit."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        upload = scope["method"] == "POST" and scope["path"].endswith("/import")
        limit = limits.UPLOAD_BYTES if upload else limits.BODY_BYTES
        declared = int(Headers(scope=scope).get("content-length", 0))
        read = 0

        async def receive_within_limit() -> Message:
            nonlocal read
            if declared <= limit:
                message = await receive()
                read += len(message.get("body", b""))
                if read <= limit:
                    return message
            what = "An uploaded file" if upload else "A request's body"
            raise HTTPException(413, f"{what} may be at most {limit // 1_000_000} MB.")

        return await self._app(scope, receive_within_limit, send)
