import pytest


@pytest.fixture
def discord():
    """The test fails if Discord refused anything that it has not taken with ``take_refused``."""
    from tests.support.discord_stand_in.server import Discord

    with Discord() as stand_in:
        yield stand_in
    assert not stand_in.refused, f"Discord refused: {stand_in.refused}"
