import pytest

from tests.support.cast import HOST_TOKEN, Client


class Blank:
    """A campaign with a GM and nothing else."""

    def __init__(self, web):
        founded = Client(web, HOST_TOKEN).post("/campaigns", {"name": "The Fens"})
        self.id, self.path = founded["id"], f"/campaigns/{founded['id']}"
        self.gm = Client(web, founded["gm_token"])


@pytest.fixture
def blank(web):
    return Blank(web)
