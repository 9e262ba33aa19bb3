import pytest


@pytest.fixture
def robin(table, bot):
    return bot.link(table, table.robin, "Robin")


@pytest.fixture
def sam(table, bot):
    return bot.link(table, table.sam, "Sam")
