"""The map's page on a phone.

Chromium, 390 by 780 points at a density of 2, with its processor slowed four times and no graphics card. The
reader is a GM, who gets the whole of a generated map. Bytes are those sent for a first visit. The first
draw runs from the request for the page. A pan moves 12 points a frame, and its figure is the mean processor
time of the page's main thread, with the drawing of the tiles that come into view.
"""

import shutil
from dataclasses import replace
from functools import partial

import httpx

from domains.rules.realm.map.generator.making import generated
from domains.services.accounts.links import invite
from domains.services.campaigns.settings import get_campaign
from domains.services.core.transactions import writing
from domains.services.map.replacing import replace_map
from tests.benchmarks.bench import serving
from tests.benchmarks.campaign import found, open_server, random_domains
from tests.benchmarks.figures import Table, amount
from tests.benchmarks.timing import usual_seconds

#: Hexes along a side, and domains.
SIZES = {"200 by 200, 12 domains": (200, 12), "500 by 500, 1,000 domains": (500, 1_000)}
SLOWED = 4
_NOTE_FIRST_DRAW = """new MutationObserver(
  () => requestAnimationFrame(() => (window.drawn ??= performance.now())))
  .observe(document, { subtree: true, attributeFilter: ["data-ready"] })"""
_SENT = """(part) => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .filter(({ name }) => name.includes(part)).reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)"""
_MAP = '(await import("/static/map/page.js")).viewport.map'
_PAN = f"""async (frames) => {{
  for (const map = {_MAP}; frames--; await new Promise(requestAnimationFrame)) {{
    map.panBy([0, 12], {{ animate: false }});
  }}
}}"""
FRAMES = 40
#: By the points in a hex's side.
ZOOMS = {32: 20, 8: 12, 2: 4}


def mapped(bench, side, count):
    grid = generated(str(bench.seed), side, side)
    places = bench.chance.sample(grid.hexes(), count)
    domains = [
        replace(it, hex=at) for it, at in zip(random_domains(bench.chance, count), places, strict=True)
    ]
    campaign = found(open_server(bench.folder()), domains)
    with writing(campaign.server.operator(), campaign.id) as seat:
        replace_map(seat, grid)
    return campaign


def timings(browser, campaign):
    gm = get_campaign(campaign.server.caller(campaign.gm_token), campaign.id).you
    link, path = invite(campaign.server.operator(), campaign.id, gm.id).path, f"/campaigns/{campaign.id}/map"
    phone = {"viewport": {"width": 390, "height": 780}, "device_scale_factor": 2, "has_touch": True}
    with serving(campaign) as live, browser.new_context(base_url=live.address, **phone) as context:
        tab = context.new_page()
        tab.goto(link)
        tab.get_by_role("button", name="Join the campaign").click()
        tab.wait_for_url("**/campaigns/**")
        cookies = {each["name"]: each["value"] for each in context.cookies()}
        with httpx.Client(base_url=live.address, cookies=cookies, trust_env=False) as http:
            served = {
                "The server draws a hex's panel": usual_seconds(partial(http.get, f"{path}?hex=5050")),
                "The server packs the chart": usual_seconds(partial(http.get, f"{path}/chart.json")),
            }
        tools = context.new_cdp_session(tab)
        tools.send("Network.clearBrowserCache")
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def worked():
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

        tab.add_init_script(_NOTE_FIRST_DRAW)
        tab.goto(path)
        tab.wait_for_selector("[data-ready]")
        found_out = {
            "The first draw": tab.evaluate("new Promise((go) => requestAnimationFrame(() => go(drawn)))")
            / 1000,
            "Of that, the page's own work": worked(),
            "Sent in all": amount(tab.evaluate(_SENT, "/") / 1000, "kB"),
            "Of that, the chart": amount(tab.evaluate(_SENT, "chart.json") / 1000, "kB"),
        }
        for points, zoom in ZOOMS.items():
            tab.evaluate(f"async () => void {_MAP}.setView([170, 150], {zoom}, {{ animate: false }})")
            tab.evaluate(_PAN, 2)
            before = worked()
            tab.evaluate(_PAN, FRAMES)
            found_out[f"A frame of a pan, at {points} points to a hex's side"] = (worked() - before) / FRAMES
    return found_out | served


def measure(bench):
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        figures = {name: timings(browser, mapped(bench, *size)) for name, size in SIZES.items()}
    yield Table.of("What", figures)
