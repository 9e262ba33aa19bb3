"""One attack, in both kinds of combat: its target number, the roll to hit, the damage and the wound."""

from dataclasses import dataclass, replace

from domains.rules.base.refusal import Illegal
from domains.rules.characters.systems.opend6.arms import UNARMED, Arms, Attack, larger_by
from domains.rules.characters.systems.opend6.codes import Code
from domains.rules.characters.systems.opend6.requests import OpenD6Declaration
from domains.rules.characters.systems.opend6.rolls import Attempt, Throw, attempt, refuse_unless_heroic
from domains.rules.characters.systems.opend6.sheet import Defence
from domains.rules.characters.systems.opend6.state import Fighter, Skirmish, lost_dice
from domains.rules.characters.systems.opend6.tables import Combat, Cover, OpenD6Tables, Range, Wound, words
from domains.rules.characters.systems.opend6.wounds import at_level, level_after, stay_up
from domains.rules.dice.odds import Odds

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


def action_roll(
    fight: Skirmish, actor: Fighter, throw: Throw, declared: OpenD6Declaration, tables: OpenD6Tables
) -> Attempt:
    """A throw with everything that bears on an action: wounds, other actions, edge and Hero Points."""
    state = actor.state
    dice = declared.edge.sign - lost_dice(state, fight.round, tables) - (state.planned - 1)
    code = throw.code.plus_dice(dice)
    if not code.dice and state.planned > 1 and not state.taken:
        raise Illegal(f"{actor.name} has too few dice for {state.planned} actions.")
    throw = Throw(code, throw.bonus + declared.modifier)
    return attempt(state.sheet, throw, declared.hero_points, declared.perk, tables)


def strike(
    fight: Skirmish,
    actor: Fighter,
    threat: Threat,
    declared: OpenD6Declaration,
    combat: Combat,
    tables: OpenD6Tables,
) -> None:
    target, attack, log = fight[declared.target], threat.attack, fight.log
    skill = attack.skill.plus_dice(larger_by(target.state.arms, actor.state.arms))
    tried = action_roll(fight, actor, Throw(skill, attack.skill_bonus), declared, tables)
    refuse_unless_heroic(tried.sheet, declared.damage_hero_points, tables)
    defence, number = target_number(fight, target, threat, combat, tables)
    total, sheet = tried.against(number, f"{actor.name}'s attack", log)
    actor.change(sheet=sheet)
    hit = tried.meets(total, number)
    log.say(
        f"{actor.name} {'hits' if hit else 'misses'} {target.name} ({words(attack.name)} {tried.throw}): "
        f"{total} against {defence} {number}."
    )
    if not hit:
        return
    blow = _damage(actor.state.arms, attack, target.state.arms)
    paid = attempt(sheet, blow, declared.damage_hero_points, None, tables)
    actor.change(sheet=paid.sheet)
    damage = paid.throw.roll(f"{actor.name}'s damage", log)
    throw, fixed = resistance(target.state.arms, actor.state.arms, combat, target.state.reckless)
    soak = throw.roll(f"{target.name}'s might", log) + fixed
    level = level_after(target.state.sheet.wound, damage - soak, tables)
    harmed = level is not target.state.sheet.wound
    result = f"{target.name} is {words(level)}" if harmed else "no harm done"
    log.say(f"Damage {paid.throw} rolls {damage} against Soak {soak}: {result}.")
    if harmed:
        _wound(fight, target, level, tables)


def can_shrug_off(fighter: Fighter) -> bool:
    return fighter.state.sheet.hero_points > 0 and not fighter.state.had_flesh_wound


def flesh_wound(fight: Skirmish, fighter: Fighter) -> None:
    """Once a fight, a Hero Point makes the wound one level less."""
    sheet = fighter.state.sheet
    sheet = at_level(sheet.changed(hero_points=sheet.hero_points - 1), sheet.wound.better())
    fighter.change(sheet=sheet, hurt_in=fight.round, had_flesh_wound=True)
    fight.log.say(f"{fighter.name} spends a Hero Point on a flesh wound, and is {sheet.health}.")


def damage_odds(attacker: Arms, defender: Arms, combat: Combat) -> Odds:
    """The damage over Soak of the attacker's best weapon."""
    throw, fixed = resistance(defender, attacker, combat)
    margin = _damage(attacker, attacker.attacks[0], defender).die() - throw.die() - fixed
    return Odds.of(margin.map(lambda over: max(over, 0)))


def _damage(attacker: Arms, attack: Attack, defender: Arms) -> Throw:
    return Throw(attack.damage.plus_dice(larger_by(attacker, defender)), attack.damage_bonus)


def _wound(fight: Skirmish, target: Fighter, level: Wound, tables: OpenD6Tables) -> None:
    before = target.state.sheet
    target.change(sheet=at_level(before, level), hurt_in=fight.round)
    if before.flesh_wound_at and level.rank >= before.flesh_wound_at.rank and can_shrug_off(target):
        flesh_wound(fight, target)
    sheet = target.state.sheet
    if sheet.wound is Wound.INCAPACITATED and before.wound is not Wound.INCAPACITATED:
        target.change(sheet=stay_up(target.name, sheet, tables, fight.log))
