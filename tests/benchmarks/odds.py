"""Battle odds.

Processor time for 10,000 trials, against the time that the `d20` package needs just to roll as many dice.
"""

from collections import Counter

import d20

from domains.rules.battle.field import Field
from domains.rules.battle.generator import CountedDice, trial_keys
from domains.rules.battle.muster import Marshal
from domains.rules.battle.odds import odds
from domains.rules.battle.resolver import resolve
from domains.rules.battle.typed_in import BattleSheet
from seeds.rulebook import standard_rulebook
from tests.benchmarks.figures import Comparison, faster
from tests.benchmarks.samples import BATTLES
from tests.benchmarks.timing import processor_seconds

RULES = standard_rulebook().war
TIMED = ("mirror, attacker first", "horse against longbows", "Unktar against itself")
TRIALS = 10_000
#: d20 rolls one die in this many, and its time is scaled up.
SAMPLE = 20


class TalliedDice(CountedDice):
    """Counts the dice that the rules call for, by their sides."""

    def __init__(self, field, keys):
        super().__init__(field, keys)
        self.tally = Counter()

    def roll(self, round_number, cells, dice, swings=None):
        for sides in dice.values():
            self.tally.update(sides[sides > 0].tolist())
        return super().roll(round_number, cells, dice, swings)


def best_time(work, repeat):
    return min(processor_seconds(work) for _ in range(repeat))


def measure_battle(name, seed):
    battle = BattleSheet.model_validate(BATTLES[name]).to_battle()
    field = Field([Marshal(RULES).muster(battle)], TRIALS)
    dice = TalliedDice(field, trial_keys(seed, 0, TRIALS))
    resolve(field, dice)
    sample = [f"1d{sides}" for sides in dice.tally.elements()][::SAMPLE]
    d20_seconds = best_time(lambda: sum(d20.roll(die).total for die in sample), 5)
    seconds = best_time(lambda: odds(battle, TRIALS, seed, RULES), 15)
    count = dice.tally.total()
    what = f"{name[0].upper()}{name[1:]}, {count:,} dice"
    return Comparison(what, seconds, "`d20`", d20_seconds * count / len(sample), faster(40))


def measure(bench):
    for name in TIMED:
        yield measure_battle(name, bench.chance.randbytes(32))
