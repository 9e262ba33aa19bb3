"""The pages.

A real server draws each page for a GM, and for a player if they may open it. The young and the old campaign
take turns, for the median of nine visits, and the pages that age worst come first. The huge campaign's figure
is the median of three visits, or one if it takes over a fifth of a second.
"""

import re
from contextlib import ExitStack, contextmanager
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
    def __init__(self, http, tour, campaign, token):
        self.http, self.tour = http, tour
        seat = get_campaign(campaign.server.caller(token), campaign.id).you
        link = invite(campaign.server.operator(), campaign.id, seat.id).path
        self.send(link, link)

    def may_open(self, pattern):
        return not self.http.get(self.tour.path(pattern), follow_redirects=True).is_client_error

    def visit(self, pattern):
        return self.http.get(self.tour.path(pattern), follow_redirects=True).raise_for_status()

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


def time_page(pattern, young, old, huge):
    young.visit(pattern), old.visit(pattern)
    turns = medians([seconds(each.visit, pattern) for each in (young, old)] for _ in range(VISITS))
    return *turns, usual_seconds(partial(huge.visit, pattern))


@contextmanager
def gm_and_player(campaign):
    with serving(campaign) as live, httpx.Client(base_url=live.address, trust_env=False) as phone:
        tour = Tour(live, campaign).furnish()
        yield (
            Browser(live.http, tour, campaign, campaign.gm_token),
            Browser(phone, tour, campaign, campaign.tokens[0]),
        )


def measure(bench):
    with ExitStack() as stack:
        campaigns = map(bench.campaign, (YOUNG_TABLE, OLD_TABLE, HUGE_CAMPAIGN))
        gms, players = zip(*(stack.enter_context(gm_and_player(each)) for each in campaigns), strict=True)
        names = {each: f"`{short(each).replace('/campaigns/{id}', '…')}`" for each in patterns()}
        pages = {name: time_page(each, *gms) for each, name in names.items()}
        for each in filter(players[0].may_open, names):
            pages[f"{names[each]} as a player"] = time_page(each, *players)
        orders, closes = zip(*(each.play() for each in gms), strict=True)
    worst = sorted(pages, key=lambda name: pages[name][0] / pages[name][1])
    for place, name in enumerate(worst):
        young, old, _ = pages[name]
        aged = Comparison(f"{name} at month 120", old, "month 2", young, Target(most=1.5))
        if aged.missed or place < 3:
            yield aged
    pages |= {"Send an order": orders, "Close the month": closes}
    yield Table(
        ("Page", "12 domains, month 2", "12 domains, month 120", "Ratio", "10,000 domains"),
        [(name, young, old, f"{old / young:.2f}x", huge) for name, (young, old, huge) in pages.items()],
    )
