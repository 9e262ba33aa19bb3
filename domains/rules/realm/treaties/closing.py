"""What a close does with treaties, before the focus and at its end."""

from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.treaties.endings import end_those_due, end_those_out_of_play
from domains.rules.realm.treaties.fealty import lapse_impossible_oaths
from domains.rules.realm.treaties.tribute import assess_tribute
from domains.rules.realm.world import World


def review_treaties(world: World, clerk: Clerk) -> World:
    """What cannot stand lapses before anything is paid under it. Stewards then know what is owed."""
    if not world.treaties:
        return world
    return assess_tribute(lapse_impossible_oaths(end_those_out_of_play(world, clerk), clerk), clerk)


def end_treaties(world: World, clerk: Clerk) -> World:
    """A surrender in this close may have closed a ring."""
    return lapse_impossible_oaths(end_those_due(world, clerk), clerk) if world.treaties else world
