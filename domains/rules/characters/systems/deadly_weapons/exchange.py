"""One exchange: Attack − Defense − Armor, and what the blow does to the defender's footing."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import Field

from domains.rules.characters.log import Log
from domains.rules.characters.models import HouseRules
from domains.rules.characters.systems.rex import dice
from domains.rules.dice.odds import Odds


class DeadlyHouseRules(HouseRules):
    deadly_damage_die: int = Field(
        6, ge=2, le=20, title="Damage die", description="The sides of the dice that Attack rolls."
    )
    deadly_defense_die: int = Field(
        4, ge=2, le=20, title="Defense die", description="Defense rolls these; keep it below the damage die."
    )


class Footing(StrEnum):
    STEADY = "steady"
    STAGGERED = "staggered"
    KNOCKED_DOWN = "knocked down"

    def struck(self, attack: int, poise: int) -> "Footing":
        """Ruling: Poise is compared with the attack roll before any reduction."""
        if attack < poise:
            return self
        return Footing.STAGGERED if self is Footing.STEADY and attack < 2 * poise else Footing.KNOCKED_DOWN

    def recovered(self, steps: int) -> "Footing":
        ladder = list(Footing)
        return ladder[max(0, ladder.index(self) - steps)]


@dataclass(frozen=True, slots=True)
class Guard:
    """What a defender sets against a blow. ``armor`` is the sides of a die, 0 for none."""

    defense: int
    armor: int
    poise: int
    footing: Footing = Footing.STEADY

    @property
    def divisor(self) -> int:
        """Ruling: Knocked Down halves the Defense roll and the Armor roll, each rounded down."""
        return 2 if self.footing is Footing.KNOCKED_DOWN else 1


@dataclass(frozen=True, slots=True)
class Exchange:
    """The three rolls, after any halving, and the defender's footing afterwards."""

    attack: int
    defense: int
    armor: int
    damage: int
    footing: Footing


@dataclass(frozen=True, slots=True)
class ExchangeOdds(Odds):
    """The damage of an exchange, the chance that it reaches Poise, and the defender's footing afterwards."""

    poise_reached: float
    footing: dict[Footing, float]


def resolve(
    house: DeadlyHouseRules, attack: int, guard: Guard, log: Log, striker: str, victim: str
) -> Exchange:
    rolled = dice.roll_highest(log, f"{striker}'s Attack", attack, house.deadly_damage_die)
    defense = dice.roll_highest(log, f"{victim}'s Defense", guard.defense, house.deadly_defense_die)
    armor = dice.roll_armor(log, f"{victim}'s Armor", guard.armor)
    defense, armor = defense // guard.divisor, armor // guard.divisor
    damage = max(0, rolled - defense - armor)
    footing = guard.footing.struck(rolled, guard.poise)
    shaken = f" {victim} is {footing}." if footing is not guard.footing else ""
    log.say(
        f"{striker} hits {victim}: Attack {rolled} − Defense {defense} − Armor {armor} "
        f"leaves {damage} damage.{shaken}"
    )
    return Exchange(rolled, defense, armor, damage, footing)


def odds(house: DeadlyHouseRules, attack: int, guard: Guard) -> ExchangeOdds:
    rolled = dice.highest_die(attack, house.deadly_damage_die)
    defense = dice.highest_die(guard.defense, house.deadly_defense_die) // guard.divisor
    damage = Odds.of((rolled - defense - dice.armor_die(guard.armor) // guard.divisor).clip(0, None))
    attacks, footing = Odds.of(rolled), dict.fromkeys(Footing, 0.0)
    for total, chance in attacks.distribution.items():
        footing[guard.footing.struck(total, guard.poise)] += chance
    return ExchangeOdds(damage.mean, damage.distribution, attacks.at_least(guard.poise), footing)
