"""A member's word of how far they have read a conversation or a petition."""

from typing import Annotated

from pydantic import Field

from domains.services.core.schemas import Request


class Reading(Request):
    place: Annotated[int, Field(ge=1, strict=True)] | None = None
    """That of the last letter or message that you have read. By default, the latest."""

    def up_to(self, length: int) -> int:
        return min(self.place or length, length)
