"""Applying outcomes, between closes and in step 7 of a close."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from domains.rules.base.refusal import Illegal
from domains.rules.dice.sources import Dice
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.journal.wording import outcomes as words
from domains.rules.realm.outcomes.kinds import KINDS
from domains.rules.realm.outcomes.raids import fight_raids
from domains.rules.realm.outcomes.scene import Scene
from domains.rules.realm.outcomes.state import Fate
from domains.rules.realm.outcomes.vocabulary import DieRoll, Outcome
from domains.rules.realm.world import World


@dataclass(frozen=True, slots=True)
class OtherDice:
    """Dice for a fate's rolls that are not the month's, and so stay out of its list of rolls."""

    dice: Dice
    #: In hex, to be written beside each result. Without it, only the GMs read of the roll.
    seed: str = ""


def strike(scene: Scene, fate: Fate, dice: OtherDice | None = None) -> None:
    """Without ``dice`` it rolls the clerk's. Call ``conclude`` after the last fate.

    Between closes it raises if an outcome does not fit or a price is not covered, before any die is rolled.
    In a close it never raises: what does not fit is dropped, with a line for the GMs.
    """
    scene.fate = fate
    try:
        if scene.closing:
            _require_in_play(scene)
        rolls = strike_all_but_rolls(scene, fate.outcomes, strictly=not scene.closing)
    except Illegal as refusal:
        if not scene.closing:
            raise
        drop(scene, "", refusal)
    else:
        _roll(scene, rolls, dice)


def conclude(scene: Scene, log: WarLog) -> World:
    """The attacks are fought."""
    fight_raids(scene, log)
    return scene.world.with_domains(scene.changed.values())


def strike_all_but_rolls(scene: Scene, outcomes: Sequence[Outcome], strictly: bool = False) -> list[DieRoll]:
    """Ruling: rolls come after the other outcomes beside them, so no die decides whether a price is paid."""
    scene.unpaid, held = 0, scene.subject
    for outcome in outcomes:
        try:
            if not outcome.roll:
                KINDS[outcome.kind](scene, getattr(outcome, outcome.kind))
        except Illegal as refusal:
            if strictly:
                raise
            drop(scene, outcome.kind, refusal)
    if strictly and scene.fate.price and scene.unpaid and held:
        needed = held.treasury + scene.unpaid
        raise Illegal(
            f"That takes {needed:,}s, and {held.name} has {held.treasury:,}s. It is {scene.unpaid:,}s short."
        )
    return [outcome.roll for outcome in outcomes if outcome.roll]


def drop(scene: Scene, kind: str, refusal: Illegal) -> None:
    domain = scene.world.domains.get(scene.fate.domain_id or "")
    scene.clerk.note(domain, words.dropped(kind, str(refusal)))


def _require_in_play(scene: Scene) -> None:
    if (domain := scene.subject) and not domain.active:
        raise Illegal(f"{domain.name} is {domain.status}.")


def _roll(scene: Scene, rolls: Iterable[DieRoll], other: OtherDice | None) -> None:
    for roll in rolls:
        domain, clerk = scene.subject, scene.clerk
        if other:
            label = clerk.label(domain, "fate")
            face = other.dice.roll(label, roll.die)
            told = words.rolled_apart(roll.die, face, label, other.seed)
        else:
            face = clerk.roll(domain, "outcome", roll.die)
            told = words.rolled(roll.die, face)
        secret = domain is None or (other and not other.seed)
        clerk.note(domain, told, Audience.GM if secret else None, reason=scene.fate.reason)
        for result in roll.results:
            if face in result.faces:
                _roll(scene, strike_all_but_rolls(scene, result.outcomes), other)


def strike_scheduled(world: World, clerk: Clerk, log: WarLog) -> World:
    """Those that are dated for this close, oldest first. They are then gone, whether they fitted or not."""
    if not (due := [each for each in world.scheduled if each.month <= clerk.month]):
        return world
    scene = Scene(world, clerk, closing=True)
    for each in due:
        domain = world.domains.get(each.domain_id or "")
        if each.text:
            audience = None if domain and domain.active else Audience.GM
            clerk.note(domain, words.came_to_pass(each.text), audience)
        strike(scene, Fate(each.domain_id, each.outcomes))
    later = tuple(each for each in world.scheduled if each.month > clerk.month)
    return replace(conclude(scene, log), scheduled=later)
