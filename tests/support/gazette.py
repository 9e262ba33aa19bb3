"""Reading and editing a table's gazettes."""

import json

WHY = {"reason": "At the table"}


def gazette(table, month=1, by=None):
    return (by or table.sam).get(f"{table.path}/gazettes/{month}")


def words(table, month=1, by=None):
    found = gazette(table, month, by)
    return "\n".join([found["headline"], *found["paragraphs"]]).strip()


def draft(table, month=1):
    return table.gm.get(f"{table.path}/gazettes/{month}/draft")


def edit(table, text, month=1, shown=None, expect=None, **fields):
    headers = {"Margrave-Shown": json.dumps({"version": shown["version"]})} if shown else {}
    body = {"headline": "Ravens", "text": text, **fields}
    return table.gm.put(f"{table.path}/gazettes/{month}/draft", body, expect=expect, headers=headers)


def correct(table, domain_id, **fields):
    table.gm.patch(f"/domains/{domain_id}", fields | WHY)


def note(table, text, by=None, visibility="public", **fields):
    """The note's address."""
    written = (by or table.gm).post(f"{table.path}/notes", {"text": text, "visibility": visibility, **fields})
    return f"{table.path}/notes/{written['id']}"


def hold(table):
    table.gm.patch(table.path, {"hold_gazettes": True})


def undo(table):
    table.gm.post(f"{table.path}/months/{table.month - 1}/undo", {"confirm": True, **WHY})
