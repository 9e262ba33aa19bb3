"""The chance of winning a fight, found by fighting it many times on default actions."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt

from domains.rules.base.refusal import Illegal
from domains.rules.characters.encounter import Fighter, shared_system, take_the_field
from domains.rules.characters.fight import Fight, Side
from domains.rules.characters.log import SilentLog
from domains.rules.characters.loop import Loop
from domains.rules.characters.models import Model
from domains.rules.characters.rulebook import CharacterRules
from domains.rules.dice.odds import Z_95
from domains.rules.dice.sources import StreamDice

MOST_FIGHTERS = 40
MOST_TRIALS = 20_000
#: No trial starts once this much is spent. A die costs 1, and an action 10 and 1 for each fighter.
EFFORT = 500_000
_ACTION_EFFORT = 10
_TRIALS_AT_A_STRETCH = 100


@dataclass(frozen=True, slots=True)
class DuelOdds:
    """Each chance is within ``margin`` of the true one, at least 19 times in 20."""

    attacker: float
    defender: float
    draw: float
    #: Fewer than were asked for when the fights are long.
    trials: int
    margin: float


def duel_odds(
    rules: CharacterRules,
    fighters: Sequence[Fighter],
    seed: bytes,
    trials: int = 2_000,
    first: Side | None = None,
    distance: int = 0,
    rolled: Mapping[str, Model] | None = None,
    now_and_then: Callable[[], None] = lambda: None,
) -> DuelOdds:
    """``rolled`` has, by id, the request of each NPC whose sheet takes dice. Each trial rolls those anew.

    ``now_and_then`` can stop the work by raising.
    """
    if not 1 <= trials <= MOST_TRIALS:
        raise Illegal(f"The odds of a fight take from 1 to {MOST_TRIALS:,} trials.")
    if len(fighters) > MOST_FIGHTERS:
        raise Illegal(f"The odds of a fight take at most {MOST_FIGHTERS} fighters.")
    system = rules.system(shared_system(fighters))
    fresh = take_the_field(system, fighters)
    dice = StreamDice(seed)
    wins: Counter[Side | None] = Counter()
    effort = fought = 0
    while fought < trials and effort + dice.rolled < EFFORT:
        if fought % _TRIALS_AT_A_STRETCH == 0:
            now_and_then()
        fight = Fight([replace(fighter) for fighter in fresh], SilentLog(dice), first, distance)
        for key, request in (rolled or {}).items():
            fight[key].state = system.enter(system.npc(request, fight.log))
            effort += _ACTION_EFFORT
        loop = Loop(system, fight)
        while not loop.over:
            loop.take_default()
            effort += _ACTION_EFFORT + len(fresh)
        # A fight in which nobody can act still runs its rounds.
        effort += loop.fight.round * len(fresh)
        wins[loop.winner] += 1
        fought += 1
    attacker, defender, draw = (wins[result] / fought for result in (Side.ATTACKER, Side.DEFENDER, None))
    # The 95% margin of an even chance, which is the widest.
    return DuelOdds(attacker, defender, draw, fought, margin=Z_95 * 0.5 / sqrt(fought))
