"""The tables of construction, which seeds/construction.toml fills and a GM may add to."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from domains.rules.base.fields import Label, Money, Name
from domains.rules.characters.models import Model

WALL = "wall"
ROAD = "road"
REPAIR = "wall repair"
MOST_SIZE = 1_000_000

#: A length, an area or a number of floors, in a structure's own measure.
Size = Annotated[int, Field(ge=1, le=MOST_SIZE, strict=True)]
Price = Annotated[Money, Field(ge=1)]
RollChange = Annotated[int, Field(ge=-20, le=20, strict=True)]


class CatalogueEntry(Model):
    also: tuple[Name, ...] = Field(default=(), max_length=10, description="Other names to order it by.")
    mounts: Annotated[int, Field(ge=0, le=1_000, strict=True)] = Field(
        default=0, description="Places for engines. They limit nothing."
    )
    income: Money = Field(default=0, description="Shillings that it brings in each month once finished.")
    upkeep: Money = Field(default=0, description="Shillings that it costs each month once finished.")


class Fixed(CatalogueEntry):
    """A structure with a fixed price and time."""

    gold: Money = Field(description="The price, which `shillings_per_gold` turns into shillings.")
    days: Size = Field(description="How long it takes to build.")


class Crewed(CatalogueEntry):
    """A structure that crews build, for wages on top of its price."""

    prices: dict[Name, Price] = Field(
        min_length=1, description="Shillings by material. An order that names none gets the cheapest."
    )
    measure: Label = Field(default="", description="Such as feet or miles. Blank if it comes in one size.")
    per: Size = Field(default=1, description="How much of the measure the price buys.")

    @model_validator(mode="after")
    def _per_needs_a_measure(self) -> Self:
        if self.per != 1 and not self.measure:
            raise ValueError("per needs a measure, such as feet")
        return self


class Benefit(Model):
    """What one finished structure does for its domain."""

    income: Money = Field(default=0, description="Shillings a month.")
    tax_percent: Annotated[int, Field(ge=-100, le=1_000, strict=True)] = Field(
        default=0, description="Added to what Taxation brings."
    )
    growth_roll: RollChange = Field(default=0, description="Added to the Growth roll.")
    unrest_roll: RollChange = Field(default=0, description="Added to the unrest roll. More is calmer.")
    most: Annotated[int, Field(ge=1, le=100, strict=True)] = Field(
        default=1, description="How many of the kind count in one domain."
    )


class Building(Benefit):
    structure: Name


class ConstructionRules(Model):
    shillings_per_gold: Annotated[float, Field(gt=0, le=10_000)] = Field(
        description="Shillings for one gold of a fixed-price structure."
    )
    wall_feet_per_siz: Size = Field(description="Feet of wall that enclose a domain, for each point of SIZ.")
    crew_wage: Annotated[int, Field(ge=0, le=1_000_000, strict=True)] = Field(
        description="Shillings that one crew of builders costs a week."
    )
    most_crews: Annotated[int, Field(ge=1, le=1_000, strict=True)] = Field(
        description="The most crews that can share one structure."
    )
    repair_feet: Size = Field(description="Feet of wall whose price mends a wall from 0 HP.")
    weekly_rates: dict[Name, Price] = Field(
        description="Shillings of price that one crew builds in a week, by material."
    )
    fixed: dict[Name, Fixed] = Field(description="Structures with a fixed price and time.")
    crewed: dict[Name, Crewed] = Field(description="Structures that crews build.")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if WALL not in self.crewed:
            raise ValueError(f"the structures that crews build must include {WALL}")
        for name, entry in self.crewed.items():
            if unknown := [material for material in entry.prices if material not in self.weekly_rates]:
                raise ValueError(f"{name} is priced in {unknown[0]}, which has no weekly rate")
        return self
