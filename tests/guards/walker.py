"""A member who tries every route of a ``World``."""

import io
import re
import zipfile

import httpx

from api.openapi import PREFIX
from tests.guards.addresses import addresses, readable_routes
from tests.guards.calls import calls
from tests.guards.forms import fields, forms
from tests.guards.routes import pages
from tests.guards.world import WHY
from tests.support.reader import Reader


class Walker:
    """One member, with their token and their browser."""

    def __init__(self, world, member):
        self.world, self.member = world, member
        self.browser = Reader(world.web).join(world, member).client
        ids = world.ids
        self.choices = {
            "domain_id": [world.ashford, world.saltmarch, world.lair],
            "character_id": [world.ada, world.spy, world.sams],
            "encounter_id": [ids["encounter_id"], world.ambush],
            "battle_id": [ids["battle_id"], world.past_battle],
            "project_id": [ids["project_id"], world.keep],
            "page_id": [
                world.ashford,
                world.saltmarch,
                world.lair,
                world.ada,
                world.spy,
                world.god,
                world.cult,
            ],
            # Nearly every text has one of these, so the file of results holds all that can be found.
            "q": ["e", "o"],
            "readers": ["public", "rulers"],
            "unit_id": [world.foot],
            "hex_name": ["0603", "0703", "1414", "2222"],
            "site_id": [ids["site_id"], world.tower, world.pit],
            "month": [1, ids["month"] - 1, ids["month"]],
        }

    def catch_up(self):
        """Aim at the open month, and at the battles, skips, post and revolts that the member is told of."""
        world, get = self.world, self.member.get
        month = world.ids["month"] = world.month
        self.choices["month"] = [month - 1, month]
        lists = {"battle": "battles", "skip": "skips", "petition": "petitions", "conversation": "letters"}
        lists["treaty"] = "treaties"
        lists["siege"] = "sieges"
        for name, listed in ((f"{thing}_id", listed) for thing, listed in lists.items()):
            self.choices[name] = [
                world.ids[name],
                *(each["id"] for each in get(f"{world.path}/{listed}")["items"]),
            ]
        risen = (
            each for domain in get(f"{world.path}/domains")["items"] for each in domain.get("revolts", ())
        )
        self.choices["revolt_id"] = [world.ids["revolt_id"], *(each["id"] for each in risen)]

    def send(self, method, address, **options):
        if address in self.world.links.values():
            return self.world.web.request(method, address, **options)
        headers = {"Authorization": f"Bearer {self.member.token}"} if address.startswith("/api/") else {}
        return self.world.web.send(self.browser, method, address, headers=headers, **options)

    def read_everything(self):
        for route in readable_routes(self.world):
            for address in addresses(self.world, route, self.choices):
                yield route, self.send("GET", address)

    def call_everything(self):
        world, start = self.world, self.world.rows()
        for name, call in calls(world).items():
            if world.routes[name][0] != "GET":
                for domain_id in self.choices["domain_id"] if "{domain_id}" in world.routes[name][1] else [0]:
                    reply = call.send(world, name, self.member, domain_id=domain_id)
                    yield PREFIX + world.routes[name][1], reply
                    if reply.is_success:
                        world.restore(start)

    def ask_for_odds(self):
        """The calls that take a domain or a character in their body, and only compute."""
        world, mine = self.world, {"character_id": self.world.sams}
        for domain_id in (world.ashford, world.lair):
            for sides in ((world.saltmarch, domain_id), (domain_id, world.saltmarch)):
                matchup = {"attacker": {"domain_id": sides[0]}, "defender": {"domain_id": sides[1]}}
                yield self.member.raw("POST", f"{world.path}/odds/battle", matchup | {"trials": 5})
        marching = {"domain_id": world.ashford, "march_id": world.ids["march_id"]}
        matchup = {"attacker": marching, "defender": {"domain_id": world.saltmarch}, "trials": 5}
        yield self.member.raw("POST", f"{world.path}/odds/battle", matchup)
        for theirs in ({"character_id": world.ada}, {"character_id": world.spy}):
            here = {"campaign_id": world.id}
            yield self.member.raw("POST", "/odds/damage", {"attacker": mine, "defender": theirs, **here})
            duel = {"attackers": [mine], "defenders": [theirs], "trials": 5, **here}
            yield self.member.raw("POST", "/odds/duel", duel)

    def send_every_form(self):
        """Each is aimed at Ashford, and most are refused. A refusal draws the page again."""
        world, start = self.world, self.world.rows()
        token = re.search(r'name="_token" value="([^"]+)"', self.send("GET", "/account").text)[1]
        form = {"_token": token, "_back": f"{world.path}/domains/{world.ashford}", "months": "2", **WHY}
        form |= {"attacker_id": world.ashford, "defender_id": world.lair, "domain_id": world.ashford}
        form |= {"attackers.0.character_id": world.spy, "defenders.0.character_id": world.ada}
        cookies, accepted = httpx.Cookies(self.browser.cookies), 0
        bodies = {route: each.body for route, each in forms(world).items() if isinstance(each.body, dict)}
        for route in pages(world.web.app, "POST"):
            typed = form | fields(bodies.get(route, {}))
            reply = self.send("POST", addresses(world, route, {})[0], data=typed)
            yield route, reply
            accepted += reply.status_code == 303
            if reply.status_code == 303:
                world.restore(start)
                self.browser.cookies = cookies
        assert accepted > 1, "No form got past the check of its token."


def said(reply):
    """All that a reply holds, less what the request itself named."""
    if reply.headers.get("content-type") == "application/zip":
        with zipfile.ZipFile(io.BytesIO(reply.content)) as archive:
            return "".join(archive.read(name).decode() for name in archive.namelist())
    return f"{reply.status_code} {reply.headers.multi_items()} {reply.text}"
