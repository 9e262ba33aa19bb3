"""Every address at which something of a ``World`` can be read."""

import itertools
import re
from urllib.parse import urlencode

from api.openapi import PREFIX
from tests.guards.routes import pages

#: Parts of secrets: a domain, a character, a reason, a note, a page, and the words of private lore and post.
SEARCHED = ("wolf", "whisper", "poison", "soon", "cult")


def _queries(world, choices):
    """What a route is asked with, where that decides what it shows."""
    searches = [{"q": words} for words in (*SEARCHED, *choices.get("q", ()))]
    domains = (world.ashford, world.lair, world.unktar)
    return {
        "/war-room": [
            {},
            {"attacker_id": world.ashford, f"from.{world.ashford}.march_id": world.ids["march_id"]},
            *({"site_id": each} for each in (world.ids["site_id"], world.tower, world.pit)),
            *({side: each} for side in ("attacker_id", "defender_id") for each in domains),
        ],
        "/sites": [{}, {"state": "cleared"}, {"state": "secret"}, {"hex": "0403"}],
        "/expeditions": [{}, {"site_id": world.pit}],
        "/construction/new": [{"structure": "tower"}, {"structure": "road", "route": "0603 1203"}],
        "/map/route": [{"from": "0603", "to": each} for each in ("0303", "0803", "1414", "2222")],
        "{campaign_id}/domains/{domain_id}/marches": [
            {},
            *({"target_id": each} for each in (world.mistkeep, world.saltmarch)),
        ],
        "/duel": [
            {"domain_id": world.ashford, "revolt_id": world.ids["revolt_id"]},
            {"battle_id": world.ids["battle_id"]},
        ],
        "/encounters/new/{system}": [{}, {"character_id": world.spy}, {"battle_id": world.ids["battle_id"]}],
        "{campaign_id}/map": [
            {},
            *({"hex": name} for name in ("0303", "0603", "0703", "1414", "1717")),
            *({"from": "0303", "hex": name} for name in ("0603", "1717")),
            *({"find": name} for name in ("Fogsp", "Unseenv", "Mist")),
        ],
        "/forecast": [{"months": 2}],
        "/advice": [{"months": 2}],
        "/reports": [{}, {"month": 1}],
        "/gazette": [{}, {"month": 1}, {"month": world.ids["month"]}],
        "/dice": [{}, {"gms": "true"}, {"month": 1}, {"month": world.ids["month"]}],
        "/notes": [{}, *({"domain_id": each} for each in domains)],
        "/petitions": [{}, {"domain_id": world.ashford}],
        "/letters": [{}, {"domain_id": world.ashford}, {"domain_id": world.lair}],
        "/treaties": [{}, {"status": "ended"}, {"domain_id": world.ashford}, {"domain_id": world.lair}],
        "/treaties/list": [{}, {"status": "ended"}],
        "/sieges": [{}, {"domain_id": world.ashford}, {"domain_id": world.lair}],
        "/letters/new": [{}, {"to": world.lair}],
        "/coming": [{}, *({"edit": world.ids[name]} for name in ("clock_id", "scheduled_id"))],
        "/draws": [{}, {"later": "true"}, {"results": "true"}],
        "/lore": [{}, {"unwritten": "true"}],
        "/search": [*searches, *({"q": words, "cursor": 7} for words in choices.get("q", ()))],
        "/search.csv": searches[-2:],
        "/characters": [{}, {"player_id": world.robin.id}],
        "/encounters": [{}, {"character_id": world.spy}],
    }


def addresses(world, route, choices):
    """The route with each mix of ids. A parameter that the world does not know is a ``KeyError``."""
    if route in world.links:
        return [world.links[route]]
    names = re.findall(r"{(\w+)}", route)
    mixes = itertools.product(*(choices.get(name) or [world.ids[name]] for name in names))
    queries = next((each for end, each in _queries(world, choices).items() if route.endswith(end)), [{}])
    return [
        f"{route.format(**dict(zip(names, mix, strict=True)))}?{urlencode(query)}".rstrip("?")
        for mix in mixes
        for query in queries
    ]


def readable_routes(world):
    api = [PREFIX + path for method, path in world.routes.values() if method == "GET"]
    return api + pages(world.web.app, "GET")
