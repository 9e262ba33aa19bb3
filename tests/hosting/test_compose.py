"""docker-compose.yml and its lines in the manual, acted out without Docker."""

import re
import subprocess
from pathlib import Path

import httpx
import pytest
import yaml
from sqlalchemy import make_url

from api.settings import Settings
from tests.faults.crowd import workers
from tests.support.cast import Table
from tests.support.live import LiveServer, environment, margrave, wait_for
from tests.support.operating_systems import on_linux, on_unix

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_bytes())["services"]


def variables(service, **dotenv):
    """What Compose gives the service, with these in ``.env``."""
    return {
        name: re.sub(r"\$\{(\w+):(?:-(.*)|\?.*)\}", lambda at: dotenv.get(at[1]) or at[2] or "", value)
        for name, value in SERVICES[service]["environment"].items()
    }


def outside_docker(service, url, folder):
    """The service's variables, with a database and a folder of the test's own."""
    return variables(service) | environment(url, folder)


@pytest.mark.parametrize("service", ["api", "worker"])
def test_every_setting_reaches_the_containers(service):
    names = {f"MARGRAVE_{name.upper()}" for name in Settings.model_fields}
    given = variables(service, **dict.fromkeys(names, "chosen"))
    fixed = {name for name in names if given[name] != "chosen"}
    assert fixed == {"MARGRAVE_DATABASE_URL", "MARGRAVE_BACKUP_FOLDER"}
    assert given["MARGRAVE_BACKUP_FOLDER"].startswith("/data/")
    assert "data:/data" in SERVICES[service]["volumes"]


@on_unix
def test_the_set_up_lines_keep_what_is_there(tmp_path):
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    lines = re.search(r"(?s)```sh\n(touch \.env.*?)docker compose up", manual)[1]
    (dotenv := tmp_path / ".env").write_bytes(b"MARGRAVE_PUBLIC_URL=https://marches.example")

    def set_up():
        subprocess.run(["sh", "-ec", lines], cwd=tmp_path, check=True)
        return [line.split("=") for line in dotenv.read_text(encoding="utf-8").split()]

    first = set_up()
    assert [(name, len(value)) for name, value in first[1:]] == [
        ("POSTGRES_PASSWORD", 43),
        ("MARGRAVE_HOST_TOKEN", 43),
    ]
    assert first[0] == ["MARGRAVE_PUBLIC_URL", "https://marches.example"]
    assert set_up() == first


@on_linux
def test_the_api_believes_a_proxy_that_comes_through_dockers_gateway(tmp_path):
    assert all(port.startswith("127.0.0.1:") for port in SERVICES["api"]["ports"])
    env = outside_docker("api", f"sqlite:///{tmp_path / 'margrave.db'}", tmp_path)
    gateway = httpx.HTTPTransport(local_address="127.0.0.2")
    with (
        LiveServer(env, tmp_path / "log", "--no-scheduler") as live,
        httpx.Client(transport=gateway, trust_env=False) as proxy,
    ):
        table = Table(live)
        headers = {"Authorization": f"Bearer {table.gm.token}", "X-Forwarded-Proto": "https"}
        feed = proxy.post(f"{live.address}/api/v1{table.path}/feed", headers=headers)
        assert feed.json()["url"].startswith("https://")


@pytest.mark.postgres
def test_the_worker_takes_a_daily_backup_that_can_be_restored(new_postgres_database, tmp_path):
    url = new_postgres_database()
    with LiveServer(outside_docker("api", url, tmp_path), tmp_path / "log", "--no-scheduler") as live:
        Table(live)
    env = outside_docker("worker", url, tmp_path)
    with workers(env, 1):
        (backup,) = wait_for(lambda: list(tmp_path.glob(f"backups/{make_url(url).database}-daily-*.dump")))
    env["MARGRAVE_DATABASE_URL"] = new_postgres_database()
    assert margrave(env, "restore", backup).returncode == 0
    assert "The Marches" in margrave(env, "campaigns").stdout
