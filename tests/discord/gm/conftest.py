import pytest

from tests.desk.conftest import crowded, table  # noqa: F401
from tests.support.discord_replies import follow, open_on_the_desk


class Gm:
    """A GM on Discord."""

    def __init__(self, user):
        self.user, self.run = user, user.run

    def open(self, kind):
        return open_on_the_desk(self.user, kind)

    def settle(self, kind, *steps):
        return follow(self.open(kind), *steps)


@pytest.fixture
def gm(table, bot):  # noqa: F811
    return Gm(bot.link(table, table.gm, "Gwen"))


@pytest.fixture
def kit(table, bot):  # noqa: F811
    """A second GM."""
    return Gm(bot.link(table, table.player("Kit", role="gm"), "Kit"))
