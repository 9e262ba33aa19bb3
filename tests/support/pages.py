"""Robin, Sam and the GM, each signed in to the pages."""

import pytest

from tests.support.reader import Reader


@pytest.fixture
def gm(table):
    return Reader(table.web).join(table, table.gm)


@pytest.fixture
def robin(table):
    return Reader(table.web).join(table, table.robin)


@pytest.fixture
def sam(table):
    return Reader(table.web).join(table, table.sam)


@pytest.fixture
def ashford(table):
    """The address of Robin's domain."""
    return f"{table.path}/domains/{table.ashford}"
