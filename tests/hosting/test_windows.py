"""What Windows does differently, as far as any system can act it out."""

import json
import mimetypes
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest
from typer.testing import CliRunner

from api.cli import app
from domains.storage.sqlite_files import connect, file_uri
from tests.support.cast import Table, Web
from tests.support.live import environment, margrave

on_sqlite = pytest.mark.parametrize("backend", ["sqlite"])


@on_sqlite
@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_names_are_printed_in_utf8_whatever_the_locale(web, database, tmp_path, encoding):
    table = Table(web)
    table.gm.patch(table.path, {"name": "Łódź and Тверь"})
    env = environment(str(database.url), tmp_path, PYTHONIOENCODING=encoding)
    assert "Łódź and Тверь" in margrave(env, "campaigns").stdout
    battle = {"attacker": [{"count": 9}], "defender": [{"count": 9}], "wall": "тын"}
    assert "тын" in margrave(env, "odds", "-", input=json.dumps(battle)).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("command", "document", "shown"),
    [
        ("odds", {"attacker": [{"name": "Łódź", "count": 9}], "defender": [{"count": 9}]}, "losses of Łódź"),
        ("forecast --siz 1 --plan", {"sequence": [{"focus": "prosperity"}]}, "Prosperity"),
    ],
)
def test_a_file_that_powershell_wrote_is_read(tmp_path, encoding, command, document, shown):
    (file := tmp_path / "saved.json").write_text(json.dumps(document, ensure_ascii=False), encoding=encoding)
    done = CliRunner().invoke(app, [*command.split(), str(file)])
    assert (done.exit_code, shown in done.output) == (0, True), done.output


@pytest.mark.parametrize("path", [r"\\nas\games\margrave.db", r"C:\Users\Zoe\100% #1\margrave.db"])
def test_a_windows_path_reaches_sqlite_whole_and_with_no_host(path):
    address = urlsplit(file_uri(PureWindowsPath(path)))
    assert (address.netloc, unquote(address.path)) == ("", path)


def test_sqlite_opens_the_very_file_that_is_named(tmp_path):
    file = tmp_path / "100%41 #1.db"
    with connect(file) as connection:
        connection.execute("CREATE TABLE kept (name)")
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("SELECT name FROM sqlite_master").fetchall() == [("kept",)]


@on_sqlite
def test_a_script_is_served_as_one_whatever_the_registry_calls_it(server):
    mimetypes.add_type("text/plain", ".js")
    with closing(Web()) as web:
        web.serve(server)
        assert web.request("GET", "/static/kit.js").headers["content-type"].startswith("text/javascript")
