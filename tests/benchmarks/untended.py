"""Campaigns that no GM tends.

Each has 12 domains and no map, under `frontier` for 120 months, played by the rule code that the services
call. Players rule six, and three of them answer each dilemma by a die. All have stewards. Two of the players'
have the stewards' usual start, and the rest differ in SIZ, money, troops, walls, engines and buildings. A
third of the campaigns have no stances, a third a raider, and a third a conqueror too. The first three are
also played through the services. The target for tax knows nothing of plunder, so it is held against the
campaigns with no stances.
"""

from statistics import fmean

from domains.rules.dice.sources import SEED_BYTES
from seeds.events import stock_events
from tests.benchmarks.campaign import open_server
from tests.benchmarks.figures import Comparison, Failures, Table, Target
from tests.support.stewards import fortunes, planned
from tests.support.untended import MEASURED, PLAYERS, STANCES, Audit, Untended

CAMPAIGNS, MONTHS, BOOK_RUNS = 200, 120, 300
COUNTED = {
    "Events with no choice": "draws.struck",
    "Dilemmas": "dilemmas.posed",
    "Attacks by stances": "stances.attacked",
}


def row(name, domains, audit):
    held, siz = fmean(it.active for it in domains), fmean(it.active * it.siz for it in domains)
    tax = fmean(audit.tax[it.id] for it in domains)
    return name, len(domains), f"{held:.1%}", f"{siz:.1f}", f"{tax:,.0f}s"


def groups(played):
    """The players' domains at the end."""
    found = {}
    for campaign, world in played:
        for place, start in enumerate(campaign.domains[:PLAYERS]):
            names = [f"Varied starts, {start.holdings.plan.plan.steward}"]
            if place < MEASURED:
                answers = "answers by a die" if start.id in campaign.answering else "never answers"
                company = "among raiders" if campaign.stances else "with no stances"
                names = ["Usual start", f"Usual start, {answers}", f"Usual start, {company}"]
            for name in names:
                found.setdefault(name, []).append(world.domains[start.id])
    return found


def differs_through_the_services(bench, campaign, world, audit):
    server = open_server(bench.folder())
    stored = campaign.by_the_services(server, MONTHS, audit)
    server.database.close()
    return stored.domains != world.domains


def measure(bench):
    audit, served = Audit(), Audit()
    keys = [it.key for it in stock_events().rows if not (it.when.lair or it.when.terrains)]
    campaigns = [Untended(bench.seed, number) for number in range(CAMPAIGNS)]
    played = [(each, each.by_the_rules(MONTHS, audit)) for each in campaigns]
    yield Failures("Months in which a ledger does not balance", audit.unbalanced, audit.ledgers)
    for taker in ("an event", "a stance"):
        yield Failures(
            f"Players' domains taken by {taker}", audit.lost_to[taker.split()[1]], CAMPAIGNS * PLAYERS
        )
    yield Failures(
        "Stock events that need no map, and never come up", len(keys - audit.struck.keys()), len(keys)
    )
    differing = [differs_through_the_services(bench, *each, served) for each in played[: len(STANCES)]]
    yield Failures("Campaigns that end otherwise through the services", sum(differing), len(differing))
    yield Failures("Months in which a stored ledger does not balance", served.unbalanced, served.ledgers)

    ends, book = groups(played), fortunes(planned(), BOOK_RUNS, MONTHS, bench.chance.randbytes(SEED_BYTES))
    usual, near = ends["Usual start"], Target(least=0.75, most=1.25)
    yield Comparison(
        "Wealth: held", 100 * fmean(it.active for it in usual), "wanted", 90, Target(least=1), "%"
    )
    tax = fmean(audit.tax[it.id] for it in ends["Usual start, with no stances"])
    yield Comparison("Wealth: mean tax, with no stances", tax, "by the book", book.tax, near, "shillings")
    yield Table(
        ("Players' domains", "Runs", "Held", "SIZ", "Tax"), [row(*it, audit) for it in sorted(ends.items())]
    )
    counts = [(name, audit.lines[kind]) for name, kind in COUNTED.items()]
    counts += [("Players' domains lost to an ordinary revolt", audit.lost_to["unrest"])]
    counts += [(f"Rare: {key}", audit.struck[key]) for key in sorted(keys, key=audit.struck.__getitem__)[:3]]
    yield Table(("What", "Times"), counts)
