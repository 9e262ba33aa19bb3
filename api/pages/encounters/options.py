"""What a fighter's declaration offers to choose from."""

from collections.abc import Iterator

from pydantic import JsonValue

from api.pages.characters.system_forms import Game
from api.pages.toolkit.schema import shape_of
from domains.services.encounters import views


def options_of(game: Game, fight: views.EncounterView, actor: views.FighterView) -> dict[str, object]:
    """A declaration's fields offer this fight's foes, and only the arms and perks that the actor has."""
    sheet = actor.sheet or {}
    held = set(_words(sheet))
    written = set(_enums(game.system.schemas["sheet"]))
    foes = {each.id: each.name for each in fight.fighters if each.side is not actor.side and each.standing}
    options: dict[str, object] = {"second_target": foes}
    for name, part in shape_of(game.form("declaration")).fields.items():
        if name in ("weapon", "perk") and part.choices:
            options[name] = [each for each in part.choices if each in held or each not in written]
        elif name == "weapon" and isinstance(weapons := sheet.get("weapons"), list):
            options[name] = [each["name"] for each in weapons if isinstance(each, dict)]
    return options


def _words(value: JsonValue) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _words(part)


def _enums(schema: JsonValue) -> Iterator[str]:
    if isinstance(schema, dict):
        for key, part in schema.items():
            yield from _words(part) if key == "enum" else _enums(part)
