"""Who goes first, and what happens when a side's turn ends."""

from domains.rules.characters.editions import Edition
from domains.rules.characters.fight import Side
from domains.rules.characters.systems.itdr.attacks import land_blows
from domains.rules.characters.systems.itdr.saves import saves
from domains.rules.characters.systems.itdr.sheet import Ability
from domains.rules.characters.systems.itdr.state import Fighter, Skirmish, in_action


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
    """One WIL save a fight, by the leader, for all of the side's NPCs who know fear."""
    left = list(filter(in_action, group))
    lone = group[0].state.sheet
    # A creature that has no HP at all is not shaken until it is hurt.
    worn_down = lone.hp_left == 0 and bool(lone.hp_lost or lone.strength_lost)
    if not (worn_down if len(group) == 1 else 2 * len(left) <= len(group)):
        return
    npcs = [fighter for fighter in left if not fighter.player]
    shaken = [npc for npc in npcs if not (npc.state.sheet.fearless or npc.state.tested_morale)]
    if fight.edition is Edition.FIRST:
        for npc in shaken:
            _test_morale(fight, npc, [npc])
    elif shaken:
        # Ruling: the NPC with the highest WIL leads, or the first listed of those.
        _test_morale(fight, max(npcs, key=lambda npc: npc.state.sheet.score(Ability.WIL)), shaken)


def _test_morale(fight: Skirmish, leader: Fighter, shaken: list[Fighter]) -> None:
    passed = saves(leader.name, leader.state.sheet, Ability.WIL, fight.log)
    for npc in shaken:
        npc.change(tested_morale=True)
        npc.withdrawn = not passed
    if shaken == [leader]:
        result = "passes a WIL save and stands firm" if passed else "fails a WIL save and flees"
    elif passed:
        result = "passes a WIL save as leader, and the group stands firm"
    else:
        result = f"fails a WIL save as leader, which routs {', '.join(npc.name for npc in shaken)}"
    fight.log.say(f"{leader.name} {result}.")
