"""A close with sieges.

Processor time of a close of 10,000 domains, each with one to six units. A thousand of them are walled and
besieged by a thousand others, half of which are supplied. The baseline is the same domains with their armies
at home. Each figure is the median of the three closes after the sieges began, of which the last is the first
at which hunger can end one. With stewards, every besieged domain weighs a sally at every close.
"""

from functools import partial
from statistics import median

from domains.rules.battle.troops import Tier, Unit, Wall
from domains.rules.realm.marches.state import Aim, March
from domains.rules.realm.sieges.terms import SiegeOrder
from domains.services.desk.reading import list_decisions
from domains.services.sieges.odds import siege_odds
from domains.services.sieges.reading import SiegeFilter, get_siege, list_sieges
from tests.benchmarks.bench import HUGE
from tests.benchmarks.campaign import found, garrisoned, open_server, random_domains, random_focuses
from tests.benchmarks.figures import Comparison, Table, Target
from tests.benchmarks.steward_close import on_plans
from tests.benchmarks.timing import processor_seconds, usual_seconds
from tests.support.stewards import GROWTH, WEALTH

SIEGES = HUGE // 10
HOST = Unit("host", "Host", Tier.SOLDIER, 20_000, ("spear", "shield"))


def with_armies(domains, at_war):
    """The first tenth are walled, and the second have the armies to besiege them."""
    tenth = len(domains) // 10
    towns = [each.with_holdings(wall=Wall("stone")) for each in domains[:tenth]]
    homes = []
    for place, (town, home) in enumerate(zip(towns, domains[tenth:], strict=False)):
        order = SiegeOrder(supplied=bool(place % 2))
        marches = (March(f"m{place}", town.id, Aim.BESIEGE, (HOST.id,), agreed=True, siege=order),) * at_war
        rich = home.changed(treasury=10 * HOST.count)
        homes.append(rich.with_holdings(units=(*home.holdings.units, HOST), marches=marches))
    return [*towns, *homes, *domains[2 * tenth :]]


def close(campaign, month, focuses):
    if focuses:
        campaign.order_all(month, focuses)
    return processor_seconds(campaign.close, month)


def readings(campaign):
    asked = campaign.server.caller(campaign.gm_token), campaign.id
    key = list_sieges(*asked, SiegeFilter(limit=1)).items[0].id
    work = {
        "A page of 100 sieges": partial(list_sieges, *asked, SiegeFilter()),
        "One siege, with its story": partial(get_siege, *asked, key),
        "Its odds, for both sides": partial(siege_odds, *asked, key),
        "The desk's decisions": partial(list_decisions, *asked),
    }
    return [(name, usual_seconds(each)) for name, each in work.items()]


def measure(bench):
    plain = [garrisoned(bench.chance, each) for each in random_domains(bench.chance, HUGE)]
    cases = {
        "with orders": (plain, random_focuses(bench.chance, HUGE)),
        "with stewards": (on_plans(plain, (WEALTH, GROWTH)), None),
    }
    for what, (domains, focuses) in cases.items():
        war, peace = (found(open_server(bench.folder()), with_armies(domains, it)) for it in (True, False))
        # The first close has no orders, so that no revolt takes a besieger's home before it sets out.
        war.close(1)
        peace.close(1)
        if focuses:
            yield Table(("With 1,000 sieges", "Time"), readings(war))
        months = [[close(each, month, focuses) for each in (war, peace)] for month in (2, 3, 4)]
        ours, theirs = map(median, zip(*months, strict=True))
        title = f"A close of {HUGE:,} domains {what} and {SIEGES:,} sieges"
        yield Comparison(title, ours, "in peace", theirs, Target(most=2))
        for each in (war, peace):
            each.server.database.close()
