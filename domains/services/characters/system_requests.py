"""Requests whose shape depends on the system. OpenAPI lists every system's, and the service reads one."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, JsonValue

from domains.rules.characters.installed import installed

Json = dict[str, JsonValue]


def shown_as(models: Iterable[type[BaseModel]]) -> BeforeValidator:
    """Changes what the schema says of a field, and not how the field is read."""
    return BeforeValidator(
        lambda given: given, json_schema_input_type=reduce(operator.or_, dict.fromkeys(models))
    )


SheetForm = Annotated[Json, shown_as(each.sheet_model for each in installed().values())]
CreationForm = Annotated[Json, shown_as(each.creation_model for each in installed().values())]
NpcForm = Annotated[Json, shown_as(each.npc_model for each in installed().values())]
CheckForm = Annotated[Json, shown_as(each.check_model for each in installed().values())]
RestForm = Annotated[Json, shown_as(each.rest_model for each in installed().values())]
AdvanceForm = Annotated[Json, shown_as(each.advance_model for each in installed().values())]
PurchaseForm = Annotated[Json, shown_as(filter(None, (each.purchase_model for each in installed().values())))]
DeclarationForm = Annotated[Json, shown_as(each.declaration_model for each in installed().values())]
