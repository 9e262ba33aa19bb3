import pytest

from tests.desk.conftest import crowded, table  # noqa: F401


class Gm:
    """A GM on Discord."""

    def __init__(self, user):
        self.user, self.run = user, user.run

    def open(self, kind):
        """The card of the first thing of this kind."""
        listed = self.run("desk")
        if listed.options:
            listed = self.user.choose(listed, f"{kind.capitalize()} (")
        return self.user.press(listed, next(it for it in listed.buttons if it.endswith(kind.capitalize())))

    def do(self, reply, *steps):
        """A step is a button's label, what to type into a form, or a list of choices."""
        for step in steps:
            if isinstance(step, dict):
                reply = self.user.submit(reply, step)
            else:
                reply = (
                    self.user.press(reply, step) if isinstance(step, str) else self.user.choose(reply, *step)
                )
            assert reply.private
        return reply

    def settle(self, kind, *steps):
        return self.do(self.open(kind), *steps)


@pytest.fixture
def gm(table, bot):  # noqa: F811
    return Gm(bot.link(table, table.gm, "Gwen"))


@pytest.fixture
def kit(table, bot):  # noqa: F811
    """A second GM."""
    return Gm(bot.link(table, table.player("Kit", role="gm"), "Kit"))
