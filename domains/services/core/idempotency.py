"""A request that is sent again with the same ``Idempotency-Key`` happens once."""

import hashlib
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from domains.rules.base.refusal import Illegal
from domains.services.core.problems import Conflict
from domains.services.core.server import Caller
from domains.storage.database import Session
from domains.storage.queries.idempotency import kept_replies, store_replies
from domains.storage.queries.locks import take_turn

Reply = TypeVar("Reply")


class Replies:
    """What is kept for some callers' keys. However many they are, it reads once and writes once."""

    def __init__(self, db: Session, callers: Iterable[Caller]) -> None:
        self._db = db
        keys = [_key(caller) for caller in callers if caller.request_key is not None]
        self._kept = kept_replies(db, keys) if keys else {}
        self._new: list[tuple[str, str, str, str | None]] = []

    def once(
        self,
        caller: Caller,
        campaign_id: str | None,
        request: object,
        shape: TypeAdapter[Reply],
        work: Callable[[], Reply],
    ) -> Reply:
        if caller.request_key is None:
            return work()
        key, asked = _key(caller), _digest(request)
        if key in self._kept:
            return _again(*self._kept[key], asked, shape)
        reply = work()
        self._kept[key] = asked, shape.dump_json(reply).decode()
        self._new.append((key, *self._kept[key], campaign_id))
        return reply

    def store(self, now: datetime) -> None:
        if self._new:
            store_replies(self._db, self._new, now)


def once(
    caller: Caller,
    db: Session,
    campaign_id: str | None,
    request: object,
    shape: TypeAdapter[Reply],
    work: Callable[[], Reply],
) -> Reply:
    """Do the work and keep its reply in the same transaction, or return the reply that was kept."""
    if caller.request_key is None:
        return work()
    # Twins take turns even if they have no campaign's lock in common.
    take_turn(db, int(_key(caller)[:15], 16))
    replies = Replies(db, [caller])
    reply = replies.once(caller, campaign_id, request, shape, work)
    replies.store(caller.server.clock())
    return reply


def _again(first_asked: str, body: str, asked: str, shape: TypeAdapter[Reply]) -> Reply:
    # An upgrade that changes how requests are written forgets what was asked, and keeps the reply.
    if first_asked and first_asked != asked:
        raise Illegal("This Idempotency-Key was used for a different request. Use a new key for each.")
    try:
        return shape.validate_json(body)
    except ValidationError:
        raise Conflict(
            "This request was already carried out, before Margrave was upgraded. "
            "Its reply cannot be given again, so read the result instead."
        ) from None


def _key(caller: Caller) -> str:
    return hashlib.sha256(f"{caller.digest}/{caller.request_key}".encode()).hexdigest()


def _digest(request: object) -> str:
    try:
        return hashlib.sha256(to_json(request, bytes_mode="hex")).hexdigest()
    except PydanticSerializationError:
        # Half of a surrogate pair has no UTF-8. The work refuses it, and can name the field.
        return hashlib.sha256(ascii(request).encode()).hexdigest()
