"""The chance of losing the domain: futures in which every revolt is fought, and the fallen stay fallen."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from domains.rules.battle.field import Array
from domains.rules.battle.generator import GAMMA, splitmix64, trial_keys
from domains.rules.battle.odds import margin_of_error
from domains.rules.dice.sources import SEED_BYTES
from domains.rules.realm.forecast.futures import Futures, Policy
from domains.rules.realm.forecast.garrison import Garrison
from domains.rules.realm.forecast.monthly_figures import Counts, Floats, Mask
from domains.rules.realm.forecast.moves import Arms, Moves
from domains.rules.realm.forecast.outlook import Outlook

#: From this chance on, an order or a plan is too risky to advise.
TOO_RISKY = 0.1
TRIALS = 2000
ROUGH_TRIALS = 50
#: As many as two d20 have falls, so that one month's chance of a revolt comes out exactly.
TRIALS_STEP = 400
#: Trials × months, past which there are fewer trials. Each further ``FEW_UNITS`` count as much again.
MOST_WORK = 48_000
FEW_UNITS = 6
#: The resolver takes as long to start as to fight about this many battles.
GOOD_BATCH = 4000
#: The most months for which revolts are saved up, to be fought in a few large batches.
MOST_SAVED = 60
#: It is fixed, so the same question gets the same answer, and no month's seed is involved.
SEED = bytes(SEED_BYTES)
NEVER = -1


@dataclass(frozen=True, slots=True)
class Risk:
    chance: float
    #: The true chance is within this, 19 times in 20. An exact one has 0.
    margin: float = 0

    @classmethod
    def counted(cls, lost: Mask) -> Self:
        chance = float(lost.mean())
        return cls(chance, margin_of_error(chance, len(lost)))

    def __str__(self) -> str:
        return f"{self.chance:.1%}" + (f" (give or take {100 * self.margin:.1f})" if self.margin else "")


def trials_for(outlook: Outlook, months: int, most: int = TRIALS) -> int:
    holdings = outlook.domain.holdings
    work = (max(len(holdings.units) + len(holdings.characters) - 1, 0) // FEW_UNITS + 1) * max(months, 24)
    return min(max(MOST_WORK // work // TRIALS_STEP, 1) * TRIALS_STEP, most)


def risks_of_revolts(outlook: Outlook, levies: list[dict[Arms, int]], sizes: list[int]) -> Floats:
    """Roughly, the chance that today's troops with each levy (rows) lose to each of the sizes (columns)."""
    army, size, trial = np.indices((len(levies), len(sizes), ROUGH_TRIALS)).reshape(3, -1)
    garrison, rebels = Garrison(outlook), np.array(sizes, np.int64)[size]
    heads = garrison.today(len(army))
    for number, levy in enumerate(levies):
        heads = garrison.reinforced(heads, army == number, levy)
    keys, treasuries = trial_keys(SEED, 0, ROUGH_TRIALS)[trial], np.full_like(rebels, outlook.domain.treasury)
    lost = garrison.fight_like_once(heads, rebels, treasuries, outlook.month + 1, keys).lost
    chances: Floats = lost.reshape(len(levies), len(sizes), ROUGH_TRIALS).mean(axis=2)
    return chances


def losses(moves: Moves, policy: Policy, span: range, trials: int, groups: int = 1) -> Counts:
    """For each group and trial: how many months ahead the revolt rises that takes the domain, or ``NEVER``.

    Future number ``n`` is of group ``n // trials``. The groups share their dice, so that luck favours none.
    """
    futures = Futures(moves, trials * groups)
    revolts = _Revolts(futures, trials)
    open_now = moves.outlook.domain.holdings.revolts
    risen = np.full(trials * groups, sum(each.rebels for each in open_now if each.month < span.start))
    waiting = sum(each.rebels for each in open_now if each.month >= span.start)
    for month, luck in zip(span, _luck(len(span), trials), strict=True):
        rows = policy(futures, month)
        lived = futures.live(rows, month, luck.take(revolts.trials))
        revolts.raise_levies(rows)
        revolts.face(risen, month)
        risen = revolts.thin_out(lived.rebels + waiting if waiting else lived.rebels)
        waiting = 0
        if not len(risen):
            break
    else:
        # A revolt that is still open is fought at the next close, whose focus changes nothing.
        after = moves.dues.settle(futures.treasuries, futures.troops, span.stop, futures.sizes, futures.sites)
        futures.treasuries, futures.troops = after.treasury, after.troops
        revolts.face(risen, span.stop)
        revolts.fight()
    return revolts.lost_in.reshape(groups, trials)


def _luck(months: int, trials: int) -> Floats:
    """From 0 to 1, by month and trial. Even steps give the first month its exact chances."""
    draws = splitmix64(np.arange(months * trials, dtype=np.uint64) * np.uint64(GAMMA))
    luck: Floats = (draws >> 32).reshape(months, trials) / 2**32
    luck[0] = (np.arange(trials) + 0.5) / trials
    return luck


def chances_by_month(lost_in: Counts, months: int) -> Floats:
    chances: Floats = np.bincount(lost_in[lost_in != NEVER], minlength=months).cumsum() / len(lost_in)
    return chances


