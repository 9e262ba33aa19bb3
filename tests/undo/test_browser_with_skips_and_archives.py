"""Undo, time skips and archives in a real browser."""

import pytest

from domains.services.accounts.links import host_link
from domains.services.skips import running
from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER


@pytest.mark.parametrize("phone", [False, True])
def test_a_gm_skips_undoes_and_hands_the_archive_to_a_host(table, server, visit, inspect, phone, tmp_path):
    plan = {"conditions": [{"focus": "taxation", "treasury_below": 50_000}]}
    table.gm.put(f"/domains/{table.domain('The Barony of High Unktar', siz=9)}/plan", plan)
    tab = visit(table.gm, phone=phone)
    tab.goto(f"{table.path}/skips")
    inspect(tab, "skips")

    skip = running.start_skip(server.operator(), table.id, running.NewSkip(months=6))
    steps = running.run_skip(server, table.id, skip.id)
    tab.goto(f"{table.path}/skips/{skip.id}")
    next(steps), next(steps)
    tab.get_by_text("2 of 6 months closed").wait_for()
    inspect(tab, "skip-running")
    list(steps)
    tab.get_by_role("heading", name="Months 1 to 6").wait_for()
    inspect(tab, "skip-digest")

    table.order(table.ashford, "growth", by=table.robin)
    table.gm.patch(f"/domains/{table.saltmarch}", {"treasury": 4200, "reason": "A fine for smuggling"})
    tab.get_by_role("link", name="Undo this skip").click()
    tab.get_by_label("Reason").fill("Too far")
    inspect(tab, "undo")
    tab.get_by_label("Also undo").check()
    tab.get_by_role("button", name="Undo months 1 to 6").click()
    tab.get_by_text("is undone, and the campaign is paused").first.wait_for()
    inspect(tab, "undone")
    assert table.month == 1
    tab.goto(f"{table.path}/skips/{skip.id}")
    inspect(tab, "skip-undone")

    tab.goto(f"{table.path}/settings")
    inspect(tab, "archive")
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download the archive").click()
    download.value.save_as(tmp_path / "marches.zip")

    host = visit(phone=phone)
    host.goto(host_link(server).path)
    host.locator("main form button").first.click()
    host.get_by_text("Import a campaign").click()
    host.get_by_label("Archive").set_input_files(tmp_path / "marches.zip")
    inspect(host, "archive-import")
    host.get_by_role("button", name="Import the campaign").click()
    host.get_by_text("has arrived").wait_for()
