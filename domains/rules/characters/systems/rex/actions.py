"""What a fighter may declare, and what it does when nobody says."""

from collections.abc import Sequence
from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.characters.editions import Edition
from domains.rules.characters.fight import Action, Combatant, Fight
from domains.rules.characters.systems.rex import checks
from domains.rules.characters.systems.rex.requests import RexDeclaration
from domains.rules.characters.systems.rex.stance import (
    Deed,
    Intent,
    StanceT,
    gap,
    striking_range,
    weapons_for,
)
from domains.rules.characters.systems.rex.sway import Sway
from domains.rules.characters.systems.rex.tables import RexTables

ARMED = (Deed.ATTACK, Deed.SHOOT, Deed.THROW, Deed.RELOAD)
DEFEND = Action(Deed.DEFEND.value, "Defend")


def open_actions(
    tables: RexTables,
    actor: Combatant[StanceT],
    foes: Sequence[Combatant[StanceT]],
    allies: Sequence[Combatant[StanceT]],
) -> list[Action]:
    if actor.state.sheet.can_only_defend:
        return [DEFEND]
    gaps = {foe.id: gap(actor, foe) for foe in foes}
    in_reach = [foe for foe, feet in gaps.items() if _can_strike(tables, actor, feet)]
    aimed = [
        (Deed.ATTACK, "Attack in melee", in_reach),
        (Deed.SHOOT, "Shoot", list(gaps) if weapons_for(tables, actor.state, Deed.SHOOT) else []),
        (Deed.THROW, "Throw a weapon", list(gaps) if weapons_for(tables, actor.state, Deed.THROW) else []),
        (Deed.ADVANCE, "Advance", [foe for foe, feet in gaps.items() if feet > tables.distances.close]),
        (Deed.ASSIST, "Assist", [ally.id for ally in allies if ally.player] if actor.player else []),
    ]
    actions = [Action(deed.value, title, tuple(targets)) for deed, title, targets in aimed if targets]
    if weapons_for(tables, actor.state, Deed.RELOAD):
        actions.append(Action(Deed.RELOAD.value, "Reload"))
    return [*actions, DEFEND, Action(Deed.RETREAT.value, "Fall back")]


def default_action(
    tables: RexTables, actor: Combatant[StanceT], foes: Sequence[Combatant[StanceT]], rank: int
) -> RexDeclaration:
    """Shoot until a foe is close, then fight. ``rank`` spreads a side over the nearest foes."""
    if actor.state.sheet.can_only_defend:
        return RexDeclaration(actor=actor.id, action=Deed.DEFEND.value)
    gaps = [gap(actor, foe) for foe in foes]
    feet = min(gaps)
    nearest = [foe for foe, apart in zip(foes, gaps, strict=True) if apart == feet]
    if feet > tables.distances.close and weapons_for(tables, actor.state, Deed.SHOOT):
        deed = Deed.SHOOT
    else:
        deed = Deed.ATTACK if _can_strike(tables, actor, feet) else Deed.ADVANCE
    return RexDeclaration(actor=actor.id, action=deed.value, target=nearest[rank % len(nearest)].id)


def _can_strike(tables: RexTables, actor: Combatant[StanceT], feet: int) -> bool:
    return feet <= striking_range(tables, None) or bool(_reaching(tables, actor, feet))


def _reaching(tables: RexTables, actor: Combatant[StanceT], feet: int) -> list[str]:
    """The melee weapons with which it could strike a foe so far off."""
    weapons = weapons_for(tables, actor.state, Deed.ATTACK)
    return [name for name in weapons if feet <= striking_range(tables, name)]


def declare(
    tables: RexTables, fight: Fight[StanceT], actor: Combatant[StanceT], declared: RexDeclaration
) -> None:
    """Note and announce the intent. Ruling: drawing another weapon is free."""
    deed = Deed(declared.action)
    usable = weapons_for(tables, actor.state, deed if deed in ARMED else Deed.ATTACK)
    if deed is Deed.ATTACK:
        feet = gap(actor, fight[declared.target])
        if declared.weapon in usable and feet > striking_range(tables, declared.weapon):
            raise Illegal(f"The {declared.weapon} has no Reach, and the target is {feet} feet away.")
        usable = _reaching(tables, actor, feet)
    if declared.weapon and declared.weapon not in usable:
        others = f" Choose from {', '.join(usable)}." if usable else ""
        raise Illegal(f"{actor.name} has no {declared.weapon} ready to {deed} with.{others}")
    usual = actor.state.weapon if actor.state.weapon in usable else next(iter(usable), None)
    sway = Sway.given(declared.edge) + checks.expert(actor.state.sheet, declared.expertise)
    if fight.edition is Edition.FIRST:
        sway = replace(sway, expert=False)
    weapon = declared.weapon or usual
    actor.change(weapon=weapon, intent=Intent(deed, declared.target, sway, declared.modifier, declared.cover))
    if deed in (Deed.DEFEND, Deed.RETREAT, Deed.RELOAD):
        fight.log.say(f"{actor.name} means to {deed}.")
    else:
        verb = {Deed.THROW: "throw at", Deed.ADVANCE: "advance on"}.get(deed, deed.value)
        means = f" with the {weapon}" if weapon and deed in ARMED else ""
        fight.log.say(f"{actor.name} means to {verb} {fight[declared.target].name}{means}.")
