"""The adviser's page, against the release that knew no chance of losing the domain.

That release is unpacked from git. Each version serves the same domains from a database of its own, and they
take turns. The figure is the server's processor time for a visit on Linux, the mean of five after a first.
"""

import os
import re
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import unpack_archive

from tests.benchmarks.figures import Comparison, Target
from tests.support.cast import HOST_TOKEN, Client
from tests.support.live import LiveServer, environment, margrave

RELEASE, VISITS = "58d611d", 5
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
        before = self._processor_seconds()
        assert "Advice for month 1" in self.live.http.get(page).raise_for_status().text
        return self._processor_seconds() - before

    def _processor_seconds(self):
        user, system = (
            Path(f"/proc/{self.live.process.pid}/stat").read_bytes().rpartition(b")")[2].split()[11:13]
        )
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def serving(source, folder):
    """With a safe path, the working folder cannot stand in for ``source``."""
    env = environment(
        f"sqlite:///{folder / 'margrave.db'}", folder, PYTHONPATH=str(source), PYTHONSAFEPATH="1"
    )
    with LiveServer(env, folder / "serve.log", "--no-scheduler") as live:
        yield Version(live, env)


def measure(bench):
    here, released, archive = Path(__file__).parents[2], bench.folder(), bench.folder() / "release.tar"
    subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=here, check=True)
    unpack_archive(archive, released)
    with ExitStack() as stack:
        versions = [stack.enter_context(serving(each, bench.folder())) for each in (here, released)]
        for name, terms in DOMAINS.items():
            pages = {each: each.page_of(name, *terms) for each in versions}
            for goal, query in QUESTIONS.items():
                _, *visits = (
                    [each.visit(pages[each] + query) for each in versions] for _ in range(VISITS + 1)
                )
                now, then = (sum(each) / VISITS for each in zip(*visits, strict=True))
                yield Comparison(f"{name}; {goal}", now, RELEASE, then, Target(most=2))
