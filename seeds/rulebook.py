"""The rulebook that a new campaign starts from."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from domains.rules.characters.installed import installed
from domains.rules.characters.rulebook import CharacterRules
from domains.rules.realm.rulebook import Rulebook


@cache
def standard_rulebook() -> Rulebook:
    parts = {name: read_table(name) for name in ("realm", "war", "construction")}
    return Rulebook.model_validate({**parts, "characters": character_rules()})


def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads(files("seeds").joinpath(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def character_rules() -> CharacterRules:
    """Every installed system's tables, with the default house rules."""
    return CharacterRules.model_validate({"tables": {name: _system_tables(name) for name in installed()}})


def _system_tables(system: str) -> dict[str, object]:
    """A file's ``[borrowed]`` section takes tables from other seed files: ``kit = "war.kit"``."""
    tables = read_table(f"characters/{system}")
    for name, place in tables.pop("borrowed", {}).items():
        file, table = place.split(".")
        tables[name] = read_table(file)[table]
    return tables
