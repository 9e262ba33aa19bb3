"""A real server and a real Chromium. MARGRAVE_TEST_SHOTS names a folder for screenshots."""

import os
import shutil
import threading
from pathlib import Path

import pytest
import uvicorn

from api.serving import listen
from tests.support.reader import invitation

PHONE, DESKTOP = {"width": 375, "height": 740}, {"width": 1280, "height": 800}
#: What Chromium and htmx log of a request that fails.
FAILED = ("status of 502", "status of 503", "net::ERR_", "htmx:afterRequest", "htmx:sendError")
#: What a browser shows does not depend on the database.
IN_A_BROWSER = [pytest.mark.browser, pytest.mark.parametrize("backend", ["sqlite"])]


@pytest.fixture(scope="module")
def chromium():
    """For one module at a time, because Playwright's event loop keeps other tests from running their own."""
    playwright = pytest.importorskip("playwright.sync_api")
    pytest.importorskip("axe_playwright_python")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def site(web):
    """The address of the test's server."""
    with listen("127.0.0.1", 0) as listener:
        running = uvicorn.Server(uvicorn.Config(web.app, log_config=None, lifespan="off"))
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        running.should_exit = True
        thread.join()


@pytest.fixture
def visit(chromium, site, request):
    """Opens a browser of its own, signed in as a member of ``table`` or as nobody."""
    contexts, errors = [], []

    def note(message, outage):
        # Chromium also logs a page whose own status is a refusal, such as a form with a mistake.
        expected = "status of 4" in message.text or (outage and any(each in message.text for each in FAILED))
        refused = expected and ("/static/" not in message.location["url"] or message.text.startswith("htmx:"))
        if message.type == "error" and not refused:
            errors.append(message.text)

    def open_browser(member=None, *, phone=False, dark=False, zone="Europe/London", outage=False):
        context = chromium.new_context(
            base_url=site,
            viewport=PHONE if phone else DESKTOP,
            has_touch=phone,
            color_scheme="dark" if dark else "light",
            timezone_id=zone,
            locale="en-GB",
        )
        contexts.append(context)
        tab = context.new_page()
        tab.on("console", lambda message: note(message, outage))
        tab.on("pageerror", lambda error: errors.append(str(error)))
        tab.on("dialog", lambda dialog: dialog.accept())
        if member:
            tab.goto(invitation(request.getfixturevalue("table"), member))
            tab.get_by_role("button", name="Join the campaign").click()
            tab.wait_for_url("**/campaigns/**")
        return tab

    yield open_browser
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def inspect(chromium):
    """Fails on a serious axe-core finding, or on a page that is wider than its window."""
    from axe_playwright_python.sync_playwright import Axe

    def look(tab, name):
        tab.wait_for_load_state()
        if folder := os.environ.get("MARGRAVE_TEST_SHOTS"):
            size = "phone" if tab.viewport_size == PHONE else "desktop"
            scheme = "dark" if tab.evaluate("matchMedia('(prefers-color-scheme: dark)').matches") else "light"
            tab.screenshot(path=Path(folder) / f"{name}-{size}-{scheme}.png", full_page=True, caret="initial")
        # To preload, axe fetches the style sheets itself, and the page's policy would log an error.
        findings = (
            Axe().run(tab, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
        )
        serious = [each for each in findings if each["impact"] in ("serious", "critical")]
        assert [(name, each["id"], each["nodes"][0]["html"]) for each in serious] == []
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} scrolls sideways"

    return look


@pytest.fixture
def tour(visit, inspect):
    """Inspects each of a member's pages, given by name, on a dark phone and on a light desktop."""

    def go(member, paths):
        for phone in (True, False):
            tab = visit(member, phone=phone, dark=phone)
            for name, path in paths.items():
                assert tab.goto(path).ok, name
                inspect(tab, name)

    return go
