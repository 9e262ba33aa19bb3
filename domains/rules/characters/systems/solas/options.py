"""What a fighter may declare, and what it does when nobody declares for it."""

from collections.abc import Iterable
from enum import StrEnum

from domains.rules.characters.fight import PASS, Action
from domains.rules.characters.systems.solas.field import Reach, SolasFighter, apart, damage_pool, usual_weapon
from domains.rules.characters.systems.solas.health import heart, speed
from domains.rules.characters.systems.solas.requests import SolasDeclaration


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
    return state.feet_left or (speed(reach.tables, state.sheet) if state.stamina else 0)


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
        key=lambda foe: (reach.surrounded(foe), apart(actor, foe), heart(tables, foe.state.sheet)),
    )
    usual = usual_weapon(tables, state.sheet, foe.state.sheet)

    def declare(action: str, **fields: object) -> SolasDeclaration:
        return SolasDeclaration.model_validate({"actor": actor.id, "action": action, **fields})

    if not state.stamina or not damage_pool(tables, state.sheet, usual, foe.state.sheet).dice:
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