class _Revolts:
    """The revolts of each future. A fight is put off for as long as nothing depends on how it ends."""

    def __init__(self, futures: Futures, trials: int) -> None:
        self._futures, self._outlook, self._group = futures, futures.moves.outlook, trials
        self._garrison = Garrison(self._outlook)
        self._heads = self._garrison.today(len(futures.numbers))
        self._paid = futures.moves.dues.troops_are_paid
        #: Each future's number within its group.
        self.trials = futures.numbers % trials
        self.lost_in = np.full(len(futures.numbers), NEVER)
        #: The rebels who are left from a draw, and how many revolts it has fought.
        self._drawn, self._fought = np.zeros((2, len(futures.numbers)), np.int64)
        #: The rebels that each future faces, in each month from ``_since``.
        self._saved: list[Counts] = []
        self._since = self._outlook.month
        self._fallen = False

    def raise_levies(self, rows: Counts) -> None:
        table = self._futures.table
        if not table.troops.any():
            return
        raising = np.flatnonzero(np.bincount(rows, table.troops.take(rows))).tolist()
        if raising:
            self.fight()
        for row in raising:
            self._heads = self._garrison.reinforced(self._heads, rows == row, table.moves[row].levy)

    def face(self, rebels: Counts, month: int) -> None:
        """The fights of this month's close, which come after its levies and its desertion."""
        garrison, futures = self._garrison, self._futures
        if self._saved and garrison.era(month) != garrison.era(self._since):
            self.fight()
        if self._paid and (unpaid := self._heads.sum(axis=1) - futures.troops).any():
            self._heads = garrison.deserted(self._heads, unpaid)
        if not self._saved:
            self._since = month
        self._saved.append(rebels)
        if self._paid or garrison.pays_for_shots or len(self._saved) == MOST_SAVED:
            self.fight()
        if self._paid:
            futures.troops = self._heads.sum(axis=1)

    def thin_out(self, risen: Counts) -> Counts:
        """Ends the futures that have lost the domain, here and in ``risen``."""
        if not self._fallen:
            return risen
        kept, self._fallen = self._alive(), False
        self._futures.keep(kept)
        self._heads, self._drawn, self.trials = self._heads[kept], self._drawn[kept], self.trials[kept]
        self._fought, self._saved = self._fought[kept], [each[kept] for each in self._saved]
        return risen[kept]

    def fight(self) -> None:
        if not self._saved:
            return
        saved, self._saved = np.array(self._saved).T * self._alive()[:, None], []
        # In order of future, and then of month.
        whose, when = saved.nonzero()
        rebels, when = saved[whose, when], when + self._since - self._outlook.month
        # A future's nth revolt has the same dice in every group, so that like fights are fought only once.
        nth = self._fought.take(whose) + _turns(whose)
        keys = trial_keys(SEED, 0, self._group * (nth.max(initial=0) + 1))
        keys = keys.take(nth * self._group + self.trials.take(whose))
        self._fought += np.bincount(whose, minlength=len(self._fought))
        while len(whose):
            left = self._fight_the_next(whose, when, rebels, keys)
            whose, when, rebels, keys = whose[left], when[left], rebels[left], keys[left]

    def _fight_the_next(self, whose: Counts, when: Counts, rebels: Counts, keys: Array) -> Mask:
        """Fights each future's next few with its troops as they are. Returns which are still to be fought.

        They hold up to the first that changes anything. Later ones are fought again, with the same dice.
        """
        futures, turns = self._futures, _turns(whose)
        tried = turns < max(GOOD_BATCH // int(np.count_nonzero(turns == 0)), 1)
        own = whose[tried]
        heads, drawn = self._heads[own], self._drawn[own]
        fight = self._garrison.fight_like_once if len(self.lost_in) > self._group else self._garrison.fight
        fights = fight(heads, rebels[tried] + drawn, futures.treasuries[own], self._since, keys[tried])
        bloodied = (fights.heads != heads).any(axis=1)
        changed = fights.lost | bloodied | (drawn + fights.rebels + fights.shots > 0)
        these, first = np.unique(own[changed], return_index=True)
        decisive = changed.nonzero()[0][first]
        self._heads[these], self._drawn[these] = fights.heads[decisive], fights.rebels[decisive]
        futures.treasuries[these] -= fights.shots[decisive]
        lost, month = fights.lost[decisive], when[tried][decisive]
        self.lost_in[futures.numbers[these[lost]]] = np.maximum(month[lost] - 1, 0)
        self._fallen |= bool(lost.any())
        settled = np.full(len(self._heads), -1)
        np.maximum.at(settled, own, when[tried])
        settled[these] = month
        left: Mask = (when > settled.take(whose)) & self._alive().take(whose)
        return left

    def _alive(self) -> Mask:
        alive: Mask = self.lost_in.take(self._futures.numbers) == NEVER
        return alive


def _turns(whose: Counts) -> Counts:
    """For each of these sorted numbers, how many of the same come before it."""
    places = np.arange(len(whose))
    turns: Counts = places - np.maximum.accumulate(places * (np.diff(whose, prepend=-1) != 0))
    return turns
