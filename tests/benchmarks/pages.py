"""The pages.

A real server draws each page for a GM, and for a player if they may open it. The young and the old campaign
take turns, for the median of nine visits, and the pages that age worst come first. The huge campaign's figure
is the median of three visits, or one if it takes over a fifth of a second.
"""

import re
from contextlib import ExitStack
from functools import partial

import httpx

from api.pages.toolkit.slots import page_modules
from domains.services.accounts.links import invite
from domains.services.campaigns.settings import get_campaign
from tests.benchmarks.bench import HUGE_CAMPAIGN, OLD_TABLE, YOUNG_TABLE, serving
from tests.benchmarks.figures import Comparison, Table, Target
from tests.benchmarks.timing import medians, seconds, usual_seconds
from tests.benchmarks.tour import CAMPAIGN, DOMAIN, MONTH, Tour, short

VISITS = 9
QUERIES = {"/construction/new": "?structure=tower", "/search": "?q=tax"}


def patterns():
    """Every page but the downloads and those for a host, a secret link or a time skip."""
    routes = (
        route for module in page_modules() if hasattr(module, "router") for route in module.router.routes
    )
    paths = {route.path for route in routes if "GET" in route.methods}
    paths = (path + next((q for end, q in QUERIES.items() if path.endswith(end)), "") for path in paths)
    return sorted(path for path in paths if not re.search(r"\.|\{secret\}|\{skip_id\}|new-campaign", path))


class Browser:
    def __init__(self, http, tour, token):
        self.http, self.tour, campaign = http, tour, tour.campaign
        seat = get_campaign(campaign.server.caller(token), campaign.id).you
        link = invite(campaign.server.operator(), campaign.id, seat.id).path
        self.send(link, link)

    def may_open(self, pattern):
        return not self.http.get(self.tour.path(pattern), follow_redirects=True).is_client_error

    def visit(self, pattern):
        return self.http.get(self.tour.path(pattern), follow_redirects=True).raise_for_status()

    def poll(self):
        """What an open desk asks every five seconds."""
        seen = re.search(r'"X-Seen": "(\w+)"', self.visit(CAMPAIGN).text)[1]
        return partial(self.http.get, self.tour.path(CAMPAIGN), headers={"X-Seen": seen})

    def send(self, page, action, **fields):
        """Seconds to send a form, and to draw the page that follows."""
        form = {"_token": re.search(r'name="_token" value="(\w+)"', self.visit(page).text)[1], **fields}
        address = self.tour.path(action)
        return seconds(lambda: self.http.post(address, data=form, follow_redirects=True).raise_for_status())

    def play(self):
        home = CAMPAIGN + DOMAIN
        return self.send(home, home + "/orders/{month}", focus="growth"), self.send(
            CAMPAIGN, MONTH + "/close"
        )


def browsers(stack, live, tour, *tokens):
    clients = (httpx.Client(base_url=live.address, timeout=120, trust_env=False) for _ in tokens)
    return [Browser(stack.enter_context(next(clients)), tour, token) for token in tokens]


def in_turns(visits, pattern, rounds=VISITS):
    """The median of each, after a first visit that is not counted."""
    for visit in visits:
        visit(pattern)
    return medians([seconds(visit, pattern) for visit in visits] for _ in range(rounds))


def time_pages(gms, players, time_page):
    names = {each: f"`{short(each).replace('/campaigns/{id}', '…')}`" for each in patterns()}
    pages = {name: time_page(each, gms) for each, name in names.items()}
    for each in filter(players[0].may_open, names):
        pages[f"{names[each]} as a player"] = time_page(each, players)
    return pages


def aged_worst(pages, young, old):
    """Every page is judged. These are the three worst, and any others that miss the target."""
    for place, name in enumerate(sorted(pages, key=lambda name: pages[name][0] / pages[name][1])):
        then, now, *_ = pages[name]
        aged = Comparison(f"{name} at month {old}", now, f"month {young}", then, Target(most=1.5))
        if aged.missed or place < 3:
            yield aged


def time_page(pattern, browsers):
    *table, huge = (each.visit for each in browsers)
    return *in_turns(table, pattern), usual_seconds(partial(huge, pattern))


def gm_and_player(stack, campaign):
    live = stack.enter_context(serving(campaign))
    return browsers(stack, live, Tour(live, campaign).furnish(), campaign.gm_token, campaign.tokens[0])


def measure(bench):
    with ExitStack() as stack:
        campaigns = map(bench.campaign, (YOUNG_TABLE, OLD_TABLE, HUGE_CAMPAIGN))
        gms, players = zip(*(gm_and_player(stack, each) for each in campaigns), strict=True)
        pages = time_pages(gms, players, time_page)
        polls = [usual_seconds(each.poll()) for each in gms]
        orders, closes = zip(*(each.play() for each in gms), strict=True)
    yield from aged_worst(pages, 2, 120)
    pages |= {"An open desk, with nothing new": polls, "Send an order": orders, "Close the month": closes}
    yield Table(
        ("Page", "12 domains, month 2", "12 domains, month 120", "Ratio", "10,000 domains"),
        [(name, young, old, f"{old / young:.2f}x", huge) for name, (young, old, huge) in pages.items()],
    )
