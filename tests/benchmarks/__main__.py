"""Times Margrave against its targets, and prints the figures as Markdown."""

import argparse
import importlib
import os
import platform
import secrets
import sqlite3
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from api.cli import collect_garbage_less_often
from tests.benchmarks.figures import Table, markdown
from tests.benchmarks.timing import timed

#: Each is a module here. Its docstring is its heading and method, and ``measure(bench)`` yields its findings.
USUAL = (
    *("orders", "contention", "close", "steward_close", "draws", "stances", "sieges", "treaties", "sites"),
    *("everything", "growth", "export", "keeping", "odds", "forecast", "encounters", "event_table"),
    *("travel", "map", "api", "pages", "commands", "bot"),
)
ON_REQUEST = ("map_page", "workers", "adviser", "chance_lost", "stewards", "untended")


def arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="By default a new one.")
    names = f"{', '.join(USUAL)}, or only when named, {', '.join(ON_REQUEST)}"
    parser.add_argument("names", nargs="*", metavar="NAME", default=USUAL, help=f"{names}.")
    asked = parser.parse_args()
    if unknown := set(asked.names) - {*USUAL, *ON_REQUEST}:
        parser.error(f"There is no benchmark called {min(unknown)}. Choose from {names}.")
    return asked


def run(name, bench):
    """Prints one benchmark's section, and returns its findings that have a baseline or a target."""
    module = importlib.import_module(f"tests.benchmarks.{name}")
    took, findings = timed(list, module.measure(bench.for_benchmark(name)))
    print(f"\n## {module.__doc__.strip().replace('.', '', 1)}\n\n{markdown(findings)}", flush=True)
    print(f"({name} took {took:.0f} s)", file=sys.stderr)
    return [each for each in findings if not isinstance(each, Table)]


def main():
    asked = arguments()
    from tests.benchmarks.bench import Bench

    # As every command does. The baselines that run in this process gain from it too.
    collect_garbage_less_often()
    print(
        f"Seed {asked.seed}. {platform.system()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, WAL, `synchronous=FULL`.",
        flush=True,
    )
    with TemporaryDirectory() as folder:
        bench = Bench(asked.seed, Path(folder))
        missed = [each for name in asked.names for each in run(name, bench) if each.missed]
    print(f"\n## Targets missed\n\n{markdown(missed)}" if missed else "\nNo target is missed.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
