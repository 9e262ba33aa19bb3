"""The house rules of the realm, of construction and of every character system, as one flat list."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Annotated

from pydantic import BaseModel, Field, StrictBool, StrictFloat, StrictInt
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import to_jsonable_python

from domains.rules.base.fields import Id, Label
from domains.rules.base.refusal import Illegal, require_listed
from domains.rules.characters.installed import system_class
from domains.rules.characters.models import parse
from domains.rules.realm.construction.rules import Building
from domains.rules.realm.rulebook import RealmRules, Rulebook

Value = StrictBool | StrictInt | StrictFloat | Label | list[StrictInt]
#: New values by name. None stands for the default.
Changes = Annotated[dict[Id, Value | None], Field(max_length=200)]

#: The parts of the rulebook, each with its fields that are house rules and not tables.
PARTS = {
    "realm": tuple(name for name in RealmRules.model_fields if name != "building_table"),
    "war": ("casualties", "stragglers"),
    "construction": ("shillings_per_gold", "wall_feet_per_siz", "crew_wage", "most_crews", "repair_feet"),
}
_CHOICES = {"auto": "fought at the close", "gm": "left to the GM", "approve": "subject to the GM’s approval"}


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    #: The heading that it is listed under.
    group: str
    title: str
    description: str
    value: Value
    #: The JSON schema of its value.
    schema: JsonSchemaValue


def settings_of(rules: Rulebook) -> dict[str, Setting]:
    found = {}
    for part, names in PARTS.items():
        model: BaseModel = getattr(rules, part)
        values = to_jsonable_python({name: getattr(model, name) for name in names})
        schemas = _schemas(type(model))
        for name in names:
            title = name.replace("_", " ").capitalize().replace(" siz", " SIZ")
            schema = schemas[name] | {"title": title}
            found[name] = Setting(name, part.title(), title, schema["description"], values[name], schema)
    for rule in rules.characters.list_house_rules():
        group = system_class(rule.system).title
        found[rule.name] = Setting(rule.name, group, rule.title, rule.description, rule.value, rule.schema)
    return found


@cache
def _schemas(model: type[BaseModel]) -> Mapping[str, JsonSchemaValue]:
    return dict(model.model_json_schema()["properties"])


class RefusedSettings(Illegal):
    def __init__(self, causes: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {cause}" for name, cause in causes.items()))
        #: What is wrong with each value, by the name of its house rule.
        self.causes = dict(causes)


def with_house_rules(rules: Rulebook, changes: Mapping[str, Value | None], standard: Rulebook) -> Rulebook:
    """A copy with the named house rules changed. ``standard`` holds the defaults."""
    known, defaults = settings_of(rules), settings_of(standard)
    causes = {}
    for name, value in changes.items():
        require_listed(known, name, "house rule")
        try:
            rules = _with_value(rules, known[name], defaults[name].value if value is None else value)
        except Illegal as refusal:
            causes[name] = f"{str(refusal).removeprefix(f'{name}: ')}."
    if causes:
        raise RefusedSettings(causes)
    if rules.realm.buildings and not rules.realm.building_table:
        return with_buildings(rules, standard.realm.building_table)
    return rules


def with_buildings(rules: Rulebook, table: tuple[Building, ...]) -> Rulebook:
    return rules.model_copy(update={"realm": rules.realm.model_copy(update={"building_table": table})})


def _with_value(rules: Rulebook, setting: Setting, value: Value) -> Rulebook:
    # Pydantic would read true as the number 1.
    if isinstance(value, bool) and not isinstance(setting.value, bool):
        raise Illegal("This is not a rule that is switched on or off")
    change = {setting.name: value}
    for part, names in PARTS.items():
        if setting.name in names:
            model = getattr(rules, part)
            return rules.model_copy(update={part: parse(type(model), dict(model) | change)})
    return rules.model_copy(update={"characters": rules.characters.with_house_rules(change)})


def as_told(name: str, value: Value) -> str:
    """A house rule's value as the table would say it."""
    if name.endswith(("_share", *PARTS["war"])) and isinstance(value, int | float):
        return f"{Decimal(str(value)).scaleb(2):f}%"
    if name == "event_die":
        return f"a d{value}" if value else "off"
    return _CHOICES.get(value, value) if isinstance(value, str) else in_words(value)


def in_words(value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return " / ".join(map(in_words, value))
    return value if isinstance(value, str) else f"{value:,}".removesuffix(".0")
