"""The cast that tests share: a frozen clock, the app behind httpx, and a campaign with its people."""

import csv
import io
import itertools
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial

import httpx
from anyio.from_thread import start_blocking_portal

from api.app import create_app, serve_from
from domains.rules.dice.sources import SeededDice
from domains.storage.tables.campaigns import MonthRow

HOST_TOKEN = "the-host-token-of-the-tests"


class Clock:
    """Stands at noon on Monday 4 January 2027 until it is moved."""

    def __init__(self):
        self.now = datetime(2027, 1, 4, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **length):
        self.now += timedelta(**length)


class Web:
    """The app, called in process. Building it is slow, so one app serves each test's server in turn."""

    def __init__(self):
        self._stack = ExitStack()
        self._portal = self._stack.enter_context(start_blocking_portal())
        self.app = self.server = None

    def serve(self, server):
        self.server, self.app = server, self.app or create_app(server)
        serve_from(self.app, server)

    def browser(self, base_url="http://margrave.test"):
        """An async client with a cookie jar of its own, for ``send``."""
        return httpx.AsyncClient(transport=httpx.ASGITransport(self.app), base_url=base_url)

    def send(self, client, method, path, **options):
        return self._portal.call(partial(client.request, method, path, **options))

    def request(self, method, path, **options):
        return self.send(self.browser(), method, path, **options)

    def close(self):
        self._stack.close()


class Client:
    """Calls the API with one token. A call returns the JSON, and fails unless the status is as expected."""

    def __init__(self, web, token, id=None):
        self.web, self.token, self.id = web, token, id

    def raw(self, method, path, json=None, key=None, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        if key:
            headers["Idempotency-Key"] = key
        return self.web.request(method, f"/api/v1{path}", json=json, headers=headers, **options)

    def call(self, method, path, json=None, expect=None, **options):
        reply = self.raw(method, path, json, **options)
        assert reply.status_code == expect if expect else reply.is_success, (reply.status_code, reply.text)
        return reply.json() if reply.content else None

    def __getattr__(self, method):
        if method not in ("get", "post", "put", "patch", "delete"):
            raise AttributeError(method)
        return partial(self.call, method.upper())

    def csv(self, path):
        reply = self.raw("GET", path)
        assert reply.status_code == 200, reply.text
        return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"), newline="")))


class Table:
    """A campaign with a GM. Robin rules Ashford and Sam rules Saltmarch, each with SIZ 5 and 5,000s."""

    def __init__(self, web, **campaign):
        self.web = web
        self.host = Client(web, HOST_TOKEN)
        founded = self.host.post("/campaigns", {"name": "The Marches", **campaign})
        self.id, self.path = founded["id"], f"/campaigns/{founded['id']}"
        self.gm = Client(web, founded["gm_token"], founded["you"]["id"])
        self.robin, self.sam = self.player("Robin"), self.player("Sam")
        self.ashford = self.domain("Ashford", player_id=self.robin.id)
        self.saltmarch = self.domain("Saltmarch", player_id=self.sam.id)

    @classmethod
    def of(cls, gm, campaign_id):
        """A campaign that is there already. It has only its GM, and none of the cast."""
        table = cls.__new__(cls)
        table.web, table.gm, table.id, table.path = gm.web, gm, campaign_id, f"/campaigns/{campaign_id}"
        return table

    def player(self, name, **fields):
        added = self.gm.post(f"{self.path}/players", {"name": name, **fields})
        return Client(self.web, added["token"], added["id"])

    def domain(self, name, siz=5, treasury=5000, **fields):
        """The new domain's id."""
        return self.gm.post(
            f"{self.path}/domains", {"name": name, "siz": siz, "treasury": treasury, **fields}
        )["id"]

    @property
    def month(self):
        return self.gm.get(self.path)["month"]

    def books(self, domain_id):
        return self.gm.get(f"/domains/{domain_id}")

    def order(self, domain_id, focus, by=None, expect=None, **fields):
        path = f"/domains/{domain_id}/orders/{self.month}"
        return (by or self.gm).put(path, {"focus": focus, **fields}, expect=expect)

    def close(self, rolls=None):
        """Close the month. ``rolls`` forces a few d20, by label: ``{f"{domain_id}/unrest/1": 4}``."""
        month = self.month
        if rolls:
            # Unrest would take back a forced growth, so it stays calm unless it is forced too.
            calm = {label.replace("/growth/", "/unrest/") for label in rolls} - rolls.keys()

            def fits(dice):
                forced = all(dice.roll(label, 20) == value for label, value in rolls.items())
                return forced and all(dice.roll(label, 20) > 15 for label in calm)

            seeds = (number.to_bytes(32, "big") for number in itertools.count())
            seed = next(each for each in seeds if fits(SeededDice(each)))
            with self.web.server.database.writing() as db:
                db.get_one(MonthRow, (self.id, month)).seed = seed.hex()
                db.commit()
        return self.gm.post(f"{self.path}/months/{month}/close")

    def report(self, domain_id, month=None):
        """The text of the domain's report, by default for the month that closed last."""
        return self.gm.get(f"/domains/{domain_id}/reports/{month or self.month - 1}")["text"]

    def assert_ledgers_balance(self):
        sums = {}
        for row in self.gm.csv(f"{self.path}/ledger.csv"):
            sums[row["domain_id"]] = sums.get(row["domain_id"], 0) + int(row["amount"])
        for domain in self.gm.get(f"{self.path}/domains?limit=1000")["items"]:
            assert sums.get(domain["id"], 0) == domain["treasury"], domain["name"]
