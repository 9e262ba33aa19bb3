"""Requests and files that several benchmarks send."""

import csv
import io
import json
from pathlib import Path

from seeds.rulebook import standard_rulebook

WHY = {"reason": "Measured"}
_CASES = json.loads((Path(__file__).parents[1] / "cases/battle-odds.json").read_bytes())
BATTLES = {case["name"]: case["battle"] for case in _CASES}
LARGE_BATTLE = BATTLES["Unktar against itself"]
#: It depends on the treasury, so its forecast is simulated.
THRIFT = {"conditions": [{"focus": "taxation", "treasury_below": 5000}, {"focus": "growth", "siz_below": 8}]}


def sides(system, count):
    kind = standard_rulebook().characters.system(system).choices()["npcs"][0]
    side = [{"npc": {"kind": kind}, "count": count}]
    return {"system": system, "attackers": side, "defenders": side}


def roster_rows(count):
    header = ["Name", "Ruler", "Player", "SIZ", "Treasury", "Wall"]
    rows = ([f"Känninge {n}", f"Åsa {n}", f"P{n % 50}", n % 21, f"{n:,}s", "wood"] for n in range(count))
    return [header, *rows]


def roster_csv(count):
    text = io.StringIO()
    csv.writer(text).writerows(roster_rows(count))
    return text.getvalue().encode()


def prose(chance, length):
    """Words of which a few are common and most are rare."""
    return " ".join(f"w{int(5000 ** chance.random())}q" for _ in range(length))
