"""The Discord bot. Each module here holds a feature's commands, and is found by itself."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from domains.services.core.server import Server
from domains.services.discord.connection import WORDS, Report, State, give_up_turn
from domains.services.hosting.outages import OUTAGES, report_outage

log = logging.getLogger("margrave")


@contextmanager
def running(server: Server) -> Iterator[None]:
    """The bot runs beside the work inside, if it has a token. Only then is discord.py imported."""
    if server.discord is None:
        yield
    elif find_spec("discord") is None:
        log.error(WORDS[State.NOT_INSTALLED])
        try:
            give_up_turn(server, "", Report(State.NOT_INSTALLED))
        except OUTAGES as error:
            report_outage(error)
        yield
    else:
        from api.discord.toolkit.connection import Bot

        with Bot(server, server.discord):
            yield
