"""Stances.

Medians of months 3 to 7. Before each close, every domain gets its SIZ and troops back. One domain in ten is a
raider or, one time in five, a conqueror, with four times the usual troops. The others are on fixed plans, as
all are in the baseline. A close includes its battles and the next month's draws.
"""

from dataclasses import replace
from statistics import median

from domains.rules.realm.stances.state import Stance, StandingStance
from domains.services.core.transactions import writing
from domains.storage.queries.domains import load_campaign_domains, update_domains
from tests.benchmarks.campaign import found, garrisoned, open_server, random_domains
from tests.benchmarks.figures import Comparison, Target
from tests.benchmarks.steward_close import DOMAINS, FIXED, on_plans
from tests.benchmarks.timing import seconds

SETTLING, TIMED = 2, 5


def warlike(place, domain):
    if place % 10:
        return domain
    units = tuple(replace(unit, count=4 * unit.count) for unit in domain.holdings.units)
    stance = StandingStance(Stance.RAIDER if place % 50 else Stance.CONQUEROR)
    return domain.with_holdings(units=units, stance=stance, plan=None)


def close_afresh(campaign, month):
    with writing(campaign.server.operator(), campaign.id) as seat:
        now = load_campaign_domains(seat.db, campaign.id)
        kept = ((it, now[it.id]) for it in campaign.domains)
        fresh = (
            replace(it, treasury=old.treasury).with_holdings(drawn_march=old.holdings.drawn_march)
            for it, old in kept
        )
        update_domains(seat.db, campaign.id, fresh)
    return seconds(campaign.close, month)


def measure(bench):
    domains = on_plans([garrisoned(bench.chance, it) for it in random_domains(bench.chance, DOMAINS)], FIXED)
    cases = [warlike(*each) for each in enumerate(domains)], domains
    campaigns = [found(open_server(bench.folder()), each) for each in cases]
    months = [[close_afresh(each, month) for each in campaigns] for month in range(1, SETTLING + TIMED + 1)]
    for each in campaigns:
        each.server.database.close()
    ours, fixed = map(median, zip(*months[SETTLING:], strict=True))
    what = f"A close of {DOMAINS:,} domains with {DOMAINS // 10} raiders and conquerors"
    yield Comparison(what, ours, "with none", fixed, Target(most=2))
