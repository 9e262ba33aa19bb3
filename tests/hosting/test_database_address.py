"""``MARGRAVE_DATABASE_URL`` means what the host wrote."""

import re
from contextlib import closing

import pytest
from sqlalchemy import make_url
from typer.testing import CliRunner

from api.cli import app
from api.settings import Settings
from domains.storage.database import Database


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda url: CliRunner(env={"MARGRAVE_DATABASE_URL": url}).invoke(app, ["campaigns"])


@pytest.mark.parametrize("path", ["srv/games/margrave.db", "~/margrave.db"])
def test_a_path_with_a_slash_too_few_is_refused_and_starts_no_database(run, tmp_path, path):
    done = run(f"sqlite:///{path}")
    assert (done.exit_code, "relative path" in done.output, "four slashes" in done.output) == (1, True, True)
    assert list(tmp_path.iterdir()) == []


def test_the_hint_is_a_full_path(run):
    hint = re.search(r"sqlite:\S+", run("margrave.db").output)[0]
    assert make_url(hint).database == "/path/to/file.db"


def test_a_file_in_the_present_folder_may_be_named(run, tmp_path):
    assert (run("sqlite:///game.db").exit_code, (tmp_path / "game.db").exists()) == (0, True)


def test_the_data_folder_may_have_any_name(tmp_path, monkeypatch):
    monkeypatch.delenv("MARGRAVE_DATABASE_URL", raising=False)
    monkeypatch.setattr("api.settings.data_folder", lambda: tmp_path / "100%41")
    assert make_url(Settings().database_url).database == str(tmp_path / "100%41" / "margrave.db")


def shown(url, *settings):
    with closing(Database(url)) as database, database.engine.connect() as connection:
        return [connection.exec_driver_sql(f"SHOW {each}").scalar() for each in settings]


@pytest.mark.postgres
def test_the_hosts_own_options_are_kept_and_win(new_postgres_database, monkeypatch):
    url = make_url(new_postgres_database())

    def with_query(**query):
        return url.update_query_dict(query).render_as_string(hide_password=False)

    assert shown(with_query(options="-c search_path=game"), "search_path", "lock_timeout") == ["game", "1min"]
    assert shown(with_query(options="-c lock_timeout=5s"), "lock_timeout") == ["5s"]
    with closing(Database(with_query(connect_timeout="33"))) as database, database.engine.connect() as open_:
        assert open_.connection.driver_connection.info.get_parameters()["connect_timeout"] == "33"
    monkeypatch.setenv("PGOPTIONS", "-c search_path=game")
    assert shown(with_query(), "search_path", "lock_timeout") == ["game", "1min"]
