"""What rulers and GMs ask of the builders."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from domains.rules.base import limits
from domains.rules.base.fields import Id, Money, Name, Note, Reason
from domains.rules.realm.construction.rules import Size
from domains.rules.realm.map.hexes import HexName, listed_hexes
from domains.services.core.schemas import Change, Request

Crews = Annotated[int, Field(strict=True)]


class Design(Request):
    structure: Name
    """Such as `small keep`, `wall` or `wall repair`."""
    material: Name | None = None
    """For a structure that crews build. Left out, the cheapest."""
    size: Size | None = None
    """In the structure's own measure, such as feet. Left out, a wall is as long as the domain needs."""
    route: Annotated[
        tuple[HexName, ...], BeforeValidator(listed_hexes), Field(max_length=limits.TRACED_HEXES)
    ] = ()
    """For a road, in place of a material and a size: hexes in order, which straight lines join."""
    name: Name | None = None
    """Left out, it is named after the structure."""


class NewProject(Design):
    crews: Crews = 1
    """By default from 1 to 5. A structure with a fixed time has 1."""
    after: Id | None = None
    """Queue it behind this project. It is paid for when it starts."""


class ProjectChange(Change):
    """What is left out stays as it is."""

    name: Name | None = None
    """The new name. A finished structure can be renamed too."""
    crews: Crews | None = None
    """The crews at the close work the whole of that month."""
    paused: bool | None = None
    """A paused project keeps its progress and draws no wages."""


class Queueing(Request):
    after: Id | None
    """An older, unfinished project to wait for. Null pays for this one and starts it now."""


class Demolition(Request):
    reason: Note = ""
    """It goes into the domain's events."""


class Grant(Design):
    reason: Reason
    """It goes into the domain's events."""


class Yield(Request):
    income: Money = 0
    """Shillings that it brings in each month once finished."""
    upkeep: Money = 0
    """Shillings that it costs each month once finished."""
    reason: Reason
    """It goes into the domain's events."""
