import pytest
from typer.testing import CliRunner

from api.cli import app
from domains.storage.database import Database
from domains.storage.migrate import migrate
from tests.support.live import environment


@pytest.fixture
def database(empty_url, tmp_path):
    """Of its own, since a restore replaces it."""
    database = Database(empty_url)
    migrate(database, tmp_path)
    yield database
    database.close()


@pytest.fixture
def run(database, empty_url, tmp_path):
    def margrave(*arguments, expect=0):
        done = CliRunner().invoke(
            app, list(map(str, arguments)), env=environment(empty_url, tmp_path), catch_exceptions=False
        )
        assert done.exit_code == expect, done.output
        return done.output.strip()

    return margrave
