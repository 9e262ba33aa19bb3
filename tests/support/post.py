"""Petitions and letters, and what happens to the domains that write them."""

import json

from tests.support.armies import enlist

WHY = {"reason": "At the table"}


def petition(table, text="May I hire the dwarves?", by=None, domain_id=None):
    """Its address. By default it is Robin's, for Ashford."""
    written = (by or table.robin).post(f"/domains/{domain_id or table.ashford}/petitions", {"text": text})
    return f"{table.path}/petitions/{written['id']}"


def letter(table, by, sender, to, text="Shall we ally?", **fields):
    """The address of its conversation."""
    written = by.post(f"/domains/{sender}/letters", {"to": to, "text": text, **fields})
    return f"{table.path}/letters/{written['id']}"


def shown(**values):
    return {"Margrave-Shown": json.dumps(values)}


def conquer(table, victor, target):
    enlist(table, victor, 5000)
    sides = {"attacker": {"domain_id": victor}, "defender": {"domain_id": target}}
    table.gm.post(f"{table.path}/battles", {**sides, "stakes": "conquer"})


def undo(table, **fields):
    table.gm.post(f"{table.path}/months/{table.month - 1}/undo", {**WHY, "confirm": True, **fields})


def texts(member, path):
    """The texts in a CSV of petitions or letters."""
    return [row["text"] for row in member.csv(path)]
