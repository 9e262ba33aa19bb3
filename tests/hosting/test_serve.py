"""The command line, as a host meets it."""

import json
import re
import shlex
from datetime import UTC, datetime, timedelta

from typer.testing import CliRunner

from api.cli import app
from tests.support.cast import Client, Table
from tests.support.live import LiveServer, environment, margrave, wait_for


def follow(live, line):
    """Send the request that a printed curl line describes."""
    words = shlex.split(line)
    after = {
        flag: [words[n + 1] for n, word in enumerate(words) if word == flag] for flag in ("-X", "-H", "-d")
    }
    headers = dict(header.split(": ") for header in after["-H"])
    return live.request(
        "".join(after["-X"]) or "GET", words[-1], headers=headers, content="".join(after["-d"])
    )


def test_the_demo_prints_lines_that_play_a_month_and_loads_once(empty_url, tmp_path):
    env = environment(empty_url, tmp_path, MARGRAVE_HOST_TOKEN="")
    with LiveServer(env, tmp_path / "first.log", "--demo") as live:
        order, ready, report, export = re.findall(r"curl .*", live.output)
        month = follow(live, order).json()["month"]
        follow(live, ready).raise_for_status()
        wait_for(lambda: follow(live, report).json()["figures"])
        assert f"\r\n{month},Red Hill,taxation," in follow(live, export).text
        host_token = re.search(r"Host token.*: (\S+)", live.output)[1]
    with LiveServer(env, tmp_path / "second.log", "--demo") as live:
        assert len(Client(live, host_token).get("/campaigns")["items"]) == 1
        assert "Host token" not in live.output


def test_the_scheduler_closes_at_the_deadline_and_the_host_replaces_a_lost_token(empty_url, tmp_path):
    env = environment(empty_url, tmp_path)
    with LiveServer(env, tmp_path / "serve.log") as live:
        table = Table(live)
        table.order(table.ashford, "taxation", by=table.robin)
        soon = datetime.now(UTC) + timedelta(seconds=2)
        table.gm.patch(f"{table.path}/schedule", {"deadline": soon.isoformat()})
        wait_for(lambda: table.month == 2)
        assert table.books(table.ashford)["treasury"] == 8000

        token = margrave(env, "token", "the marches", "robin").stdout.strip()
        assert Client(live, token).get(table.path)["you"]["name"] == "Robin"
        table.robin.get(table.path, expect=401)
        assert table.gm.token not in live.output


def test_a_bad_setting_is_named(tmp_path):
    done = margrave(environment("mysql://somewhere/db", tmp_path), "campaigns")
    assert (done.returncode, "MARGRAVE_DATABASE_URL" in done.stderr) == (1, True)


def test_verify_passes_a_players_share_and_catches_every_change(table, tmp_path):
    def verify(dice, *arguments, encoding="utf-8"):
        file = tmp_path / "dice.json"
        file.write_text(json.dumps(dice), encoding=encoding)
        done = CliRunner().invoke(app, ["verify", str(file), *arguments])
        return done.exit_code, done.output

    table.order(table.ashford, "growth")
    assert "still open" in verify(table.robin.get(f"{table.path}/months/1/dice"))[1]
    table.close({f"{table.ashford}/growth/1": 3})
    dice = table.robin.get(f"{table.path}/months/1/dice")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert verify(dice, "--commitment", dice["commitment"], encoding=encoding)[0] == 0
    assert verify(dice, "--commitment", "0" * 64)[0] == 1
    assert "does not match" in verify(dice | {"seed": "1" * 64})[1]
    assert verify({"detail": "No such month"})[0] == 1
    dice["rolls"][0]["value"] = 20
    assert verify(dice) == (1, f"{table.ashford}/growth/1 shows 20, but the seed gives 3.\n")
