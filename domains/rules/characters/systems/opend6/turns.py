"""The order of a round, and what time does to the wounded."""

from domains.rules.characters.systems.opend6.rolls import Throw
from domains.rules.characters.systems.opend6.state import Fighter, Skirmish, lost_dice
from domains.rules.characters.systems.opend6.tables import OpenD6Tables, Wound
from domains.rules.characters.systems.opend6.wounds import at_level, linger


def initiative(fight: Skirmish, able: list[Fighter], tables: OpenD6Tables) -> list[list[Fighter]]:
    """An Agility roll each round. Ruling: a tie goes to the higher Agility, then to the first listed."""
    if fight.first and fight.round == 1:
        return [[fighter] for fighter in sorted(able, key=lambda fighter: fighter.side is not fight.first)]
    totals = {}
    for fighter in able:
        agility = fighter.state.sheet.agility.plus_dice(-lost_dice(fighter.state, fight.round, tables))
        totals[fighter] = Throw(agility).roll(f"{fighter.name}'s initiative", fight.log)
    order = sorted(able, key=lambda fighter: (totals[fighter], fighter.state.sheet.agility), reverse=True)
    fight.log.say(f"Initiative: {', '.join(f'{fighter.name} {totals[fighter]}' for fighter in order)}.")
    return [[fighter] for fighter in order]


def begin_turn(fighter: Fighter) -> None:
    fighter.change(planned=1, taken=0, moved_free=False, full_dodge=None, reacted=False, reckless=False)


def end_round(fight: Skirmish, tables: OpenD6Tables) -> None:
    for fighter in fight.fighters:
        state = fighter.state
        if state.sheet.wound is Wound.MORTALLY_WOUNDED:
            fighter.change(sheet=linger(fighter.name, state.sheet, 1, tables, fight.log))
        elif fight.round - state.hurt_in >= tables.combat.rounds_a_minute:
            shake_off_stun(fight, fighter)


def shake_off_stun(fight: Skirmish, fighter: Fighter) -> None:
    if fighter.state.sheet.wound is Wound.STUNNED:
        fighter.change(sheet=at_level(fighter.state.sheet, Wound.UNHARMED))
        fight.log.say(f"{fighter.name} is no longer stunned.")
