"""Clocks at a close: each moves at its pace, and those that are full strike."""

from dataclasses import replace

from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.events.clocks import DIE, Clock, move
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import clocks as words
from domains.rules.realm.outcomes.scene import Scene
from domains.rules.realm.outcomes.striking import OtherDice, befall, conclude
from domains.rules.realm.world import World


def run_clocks(world: World, clerk: Clerk, log: WarLog) -> World:
    """Ruling: a clock strikes at most once a close. If it is then filled again, it waits for the next."""
    if not world.clocks:
        return world
    scene, yet_to_strike = Scene(world, clerk, closing=True), list(world.clocks)
    for clock in world.clocks.values():
        if not (clock.ended or clock.due) and _moves(clock, clerk):
            scene.put_clock(move(clock, 1, clerk))
    while due := next((key for key in yet_to_strike if scene.clock(key).due), None):
        yet_to_strike.remove(due)
        strike_clock(scene.clock(due), scene)
    return conclude(scene, log)


def _moves(clock: Clock, clerk: Clerk) -> bool:
    if clock.pace in (0, DIE):
        return clock.pace == DIE
    label = f"{clock.id}/clock/1"
    face = clerk.gm_dice.roll(label, DIE)
    clerk.note(None, words.rolled(clock.name, face, clock.pace, label))
    return face <= clock.pace


def strike_clock(clock: Clock, scene: Scene, dice: OtherDice | None = None) -> None:
    """Ruling: it starts again or ends before its outcomes strike, so they can give it a head start."""
    clerk = scene.clerk
    clerk.note(None, words.struck(clock.name, clock.repeats), clock.audience)
    spent = replace(clock, filled=clock.segments, ended=clerk.month)
    scene.put_clock(replace(clock, filled=0) if clock.repeats else spent)
    befall(scene, clock.targets, clock.outcomes, clock.text, f"the clock “{clock.name}”", dice)
