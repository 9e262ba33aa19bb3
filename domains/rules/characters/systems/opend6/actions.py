"""What a fighter may do on its turn, and doing it."""

from domains.rules.base.refusal import Illegal
from domains.rules.characters.fight import Action
from domains.rules.characters.systems.opend6 import attacks
from domains.rules.characters.systems.opend6.arms import Attack
from domains.rules.characters.systems.opend6.requests import OpenD6Declaration
from domains.rules.characters.systems.opend6.rolls import Throw, use_perk
from domains.rules.characters.systems.opend6.state import Fighter, Skirmish, lead
from domains.rules.characters.systems.opend6.tables import Combat, Knack, OpenD6Tables, Range, Wound

ATTACK, CLOSE, BACK_OFF, FULL_DODGE = "attack", "close", "back_off", "full_dodge"
FLESH_WOUND, RECKLESS = "flesh_wound", "reckless"


def open_actions(fight: Skirmish, actor: Fighter, foes: list[Fighter], tables: OpenD6Tables) -> list[Action]:
    state, actions = actor.state, []
    gaps = {foe.id: abs(lead(fight, actor, foe)) for foe in foes}
    reach = max(_reach(actor, attack, tables) for attack in state.arms.attacks)
    if near := tuple(foe for foe, gap in gaps.items() if gap <= reach):
        actions.append(Action(ATTACK, "Attack", near))
    if apart := tuple(foe for foe, gap in gaps.items() if gap):
        actions.append(Action(CLOSE, "Close in", apart))
    actions.append(Action(BACK_OFF, "Back off"))
    if not state.taken:
        actions.append(Action(FULL_DODGE, "Do nothing but dodge"))
    if state.sheet.wound is not Wound.UNHARMED and attacks.can_shrug_off(actor):
        actions.append(Action(FLESH_WOUND, "Spend a Hero Point: one wound level less (free)"))
    if _daring(actor, tables):
        actions.append(Action(RECKLESS, "Halve defences and double Might against damage (free)"))
    return actions


def default_action(
    fight: Skirmish, actor: Fighter, foes: list[Fighter], tables: OpenD6Tables
) -> OpenD6Declaration:
    """One attack on the nearest foe, the worst hurt first; or else close in."""
    foe = min(foes, key=lambda foe: (abs(lead(fight, actor, foe)), -foe.state.sheet.wound.rank))
    gap = abs(lead(fight, actor, foe))
    in_reach = any(gap <= _reach(actor, attack, tables) for attack in actor.state.arms.attacks)
    return OpenD6Declaration(actor=actor.id, action=ATTACK if in_reach else CLOSE, target=foe.id)


def perform(
    fight: Skirmish, actor: Fighter, declared: OpenD6Declaration, combat: Combat, tables: OpenD6Tables
) -> bool:
    if declared.defence:
        actor.change(defence=declared.defence)
    if declared.action == FLESH_WOUND:
        attacks.flesh_wound(fight, actor)
        return True
    if declared.action == RECKLESS:
        sheet = use_perk(actor.state.sheet, _daring(actor, tables)[0])
        actor.change(sheet=sheet, reckless=True)
        fight.log.say(f"{actor.name} turns reckless until their next turn.")
        return True
    _plan(actor, declared)
    if declared.action == ATTACK:
        _attack(fight, actor, declared, combat, tables)
    elif declared.action == FULL_DODGE:
        _full_dodge(fight, actor, declared, combat, tables)
    else:
        _move(fight, actor, declared, tables)
    actor.change(taken=actor.state.taken + 1)
    return actor.state.taken < actor.state.planned


def _plan(actor: Fighter, declared: OpenD6Declaration) -> None:
    """The first action of a turn says how many there will be, because they all lose the same dice."""
    state = actor.state
    if declared.action == FULL_DODGE and declared.actions > 1:
        raise Illegal("A full dodge takes the whole turn.")
    if declared.actions in (1, state.planned):
        return
    if state.taken:
        raise Illegal(f"{actor.name} declared {state.planned} actions for this turn and cannot change that.")
    actor.change(planned=declared.actions)


