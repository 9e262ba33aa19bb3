"""What a fighter may declare, what it does when nobody declares for it, and doing it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from domains.rules.base.refusal import Illegal
from domains.rules.characters.contests import higher
from domains.rules.characters.fight import PASS, Action, Side
from domains.rules.characters.systems.solas import field, health
from domains.rules.characters.systems.solas.field import Reach, SolasFight, SolasFighter, apart
from domains.rules.characters.systems.solas.pools import Pool, edge_against, pool_of, successes
from domains.rules.characters.systems.solas.requests import SolasDeclaration
from domains.rules.characters.systems.solas.sheet import Ability, Weapon
from domains.rules.characters.systems.solas.tables import SolasTables


class Deed(StrEnum):
    ATTACK = "attack"
    RELOAD = "reload"
    ADVANCE = "advance"
    RETREAT = "retreat"
    CONTEST = "contest"
    AID = "aid"
    CONCENTRATE = "concentrate"


def stride(reach: Reach) -> int:
    """The rest of a move already paid for, or else a new one."""
    state = reach.actor.state
    return state.feet_left or (health.speed(reach.tables, state.sheet) if state.stamina else 0)


def open_actions(reach: Reach) -> list[Action]:
    state, foes = reach.actor.state, reach.foes
    actions = []
    if state.stamina:
        actions += _aimed(Deed.ATTACK, "Attack (1 Stamina)", filter(reach.weapons_for, foes))
        if state.unloaded:
            actions.append(Action(Deed.RELOAD.value, "Reload (1 Stamina)"))
        actions += _aimed(Deed.CONTEST, "Contest (1 Stamina)", filter(reach.near, reach.standing_foes))
        hurt = (friend for friend in reach.friends if friend.state.sheet.heart_lost)
        actions += _aimed(Deed.AID, "Give the healing the GM allows (1 Stamina)", filter(reach.near, hurt))
    if stride(reach):
        distant = (other for other in (*foes, *reach.friends) if not reach.near(other))
        actions += _aimed(Deed.ADVANCE, "Move towards (1 Stamina a move)", distant)
        actions.append(Action(Deed.RETREAT.value, "Move away (1 Stamina a move)"))
    if state.focus:
        actions.append(Action(Deed.CONCENTRATE.value, "Concentrate (1 Focus)"))
    return actions


def default_action(reach: Reach) -> SolasDeclaration:
    """Go for the nearest foe, the most hurt first, and spend all Stamina. The fading are spared."""
    tables, actor, state = reach.tables, reach.actor, reach.actor.state
    foe = min(
        reach.standing_foes,
        key=lambda foe: (reach.surrounded(foe), apart(actor, foe), health.heart(tables, foe.state.sheet)),
    )
    usual = field.usual_weapon(tables, state.sheet, foe.state.sheet)

    def declare(action: str, **fields: object) -> SolasDeclaration:
        return SolasDeclaration.model_validate({"actor": actor.id, "action": action, **fields})

    if not state.stamina or not field.damage_pool(tables, state.sheet, usual, foe.state.sheet).dice:
        return declare(PASS)
    last = state.stamina == 1
    if usual.ranged and usual.name in state.unloaded:
        return declare(Deed.RELOAD, weapon=usual.name, last=last)
    if reach.weapons_for(foe):
        return declare(Deed.ATTACK, target=foe.id, last=last)
    if not reach.near(foe) and stride(reach):
        feet = min(stride(reach), max(1, apart(actor, foe) - tables.ranges[usual.range]))
        return declare(Deed.ADVANCE, target=foe.id, feet=feet, last=last and not state.feet_left)
    return declare(PASS)


def _aimed(deed: Deed, title: str, targets: Iterable[SolasFighter]) -> list[Action]:
    ids = tuple(target.id for target in targets)
    return [Action(deed.value, title, ids)] if ids else []


@dataclass(frozen=True, slots=True)
class Act:
    """One declaration, whose action and target are known to be open."""

    tables: SolasTables
    fight: SolasFight
    actor: SolasFighter
    declared: SolasDeclaration

    def perform(self) -> None:
        if self.declared.damage_type:
            self.tables.admit_damage_type(self.declared.damage_type)
        deeds = {
            Deed.ATTACK: self._attack,
            Deed.RELOAD: self._reload,
            Deed.ADVANCE: self._advance,
            Deed.RETREAT: self._retreat,
            Deed.CONTEST: self._contest,
            Deed.AID: self._aid,
            Deed.CONCENTRATE: self._concentrate,
        }
        deeds[Deed(self.declared.action)]()

    @property
    def _target(self) -> SolasFighter:
        return self.fight[self.declared.target]

    @property
    def _reach(self) -> Reach:
        return Reach(self.tables, self.fight, self.actor)

    def _spend_stamina(self) -> None:
        self.actor.change(stamina=self.actor.state.stamina - 1)

    def _attack(self) -> None:
        actor, target = self.actor, self._target
        weapon = max(self._weapons(), key=lambda weapon: self._damage_pool(weapon).weight)
        self._spend_stamina()
        if weapon.ranged:
            actor.change(unloaded=actor.state.unloaded | {weapon.name}, engaged=None)
        else:
            actor.change(engaged=target.id)
        verb = "shoots" if weapon.ranged else "strikes"
        damage_type = self.declared.damage_type or weapon.damage_type
        telling = f"{actor.name} {verb} {target.name} with the {weapon.name}"
        self._harm(self._damage_pool(weapon), damage_type, f"{actor.name}'s {weapon.name}", telling)

    def _weapons(self) -> list[Weapon]:
        actor, target, name = self.actor, self._target, self.declared.weapon
        ready = [weapon for weapon in self._reach.weapons_for(target) if name in (None, weapon.name)]
        if ready:
            return ready
        carried = {weapon.name: weapon for weapon in field.arms(self.tables, actor.state.sheet)}
        if name not in carried:
            raise Illegal(f"{actor.name} has no {name}. Choose from {', '.join(carried)}.")
        if name in actor.state.unloaded:
            raise Illegal(f"{actor.name} must reload the {name} first.")
        feet, longest = apart(actor, target), self.tables.ranges[carried[name].range]
        if feet > longest:
            raise Illegal(f"{target.name} is {feet} ft away, and the {name} reaches {longest} ft.")
        raise Illegal(f"{target.name} already has {self.tables.turn.most_in_melee} foes in melee.")

    def _damage_pool(self, weapon: Weapon) -> Pool:
        declared = self.declared
        if declared.damage_type:
            weapon = weapon.changed(damage_type=declared.damage_type)
        attacker, target = self.actor.state.sheet, self._target.state.sheet
        return field.damage_pool(self.tables, attacker, weapon, target, declared.edge, declared.modifier)

    def _harm(self, pool: Pool, damage_type: str, label: str, telling: str) -> None:
        target = self._target
        damage = pool.roll(self.fight.log, label)
        target.change(sheet=health.hurt(target.state.sheet, damage))
        if health.fading(self.tables, target.state.sheet):
            target.change(engaged=None)
        self.fight.log.say(f"{telling} ({pool}) for {damage} {damage_type} damage. {self._target_now()}")

    def _target_now(self) -> str:
        return f"{self._target.name}: {health.describe(self.tables, self._target.state.sheet)}."

    def _reload(self) -> None:
        actor, unloaded = self.actor, self.actor.state.unloaded
        name = self.declared.weapon or next(w.name for w in actor.state.sheet.weapons if w.name in unloaded)
        if name not in unloaded:
            raise Illegal(f"{actor.name} has no {name} to reload. Choose from {', '.join(sorted(unloaded))}.")
        self._spend_stamina()
        actor.change(unloaded=unloaded - {name})
        self.fight.log.say(f"{actor.name} reloads the {name}.")

    def _advance(self) -> None:
        actor, target, reach = self.actor, self._target, self._reach
        feet = min(self.declared.feet or stride(reach), apart(actor, target) - reach.melee)
        self._move(feet, onward=target.state.place > actor.state.place)
        self.fight.log.say(f"{actor.name} moves {feet} ft, to {apart(actor, target)} ft from {target.name}.")

    def _retreat(self) -> None:
        actor, reach = self.actor, self._reach
        foe = min(reach.standing_foes, key=lambda foe: apart(actor, foe))
        lead = actor.state.place - foe.state.place
        feet = self.declared.feet or stride(reach)
        self._move(feet, onward=lead > 0 if lead else actor.side is Side.DEFENDER)
        self.fight.log.say(f"{actor.name} falls back {feet} ft, to {apart(actor, foe)} ft from {foe.name}.")

    def _move(self, feet: int, onward: bool) -> None:
        """Each Stamina buys the fighter's Speed in feet, to be used at any time this turn."""
        actor, state = self.actor, self.actor.state
        speed = health.speed(self.tables, state.sheet)
        if feet > (furthest := state.feet_left + state.stamina * speed):
            raise Illegal(f"{actor.name} can move at most {furthest} ft more this turn.")
        paid = state.feet_left
        while paid < feet:
            self._spend_stamina()
            paid += speed
        actor.change(place=state.place + (feet if onward else -feet), feet_left=paid - feet, engaged=None)
        for foe in self.fight.fighters:
            if foe.state.engaged == actor.id:
                foe.change(engaged=None)

    def _contest(self) -> None:
        actor, target, declared, log = self.actor, self._target, self.declared, self.fight.log
        ability = declared.ability
        self._spend_stamina()
        own = pool_of(self.tables, actor.state.sheet, ability, declared.edge, declared.modifier)
        first = own.roll(log, f"{actor.name}'s {ability.title()}")
        theirs = pool_of(self.tables, target.state.sheet, ability)
        second = theirs.roll(log, f"{target.name}'s {ability.title()}")
        winner = higher(first, second)
        result = "Nothing changes" if winner is None else f"{(actor, target)[winner].name} wins"
        log.say(f"{actor.name} pits {ability.title()} against {target.name}, {first} to {second}. {result}.")

    def _aid(self) -> None:
        self._spend_stamina()
        self._heal()

    def _heal(self) -> None:
        target, amount = self._target, self.declared.healing
        target.change(sheet=health.healed(target.state.sheet, amount))
        self.fight.log.say(f"{self.actor.name} heals {target.name} by {amount}. {self._target_now()}")

    def _concentrate(self) -> None:
        """A Mind check. Spells belong to a setting, so it harms or heals only if the GM says so."""
        actor, declared, damage_type = self.actor, self.declared, self.declared.damage_type
        if (damage_type or declared.healing) and (declared.target is None or not field.present(self._target)):
            raise Illegal("To harm or heal, name a target who is alive and still in the fight.")
        actor.change(focus=actor.state.focus - 1)
        edge = declared.edge
        if damage_type:
            edge = edge_against(self._target.state.sheet, damage_type, edge)
        pool = pool_of(self.tables, actor.state.sheet, Ability.MIND, edge, declared.modifier)
        label = f"{actor.name}'s Mind"
        if damage_type:
            self._harm(pool, damage_type, label, f"{actor.name} concentrates on {self._target.name}")
        else:
            scored = pool.roll(self.fight.log, label)
            self.fight.log.say(f"{actor.name} concentrates ({pool}): {successes(scored)}.")
        if declared.healing:
            self._heal()
