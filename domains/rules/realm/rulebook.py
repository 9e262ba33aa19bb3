"""The figures that a campaign plays by. Each campaign keeps its own copy."""

from fractions import Fraction
from functools import lru_cache
from operator import not_
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from domains.rules.base import limits
from domains.rules.battle.rules import WarRules
from domains.rules.characters.models import Model
from domains.rules.characters.rulebook import CharacterRules
from domains.rules.realm.calendar import Calendar
from domains.rules.realm.construction.rules import Building, ConstructionRules

MAX_SIZ = 20

Share = Annotated[float, Field(ge=0, le=1)]
PerHead = Annotated[float, Field(ge=0, le=1_000)]


def _rising(table: tuple[int, ...]) -> tuple[int, ...]:
    if list(table) != sorted(set(table)):
        raise ValueError("each SIZ must have more people than the one before")
    return table


class RealmRules(Model):
    populace_table: Annotated[
        tuple[Annotated[int, Field(ge=1, le=limits.HEADS)], ...],
        Field(min_length=MAX_SIZ, max_length=MAX_SIZ, description="Populace at SIZ 1 to 20."),
        AfterValidator(_rising),
    ]
    tax_per_head: PerHead = Field(description="Shillings that Taxation raises per head of populace.")
    funding_per_head: PerHead = Field(description="Shillings that Funding costs per head of populace.")
    default_focus: Literal["taxation", "growth", "conscription", "prosperity"] = Field(
        description="The focus of a domain with no order and no standing plan."
    )
    revolt_share: Share = Field(description="The share of the populace that rises in a revolt.")
    revolts: Literal["auto", "gm"] = Field(
        description="Whether an open revolt is fought at the next close or waits for the GM."
    )
    conscript_share: Share = Field(description="The share of the populace that a levy raises as conscripts.")
    soldier_share: Share = Field(description="The share of the populace that a levy raises as soldiers.")
    upkeep_per_head: PerHead = Field(description="Shillings a month per head of troops. The unpaid desert.")
    training_share: Share = Field(description="The share of the populace that can be trained in a month.")
    soldier_training_price: int = Field(ge=0, le=1_000_000, description="Shillings to make a soldier.")
    champion_training_price: int = Field(ge=0, le=1_000_000, description="Shillings to make a champion.")
    resale_share: Share = Field(description="The share of its price that an engine sells for.")
    wars: Literal["approve", "free", "off"] = Field(
        description="Whether a player's raid or conquest needs the GM's approval, is free, or is refused."
    )
    # Left out while it is off, so a rulebook that does without it has the id that it always had.
    event_die: int = Field(
        default=0,
        ge=0,
        le=100,
        exclude_if=lambda sides: not sides,
        description="The die that each domain rolls each month: 1 is an event, and 2 signs of one. 0 is off.",
    )
    forts: bool = Field(
        default=False,
        exclude_if=not_,
        description="Whether a fort, keep or castle is a wall, and towers and a moat add to a wall's HP. "
        "A player's attack then needs 1% of its target's populace.",
    )
    buildings: bool = Field(
        default=False,
        exclude_if=not_,
        description="Whether stock structures have effects, such as a trading post's income.",
    )
    #: What they then do. A rulebook with no table takes the stock one when ``buildings`` is switched on.
    building_table: tuple[Building, ...] = Field(default=(), exclude_if=not_)
    hex_miles: int = Field(
        default=5,
        ge=1,
        le=100,
        exclude_if=lambda miles: miles == 5,
        description="Miles across a hex of the map.",
    )
    march_days: int = Field(
        default=7,
        ge=1,
        le=366,
        exclude_if=lambda days: days == 7,
        description="Days a month that an army marches on the map. The rest goes in mustering and foraging.",
    )
    fog: Literal["shared", "own", "off"] = Field(
        default="shared",
        exclude_if=lambda fog: fog == "shared",
        description="Whether players share one map, each have their own, or see it all. It holds at once.",
    )

    def populace(self, siz: int) -> int:
        # Ruling: SIZ 0 counts as nobody.
        return self.populace_table[siz - 1] if siz else 0


class Rulebook(Model):
    realm: RealmRules
    war: WarRules
    construction: ConstructionRules
    characters: CharacterRules
    calendar: Calendar = Calendar()


@lru_cache(maxsize=4096)
def portion(count: int, rate: float) -> int:
    """``count`` × ``rate``, rounded down. The rate is read as the decimal it was written as."""
    return int(count * Fraction(str(rate)))