def _attack(
    fight: Skirmish, actor: Fighter, declared: OpenD6Declaration, combat: Combat, tables: OpenD6Tables
) -> None:
    target = fight[declared.target]
    ahead, arms = lead(fight, actor, target), actor.state.arms
    carried = [attack for attack in arms.attacks if declared.weapon in (None, attack.name)]
    if not carried:
        names = ", ".join(attack.name for attack in arms.attacks)
        raise Illegal(f"{actor.name} has no {declared.weapon}. Choose from {names}.")
    attack = next((each for each in carried if abs(ahead) <= _reach(actor, each, tables)), None)
    if attack is None:
        raise Illegal(f"{target.name} is {abs(ahead)} ft away, out of reach of {declared.weapon}.")
    if attack.ranges:
        limits = zip(Range, (tables.combat.point_blank_feet, *attack.ranges), strict=True)
        band = declared.range or next(band for band, feet in limits if abs(ahead) <= feet)
    else:
        band = Range.POINT_BLANK
        if ahead:
            actor.change(advanced=actor.state.advanced + ahead, moved_free=True)
            fight.log.say(f"{actor.name} steps {abs(ahead)} ft up to {target.name}.")
    attacks.strike(fight, actor, attacks.Threat(arms, attack, band, declared.cover), declared, combat, tables)


def _full_dodge(
    fight: Skirmish, actor: Fighter, declared: OpenD6Declaration, combat: Combat, tables: OpenD6Tables
) -> None:
    dodge, sheet = actor.state.arms.dodge, actor.state.sheet
    if combat is Combat.STATIC:
        if declared.hero_points or declared.perk:
            raise Illegal("A full dodge is not rolled in static combat, so nothing can be spent on it.")
        score = dodge.in_pips + declared.modifier
    else:
        tried = attacks.action_roll(fight, actor, Throw(dodge), declared, tables)
        score, sheet = tried.throw.roll(f"{actor.name}'s dodge", fight.log), tried.sheet
    score += tables.combat.full_dodge
    actor.change(sheet=sheet, full_dodge=score)
    fight.log.say(f"{actor.name} does nothing but dodge, for a Dodge of {score}.")


def _move(fight: Skirmish, actor: Fighter, declared: OpenD6Declaration, tables: OpenD6Tables) -> None:
    """A run adds an Athletics roll to the move, and goes twice as far when it is the turn's only action."""
    state = actor.state
    ahead = lead(fight, actor, fight[declared.target]) if declared.action == CLOSE else None
    feet, sheet = tables.combat.move_feet * state.arms.speed, state.sheet
    if ahead is None or abs(ahead) > feet:
        tried = attacks.action_roll(fight, actor, Throw(state.arms.athletics), declared, tables)
        feet += max(tried.throw.roll(f"{actor.name}'s athletics", fight.log), 0) * state.arms.speed
        feet *= 2 if state.planned == 1 else 1
        sheet = tried.sheet
    step = -feet if ahead is None else max(-feet, min(ahead, feet))
    actor.change(sheet=sheet, advanced=state.advanced + step)
    where = (
        "back" if ahead is None else f"toward {fight[declared.target].name}, now {abs(ahead - step)} ft away"
    )
    fight.log.say(f"{actor.name} moves {abs(step)} ft {where}.")


def _reach(actor: Fighter, attack: Attack, tables: OpenD6Tables) -> int:
    """A melee attack may follow the turn's one free move."""
    if attack.ranges:
        return attack.ranges[-1]
    return 0 if actor.state.moved_free else tables.combat.free_move_feet * actor.state.arms.speed


def _daring(actor: Fighter, tables: OpenD6Tables) -> list[str]:
    """Its unused perks that allow a reckless round."""
    sheet = actor.state.sheet
    unused = (perk for perk in sheet.perks if perk not in sheet.used_perks)
    return [perk for perk in unused if tables.perks[perk].once is Knack.RECKLESS]
