"""Every system's tables and house rules, as one part of a campaign's rulebook."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self, TypeVar

from pydantic import Field, SerializeAsAny, ValidationInfo, field_validator
from pydantic.json_schema import JsonSchemaValue

from domains.rules.base.refusal import Illegal, row
from domains.rules.characters.editions import LATEST, Edition
from domains.rules.characters.installed import system_class
from domains.rules.characters.models import HouseRules, Model, ModelT, parse
from domains.rules.characters.system import AnySystem

HouseT = TypeVar("HouseT", bound=HouseRules)


@dataclass(frozen=True, slots=True)
class HouseRule:
    """One house rule as it stands. ``schema`` is the JSON schema of its value."""

    name: str
    system: str
    title: str
    description: str
    value: int | bool | str
    default: int | bool | str
    schema: JsonSchemaValue


class CharacterRules(Model):
    """Both mappings are keyed by system. A system left out of ``house_rules`` plays by its defaults."""

    tables: dict[str, SerializeAsAny[Model]]
    house_rules: dict[str, SerializeAsAny[HouseRules]] = Field(default_factory=dict, validate_default=True)

    @field_validator("tables", mode="before")
    @classmethod
    def _read_tables(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {name: parse(system_class(name).tables_model, tables) for name, tables in given.items()}

    @field_validator("house_rules", mode="before")
    @classmethod
    def _read_house_rules(cls, given: object, info: ValidationInfo) -> object:
        if not isinstance(given, dict):
            return given
        every: dict[str, object] = {name: {} for name in info.data.get("tables", ())}
        return {name: parse(system_class(name).house_model, house) for name, house in (every | given).items()}

    def system(self, name: str, edition: Edition = LATEST) -> AnySystem:
        """The system of that name, playing by these tables and house rules."""
        found = system_class(name)
        if name not in self.tables:
            raise Illegal(f"This campaign's rulebook has no tables for {found.title}.")
        return found(self, self.tables[name], edition)

    def table(self, model: type[ModelT]) -> ModelT:
        """The tables of whichever system declares ``model``."""
        return _of_class(model, self.tables)

    def house(self, model: type[HouseT]) -> HouseT:
        """The house rules of whichever system declares ``model``."""
        return _of_class(model, self.house_rules)

    def list_house_rules(self) -> list[HouseRule]:
        listed = []
        for system, house in self.house_rules.items():
            schema, values = house.model_json_schema(), house.model_dump(mode="json")
            for name, field in schema["properties"].items():
                enum = schema.get("$defs", {}).get(field.pop("$ref", "").rpartition("/")[2], {})
                whole = enum | field
                title, description = whole["title"], whole["description"]
                rule = HouseRule(name, system, title, description, values[name], whole["default"], whole)
                listed.append(rule)
        return listed

    def with_house_rules(self, changes: Mapping[str, object]) -> Self:
        """A copy with the named house rules changed."""
        houses = dict(self.house_rules)
        owners = {name: system for system, house in houses.items() for name in type(house).model_fields}
        for name, value in changes.items():
            system = row(owners, name, "house rule")
            houses[system] = houses[system].changed(**{name: value})
        return self.changed(house_rules=houses)


def _of_class(model: type[ModelT], parts: Mapping[str, Model]) -> ModelT:
    for part in parts.values():
        if type(part) is model:
            return part
    raise Illegal(f"This campaign's rulebook has no {model.__name__}.")
