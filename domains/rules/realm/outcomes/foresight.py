"""What outcomes would do: the real rules run on a copy, down every face of each die. No attack is fought."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pydantic_core import to_jsonable_python

from domains.rules.base.refusal import Illegal
from domains.rules.battle.rules import kit_price, shot_price
from domains.rules.dice.sources import TypedDice
from domains.rules.realm.journal.clerk import Clerk, Event
from domains.rules.realm.journal.events import Audience, reworded
from domains.rules.realm.journal.wording import outcomes as words
from domains.rules.realm.outcomes.scene import Scene
from domains.rules.realm.outcomes.state import Fate, Targets
from domains.rules.realm.outcomes.striking import divided, strike_all_but_rolls
from domains.rules.realm.outcomes.vocabulary import Outcome, Outcomes, every_outcome
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.world import World

_NEED_NO_DOMAIN = ("news", "reveal", "clock", "roll")


@dataclass(frozen=True, slots=True)
class Foreseen:
    """A line as the journal would have it, but naming hidden domains, or a heading for a roll's results."""

    text: str
    #: How many headings it lies under.
    depth: int
    #: None for a heading.
    audience: Audience | None
    #: Shillings that the treasury would gain or lose.
    amount: int = 0


def foresee(world: World, fate: Fate, month: int, rules: Rulebook, closing: bool = False) -> list[Foreseen]:
    """It raises as ``strike`` would."""
    scene = Scene(world, Clerk(month, rules, TypedDice(())), closing, fate)
    return list(_lines(scene, fate.outcomes, 0))


def foresee_own(world: World, fate: Fate, month: int, rules: Rulebook) -> list[Foreseen]:
    """At a close, and only the lines that the rulers of its domain would read of it."""
    scene = Scene(world, Clerk(month, rules, TypedDice(())), True, fate)
    return list(
        _lines(
            scene, fate.outcomes, 0, lambda it: it.domain_id == fate.domain_id and it.audience != Audience.GM
        )
    )


def foresee_for(
    world: World, targets: Targets, example: str | None, outcomes: Outcomes, month: int, rules: Rulebook
) -> list[Foreseen]:
    """At a close, in the figures of one of the targets."""
    own, common = divided(targets, outcomes)
    fates = Fate(example, own if example or not targets.among else ()), Fate(None, common)
    return [line for fate in fates for line in foresee(world, fate, month, rules, closing=True)]


def _lines(
    scene: Scene, outcomes: Sequence[Outcome], depth: int, told: Callable[[Event], bool] | None = None
) -> Iterator[Foreseen]:
    events = scene.clerk.events
    rolls = strike_all_but_rolls(scene, outcomes, strictly=not (depth or scene.closing))
    yield from (
        Foreseen(openly(each), depth, each.audience, each.amount or 0) for each in filter(told, events)
    )
    events.clear()
    for roll in rolls:
        for result in roll.results:
            yield Foreseen(words.on_faces(roll.die, result.faces, bool(result.outcomes)), depth, None)
            yield from _lines(scene.branch(), result.outcomes, depth + 1, told)


def openly(event: Event) -> str:
    """Its text for a GM, from whom no domain is hidden."""
    if event.other_id is None:
        return event.text
    return reworded(event.type, to_jsonable_python(event.facts), {event.domain_id or "", event.other_id})


def domains_paid(outcomes: Sequence[Outcome]) -> list[str]:
    return [it.effect.payment.to for it, _ in every_outcome(outcomes) if it.effect and it.effect.payment]


def domains_named(outcomes: Sequence[Outcome]) -> list[str]:
    """The ids of the others that they pay or reveal."""
    revealed = [it.reveal.domain_id for it, _ in every_outcome(outcomes) if it.reveal and it.reveal.domain_id]
    return domains_paid(outcomes) + revealed


def sites_named(outcomes: Sequence[Outcome]) -> list[str]:
    return [it.reveal.site_id for it, _ in every_outcome(outcomes) if it.reveal and it.reveal.site_id]


def touch_the_map(outcomes: Sequence[Outcome]) -> bool:
    return any(it.reveal and (it.reveal.way or not it.reveal.domain_id) for it, _ in every_outcome(outcomes))


def clocks_named(outcomes: Sequence[Outcome]) -> list[str]:
    return [outcome.clock.clock_id for outcome, _ in every_outcome(outcomes) if outcome.clock]


def require_sound(fate: Fate, rules: Rulebook) -> None:
    """Refuse what could not fit in any month, on whichever face of a die it lies."""
    for outcome, _ in every_outcome(fate.outcomes):
        for band in filter(None, (outcome.troops, outcome.attack)):
            kit_price(band.kit, rules.war)
        for battery in outcome.attack.engines if outcome.attack else ():
            shot_price(battery, rules.war)
        if outcome.effect and outcome.effect.payment and outcome.effect.payment.to == fate.domain_id:
            raise Illegal("A domain cannot pay itself.")
        if fate.domain_id:
            continue
        if outcome.kind not in _NEED_NO_DOMAIN:
            raise Illegal(f"The outcome “{outcome.kind}” needs a domain to befall, and here there is none.")
        if outcome.reveal and outcome.reveal.within:
            raise Illegal("With no domain there is no hex to reveal the land around. Name the hexes instead.")
        if (told := outcome.news or outcome.reveal) and told.to == "rulers":
            raise Illegal("With no domain there are no rulers to tell. Tell everybody instead.")
