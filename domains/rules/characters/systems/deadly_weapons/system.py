"""Deadly Weapons as a module of Rex's game, whose checks decide hits and recovery."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domains.rules.characters.fight import Combatant, Fight
from domains.rules.characters.log import Log
from domains.rules.characters.systems.deadly_weapons import exchange
from domains.rules.characters.systems.deadly_weapons.exchange import (
    DeadlyHouseRules,
    Exchange,
    ExchangeOdds,
    Footing,
    Guard,
)
from domains.rules.characters.systems.deadly_weapons.requests import DeadlyBlow, DeadlyNpc
from domains.rules.characters.systems.deadly_weapons.tables import DeadlyTables
from domains.rules.characters.systems.rex import gear
from domains.rules.characters.systems.rex.base import RexBase
from domains.rules.characters.systems.rex.checks import Attempt
from domains.rules.characters.systems.rex.requests import RexNpc
from domains.rules.characters.systems.rex.round import roll_in_fight
from domains.rules.characters.systems.rex.sheet import RexSheet
from domains.rules.characters.systems.rex.stance import Stance, damage_dice
from domains.rules.characters.systems.rex.sway import Sway, hindered_by
from domains.rules.characters.systems.rex.tables import RexTables, Stat


@dataclass(frozen=True, slots=True)
class DeadlyStance(Stance):
    footing: Footing = Footing.STEADY
    #: The round of the last blow that reached its Poise.
    shaken_in: int = 0

    @property
    def off_balance(self) -> bool:
        return self.footing is not Footing.STEADY

    @property
    def handicap(self) -> Sway:
        return hindered_by(f"being {self.footing}") if self.off_balance else Sway()


class DeadlyWeapons(RexBase[DeadlyTables, DeadlyStance]):
    name = "deadly_weapons"
    title = "Deadly Weapons"
    tables_model = DeadlyTables
    house_model = DeadlyHouseRules
    npc_model = DeadlyNpc
    odds_model = DeadlyBlow
    roll_counts, check_counts = "Damage", "Successes"

    @property
    def house(self) -> DeadlyHouseRules:
        return self.rules.house(DeadlyHouseRules)

    def tables_in_play(self) -> RexTables:
        return self.tables.laid_over(self.rules.table(RexTables))

    def choices(self) -> Mapping[str, Sequence[str]]:
        return {**super().choices(), "conversions": list(self.tables.conversion)}

    def npc(self, request: RexNpc, log: Log) -> RexSheet:
        if isinstance(request, DeadlyNpc) and request.converted:
            request = request.changed(damage=self.tables.convert(request.converted))
        return super().npc(request, log)

    def enter(self, sheet: RexSheet) -> DeadlyStance:
        return DeadlyStance(sheet, gear.in_hand(self.game.tables, sheet))

    def condition(self, state: DeadlyStance) -> str:
        footing = f", {state.footing}" if state.off_balance and state.standing else ""
        return super().condition(state) + footing

    def guard(self, victim: DeadlyStance, missile: bool) -> Guard:
        """The better of shield and weapon, but only a shield against missiles."""
        names, tables = gear.in_use(self.game.tables, victim.sheet, victim.weapon), self.tables
        shields = [tables.shields[name] for name in names if name in tables.shields]
        suits = [tables.armor[name] for name in names if name in tables.armor]
        parries = [tables.melee[name].defense for name in names if name in tables.melee and not missile]
        return Guard(
            defense=max((*parries, *(shield.defense for shield in shields)), default=0),
            # Ruling: a creature's natural armour is the size of its Armor die.
            armor=max((victim.sheet.natural_armor, *(suit.die for suit in suits))),
            poise=tables.base_poise + sum(each.poise for each in shields) + sum(each.poise for each in suits),
            footing=victim.footing,
        )

    def protection(self, sheet: RexSheet) -> str:
        guard = self.guard(self.enter(sheet), missile=False)
        armor = f"Armor d{guard.armor}" if guard.armor else "no Armor"
        return f"Defense {guard.defense}, {armor}, Poise {guard.poise}"

    def damage_step(
        self,
        fight: Fight[DeadlyStance],
        striker: Combatant[DeadlyStance],
        victim: Combatant[DeadlyStance],
        missile: bool,
    ) -> int:
        attack, guard = damage_dice(self.game.tables, striker.state), self.guard(victim.state, missile)
        result = exchange.resolve(self.house, attack, guard, fight.log, striker.name, victim.name)
        if result.attack >= guard.poise:
            victim.change(footing=result.footing, shaken_in=fight.round)
        return result.damage

    def recover(self, fight: Fight[DeadlyStance], fighter: Combatant[DeadlyStance]) -> None:
        """Ruling: each Endurance success is a step back to steady. An NPC takes a whole round for one."""
        super().recover(fight, fighter)
        if not fighter.state.off_balance:
            return
        if fighter.player:
            tried = Attempt(Stat.ENDURANCE)
            steps = roll_in_fight(self.game, fight, fighter, tried, "check to recover").successes
        else:
            steps = int(fight.round > fighter.state.shaken_in + 1)
        fighter.change(footing=fighter.state.footing.recovered(steps))
        fight.log.say(f"{fighter.name} is {'now' if steps else 'still'} {fighter.state.footing}.")

    def exchange(self, request: DeadlyBlow, log: Log) -> Exchange:
        """One exchange alone, for a table whose own game decides the hit."""
        return exchange.resolve(self.house, *self._opposing(request), log, "Attacker", "Defender")

    def roll_odds(self, request: DeadlyBlow) -> ExchangeOdds:
        return exchange.odds(self.house, *self._opposing(request))

    def damage_odds(self, attacker: RexSheet, defender: RexSheet) -> ExchangeOdds:
        striker = self.enter(attacker)
        guard = self.guard(self.enter(defender), missile=striker.weapon in self.tables.ranged)
        return exchange.odds(self.house, damage_dice(self.game.tables, striker), guard)

    def _opposing(self, blow: DeadlyBlow) -> tuple[int, Guard]:
        attack = blow.attack or self.tables.convert(blow.converted or "")
        return attack, Guard(blow.defense, blow.armor, blow.poise or self.tables.base_poise, blow.footing)
