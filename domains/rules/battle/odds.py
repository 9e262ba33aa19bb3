"""The odds of a battle, found by fighting it many times with the real resolver."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import SIDES, Battle
from domains.rules.battle.field import Array, Field
from domains.rules.battle.generator import CountedDice, trial_keys
from domains.rules.battle.losses import casualties, stragglers
from domains.rules.battle.muster import Army, Marshal, Muster, share_out
from domains.rules.battle.remarks import remarks_on_engines
from domains.rules.battle.resolver import batch_size, resolve
from domains.rules.battle.results import WINNERS
from domains.rules.battle.rules import WarRules
from domains.rules.battle.troops import Unit
from domains.rules.dice.odds import Z_95

DEFAULT_TRIALS = 10_000
#: Every unit rolls against every individual, so two crowds make far more work than their number suggests.
TRIAL_SWINGS = 20_000_000
BATCHES_AT_ONCE = 2


@dataclass(frozen=True, slots=True)
class Chances:
    attacker: float
    defender: float
    draw: float


@dataclass(frozen=True, slots=True)
class ExpectedLoss:
    id: str
    name: str
    count: int
    mean_losses: float
    #: Among those losses: the heads that die after the battle, and those that flee and come home.
    mean_casualties: float = 0
    mean_stragglers: float = 0


@dataclass(frozen=True, slots=True)
class BattleOdds:
    trials: int
    odds: Chances
    #: The true chance is within this of each of ``odds``, 19 times in 20.
    margin: Chances
    mean_rounds: float
    #: None when no wall stands in the attacker's way.
    breach: float | None
    attacker_losses: tuple[ExpectedLoss, ...]
    defender_losses: tuple[ExpectedLoss, ...]
    #: Why any engines will not shoot.
    remarks: tuple[str, ...]


def _check_trials(trials: int, muster: Muster) -> None:
    if trials < 1:
        raise Illegal("The odds need at least 1 trial.")
    listed = sum(len(army.force.troops) for army in muster.armies)
    for what, count, limit in (
        ("units", listed, limits.TRIAL_UNITS),
        ("units × individuals", muster.width * muster.swings, TRIAL_SWINGS),
    ):
        if trials * max(count, 1) > limit:
            raise Illegal(
                f"Trials × {what} may be at most {limit:,}. "
                f"Ask for {limit // max(count, 1):,} trials or fewer for these forces."
            )


def odds(
    battle: Battle,
    trials: int,
    seed: bytes,
    rules: WarRules,
    before_each_batch: Callable[[], None] = lambda: None,
) -> BattleOdds:
    """The first trial is the battle that ``fight_and_transcribe`` gives with the same seed.

    ``before_each_batch`` can stop the work by raising.
    """
    muster = Marshal(rules).muster(battle)
    _check_trials(trials, muster)
    wins, rounds, breaches = np.zeros(len(WINNERS), np.int64), 0, 0
    endings: Counter[int] = Counter()
    afterwards = np.zeros((len(SIDES), muster.width, 2))
    for field in _fought(muster, trials, seed, before_each_batch):
        wins += np.bincount(field.winner, minlength=len(WINNERS))
        rounds += int(field.rounds.sum())
        breaches += int(np.count_nonzero(field.wall_hp == 0))
        endings.update(_endings(field))
        if rules.casualties or rules.stragglers:
            for kind, count in enumerate((casualties, stragglers)):
                afterwards[..., kind] += field.by_battle(count(field, rules)).sum(axis=0) / trials
    survived = _survivors(muster, endings)
    chances = [won / trials for won in wins.tolist()]
    return BattleOdds(
        trials=trials,
        odds=Chances(*chances),
        margin=Chances(*(margin_of_error(chance, trials) for chance in chances)),
        mean_rounds=rounds / trials,
        breach=breaches / trials if muster.wall_hp else None,
        attacker_losses=_expected_losses(muster.armies[0], survived[0], afterwards[0], trials),
        defender_losses=_expected_losses(muster.armies[1], survived[1], afterwards[1], trials),
        remarks=tuple(remarks_on_engines(muster, rules)),
    )


def _fought(
    muster: Muster, trials: int, seed: bytes, before_each_batch: Callable[[], None]
) -> Iterator[Field]:
    """The trials in batches, in order. NumPy lets go of the interpreter, so each batch can have a core."""
    size = math.ceil(trials / math.ceil(trials / batch_size(muster)))

    def fight(start: int) -> Field:
        keys = trial_keys(seed, start, min(start + size, trials))
        field = Field([muster], len(keys))
        resolve(field, CountedDice(field, keys))
        return field

    with ThreadPoolExecutor(BATCHES_AT_ONCE) as pool:
        under_way: deque[Future[Field]] = deque()
        for start in range(0, trials, size):
            before_each_batch()
            under_way.append(pool.submit(fight, start))
            if len(under_way) > BATCHES_AT_ONCE:
                yield under_way.popleft().result()
        yield from (each.result() for each in under_way)


def margin_of_error(chance: float, trials: int) -> float:
    """To the farther end of Wilson's 95% interval, so that a result never seen is not called impossible."""
    weight = Z_95**2 / trials
    centre = (chance + weight / 2) / (1 + weight)
    spread = math.sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)
    return abs(centre - chance) + spread


def _endings(field: Field) -> dict[int, int]:
    """How often each body ends with each number of heads, by ``heads × cells of a battle + its cell``."""
    heads = field.heads.reshape(field.size, -1)
    marks = heads * heads.shape[1] + np.arange(heads.shape[1])
    endings, times = np.unique(marks.compress(field.heads > 0), return_counts=True)
    return dict(zip(endings.tolist(), times.tolist(), strict=True))


def _survivors(muster: Muster, endings: Counter[int]) -> list[Counter[int]]:
    """For each side, by place: the heads that are left in all the trials. Halving makes for few endings."""
    survived: list[Counter[int]] = [Counter() for _ in SIDES]
    for ending, times in endings.items():
        heads, cell = divmod(ending, 2 * muster.width)
        side, slot = divmod(cell, muster.width)
        troops, places = muster.armies[side].force.troops, muster.armies[side].bodies[slot].places
        for place, share in zip(places, share_out(heads, [troops[it].count for it in places]), strict=True):
            survived[side][place] += share * times
    return survived


def _expected_losses(
    army: Army, survived: Counter[int], afterwards: Array, trials: int
) -> tuple[ExpectedLoss, ...]:
    """``afterwards`` has each body's mean casualties and stragglers."""
    troops, losses = army.force.troops, {}
    for body, (dead, fled) in zip(army.bodies, afterwards.tolist(), strict=False):
        for place in body.places:
            if isinstance(unit := troops[place], Unit):
                died, straggle = dead * unit.count / body.heads, fled * unit.count / body.heads
                lost = (unit.count * trials - survived[place]) / trials + died
                losses[place] = ExpectedLoss(unit.id, unit.name, unit.count, lost, died, straggle)
    return tuple(losses[place] for place in sorted(losses))
