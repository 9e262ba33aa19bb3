"""What is asked of armies."""

from typing import Annotated

from pydantic import Field

from domains.rules.base import limits
from domains.rules.base.fields import Id, Note
from domains.rules.realm.marches.state import Aim, Engines
from domains.services.core.schemas import Request
from domains.services.sieges.orders import Besieging

Travel = Annotated[int, Field(ge=0, le=limits.TRAVEL_MONTHS, strict=True)]


class MarchOrder(Besieging):
    target_id: Id
    """A domain, or with the aim `clear` or `join` a site."""
    aim: Aim
    unit_ids: Annotated[tuple[Id, ...], Field(max_length=limits.UNITS_A_SIDE)]
    """Units, and characters who go with them."""
    engines: tuple[Engines, ...] = ()
    travel: Travel | None = None
    """Months each way, in place of the map's. Only a GM sets it."""
    stay: bool = False
    """For `aid` to an ally: it stays as a garrison."""
    join: Id | None = None
    """For `join`: the ally that marches on the same target, or that march. A sole ally need not be named."""


class MarchAnswer(Request):
    agree: bool
    travel: Travel | None = None
    """Months each way. Only a GM sets it, and a march whose months are changed has no route."""
    reason: Note = ""
