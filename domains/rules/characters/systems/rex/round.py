"""The checks of one round. Everyone has declared; these decide which blows are struck, and when."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Generic

from domains.rules.characters.fight import Combatant, Fight, Side
from domains.rules.characters.systems.rex import body, checks, gear
from domains.rules.characters.systems.rex.checks import Attempt, Game
from domains.rules.characters.systems.rex.dice import Check
from domains.rules.characters.systems.rex.stance import Deed, StanceT, gap
from domains.rules.characters.systems.rex.sway import Sway, hindered_by
from domains.rules.characters.systems.rex.tables import Distance, Stat, Trait

DISTANCES = list(Distance)
#: The declared actions that each kind of check serves.
MELEE, MISSILE, MOVE = (Deed.ATTACK, Deed.DEFEND), (Deed.SHOOT, Deed.THROW), (Deed.ADVANCE, Deed.RETREAT)


@dataclass(frozen=True, slots=True)
class Onslaught(Generic[StanceT]):
    """Melee blows that one check let through. The strongest striker deals damage, each other 1 point."""

    initiative: int
    strikers: tuple[Combatant[StanceT], ...]
    victim: Combatant[StanceT]


@dataclass(frozen=True, slots=True)
class Shot(Generic[StanceT]):
    """``successes`` are the shooter's. ``wasted`` is a blunder that costs a step of the usage die."""

    initiative: int
    shooter: Combatant[StanceT]
    victim: Combatant[StanceT]
    successes: int
    wasted: bool


def roll_in_fight(
    game: Game, fight: Fight[StanceT], who: Combatant[StanceT], tried: Attempt, why: str
) -> Check:
    """A check with the fighter's own burdens added."""
    stance = who.state
    sway = tried.sway + checks.burdens(game.tables, stance.sheet, tried.stat, stance.weapon)
    sheet, check = checks.roll(game, stance.sheet, replace(tried, sway=sway), fight.log, why, who.name)
    if sheet is not stance.sheet:
        who.change(sheet=sheet)
    return check


