"""Who goes first, and what happens when a side's turn ends."""

from domains.rules.characters.fight import Side
from domains.rules.characters.itdr.attacks import land_blows
from domains.rules.characters.itdr.saves import saves
from domains.rules.characters.itdr.sheet import Ability
from domains.rules.characters.itdr.state import Fighter, Skirmish, in_action


def initiative(fight: Skirmish) -> list[list[Fighter]]:
    """Sides alternate. A player character who fails its DEX save only misses the first turn."""
    if fight.round > 1:
        leading = next(fighter.side for fighter in fight.fighters if fighter.state.leads)
        return [fight.side(leading), fight.side(leading.enemy)]
    leading, ready = (fight.first, fight.side(fight.first)) if fight.first else _roll_for_first(fight)
    for fighter in fight.side(leading):
        fighter.change(leads=True)
    return [ready, fight.side(leading.enemy)]


def end_turn(fight: Skirmish, turn: list[Fighter]) -> None:
    for fighter in turn:
        if fighter.state.raging:
            fighter.change(raging=False)
    for fighter in fight.fighters:
        if fighter.state.blows:
            land_blows(fighter, fight.log)
    for side in Side:
        if any(map(in_action, fight.side(side.enemy))):
            _morale(fight, fight.side(side))


def _roll_for_first(fight: Skirmish) -> tuple[Side, list[Fighter]]:
    """The side that leads, and those of it who act in the first turn."""
    players = [fighter for fighter in fight.fighters if fighter.player and in_action(fighter)]
    if len({player.side for player in players}) != 1:
        # Ruling: with player characters on both sides or neither, a d6 decides, as in a battle.
        side = Side.ATTACKER if fight.log.roll("who starts", 6) <= 3 else Side.DEFENDER
        fight.log.say(f"The {side}s start.")
        return side, fight.side(side)
    quick = []
    for player in players:
        if saves(player.name, player.state.sheet, Ability.DEX, fight.log):
            quick.append(player)
            fight.log.say(f"{player.name} passes a DEX save and acts before the enemy.")
        else:
            fight.log.say(f"{player.name} fails a DEX save and acts after the enemy.")
    return players[0].side, quick


def _morale(fight: Skirmish, group: list[Fighter]) -> None:
    """Ruling: each NPC saves for itself, once a fight."""
    left = list(filter(in_action, group))
    lone = group[0].state.sheet
    # A creature that has no HP at all is not shaken until it is hurt.
    worn_down = lone.hp_left == 0 and bool(lone.hp_lost or lone.strength_lost)
    if not (worn_down if len(group) == 1 else 2 * len(left) <= len(group)):
        return
    for fighter in left:
        if fighter.player or fighter.state.sheet.fearless or fighter.state.tested_morale:
            continue
        fighter.change(tested_morale=True)
        fighter.withdrawn = not saves(fighter.name, fighter.state.sheet, Ability.WIL, fight.log)
        result = "fails a WIL save and flees" if fighter.withdrawn else "passes a WIL save and stands firm"
        fight.log.say(f"{fighter.name} {result}.")
