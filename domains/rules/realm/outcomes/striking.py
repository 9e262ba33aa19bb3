"""Applying outcomes, between closes and in step 7 of a close."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import excerpt
from domains.rules.dice.sources import Dice
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.journal.wording import outcomes as words
from domains.rules.realm.outcomes.kinds import KINDS
from domains.rules.realm.outcomes.raids import fight_raids
from domains.rules.realm.outcomes.scene import Scene
from domains.rules.realm.outcomes.state import Among, Fate, Targets
from domains.rules.realm.outcomes.vocabulary import DieRoll, Outcome, Outcomes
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
    world = scene.world.with_domains(scene.changed.values())
    if scene.sites or scene.discoveries:
        found = (*world.discoveries, *scene.discoveries)
        world = replace(world, sites={**world.sites, **scene.sites}, discoveries=found)
    return replace(world, clocks={**world.clocks, **scene.moved}) if scene.moved else world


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
    scene.clerk.note(domain, words.dropped(kind, str(refusal), scene.fate.source))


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
    """Those of this close, oldest first. Each then repeats or is gone, whether it fitted or not."""
    if not (due := [each for each in world.scheduled if each.month <= clerk.month]):
        return world
    scene = Scene(world, clerk, closing=True)
    for each in due:
        source = f"“{excerpt(each.text, 60)}”" if each.text else ""
        first = len(clerk.events)
        befall(scene, each.targets, each.outcomes, each.text, source)
        if each.personal:
            own = (
                it
                for it in clerk.events[first:]
                if it.domain_id == each.targets.only or it.audience is Audience.PUBLIC
            )
            clerk.answered[each.id] = list(own)
    again = filter(None, (each.again_after(clerk.month) for each in due))
    later = [*again, *(each for each in world.scheduled if each.month > clerk.month)]
    return replace(conclude(scene, log), scheduled=tuple(sorted(later, key=lambda it: (it.month, it.number))))


def befall(
    scene: Scene, targets: Targets, outcomes: Outcomes, text: str, source: str, dice: OtherDice | None = None
) -> None:
    """Each domain's rulers read the text before its outcomes strike. If none can, the GMs do."""
    world, (own, common) = scene.world, divided(targets, outcomes)
    scene.told_to_all = frozenset()
    ids: Sequence[str | None] = targets.domain_ids
    if targets.among:
        living = (it.id for it in world.active() if not it.still)
        ids = [key for key in living if targets.among is Among.ALL or world.players_of(key)]
    if not ids:
        ids, own = [None], () if targets.among else own
    for key in ids:
        domain = world.domains.get(key or "")
        if text:
            scene.clerk.note(
                domain, words.came_to_pass(text), None if domain and domain.active else Audience.GM
            )
        if own and domain and not domain.active:
            scene.clerk.note(domain, words.dropped("", f"{domain.name} is {domain.status}.", source))
        elif own:
            strike(scene, Fate(key, own, source=source), dice)
    if common:
        strike(scene, Fate(None, common, source=source), dice)


def divided(targets: Targets, outcomes: Outcomes) -> tuple[Outcomes, Outcomes]:
    """Ruling: of outcomes for several domains, a clock's move and what everybody is told happen only once.

    Returns those that befall each domain, and then those.
    """

    def once(outcome: Outcome) -> bool:
        told = outcome.news or outcome.reveal
        if outcome.reveal and (outcome.reveal.within or outcome.reveal.way):
            return False
        return targets.several and bool(outcome.clock or (told and told.to == "everybody"))

    return tuple(each for each in outcomes if not once(each)), tuple(filter(once, outcomes))
