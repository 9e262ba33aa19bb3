"""Sam looks everywhere, and learns nothing that is Robin's or the GM's to know."""

import re

import pytest

from domains.storage.tables.campaigns import MonthRow
from tests.guards.addresses import readable_routes
from tests.guards.walker import Walker, said
from tests.guards.world import WEBHOOK

#: A reply may happen to be as many bytes long as a secret hex has for its number.
NO_LENGTH = "(?<!'content-length', ')"


def figure(number):
    return rf"(?<![\w.])({number}|{number:,})(?![\da-f])"


@pytest.fixture
def guarded(world):
    """A pattern for each secret that a GM may read."""
    books = world.books(world.ashford)
    months = world.gm.csv(f"{world.home}/history.csv")
    treasuries = {books["treasury"], *(int(month["treasury_end"]) for month in months)}
    return {
        "an order": "Shadowlevy",
        "a Discord account": "shadowaccount",
        "a standing plan": figure(31_415_926),
        "a treasury": "|".join(map(figure, treasuries)),
        "the reason for a grant": "Dragonhoard",
        "troops": f"Nightwatch|Gatewardens|Moonriders|Vanguard|{figure(books['troops'])}",
        "a march": f"{world.ids['march_id']}|asks to march",
        "a GM's note": "Doomsday",
        "a ruler's note": "Poisonplot",
        "a hidden domain": f"Wolfden|Greymuzzle|Wolfpack|{world.lair}",
        "a hidden character": f"Whisperer|{world.spy}|{world.ambush}",
        "a character's sheet": "Oathbreaker",
        "a secret page of lore": f"Nightcult|{world.cult}",
        "private lore": "Sunsecret|Hiddenwell|Dearest",
        "a petition": f"Dwarfhire|Mithril|Lostmine|{world.ids['petition_id']}|{world.answered}",
        "a letter": f"Poisoned greetings|{world.ids['conversation_id']}",
        "a treaty": f"Bloodoath|Olivebranch|Moonpact|{world.ids['treaty_id']}|{world.offered}|{world.pact}",
        "what is coming": f"Doomclock|Hellgate|{world.ids['clock_id']}|{world.ids['scheduled_id']}",
        "the event table": "Bloodrain|Redskies|Cloudgiant",
        "a draw": f"Stormsurge|{world.ids['draw_id']}",
        "a hook": f"Riddlegame|{world.ids['hook_id']}",
        "a dilemma’s options": f"Dice with it|{world.ids['dilemma_id']}",
        "the GMs’ seed of a closed month": world.gm.get(f"{world.path}/months/1/dice")["gm_seed"],
        "what the fog covers": "Unseenvale|Wyrmnest|Fogspire|Mistbones|glasswaste|#abcdef|"
        + NO_LENGTH
        + figure(1717),
        "the GMs’ text of a hex": "Smugglerhole",
        "a secret site": f"Gloompit|{world.pit}",
        "what a site holds": f"Bonegnawers|Trapdoor|{figure(271_828)}",
        "the GMs’ text of an expedition": "Cursecoin",
        "a petition for a hold": f"Larkhold|{world.hold}",
        "a project": "Starfort",
        "an effect": "Blackblight",
    }


@pytest.fixture
def sealed(world):
    """A pattern for each secret that nobody may read."""
    with world.web.server.database.reading() as db:
        month = db.get_one(MonthRow, (world.id, world.ids["month"]))
        seed = f"{month.seed}|{month.gm_seed}"
    tokens = "|".join(re.escape(each.token) for each in (world.gm, world.robin, world.host))
    return {"the open month's seed": seed, "a webhook address": WEBHOOK.rpartition("/")[2], "a token": tokens}


def found_in(reply, secrets):
    """An id that the request itself gave is no news."""
    text, asked = said(reply), str(reply.request.url)
    return {
        name
        for name, pattern in secrets.items()
        if any(match[0] not in asked for match in re.finditer(pattern, text))
    }


def test_another_player_finds_no_secret_on_any_route(world, guarded, sealed):
    sam, leaks = Walker(world, world.sam), []
    for walk in (sam.read_everything, sam.call_everything, sam.send_every_form):
        for route, reply in walk():
            assert reply.status_code < 500, route
            leaks += [f"{reply.request.url}: {name}" for name in found_in(reply, guarded | sealed)]
    assert not leaks, "\n".join(leaks)


def test_open_books_still_keep_orders_plans_marches_and_all_that_is_hidden(world, guarded, sealed):
    world.gm.patch(world.path, {"open_books": True})
    sam, found = Walker(world, world.sam), {}
    for _, reply in sam.read_everything():
        found |= dict.fromkeys(found_in(reply, guarded | sealed), reply.request.url)
    opened = {"a treasury", "the reason for a grant", "troops", "a project", "an effect"}
    assert found.keys() == opened, found


def test_odds_are_no_way_to_measure_anothers_army_or_character(world):
    statuses = [reply.status_code for reply in Walker(world, world.sam).ask_for_odds()]
    assert statuses == [403, 403, 404, 404, 403, 403, 403, 404, 404]


def test_the_same_walk_shows_a_gm_every_route_and_all_but_the_sealed_secrets(world, guarded, sealed):
    reached, found = set(), set()
    for route, reply in Walker(world, world.gm).read_everything():
        assert reply.status_code < 500, route
        found |= found_in(reply, guarded | sealed)
        if reply.status_code < 400:
            reached.add(route)
    # Only the host founds campaigns and sees the bot's state, and a month has closed since the skip.
    refused = {"/new-campaign", "/api/v1/discord", "/api/v1/campaigns/{campaign_id}/skips/{skip_id}/undo"}
    assert set(readable_routes(world)) - reached == refused
    assert found == guarded.keys()
