import pytest


@pytest.fixture
def discord(monkeypatch):
    """The test fails if Discord refused anything that it has not taken with ``take_refused``."""
    from tests.support.discord_stand_in.server import Discord

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Discord() as stand_in:
        yield stand_in
    assert not stand_in.refused, f"Discord refused: {stand_in.refused}"
