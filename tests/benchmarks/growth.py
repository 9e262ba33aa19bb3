"""Growing older and larger.

The busy campaign has 12 domains under `frontier`, a map, and every feature in use at a steady rate. At a real
server, its two ages take turns for the median of nine visits to every page, as a GM and as a player, and of
three to every API read. Those that age worst are listed. Its closes are the medians of 20 months. Memory is
the most that Python allocates during the work.
"""

from contextlib import ExitStack, closing
from dataclasses import replace
from random import Random
from time import process_time

from domains.services.archives.packing import save_archive
from domains.services.members.membership import NewMember, add_member
from tests.benchmarks.api import Stopwatch, fetch, in_the_open_month
from tests.benchmarks.bench import HUGE, OLD_TABLE, TABLE, serving
from tests.benchmarks.busy import ROUND, BusyTable
from tests.benchmarks.campaign import found, open_server, random_domains, random_focuses
from tests.benchmarks.close import first_close
from tests.benchmarks.figures import Comparison, Table, Target
from tests.benchmarks.pages import aged_worst, browsers, in_turns, time_pages
from tests.benchmarks.timing import medians, megabytes, seconds, timed
from tests.benchmarks.tour import CAMPAIGN, Tour, short
from tests.support.cast import Web

CLOSES = 31
YOUNG, TENTH, OLD = 20, 60, 600
SEARCHES = {
    "a word that is nowhere": "/search?q=xyzzy",
    "a word of every month's books": "/search?q=tax",
    "a word of one old note": "/search?q=comet",
    "two common words that never meet": "/search?q=tax+growth",
}
#: Downloads are meant to grow.
FILES = (".csv", ".md", ".zip")


def pages_and_reads(bench):
    with ExitStack() as stack:
        gms, players, onlookers = zip(*(visitors(stack, bench.busy(it)) for it in (YOUNG, OLD)), strict=True)
        pages = time_pages(gms, players, lambda page, both: in_turns([it.visit for it in both], page))
        for who, both in {"a GM": gms, "a ruler": players, "a player with no domain": onlookers}.items():
            ends = {f"A search for {what}": end for what, end in SEARCHES.items()} | {"Events": "/events"}
            for what, end in ends.items():
                pages[f"{what}, by {who},"] = in_turns([it.visit for it in both], CAMPAIGN + end)
        readers = [lambda pattern, tour=it.tour: fetch(tour, pattern) for it in gms]
        wanted = (it for it in gms[0].tour.gm.web.reads if in_the_open_month(it) and not it.endswith(FILES))
        reads = {f"`GET {short(it)}`": in_turns(readers, it, 3) for it in wanted}
    yield from aged_worst(pages, YOUNG, OLD)
    rows = sorted(reads.items(), key=lambda it: it[1][0] / it[1][1])[:20]
    yield Table(
        (f"Of {len(reads)} API reads", f"Month {YOUNG}", f"Month {OLD}", "Ratio"),
        [(name, young, old, f"{old / young:.2f}x") for name, (young, old) in rows],
    )


def visitors(stack, campaign):
    onlooker = add_member(campaign.server.operator(), campaign.id, NewMember(name="Onlooker"))
    live = stack.enter_context(serving(campaign))
    tour = Tour(Stopwatch(live, campaign), campaign).furnish()
    return browsers(stack, live, tour, campaign.gm_token, campaign.tokens[0], onlooker.token)


def busy_closes(bench, web):
    tables = {age: BusyTable(web, bench.busy(age), Random(bench.seed)) for age in (OLD, YOUNG)}

    def close(table, month):
        took = seconds(table.campaign.close, month)
        web.serve(table.campaign.server)
        table.play(month + 1)
        return took

    return medians([close(it, age + later) for age, it in tables.items()] for later in range(2 * ROUND))


def keeping(bench, web, month):
    """The processor time and memory of what is meant to grow."""
    campaign = bench.busy(month)
    web.serve(campaign.server)
    tour, host = Tour(web, campaign), campaign.server.operator()
    files = [it for it in web.app.openapi()["paths"] if it.endswith(FILES[:2]) and "{domain_id}" not in it]

    def download():
        for each in files:
            fetch(tour, each[each.index(CAMPAIGN) :])

    work = {
        f"All {len(files)} downloads": download,
        "The archive": lambda: save_archive(host, campaign.id, bench.folder() / "campaign.zip"),
    }
    return {name: (megabytes(each), timed(each, clock=process_time)[0]) for name, each in work.items()}


def by_age(bench):
    """Month 2 closes only once, so each turn has a young campaign of its own, with the same domains."""
    chance, old, nursery = bench.chance, bench.campaign(OLD_TABLE), open_server(bench.folder())
    for month in range(120, 120 + CLOSES):
        twins = zip(old.domains, random_domains(chance, TABLE), strict=True)
        young = found(nursery, [replace(domain, id=twin.id) for domain, twin in twins], players=TABLE)
        young.close(1)
        old.prepare(month, chance)
        young.prepare(2, chance)
        yield seconds(old.close, month), seconds(young.close, 2)


def by_size(bench, gauge):
    return [
        first_close(bench, random_domains(bench.chance, count), random_focuses(bench.chance, count), gauge)
        for count in (HUGE, HUGE // 10)
    ]


def measure(bench):
    for month in (YOUNG, TENTH):
        bench.busy(month)
    yield from pages_and_reads(bench)
    with closing(Web()) as web:
        old, young = busy_closes(bench, web)
        _warmed_up, tenth, whole = (keeping(bench, web, month) for month in (YOUNG, TENTH, OLD))
    yield Comparison(f"A busy close, from month {OLD} on", old, f"month {YOUNG}", young, Target(most=1.5))
    closes, index = bench.busy_past.closing, bench.busy_past.indexing
    yield Comparison(f"{OLD - 1} busy closes", closes, "without the index", closes - index, Target(most=1.05))
    for name in whole:
        for unit, ours, baseline in zip(("MB", "s"), whole[name], tenth[name], strict=True):
            yield Comparison(
                f"{name} at month {OLD}", ours, f"month {TENTH}", baseline, Target(most=12), unit
            )
    old, young = medians(by_age(bench))
    yield Comparison(f"Close of {TABLE} domains, from month 120 on", old, "month 2", young, Target(most=1.2))
    what, tenth = f"Close of {HUGE:,} domains", f"{HUGE // 10:,} domains"
    large, small = medians(by_size(bench, seconds) for _ in range(3))
    yield Comparison(f"{what}, time", large, tenth, small, Target(most=12))
    large, small = by_size(bench, megabytes)
    yield Comparison(f"{what}, memory", large, tenth, small, Target(most=12), "MB")
