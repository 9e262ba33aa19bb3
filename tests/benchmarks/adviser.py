"""The adviser's page, against the release that knew no chance of losing the domain.

That release is unpacked from git. Each version serves the same domains from a database of its own, and they
take turns. The figure is the server's processor time for a visit on Linux, the mean of five after a first.
"""

import re
from functools import partial

from tests.benchmarks.figures import Comparison, Target
from tests.benchmarks.released import RELEASE, both_versions, server_seconds
from tests.benchmarks.timing import timed
from tests.support.cast import HOST_TOKEN, Client
from tests.support.live import margrave

VISITS = 5
SPEARS = {"kit": ["spear", "shield"]}
MIXED = [{"count": 400} | SPEARS, {"count": 200, "kit": ["bow"]}, {"count": 60, "tier": "soldier"} | SPEARS]
#: SIZ, treasury and units.
DOMAINS = {
    "SIZ 5, no troops": (5, 5000, []),
    "SIZ 7, 25 troops": (7, 5000, [{"count": 25} | SPEARS]),
    "SIZ 5, 630 unarmed": (5, 5000, [{"count": 600}, {"count": 30, "tier": "soldier"}]),
    "SIZ 6, a mixed army of 660": (6, 20_000, MIXED),
    "SIZ 10, 5,000 spears": (10, 50_000, [{"count": 5000} | SPEARS]),
}
QUESTIONS = {"money": "", "SIZ 12": "?goal=siz&siz=12"}


class Version:
    def __init__(self, live, env):
        self.live = live
        campaign = Client(live, HOST_TOKEN).post("/campaigns", {"name": "Measured"})
        self.path, self.gm = f"/campaigns/{campaign['id']}", Client(live, campaign["gm_token"])
        printed = margrave(env, "link", "Measured", self.gm.get(self.path)["you"]["name"], check=True).stdout
        link = re.search(r"http://[^/]+(\S+)", printed)[1]
        token = re.search(r'name="_token" value="(\w+)"', live.http.get(link).text)[1]
        live.http.post(link, data={"_token": token})

    def page_of(self, name, siz, treasury, units):
        domain = self.gm.post(f"{self.path}/domains", {"name": name, "siz": siz, "treasury": treasury})["id"]
        for number, unit in enumerate(units):
            self.gm.post(f"/domains/{domain}/units", {"name": f"Unit {number}", "reason": "A muster"} | unit)
        return f"{self.path}/domains/{domain}/forecast/advice"

    def visit(self, page):
        took, reply = timed(self.live.http.get, page, clock=partial(server_seconds, self.live))
        assert "Advice for month 1" in reply.raise_for_status().text
        return took


def measure(bench):
    with both_versions(bench) as servers:
        versions = [Version(*each) for each in servers]
        for name, terms in DOMAINS.items():
            pages = {each: each.page_of(name, *terms) for each in versions}
            for goal, query in QUESTIONS.items():
                _, *visits = (
                    [each.visit(pages[each] + query) for each in versions] for _ in range(VISITS + 1)
                )
                now, then = (sum(each) / VISITS for each in zip(*visits, strict=True))
                yield Comparison(f"{name}; {goal}", now, RELEASE, then, Target(most=2))
