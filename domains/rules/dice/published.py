"""A month's dice as they are published, and the check that anyone can make of them."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from domains.rules.dice.sources import Roll, SeededDice, commitment

Hex32 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class PublishedDice(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    commitment: Hex32
    """The SHA-256 of the seed, published when the month opened."""
    seed: Hex32 | None
    """Null while the month is open."""
    rolls: list[Roll]
    """The rolls that the caller may see."""
    gm_commitment: Hex32 | None = None
    """The SHA-256 of the GMs' seed, whose dice players may not know. Null if the month has no such seed."""
    gm_seed: Hex32 | None = None
    """Null for a player, and while the month is open."""
    gm_rolls: list[Roll] = []
    """Those of the GMs' seed. Empty without that seed."""


def discrepancies(dice: PublishedDice, noted: str | None = None) -> list[str]:
    """All that is wrong with these dice. ``noted`` is the commitment as somebody wrote it down beforehand."""
    if dice.seed is None:
        return ["The month is still open, so its seed is secret. Fetch the dice again after the close."]
    found = []
    if noted is not None and noted.strip().lower() != dice.commitment:
        found.append("The published commitment is not the one that you noted.")
    found += _faults("seed", dice.seed, dice.commitment, dice.rolls)
    if dice.gm_seed:
        found += _faults("GMs' seed", dice.gm_seed, dice.gm_commitment, dice.gm_rolls)
    return found


def _faults(name: str, written: str, promised: str | None, rolls: list[Roll]) -> Iterator[str]:
    seed = bytes.fromhex(written)
    if commitment(seed) != promised:
        yield f"The {name} does not match the commitment."
    for roll in rolls:
        if roll.sides < 1:
            yield f"{roll.label} is a die with {roll.sides} sides."
        elif (due := SeededDice(seed).roll(roll.label, roll.sides)) != roll.value:
            yield f"{roll.label} shows {roll.value}, but the {name} gives {due}."
