"""The close.

Medians of a first close in a new database. The baseline runs the same rules, and stores their results row by
row through the ORM. For the revolts, both campaigns have 1,000 garrisons of one to six units. The dated
outcomes are a tax, a lasting effect and a roll for each domain, and for 1,000 of them a raid.
"""

from dataclasses import replace

from sqlmodel import Session

from domains.rules.base import limits
from domains.rules.realm.domain import Revolt
from domains.rules.realm.events.clocks import Clock
from domains.rules.realm.outcomes.state import Scheduled, Targets
from domains.rules.realm.outcomes.vocabulary import OUTCOMES
from domains.rules.realm.world import World
from domains.services.core.transactions import writing
from domains.storage.tables.base import new_id
from tests.benchmarks import tutorial
from tests.benchmarks.bench import HUGE
from tests.benchmarks.campaign import found, garrisoned, open_server, random_domains, random_focuses
from tests.benchmarks.figures import Comparison, Target, faster
from tests.benchmarks.timing import medians, seconds

REVOLTS = 1_000
MILD = [
    {"tax_months": -0.5},
    {"effect": {"name": "Frost", "months": 2, "growth_roll": -1}},
    {"roll": {"results": {"1-2": [{"money": 100}]}}},
]


def first_close(bench, domains, focuses, gauge=seconds, **parts):
    campaign = found(open_server(bench.folder()), domains)
    with writing(campaign.server.operator(), campaign.id) as seat:
        seat.save_world(World({}), World({}, **parts))
    campaign.order_all(1, focuses)
    figure = gauge(campaign.close, 1)
    campaign.server.database.close()
    return figure


def row_by_row(bench, domains, focuses):
    engine = tutorial.connect(f"sqlite:///{bench.folder() / 'tutorial.db'}")
    with Session(engine) as session:
        for each, focus in zip(domains, focuses, strict=True):
            session.add(tutorial.Realm(id=each.id, name=each.name, siz=each.siz, treasury=each.treasury))
            session.add(tutorial.Choice(realm_id=each.id, month=1, focus=focus))
        session.commit()
    took = seconds(tutorial.close_row_by_row, engine, 1)
    engine.dispose()
    return took


def against_the_orm(bench, count):
    domains, focuses = random_domains(bench.chance, count), random_focuses(bench.chance, count)
    return first_close(bench, domains, focuses), row_by_row(bench, domains, focuses)


def against_peace(bench):
    chance = bench.chance
    domains, focuses = random_domains(chance, HUGE), random_focuses(chance, HUGE)
    armed, others = [garrisoned(chance, each) for each in domains[:REVOLTS]], domains[REVOLTS:]
    risen = [
        replace(each, holdings=replace(each.holdings, revolts=(Revolt("r0", 0, chance.randint(100, 900)),)))
        for each in armed
    ]
    return first_close(bench, risen + others, focuses), first_close(bench, armed + others, focuses)


def against_no_outcomes(bench):
    chance = bench.chance
    domains, focuses = random_domains(chance, HUGE), random_focuses(chance, HUGE)
    domains[:REVOLTS] = [garrisoned(chance, each) for each in domains[:REVOLTS]]
    mild, raid = OUTCOMES.validate_python(MILD), OUTCOMES.validate_python([*MILD, {"attack": 0.1}])
    dated = tuple(
        Scheduled(new_id("scheduled"), number, 1, Targets.of(each.id), raid if number < REVOLTS else mild)
        for number, each in enumerate(domains)
    )
    return first_close(bench, domains, focuses, scheduled=dated), first_close(bench, domains, focuses)


def rolling_clocks(domain, count):
    struck = Targets.of(domain.id), OUTCOMES.validate_python(MILD)
    clocks = (Clock(new_id("clock"), number, "War", 2, 1, 3, *struck) for number in range(count))
    return {each.id: each for each in clocks}


def against_no_clocks(bench):
    """As many as a campaign may have, each rolling, and as many events that wait for a later month."""
    domains, focuses = random_domains(bench.chance, HUGE), random_focuses(bench.chance, HUGE)
    mild, first = OUTCOMES.validate_python(MILD), Targets.of(domains[0].id)
    later = tuple(Scheduled(new_id("scheduled"), n, 2, first, mild, every=3) for n in range(limits.SCHEDULED))
    busy = first_close(
        bench, domains, focuses, scheduled=later, clocks=rolling_clocks(domains[0], limits.CLOCKS)
    )
    return busy, first_close(bench, domains, focuses)


def measure(bench):
    for count, runs, target in ((10, 5, None), (HUGE, 3, faster(10))):
        ours, baseline = medians(against_the_orm(bench, count) for _ in range(runs))
        yield Comparison(f"Close of {count:,} domains", ours, "per-row ORM", baseline, target)
    war, peace = medians(against_peace(bench) for _ in range(3))
    yield Comparison(f"{HUGE:,} domains with {REVOLTS:,} revolts", war, "in peace", peace, Target(most=2))
    struck, calm = medians(against_no_outcomes(bench) for _ in range(3))
    yield Comparison(f"{HUGE:,} domains, each with dated outcomes", struck, "with none", calm, None)
    busy, idle = medians(against_no_clocks(bench) for _ in range(3))
    yield Comparison(f"{HUGE:,} domains, with the most clocks and events", busy, "with none", idle, None)
