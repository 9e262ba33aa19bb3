"""The exact chances of a siege in which both sides hold, from every fall of the dice of hunger."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from domains.rules.realm.economy.chances import chances_of
from domains.rules.realm.sieges.state import Ending
from domains.rules.realm.sieges.supplies import HUNGER_DIE, after_hunger, end_by_hunger

#: The closes are listed until the siege is this unlikely to last longer.
UNLIKELY = Fraction(1, 100)

#: The defender's, and then the besieger's.
BothSupplies = tuple[int, int]


@dataclass(frozen=True, slots=True)
class AtClose:
    #: That the place is starved out at this close, and by it.
    falls: Fraction
    fallen: Fraction
    #: That hunger has sent the besieger home by it.
    lifted: Fraction


@dataclass(frozen=True, slots=True)
class HungerChances:
    #: That the place is starved out in the end.
    falls: Fraction
    #: Until hunger ends it, either way.
    mean_closes: Fraction
    #: From the coming close on.
    closes: tuple[AtClose, ...]


@cache
def hunger_chances(defender: int, besieger: int, supplied: bool) -> HungerChances:
    """``supplied`` supposes that the besieger's home pays at every close."""
    lasting, closes = {(defender, besieger): Fraction(1)}, []
    fallen = lifted = Fraction()
    while 1 - fallen - lifted > UNLIKELY:
        after: defaultdict[BothSupplies, Fraction] = defaultdict(Fraction)
        ends: defaultdict[Ending, Fraction] = defaultdict(Fraction)
        for now, chance in lasting.items():
            for then, step in _steps(now, supplied).items():
                if ending := end_by_hunger(*then):
                    ends[ending] += chance * step
                else:
                    after[then] += chance * step
        lasting, fallen, lifted = after, fallen + ends[Ending.STARVED], lifted + ends[Ending.HUNGRY]
        closes.append(AtClose(ends[Ending.STARVED], fallen, lifted))
    return HungerChances(*_in_the_end((defender, besieger), supplied), tuple(closes))


@cache
def _steps(now: BothSupplies, supplied: bool) -> dict[BothSupplies, Fraction]:
    defender, besieger = now
    return chances_of(
        (
            (after_hunger(defender, one), besieger if supplied else after_hunger(besieger, other)),
            HUNGER_DIE**2,
        )
        for one, other in product(range(1, HUNGER_DIE + 1), repeat=2)
    )


@cache
def _in_the_end(now: BothSupplies, supplied: bool) -> tuple[Fraction, Fraction]:
    """The chance that the place falls, and the mean closes. A close that changes nothing starts it anew."""
    falls, closes, moving = Fraction(), Fraction(1), Fraction()
    for then, step in _steps(now, supplied).items():
        if ending := end_by_hunger(*then):
            falls, moving = falls + step * (ending is Ending.STARVED), moving + step
        elif then != now:
            later = _in_the_end(then, supplied)
            falls, closes, moving = falls + step * later[0], closes + step * later[1], moving + step
    return falls / moving, closes / moving
