"""Two worlds differ only in their secrets, and all that reaches Sam is the same in both, byte for byte.

This finds what no planted word gives away: a count, a gap, a name in a column, a refusal.
Ids and dice are alike because both worlds draw them from one seeded source, and the clock stands still.
"""

import csv
import difflib
import io
import re
from unittest.mock import MagicMock

import pytest

from api.discord.toolkit.commands import COMMANDS
from api.openapi import PREFIX
from tests.guards import secrets_kept
from tests.guards.discord_by_difference import SamOnDiscord, commands
from tests.guards.routes import pages
from tests.guards.walker import Walker, said
from tests.guards.world import WHY
from tests.support.armies import enlist, stir_up
from tests.support.databases import on_both_if_asked
from tests.support.discord import would_post
from tests.support.draws import BRIDGE, WINDFALL, plant, set_die, use_rows

pytestmark = on_both_if_asked

_LINE_NUMBER = re.compile(r'("seq":|"next_cursor":|cursor=)\d+')


def without_line_numbers(reply):
    """A line's id is its place in the campaign's whole journal."""
    text = said(reply)
    if reply.headers.get("content-type", "").startswith("text/csv"):
        rows = csv.DictReader(io.StringIO(reply.text.lstrip("\ufeff"), newline=""))
        text = text.replace(reply.text, "\n".join(str(row | {"seq": ""}) for row in rows))
    return re.sub(r"\('content-length', '\d+'\)", "", _LINE_NUMBER.sub(r"\1", text))


class Twins:
    def __init__(self, world, bot, chance, open_books):
        self.world, self.chance = world, chance
        world.kit, world.fen = world.player("Kit"), world.domain("Fen")
        world.crypt = world.domain("Crypt", hidden=True)
        enlist(world, world.fen, 2000, "Fenmen")
        world.gm.patch(world.path, {"open_books": open_books})
        world.gm.patch(f"{world.path}/schedule", {"deadline": "2027-01-05T06:00:00Z"})
        self.secrets = secrets_kept.SECRETS + (() if open_books else (secrets_kept.books,))
        self.sam = Walker(world, world.sam)
        self.sam.choices["domain_id"] += [world.unktar, world.fen]
        self.on_discord = SamOnDiscord(world, bot, chance)
        self.start, self.walked = world.rows(), set()

    def live(self, side):
        """What Sam learns, by the moment and the request."""
        world, sam, seen = self.world, self.sam, {}
        world.restore(self.start)
        for secret in self.secrets:
            self.chance.seed(secret.__name__)
            secret(world, side)
        seen |= self._look("in the month", sam.call_everything, sam.send_every_form)
        secrets_kept.reveal_nothing_at_the_close(world)
        self.chance.seed("close")
        plant(world, world.saltmarch, BRIDGE)
        # Rebels in Fen make its pages show the troops that could meet them.
        revolt = stir_up(world, world.fen)
        seen |= self._look("after the close", sam.call_everything, sam.send_every_form)
        self.chance.seed("skip")
        world.gm.post(f"{revolt}/settle", {"outcome": "put_down", **WHY})
        # The die draws for the hidden domains too, of which one side has more.
        use_rows(world, WINDFALL, BRIDGE)
        set_die(world, 2)
        world.gm.post(f"{world.path}/skips", {"months": 3, "stop_at_trouble": False})
        return seen | self._look("after a skip")

    def _look(self, moment, *other_walks):
        sam, seen = self.sam, {}
        sam.catch_up()
        for walk in (sam.read_everything, *other_walks):
            self.chance.seed("look")
            for route, reply in walk():
                assert reply.status_code < 500, reply.request.url
                self.walked.add((reply.request.method, route))
                seen[f"{moment}: {reply.request.method} {reply.request.url}"] = without_line_numbers(reply)
                self.chance.seed("look")
        seen[f"{moment}: odds"] = "\n".join(map(said, sam.ask_for_odds()))
        seen[f"{moment}: Discord"] = "\n".join(would_post(self.world.web.server))
        told = self.on_discord.look(deep=moment == "after the close")
        return seen | {f"{moment}: {way}": reply for way, reply in told.items()}


def differences(one, other):
    words = [re.findall(r"[^<>,]+", text) for text in (one, other)]
    return " ".join(list(difflib.unified_diff(*words, n=1, lineterm=""))[2:])[:600]


@pytest.mark.parametrize("open_books", [False, True], ids=["closed books", "open books"])
def test_another_player_cannot_tell_two_worlds_apart_by_their_secrets(world, bot, chance, open_books):
    twins = Twins(world, bot, chance, open_books)
    one, other = twins.live(0), twins.live(1)
    leaks = [
        f"{key}\n    {differences(one[key], other[key])}"
        for key in one
        if one[key] != other.get(key, one[key])
    ]
    assert not leaks, "\n".join(leaks)
    assert one.keys() == other.keys()
    assert "(month 4) has closed" in one["after the close: Discord"]
    assert any("A chest is found" in told for key, told in one.items() if key.startswith("after a skip"))

    # A secret line keeps its sum, or the books that are open would not add up.
    ledger = world.sam.csv(f"{world.path}/ledger.csv")
    for domain in world.sam.get(f"{world.path}/domains")["items"]:
        booked = sum(int(line["amount"]) for line in ledger if line["domain_id"] == domain["id"])
        assert booked == domain.get("treasury", 0), domain["name"]

    routes = {(method, path) for method in ("GET", "POST") for path in pages(world.web.app, method)}
    routes |= {(method, PREFIX + path) for method, path in world.routes.values()}
    assert routes - twins.walked == set()
    assert twins.on_discord.unwalked == set()
    assert "An unknown domain writes to Saltmarch" in one["after the close: direct messages"]
    assert "Report of Saltmarch" in one["after the close: direct messages"]


def test_every_command_of_the_bot_is_walked(backend):
    assert commands(MagicMock(), None).keys() == COMMANDS.keys()
