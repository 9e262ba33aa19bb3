"""The order of a fight, and what happens as a turn starts and ends."""

from domains.rules.characters.fight import Side, Turn
from domains.rules.characters.systems.solas import health
from domains.rules.characters.systems.solas.field import SolasFight, SolasFighter, SolasState, able
from domains.rules.characters.systems.solas.pools import pool_of, successes
from domains.rules.characters.systems.solas.sheet import Ability
from domains.rules.characters.systems.solas.tables import SolasTables


def initiative(tables: SolasTables, fight: SolasFight) -> list[Turn[SolasState]]:
    """Players who beat the enemies' best check open the fight; from then on whole groups alternate."""
    lead = fight.first or _players_side(fight)
    players, enemies = fight.side(lead), fight.side(lead.enemy)
    if fight.round == 1:
        for defender in fight.side(Side.DEFENDER):
            defender.change(place=fight.distance)
        if fight.first is None:
            checks = {each: _dexterity(tables, fight, each) for each in (*players, *enemies)}
            best = max(checks[enemy] for enemy in enemies)
            players = [player for player in players if checks[player] > best]
            fight.log.say(f"First to act: {', '.join(each.name for each in players or enemies)}.")
    return [players, enemies]


def begin_turn(tables: SolasTables, fight: SolasFight, fighter: SolasFighter) -> None:
    state, rule = fighter.state, tables.turn
    fighter.change(
        stamina=min(rule.stamina_most, state.stamina + rule.stamina_gained),
        focus=min(state.sheet.mind, state.focus + rule.focus_gained),
    )
    if health.fading(tables, state.sheet):
        fighter.change(sheet=health.wearied(tables, state.sheet, 1))
        fight.log.say(f"{fighter.name} is fading: exhaustion {fighter.state.sheet.exhaustion}.")


def end_turn(tables: SolasTables, fight: SolasFight, fighter: SolasFighter) -> None:
    """Ruling: the fading die only as their turn ends, so an ally has that turn to heal them."""
    sheet = fighter.state.sheet
    if fighter.state.feet_left:
        fighter.change(feet_left=0)
    if health.fading(tables, sheet) and health.spent(tables, sheet):
        fighter.change(sheet=sheet.changed(dead=True))
        fight.log.say(f"{fighter.name} dies.")


def _players_side(fight: SolasFight) -> Side:
    """Ruling: with player characters on both sides or on neither, the attackers take the players' part."""
    sides = {fighter.side for fighter in fight.fighters if fighter.player}
    return sides.pop() if len(sides) == 1 else Side.ATTACKER


def _dexterity(tables: SolasTables, fight: SolasFight, fighter: SolasFighter) -> int:
    if not able(tables, fighter.state.sheet):
        return 0
    pool = pool_of(tables, fighter.state.sheet, Ability.DEXTERITY)
    scored = pool.roll(fight.log, f"{fighter.name}'s initiative")
    fight.log.say(f"{fighter.name} rolls {successes(scored)} for initiative.")
    return scored