class Round(Generic[StanceT]):
    def __init__(self, game: Game, fight: Fight[StanceT], active: list[Combatant[StanceT]]) -> None:
        self.game, self.tables, self.fight = game, game.tables, fight
        self.active = active
        self.assists: Counter[str] = Counter()

    def roll(self) -> list[Onslaught[StanceT] | Shot[StanceT]]:
        """Assists come first, then shots from where everyone stood, then melee."""
        for helper, ally in self._doing(Deed.ASSIST):
            check = self._agility(helper, (Deed.ASSIST,), f"check to assist {ally.name}", Sway())
            self.assists[ally.id] += check.successes
        shots = [self._shoot(shooter, victim) for shooter, victim in self._doing(*MISSILE)]
        return [*shots, *self._melee()]

    def move(self) -> None:
        """The actions that take the whole turn, for those who lasted the round."""
        for fighter in self.active:
            stance = fighter.state
            if not stance.standing or stance.intent is None:
                continue
            if stance.deed is Deed.RELOAD:
                fighter.change(unloaded=stance.unloaded - {stance.weapon})
                self.fight.log.say(f"{fighter.name} reloads the {stance.weapon}.")
            elif stance.deed is Deed.ADVANCE and gap(fighter, self.fight[stance.intent.target]):
                ahead = self.fight[stance.intent.target].state.position - stance.position
                feet = min(abs(ahead), self._pace(fighter, abs(ahead)))
                fighter.change(position=stance.position + (feet if ahead > 0 else -feet))
                self.fight.log.say(f"{fighter.name} advances {feet} feet.")
            elif stance.deed is Deed.RETREAT:
                feet = self._pace(fighter, self.tables.distances.far)
                fighter.change(position=stance.position + (feet if fighter.side is Side.DEFENDER else -feet))
                self.fight.log.say(f"{fighter.name} falls back {feet} feet.")

    def _pace(self, fighter: Combatant[StanceT], wanted: int) -> int:
        """Far in a turn. Slow armour needs an Agility success for that. Ruling: a useless leg forbids it."""
        sheet, feet = fighter.state.sheet, self.tables.distances
        if wanted <= feet.nearby or body.useless(self.tables, sheet, body.LEGS):
            return feet.nearby
        slow = fighter.player and gear.wears(self.tables, sheet, Trait.SLOW)
        if slow and not self._agility(fighter, MOVE, "run in armour", Sway()).successes:
            return feet.nearby
        return feet.far

    def _doing(self, *deeds: Deed) -> list[tuple[Combatant[StanceT], Combatant[StanceT]]]:
        declared = [
            (fighter, self.fight[fighter.state.intent.target])
            for fighter in self.active
            if fighter.state.intent and fighter.state.deed in deeds
        ]
        return [pair for pair in declared if pair[1].state.standing and not pair[1].withdrawn]

    def _agility(
        self, who: Combatant[StanceT], serves: tuple[Deed, ...], why: str, sway: Sway, modifier: int = 0
    ) -> Check:
        own_sway, own_modifier = _circumstances(who, serves)
        sway = own_sway + Sway.assists(self.assists[who.id]) + sway
        tried = Attempt(Stat.AGILITY, sway, modifier + own_modifier)
        return roll_in_fight(self.game, self.fight, who, tried, why)

    def _shoot(self, shooter: Combatant[StanceT], victim: Combatant[StanceT]) -> Shot[StanceT]:
        awkward = self._awkwardness(shooter, victim)
        if victim.player and not shooter.player:
            # Ruling: the player dodges instead, and each die that fails is one of the shooter's successes.
            sway, modifier = _circumstances(shooter, MISSILE)
            why = f"dodge of {shooter.name}'s missile"
            turned = (sway + awkward).turned(shooter.name)
            check = self._agility(victim, (Deed.DEFEND,), why, turned, -modifier)
            return Shot(check.initiative, shooter, victim, 2 - check.successes, wasted=False)
        check = self._agility(shooter, MISSILE, f"shot at {victim.name}", awkward)
        return Shot(check.initiative, shooter, victim, check.successes, self.game.criticals and check.blunder)

    def _awkwardness(self, shooter: Combatant[StanceT], victim: Combatant[StanceT]) -> Sway:
        """A disadvantage for a target that is Close or out of range, among allies, in cover or defending."""
        distance = self.tables.distance(gap(shooter, victim))
        reach = self.tables.item(shooter.state.weapon or "").range
        allies = (ally for ally in self.active if ally.side is shooter.side and ally is not shooter)
        crowded = any(gap(ally, victim) <= self.tables.distances.close for ally in allies)
        causes = {
            "a Close target": distance is Distance.CLOSE,
            "a target out of range": DISTANCES.index(distance) > DISTANCES.index(reach),
            "an ally beside the target": crowded,
            "the target's cover": shooter.state.intent is not None and shooter.state.intent.cover,
        }
        return hindered_by(*(cause for cause, holds in causes.items() if holds)) + _guard(victim)

    def _melee(self) -> list[Onslaught[StanceT]]:
        targets = dict(self._doing(Deed.ATTACK))
        facing = self._engage(targets)
        rolled = {fighter: self._fight(fighter, opponents) for fighter, opponents in facing.items()}
        blows = []
        for fighter, check in rolled.items():
            target = targets.get(fighter)
            if target and check.successes and not _rivals(fighter, target):
                blows.append(Onslaught(check.initiative, (fighter,), target))
            # Ruling: one success is enough for a fighter who does nothing but defend.
            exposed = check.successes < (1 if fighter.state.deed is Deed.DEFEND else 2)
            strikers, shown = [], []
            for foe in facing[fighter]:
                attacking = targets.get(foe) is fighter
                if _rivals(fighter, foe):
                    if attacking and rolled[foe].rank > check.rank:
                        strikers.append(foe)
                        shown.append(rolled[foe].initiative)
                elif exposed and _strikes_back(foe) and (attacking or not self._holds_off(fighter, foe)):
                    strikers.append(foe)
            if strikers:
                blows.append(Onslaught(max(shown, default=check.initiative), tuple(strikers), fighter))
        return blows

    def _engage(
        self, targets: dict[Combatant[StanceT], Combatant[StanceT]]
    ) -> dict[Combatant[StanceT], list[Combatant[StanceT]]]:
        """Attackers close in. Gives each fighter who must check, with its opponents, its target first."""
        facing: dict[Combatant[StanceT], list[Combatant[StanceT]]] = {}
        for attacker, target in targets.items():
            if gap(attacker, target):
                self._close_in(attacker, target)
            # Ruling: two NPCs who attack each other make one check, the attacking side's.
            yields = targets.get(target) is attacker and attacker.side is Side.DEFENDER
            if attacker.player or not (target.player or yields):
                facing[attacker] = [target]
        for attacker, target in targets.items():
            if target.player and attacker not in facing.setdefault(target, []):
                facing[target].append(attacker)
        return facing

    def _close_in(self, attacker: Combatant[StanceT], target: Combatant[StanceT]) -> None:
        """A weapon with Reach stops as soon as the target is Nearby."""
        reach = self.tables.distances.nearby if attacker.state.weapon in self.tables.reach else 0
        there = target.state.position
        attacker.change(position=min(max(attacker.state.position, there - reach), there + reach))

    def _holds_off(self, fighter: Combatant[StanceT], foe: Combatant[StanceT]) -> bool:
        """Whether the fighter strikes with Reach from where the foe cannot strike back."""
        outreaches = fighter.state.weapon in self.tables.reach and foe.state.weapon not in self.tables.reach
        return outreaches and gap(fighter, foe) > self.tables.distances.close

    def _fight(self, fighter: Combatant[StanceT], opponents: list[Combatant[StanceT]]) -> Check:
        """One check against them all, at −1 for each after the first."""
        foe = opponents[0]
        sway, modifier = (Sway(), 0) if _rivals(fighter, foe) else _circumstances(foe, MELEE)
        others = len(opponents) - 1
        why = f"melee with {foe.name}" + (f" and {others} more" if others else "")
        return self._agility(fighter, MELEE, why, sway.turned(foe.name) + _guard(foe), -modifier - others)


def _circumstances(fighter: Combatant[StanceT], serves: tuple[Deed, ...]) -> tuple[Sway, int]:
    """The sway and the modifier that a fighter brings to a check. The GM's go with the declared action."""
    stance = fighter.state
    if stance.intent and stance.deed in serves:
        return stance.intent.sway + stance.handicap, stance.intent.modifier
    return stance.handicap, 0


def _guard(target: Combatant[StanceT]) -> Sway:
    return hindered_by("a target who defends") if target.state.deed is Deed.DEFEND else Sway()


def _rivals(one: Combatant[StanceT], other: Combatant[StanceT]) -> bool:
    """Two player characters, who settle melee with an opposed check."""
    return one.player and other.player


def _strikes_back(npc: Combatant[StanceT]) -> bool:
    stance = npc.state
    return stance.deed in (None, Deed.ATTACK) and not stance.surprised and not stance.sheet.can_only_defend
