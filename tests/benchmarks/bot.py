"""The Discord bot.

The real bot answers a stand-in for Discord on loopback. A GM or a player runs each command, asks each
autocomplete, and uses one button, list or form for each action that the replies lead to. Every step is taken
twice from the same database, and the second is timed, until the bot's last message.
"""

import os
import re
from contextlib import closing
from unittest.mock import patch

from api.discord.toolkit.commands import COMMANDS
from tests.benchmarks.bench import SIZES
from tests.benchmarks.figures import Table
from tests.benchmarks.timing import seconds
from tests.benchmarks.tour import BESIEGER, CAMPAIGN, Tour
from tests.guards.discord_walker import GMS_COMMANDS, DiscordWalker
from tests.support.bot import RunningBot
from tests.support.cast import Client, Web
from tests.support.discord_stand_in.server import Discord

OPTIONS = r" \w+:.*"


def commands(tour, guest):
    """With the options that each needs to do its work."""
    options = {
        "invite": {"user": guest},
        "link": {"code": "ABCD-EFGH"},
        "build": {"structure": "tower"},
        "march": {"target": tour.raider, "aim": "raid"},
        "letter": {"to": tour.neighbour},
        "treaty": {"to": tour.foe, "bond": "peace"},
        "hold": {"name": "Wrenhold", "hex": "0508"},
    }
    return [(name, options.get(name, {})) for name in COMMANDS]


def walk(bot, user, asked):
    walker = DiscordWalker(bot, user, most=lambda _: 1)
    for step in walker.run(asked):
        step.before.restore()
        if not step.pressed:
            yield f"`{re.sub(OPTIONS, '', step.way)}`", seconds(step.take, user)
        elif step.action:
            yield f"The action `{step.action.removeprefix('api.discord.')}`", seconds(step.take, user)
    for name, _ in asked:
        for option in (key for key, it in COMMANDS[name].parameters.items() if it.option.complete):
            user.autocomplete(name, option, "o")
            yield f"`/{name}` completes `{option}`", seconds(user.autocomplete, name, option, "o")


def times(web, campaign):
    web.serve(campaign.server)
    before = Tour(web, campaign)
    before.pose_a_dilemma()
    before.close()
    tour = Tour(web, campaign).furnish()
    with patch.dict(os.environ, no_proxy="127.0.0.1"), Discord() as discord:
        bot, found = RunningBot(campaign.server, discord), {}
        bot.start()
        asked = commands(tour, discord.user("Guest"))
        parts = {
            campaign.tokens[0]: [it for it in asked if it[0] not in GMS_COMMANDS],
            campaign.tokens[BESIEGER]: [("siege", {})],
            campaign.gm_token: [it for it in asked if it[0] in GMS_COMMANDS],
        }
        for place, (token, part) in enumerate(parts.items()):
            user = discord.user(f"Member {place}", admin=token == campaign.gm_token)
            user.run("link", code=Client(web, token).post(tour.path(CAMPAIGN + "/discord/code"))["code"])
            found |= walk(bot, user, part)
        bot.stop()
    campaign.server.database.close()
    return found


def measure(bench):
    with closing(Web()) as web:
        yield Table.of("What", {name: times(web, bench.campaign(size)) for name, size in SIZES.items()})
