"""Margrave as a host installs it: in a new venv, with no extras and far from the checkout."""

import re
import subprocess
import sys
import venv
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.cast import Table
from tests.support.frontier import assert_the_frontier_has_lived, open_the_frontier
from tests.support.live import LiveServer, environment
from tests.support.map_pictures import opened
from tests.support.operating_systems import on_unix

pytestmark = on_unix

ROOT = Path(__file__).parents[2]
PACKAGES = "api", "domains", "jobs", "seeds"


@pytest.fixture
def env(tmp_path):
    env = environment(f"sqlite:///{tmp_path / 'margrave.db'}", tmp_path)
    return {name: value for name, value in env.items() if not name.startswith(("PYTHONPATH", "GIT_"))}


@pytest.fixture
def run(env, tmp_path):
    def run(*command):
        done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def wheel(run, folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("margrave-*.whl"))


def git_url(run, folder):
    """A repository with the checkout as it is now, committed or not."""
    run("git", "init", folder)
    git = "git", f"--git-dir={folder / '.git'}", f"--work-tree={ROOT}"
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@margrave.test", "commit", "--message=All")
    return f"git+{folder.as_uri()}"


def files_in(folder):
    files = (file for package in PACKAGES for file in (folder / package).rglob("*") if file.is_file())
    return {file.relative_to(folder) for file in files if "__pycache__" not in file.parts}


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_margrave_plays_a_month_with_a_map_and_its_pages(source, run, env, tmp_path):
    home = tmp_path / "venv"
    venv.create(home)
    pip = sys.executable, "-m", "pip", "--python", home / "bin/python"
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "pins.txt", source(run, tmp_path / "source"))
    assert files_in(next(home.glob("lib/*/site-packages"))) == files_in(ROOT)

    margrave = home / "bin/margrave"
    with LiveServer(env, tmp_path / "log", "--demo", margrave=[margrave]) as live:
        table = Table(live, name="Installed", preset="frontier")
        open_the_frontier(table, [table.ashford, table.saltmarch, *map(table.domain, "ABCDEF")])
        table.order(table.ashford, "taxation", by=table.robin)
        table.close()
        assert_the_frontier_has_lived(table, 1)
        opened(table.robin.raw("GET", f"{table.path}/map.png"))

        invitation = urlsplit(run(margrave, "link", "Installed", "Robin").strip()).path
        token = re.search(r'name="_token" value="([^"]+)"', live.request("GET", invitation).text)[1]
        live.request("POST", invitation, data={"_token": token})
        for page in ("/map", "/gazette", f"/domains/{table.ashford}"):
            html = live.request("GET", table.path + page).raise_for_status().text
            files = re.findall(r'"(/static/[^"#]+)', html)
            assert files and "Ashford" in html
            assert [file for file in files if not live.request("GET", file).is_success] == []
        assert "Traceback" not in live.output, live.output
