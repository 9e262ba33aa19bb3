"""What a domain remembers about its army, besides the units themselves."""

from dataclasses import dataclass

from domains.rules.battle.troops import Battery, Unit


@dataclass(frozen=True, slots=True)
class Veterans:
    """`heads` of a unit may rise one tier. The unit then numbered `among`, so later losses are shared."""

    unit_id: str
    heads: int
    among: int


@dataclass(frozen=True, slots=True)
class Training:
    veterans: tuple[Veterans, ...] = ()
    #: The standing instruction: these units are trained, first to last.
    unit_ids: tuple[str, ...] = ()
    #: After them, so is every other unit that has earned it.
    everyone: bool = False


@dataclass(frozen=True, slots=True)
class Offer:
    """Troops or engines that another domain may accept. Until then the giver keeps them."""

    id: str
    #: Higher than that of any older offer of either party.
    number: int
    giver_id: str
    receiver_id: str
    #: As they were when offered, with the count that is offered.
    goods: Unit | Battery
