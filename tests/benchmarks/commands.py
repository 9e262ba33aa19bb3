"""The command line.

Each time is that of a whole process, from its start to its end.
"""

import json
import subprocess
import sys
import time
from functools import partial

from tests.benchmarks.bench import SIZES, YOUNG_TABLE, serving, settings
from tests.benchmarks.figures import Comparison, Table, Target
from tests.benchmarks.samples import LARGE_BATTLE, roster_csv
from tests.benchmarks.timing import medians, seconds
from tests.support.cast import Client
from tests.support.live import margrave

IMPORTS = [sys.executable, "-c", "import fastapi, sqlmodel, pandas"]


def run(campaign, line):
    """In the line, ID stands for the campaign and a name after @ for a file beside its database."""
    folder = campaign.server.database.file.parent
    words = [
        folder / word[1:] if word[0] == "@" else word for word in line.replace("ID", campaign.id).split()
    ]
    done = margrave(settings(campaign), *words)
    assert done.returncode == 0, (line, done.stderr)


def time_all(campaign, *lines):
    return {f"`margrave {line.replace('@', '')}`": seconds(run, campaign, line) for line in lines}


def in_campaign(campaign):
    campaign.server.database.close()
    campaign.server.database.file.with_name("roster.csv").write_bytes(roster_csv(12))
    campaign.server.database.file.with_name("map.csv").write_bytes(b"Hex,Terrain\n0101,plains\n4030,hills\n")
    return time_all(
        campaign,
        *("import-map ID @map.csv", "export-map ID", "token ID GM", "archive ID", "reopen ID"),
        *("campaigns", "link ID GM", "export-roster ID", "import-roster ID @roster.csv"),
        *("skip ID 1", "undo ID --skip --reason Measured", "backup @backup.db", "restore @backup.db"),
        *("export ID @campaign.zip", "import @campaign.zip"),
    )


def alone(campaign):
    folder, start = campaign.server.database.file.parent, time.perf_counter()
    with serving(campaign) as live:
        started = time.perf_counter() - start
        dice = Client(live, campaign.gm_token).get(f"/campaigns/{campaign.id}/months/1/dice")
    (folder / "dice.json").write_text(json.dumps(dice), encoding="utf-8")
    (folder / "battle.json").write_text(json.dumps(LARGE_BATTLE), encoding="utf-8")
    lines = (
        "odds @battle.json",
        "forecast --siz 5 --focus growth --months 120",
        "advise --siz 5",
        "verify @dice.json",
    )
    return {"`margrave serve`, until it answers": started} | time_all(campaign, *lines)


def measure(bench):
    young, baseline = bench.campaign(YOUNG_TABLE), partial(subprocess.run, IMPORTS, check=True)
    ours, imports = medians((seconds(run, young, "--help"), seconds(baseline)) for _ in range(5))
    yield Comparison(
        "`margrave --help`", ours, "import FastAPI, SQLModel and pandas", imports, Target(most=0.5)
    )
    yield Table(("Command", "Time"), list(alone(young).items()))
    yield Table.of("Command", {name: in_campaign(bench.campaign(size)) for name, size in SIZES.items()})
