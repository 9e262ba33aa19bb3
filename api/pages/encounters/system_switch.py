"""Carrying what was typed for a new encounter over to another system's form."""

from api.pages.characters.system_forms import Game
from api.pages.toolkit.schema import Shape, shape_of
from api.pages.toolkit.typed import Typed, value_of


def carry_over(typed: Typed, old: Game, new: Game) -> None:
    """Of an NPC or a sheet, what was left at the old system's default gives way to the new one's."""
    rows = (row for side in ("attackers", "defenders") for row in (typed.at(side) or Typed()).parts.values())
    for row in rows:
        for request in {"npc", "sheet"} & row.parts.keys():
            was, now = (shape_of(game.form(request)).fields for game in (old, new))
            row.parts[request].parts = {
                name: part
                for name, part in row.parts[request].parts.items()
                if name in was and name in now and _fits(part, was[name], now[name])
            }


def _fits(typed: Typed, was: Shape, now: Shape) -> bool:
    alike = was.kind == now.kind and (was.kind != "list" or was.item.kind == now.item.kind)
    return alike and value_of(typed, was) != was.default
