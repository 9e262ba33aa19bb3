"""Treaties and allies.

Every domain but one is a vassal that pays a tenth of its tax, in a tree with ten vassals to a liege, and has
a secret peace with a neighbour. There are also 6,000 treaties that have ended, as after 600 busy months.
"""

from dataclasses import replace
from itertools import pairwise

from domains.rules.dice.sources import SeededDice
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.month import close_month
from domains.rules.realm.treaties.state import Treaties, TreatyStatus
from domains.rules.realm.world import World
from domains.services.core.transactions import writing
from tests.benchmarks.bench import HUGE
from tests.benchmarks.figures import Comparison
from tests.benchmarks.timing import medians, processor_seconds, seconds
from tests.support.domains_at_war import SEED, realm, rules_with, to
from tests.support.treaties import pact

ENDED, MANY = 6_000, 1_000


def oaths_and_peaces(ids):
    oaths = [pact(key, ids[place // 10], liege=True, percent=10) for place, key in enumerate(ids[1:])]
    return oaths + [pact(*pair, peace=True, secret=True) for pair in pairwise(ids)]


def fill(campaign):
    standing = oaths_and_peaces([each.id for each in campaign.domains])
    peaces = standing[len(standing) // 2 :]
    past = [
        replace(peaces[each % len(peaces)], id=f"t{each}", status=TreatyStatus.EXPIRED)
        for each in range(ENDED)
    ]
    with writing(campaign.server.operator(), campaign.id) as seat:
        seat.save_world(World({}), World({}, treaties=Treaties(standing), ended_treaties=tuple(past)))


def worlds(size):
    """In each ten domains, one raids, one joins it and one stays with the target. Then the same, apart."""
    allied, apart, treaties = {}, {}, []
    for number in range(size // 10):
        lead, ally, guest, town, *others = (f"{letter}{number}" for letter in "abcdefghij")
        marches = {
            lead: to(Aim.RAID, town, followed=True),
            ally: to(Aim.JOIN, town, leader_id=lead, welcomed=True),
            guest: to(Aim.AID, town, stay=True),
        }
        rest = {key: realm(key, 100) for key in (town, *others)}
        allied |= rest | {key: realm(key, 100, march) for key, march in marches.items()}
        plain = {lead: (replace(marches[lead], followed=False),), ally: (), guest: (to(Aim.AID, town),)}
        apart |= rest | {key: realm(key, 100, *march) for key, march in plain.items()}
        treaties += [pact(ally, lead, liege=True), pact(guest, town, liege=True)]
    return [World(each, treaties=Treaties(treaties)) for each in (allied, apart)]


def measure(bench):
    bound, unbound = (bench.campaign((MANY, 1)) for _ in range(2))
    fill(bound)
    ours, theirs = medians([seconds(each.close, month) for each in (bound, unbound)] for month in range(2, 7))
    yield Comparison(f"A close of {MANY:,} domains with 1,998 treaties", ours, "with none", theirs)
    allied, apart = (
        processor_seconds(close_month, each, Clerk(1, rules_with(), SeededDice(SEED)))
        for each in worlds(HUGE)
    )
    yield Comparison(f"The rules' close of {HUGE:,} domains with guests and joiners", allied, "apart", apart)
