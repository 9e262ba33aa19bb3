"""Battle odds.

Processor time for 10,000 trials, against the time that the `d20` package needs just to roll as many dice.
Then the wait for the API's answer with 200 units a side at the limit of trials × units, against a release
that is unpacked from git. The two take turns at the same question, and must give the same answer. Margrave
uses two cores for it, so the server's processor time is given too.
"""

from collections import Counter
from functools import partial
from itertools import product

import d20

from domains.rules.base import limits
from domains.rules.battle.field import Field
from domains.rules.battle.generator import CountedDice, trial_keys
from domains.rules.battle.muster import Marshal
from domains.rules.battle.odds import odds
from domains.rules.battle.resolver import resolve
from domains.rules.battle.troops import Tier
from domains.rules.battle.typed_in import BattleSheet
from seeds.rulebook import standard_rulebook
from tests.benchmarks.figures import Comparison, faster
from tests.benchmarks.released import RELEASE, both_versions, server_seconds
from tests.benchmarks.samples import BATTLES
from tests.benchmarks.timing import processor_seconds, timed
from tests.support.cast import HOST_TOKEN, Client

RULES = standard_rulebook().war
TIMED = ("mirror, attacker first", "horse against longbows", "Unktar against itself")
TRIALS = 10_000
#: d20 rolls one die in this many, and its time is scaled up.
SAMPLE = 20
ARMS = [
    [*melee, *armour, *missile, *mount]
    for melee, armour, missile, mount in product(
        ([], ["lance"], ["spear"], ["spear", "shield"], ["masterwork blade"], ["masterwork blade", "shield"]),
        ([], ["light armour"]),
        ([], ["bow"], ["longbow"], ["musket"], ["arbalest"]),
        ([], ["horse"]),
    )
]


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


def spearmen(chance):
    """Units that are alike would fight as one, so each has scores of its own."""
    scores = chance.sample(list(product(range(1, 21), range(5, 17))), limits.UNITS_A_SIDE)
    return [
        {"count": 100, "kit": ["spear", "shield"], "traits": {"hp": hp, "wil": wil}} for hp, wil in scores
    ]


def all_arms(chance):
    return [
        each
        | {"count": chance.randint(20, 2000), "tier": chance.choice(list(Tier)), "kit": chance.choice(ARMS)}
        for each in spearmen(chance)
    ]


def measure_armies(servers, name, army, chance):
    trials = limits.TRIAL_UNITS // (2 * limits.UNITS_A_SIDE)
    asked = {
        "attacker": army(chance),
        "defender": army(chance),
        "trials": trials,
        "seed": chance.randbytes(32).hex(),
    }
    (used, (now, ours)), (used_then, (then, theirs)) = (
        timed(
            timed, Client(live, HOST_TOKEN).post, "/odds/battle", asked, clock=partial(server_seconds, live)
        )
        for live, _ in servers
    )
    assert (ours["odds"], ours["mean_rounds"]) == (theirs["odds"], theirs["mean_rounds"])
    yield Comparison(f"{name}, {trials:,} trials", now, RELEASE, then, faster(3))
    yield Comparison("The same in processor time", used, RELEASE, used_then, faster(1))


def measure(bench):
    for name in TIMED:
        yield measure_battle(name, bench.chance.randbytes(32))
    with both_versions(bench) as servers:
        yield from measure_armies(servers, "200 units of spearmen a side", spearmen, bench.chance)
        yield from measure_armies(servers, "200 units of all arms a side", all_arms, bench.chance)
