"""The map as a PNG or an SVG, made from what the member knows and nothing else."""

from dataclasses import replace
from typing import Literal, Self

from pydantic import ConfigDict, Field, model_validator

from domains.rules.base import limits
from domains.rules.realm.map.fog import State
from domains.rules.realm.map.hexes import Hex, HexName
from domains.rules.realm.map.lands import NO_OWNER
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.csv_export import Download
from domains.services.core.identity import THE_TABLE
from domains.services.core.schemas import Request
from domains.services.core.server import Caller
from domains.services.core.transactions import reading
from domains.services.map.known import known_map
from domains.services.map.mark_sources import marks_of
from domains.services.map.pictures.own.stored import fogged_picture
from domains.services.map.pictures.scene import Scene


class Drawing(Request):
    model_config = ConfigDict(validate_by_name=True)

    start: HexName | None = Field(default=None, alias="from")
    """With `to`, only the rectangle that has these two hexes at its corners."""
    end: HexName | None = Field(default=None, alias="to")
    around: HexName | None = None
    """Only the part around this hex."""
    reach: int = Field(default=6, ge=0, le=limits.HEX_NUMBER)
    """With `around`, how many columns and rows to each side."""
    view: Literal["own", "players"] = "own"
    """A GM can ask for what all the players know."""
    numbers: bool = True
    """Write each hex's number in it, if there is room."""
    picture: bool = True
    """Show the GM's picture, if the map has one."""

    @model_validator(mode="after")
    def _one_part(self) -> Self:
        if bool(self.start) != bool(self.end) or (self.start and self.around):
            raise ValueError("For a part of the map, give both from and to, or else around")
        return self

    @property
    def part(self) -> tuple[Hex, Hex] | None:
        if self.around:
            column, row = Hex.named(self.around)
            return Hex(column - self.reach, row - self.reach), Hex(column + self.reach, row + self.reach)
        if self.start and self.end:
            corners = Hex.named(self.start), Hex.named(self.end)
            return Hex(*map(min, *corners)), Hex(*map(max, *corners))
        return None


def draw_png(caller: Caller, campaign_id: str, asked: Drawing) -> Download:
    from domains.services.map.pictures.png import png_of

    with slow_work(caller):
        scene, name = _scene(caller, campaign_id, asked)
        return Download(f"{name}.png", iter([png_of(scene)]), "image/png")


def draw_svg(caller: Caller, campaign_id: str, asked: Drawing) -> Download:
    from domains.services.map.pictures.svg import svg_of

    with slow_work(caller):
        scene, name = _scene(caller, campaign_id, asked)
        return Download(f"{name}.svg", svg_of(scene), "image/svg+xml")


def _scene(caller: Caller, campaign_id: str, asked: Drawing) -> tuple[Scene, str]:
    """With a name for its file, which says if it holds secrets."""
    with reading(
        replace(caller, view_as=THE_TABLE) if asked.view == "players" else caller, campaign_id
    ) as seat:
        known, campaign, gm = known_map(seat), seat.campaign, seat.member.gm
        scene = Scene(
            grid=known.grid,
            seen=known.state == State.SEEN.level,
            lands=known.lands - NO_OWNER,
            owners=[each.id for each in known.domains],
            names={place: text.name for place, text in known.texts.items() if text.name},
            marks=marks_of(seat, known),
            title=campaign.name,
            subtitle=f"Month {campaign.month}{', with all that only the GMs know' if gm else ''}",
            hex_miles=seat.rules.realm.hex_miles,
            part=asked.part,
            numbered=asked.numbers,
            picture=fogged_picture(seat, known) if asked.picture else None,
        )
        return scene, f"{campaign.name} {'GM map' if gm else 'map'} month {campaign.month}"
