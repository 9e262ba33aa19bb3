"""Treaties.

Every domain but one is a vassal that pays a tenth of its tax, in a tree with ten vassals to a liege, and has
a secret peace with a neighbour. There are also 6,000 treaties that have ended, as after 600 busy months.
"""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import median

from domains.rules.realm.treaties.state import Treaties, TreatyStatus
from domains.rules.realm.world import World
from domains.services.core.transactions import writing
from domains.services.domains.views import get_domain
from domains.services.treaties import bonds, dealing, reading
from tests.benchmarks.bench import TABLE
from tests.benchmarks.figures import Comparison, Table
from tests.benchmarks.timing import seconds, usual_seconds
from tests.support.treaties import PEACE, pact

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


def times(campaign):
    (home, token), (other, _) = campaign.players[:2]
    player, key = campaign.server.caller(token), campaign.id

    def propose_and_withdraw():
        offer = dealing.propose_treaty(player, home, dealing.Proposal(**{"with": other, "terms": PEACE}))
        dealing.withdraw_treaty(player, home, offer.id)

    work = {
        "Count the proposals that wait": partial(reading.count_awaited_treaties, player, key),
        "A domain, with its liege": partial(get_domain, player, home),
        "Who is bound to whom": partial(bonds.list_bonds, player, key, bonds.BondFilter(limit=30)),
        "A page of past treaties": partial(
            reading.list_treaties, player, key, reading.TreatyFilter(status="ended", limit=30)
        ),
        "Propose and withdraw": propose_and_withdraw,
    }
    return {name: usual_seconds(each) for name, each in work.items()}


def measure(bench):
    bare, small, large, unbound = (bench.campaign((count, 3)) for count in (TABLE, TABLE, MANY, MANY))
    fill(small)
    fill(large)
    columns = [times(each) for each in (bare, small, large)]
    rows = [(name, *(each[name] for each in columns)) for name in columns[0]]
    yield Table(("What", "12 domains, none", "12 domains", "1,000 domains"), rows)
    closes = [[seconds(each.close, month) for each in (large, unbound)] for month in range(4, 9)]
    ours, theirs = map(median, zip(*closes, strict=True))
    yield Comparison("A close of 1,000 domains with 1,998 treaties", ours, "with none", theirs)
