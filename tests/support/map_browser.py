"""A map in a real browser, used as a hand would use it."""

import itertools

_ON_THE_PAGE = "(await import('/static/map/page.js')).viewport"
_SMALL = "document.querySelector('[data-small-map]').viewport"


class MapTab:
    def __init__(self, tab, address=None, *, small=False):
        self.tab, self._viewport = tab, _SMALL if small else _ON_THE_PAGE
        if address:
            tab.goto(address)
        tab.wait_for_selector(".hex-map[data-ready]")
        self._touch = tab.context.new_cdp_session(tab)

    def ask(self, script, argument=None):
        """``script`` is an expression of ``viewport``, ``named`` and ``it``, which is the argument."""
        names = f"const viewport = {self._viewport}, {{ named }} = await import('/static/map/hexes.js')"
        return self.tab.evaluate(f"async (it) => {{ {names}; return {script}; }}", argument)

    def point(self, name):
        box = self.tab.locator(".hex-map").bounding_box()
        within = self.ask("viewport.map.latLngToContainerPoint(viewport.pointOf(named(it)))", name)
        return box["x"] + within["x"], box["y"] + within["y"]

    @property
    def view(self):
        return self.ask("({ ...viewport.map.getCenter(), zoom: viewport.map.getZoom() })")

    def drawn(self, name):
        """What the page takes the hex to be."""
        return self.ask("viewport.chart.describe(named(it))", name)

    def until(self, script, argument=None):
        looked = f"{{ while (!({script})) await new Promise(requestAnimationFrame); }}"
        late = "new Promise((_, fail) => setTimeout(fail, 20000, new Error('It never came to pass')))"
        self.ask(f"Promise.race([(async () => {looked})(), {late}])", argument)

    def until_drawn(self, name, words):
        self.until("viewport.chart.describe(named(it[0])).includes(it[1])", [name, words])

    def colour(self, name):
        """Of the ground's canvas, low in the hex and clear of its symbol."""
        x, y = self.point(name)
        return self.ask(
            """(await new Promise(requestAnimationFrame), [...document.querySelectorAll("canvas.leaflet-tile")].flatMap((tile) => {
              const box = tile.getBoundingClientRect(), low = 0.7 * viewport.map.options.crs.scale(viewport.map.getZoom());
              const [x, y] = [it[0] - box.x, it[1] + low - box.y].map((at) => (at * tile.width) / box.width);
              return Math.min(x, y) >= 0 && Math.max(x, y) < tile.width ? [...tile.getContext("2d").getImageData(x, y, 1, 1).data] : [];
            }))""",  # noqa: E501
            [x, y],
        )

    def choose(self, name):
        self.tab.get_by_role("radio", name=name, exact=True).check()

    def click(self, name):
        self.tab.mouse.click(*self.point(name))

    def tap(self, name):
        self.tab.touchscreen.tap(*self.point(name))

    def drag(self, *names, button="left"):
        first, *rest = map(self.point, names)
        self.tab.mouse.move(*first)
        self.tab.mouse.down(button=button)
        for point in rest:
            self.tab.mouse.move(*point, steps=2)
        self.tab.mouse.up(button=button)

    def touch(self, *paths, steps=4):
        """Each finger goes from the first point of its path to the second. They land one after another."""

        def send(kind, points):
            fingers = [{"x": x, "y": y, "id": key} for key, (x, y) in enumerate(points)]
            self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

        for landed in itertools.accumulate([start] for start, _ in paths):
            send("touchStart", landed)
        for share in (step / steps for step in range(1, steps + 1)):
            send("touchMove", [[a + (b - a) * share for a, b in zip(*path, strict=True)] for path in paths])
        send("touchEnd", [])

    def swipe(self, start, end):
        self.touch((self.point(start), self.point(end)))

    def panel_of(self, name):
        self.tab.wait_for_selector(f"#overview:not([aria-busy]) #panel[data-hex='{name}']")
        return self.tab.locator("#panel")
