import random
import secrets

import pytest

from tests.guards.world import World


@pytest.fixture
def chance(web, monkeypatch):
    """The source of the server's seeds and tokens, so that a failure can be repeated."""
    source = random.Random(1)
    monkeypatch.setattr(secrets, "token_bytes", lambda count=None: source.randbytes(count or 32))
    monkeypatch.setattr(secrets, "choice", source.choice)
    return source


@pytest.fixture
def world(web, chance):
    return World(web)
