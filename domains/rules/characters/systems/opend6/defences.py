"""The target number of an attack and the resistance to its damage, in both kinds of combat."""

from dataclasses import dataclass, replace

from domains.rules.characters.systems.opend6.arms import UNARMED, Arms, Attack, larger_by
from domains.rules.characters.systems.opend6.codes import Code
from domains.rules.characters.systems.opend6.rolls import Throw
from domains.rules.characters.systems.opend6.sheet import Defence
from domains.rules.characters.systems.opend6.state import Fighter, Skirmish, lost_dice
from domains.rules.characters.systems.opend6.tables import Combat, Cover, OpenD6Tables, Range

#: A die averages 3.5, and the Wild Die 0.7 more.
_DIE_MEAN, _WILD_GAIN = 3.5, 0.7


@dataclass(frozen=True, slots=True)
class Threat:
    """An attack as its target sees it. A melee attack is at point blank."""

    attacker: Arms
    attack: Attack
    range: Range
    cover: Cover


@dataclass(frozen=True, slots=True)
class Guard:
    """A way to meet an attack: the skill, the dice that scale adds, and what range adds."""

    name: str
    code: Code
    scale: int = 0
    bonus: int = 0


def target_number(
    fight: Skirmish, target: Fighter, threat: Threat, combat: Combat, tables: OpenD6Tables
) -> tuple[str, int]:
    """The name of the defence, and the number that the attack must meet."""
    state = target.state
    dodge, *guards = _guards(state.arms, threat, tables)

    def score(guard: Guard, value: int) -> tuple[str, int]:
        return guard.name, (value // 2 if state.reckless else value) + guard.bonus

    def static(guard: Guard, value: int) -> tuple[str, int]:
        return score(guard, value + Code(guard.scale).in_pips)

    scores = [] if state.full_dodge is None else [static(replace(dodge, name="full dodge"), state.full_dodge)]
    if combat is Combat.STATIC:
        scores += [static(guard, guard.code.in_pips) for guard in (*guards, dodge)]
    elif not scores:
        base = tables.combat.base_target + (dodge.bonus if threat.attack.ranges else 0)
        lost = lost_dice(state, fight.round, tables)
        ready = [replace(each, code=each.code.plus_dice(each.scale - lost)) for each in (dodge, *guards)]
        if chosen := _choose(state.defence, ready, base):
            target.change(reacted=True)
            scores = [score(chosen, Throw(chosen.code).roll(f"{target.name}'s {chosen.name}", fight.log))]
        else:
            scores = [("target number", base)]
    name, number = max(scores, key=lambda each: each[1])
    return name, number + tables.combat.cover[threat.cover]


def resistance(arms: Arms, attacker: Arms, combat: Combat, reckless: bool = False) -> tuple[Throw, int]:
    """What is taken from damage: a throw, which has no dice in static combat, and a fixed part."""
    times, scale = 2 if reckless else 1, larger_by(arms, attacker)
    if combat is Combat.STATIC:
        return Throw(Code(0)), arms.might.in_pips * times + Code(scale).in_pips + arms.armour
    return Throw(arms.might.plus_dice(scale), times=times), arms.armour


def _guards(arms: Arms, threat: Threat, tables: OpenD6Tables) -> list[Guard]:
    """Dodge, then the others. Ruling: the armed block only bare hands, and nothing but Dodge stops a shot."""
    guards = [Guard("dodge", arms.dodge, larger_by(threat.attacker, arms), tables.combat.range[threat.range])]
    if not threat.attack.ranges:
        if arms.parry is not None:
            guards.append(Guard("parry", arms.parry))
        if arms.parry is None or threat.attack.name == UNARMED:
            guards.append(Guard("block", arms.block))
    return guards


def _choose(defence: Defence, guards: list[Guard], base: int) -> Guard | None:
    """``best`` rolls only when the roll is likely to be above the standing target number."""
    dodge, *others = guards
    match defence:
        case Defence.NONE:
            return None
        case Defence.DODGE:
            return dodge
        case Defence.PARRY:
            return max(others, key=_mean, default=None)
    best = max(guards, key=_mean)
    return best if _mean(best) > base else None


def _mean(guard: Guard) -> float:
    dice = guard.code.dice
    return guard.bonus + (dice * _DIE_MEAN + _WILD_GAIN + guard.code.pips if dice else 0)
