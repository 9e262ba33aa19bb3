"""Landing a round's blows in order of initiative."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic

from domains.rules.characters.fight import Combatant, Fight
from domains.rules.characters.systems.rex import gear, injury
from domains.rules.characters.systems.rex.checks import Game
from domains.rules.characters.systems.rex.round import Onslaught, Shot
from domains.rules.characters.systems.rex.stance import Deed, StanceT, damage_dice, melee_weapon
from domains.rules.characters.systems.rex.tables import Trait

#: The damage step: the fight, the striker, the victim and whether it is a missile give the damage taken.
DamageStep = Callable[[Fight[StanceT], Combatant[StanceT], Combatant[StanceT], bool], int]


@dataclass(frozen=True)
class Blows(Generic[StanceT]):
    game: Game
    fight: Fight[StanceT]
    damage_step: DamageStep[StanceT]

    def land(self, blows: Sequence[Onslaught[StanceT] | Shot[StanceT]]) -> None:
        """Highest die first. Tied blows land together, so two fighters can fell each other."""
        ordered = sorted(blows, key=lambda blow: -blow.initiative)
        for _, together in groupby(ordered, key=lambda blow: blow.initiative):
            standing = {fighter for fighter in self.fight.fighters if fighter.state.standing}
            able = {fighter for fighter in standing if not fighter.state.sheet.can_only_defend}
            for fighter in standing:
                self._keep_hold(fighter)
            for blow in together:
                if blow.victim not in standing:
                    continue
                if isinstance(blow, Onslaught):
                    self._strike([each for each in blow.strikers if each in able], blow.victim)
                elif blow.shooter in able and blow.shooter.state.deed:
                    self._shoot(blow)

    def _keep_hold(self, fighter: Combatant[StanceT]) -> None:
        """A fighter who has lost the arm for its weapon takes another, and loses any shot."""
        stance, tables = fighter.state, self.game.tables
        if stance.weapon is None or not stance.sheet.wounds:
            return
        if not gear.can_wield(tables, stance.sheet, tables.item(stance.weapon)):
            intent = stance.intent if stance.deed not in (Deed.SHOOT, Deed.THROW, Deed.RELOAD) else None
            fighter.change(weapon=melee_weapon(tables, stance), intent=intent)

    def _strike(self, strikers: list[Combatant[StanceT]], victim: Combatant[StanceT]) -> None:
        if not strikers:
            return
        strongest = max(strikers, key=lambda each: damage_dice(self.game.tables, each.state))
        self._harm(victim, self.damage_step(self.fight, strongest, victim, False))
        for other in strikers:
            if other is not strongest and not victim.state.sheet.dead:
                # Ruling: armour does not stop this point.
                self.fight.log.say(f"{other.name} also gets a blow in on {victim.name}.")
                self._harm(victim, 1)

    def _shoot(self, shot: Shot[StanceT]) -> None:
        shooter, tables, log = shot.shooter, self.game.tables, self.fight.log
        name = shooter.state.weapon or ""
        weapon = tables.item(name)
        if shot.successes:
            self._harm(shot.victim, self.damage_step(self.fight, shooter, shot.victim, True))
        else:
            log.say(f"{shooter.name} misses {shot.victim.name}.")
        if weapon.shoots is None:
            shooter.change(thrown=(*shooter.state.thrown, name))
            shooter.change(weapon=melee_weapon(tables, shooter.state))
            return
        sheet = shooter.state.sheet
        for _ in range(2 if shot.successes == 1 and not shot.wasted else 1):
            if gear.has(sheet, weapon.shoots):
                sheet = gear.use(tables, sheet, weapon.shoots, log, wasted=shot.wasted)
        spent = {name} if Trait.RELOAD in weapon.traits else set()
        shooter.change(sheet=sheet, unloaded=shooter.state.unloaded | spent)

    def _harm(self, victim: Combatant[StanceT], damage: int) -> None:
        stance, log = victim.state, self.fight.log
        sheet = injury.take_damage(self.game, stance.sheet, damage, log, victim.name, stance.weapon)
        victim.change(sheet=sheet)
