"""A weekly campaign whose table's channel is ``room``, at a stand-in for Discord."""

from dataclasses import replace

import pytest

from tests.support.cast import Table
from tests.support.discord import connect


@pytest.fixture
def room(discord):
    return discord.room()


@pytest.fixture
def server(server, discord):
    return replace(server, webhook_origins=(discord.origin,), public_url="https://marches.example")


@pytest.fixture
def table(web, room):
    """Month 1 is due on Sunday 10 January at 18:00."""
    table = Table(web, schedule="0 18 * * 0")
    connect(table, room)
    return table
