"""Rex's game with its own damage step: the highest of Xd6, less 1dX of Defense."""

from domains.rules.characters.fight import Combatant, Fight
from domains.rules.characters.systems.rex import dice, gear
from domains.rules.characters.systems.rex.base import RexBase
from domains.rules.characters.systems.rex.requests import RexHouseRules, RexOdds
from domains.rules.characters.systems.rex.sheet import RexSheet
from domains.rules.characters.systems.rex.stance import Stance, damage_dice
from domains.rules.characters.systems.rex.tables import ItemKind, RexTables, Trait
from domains.rules.dice.odds import Odds


class Rex(RexBase[RexTables, Stance]):
    name = "rex"
    title = "Jacob Rex's 2d20 game"
    tables_model = RexTables
    house_model = RexHouseRules
    odds_model = RexOdds
    roll_counts = check_counts = "Successes"

    def tables_in_play(self) -> RexTables:
        return self.tables

    def enter(self, sheet: RexSheet) -> Stance:
        return Stance(sheet, gear.in_hand(self.tables, sheet))

    def defense(self, victim: Stance, against: str | None = None) -> int:
        """Armour, helmet and shield together. A flail swings around the shield."""
        ignored = against is not None and Trait.IGNORES_SHIELD in self.tables.item(against).traits
        items = gear.in_use(self.tables, victim.sheet, victim.weapon).values()
        worn = sum(item.defense for item in items if not (ignored and item.kind is ItemKind.SHIELD))
        return victim.sheet.natural_armor + worn

    def protection(self, sheet: RexSheet) -> str:
        return f"Defense {self.defense(self.enter(sheet))}"

    def damage_step(
        self, fight: Fight[Stance], striker: Combatant[Stance], victim: Combatant[Stance], missile: bool
    ) -> int:
        log, sides = fight.log, self.rules.house(RexHouseRules).rex_damage_die
        count = damage_dice(self.tables, striker.state)
        rolled = dice.roll_highest(log, f"{striker.name}'s damage", count, sides)
        defense = self.defense(victim.state, striker.state.weapon)
        stopped = dice.roll_armor(log, f"{victim.name}'s Defense", defense)
        armor = f"; armour stops {'it all' if stopped >= rolled else stopped}" if stopped else ""
        log.say(f"{striker.name} hits {victim.name} for {rolled}{armor}.")
        return max(0, rolled - stopped)

    def roll_odds(self, request: RexOdds) -> Odds:
        return Odds.of(dice.successes_die(request.stat, request.edge))

    def damage_odds(self, attacker: RexSheet, defender: RexSheet) -> Odds:
        striker, sides = self.enter(attacker), self.rules.house(RexHouseRules).rex_damage_die
        rolled = dice.highest_die(damage_dice(self.tables, striker), sides)
        stopped = dice.armor_die(self.defense(self.enter(defender), striker.weapon))
        return Odds.of((rolled - stopped).clip(0, None))
