"""The desk and the digest.

A real server answers, for the median of three visits. Revolts are left to the GM, so that many wait in the
wide campaign, beside 500 players with no order. An open desk asks every five seconds whether anything is new.
"""

import re
from random import Random

from domains.services.house_rules.changes import HouseRuleChange, change_house_rules
from tests.benchmarks.bench import OLD_TABLE, serving
from tests.benchmarks.figures import Table
from tests.benchmarks.pages import Browser
from tests.benchmarks.timing import usual_seconds
from tests.benchmarks.tour import Tour

SIZES = {"12 domains, month 120": OLD_TABLE, "1,000 domains, month 12": (1_000, 9)}


def timings(campaign, closed):
    change_house_rules(campaign.server.operator(), campaign.id, HouseRuleChange(rules={"revolts": "gm"}))
    campaign.close(closed + 1)
    campaign.prepare(closed + 2, Random(closed))
    campaign.close(closed + 2)
    with serving(campaign) as live:
        http = Browser(live.http, Tour(live, campaign), campaign, campaign.gm_token).http
        desk = f"/campaigns/{campaign.id}"
        seen = re.search(r'"X-Seen": "(\w+)"', http.get(desk).text)[1]

        def took(path, **headers):
            return usual_seconds(lambda: http.get(desk + path, headers=headers).raise_for_status())

        return {
            "The desk": took(""),
            "An open desk, with nothing new": took("", **{"X-Seen": seen}),
            "The digest of a close": took("/digest"),
            "The digest of 11 months": took(f"/digest?from_month={closed - 8}"),
            "The table of domains": took("/domains"),
        }


def measure(bench):
    small, wide = (timings(bench.campaign(size), size[1]) for size in SIZES.values())
    yield Table(("Page", *SIZES), [(name, small[name], wide[name]) for name in small])
