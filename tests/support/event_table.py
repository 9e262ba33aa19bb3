"""Rows for a test's event table, and its file."""

import csv
import io

RAVENS = {
    "key": "ravens",
    "title": "Ravens",
    "text": "They gather over {domain}.",
    "outcomes": [{"money": -5}],
}
TOLL = {
    "key": "toll",
    "title": "The toll",
    "text": "A troll asks for one.",
    "options": [
        {"label": "Pay", "outcomes": [{"tax_months": -0.5}], "leads_to": {"key": "ravens", "months": 2}},
        {"label": "Wade", "text": "It is cold.", "news": ["They are wet in {domain}.", "Boots are drying."]},
    ],
    "default": 2,
}


def add(table, event, expect=None, **fields):
    return table.gm.post(f"{table.path}/event-table/events", event | fields, expect=expect)


def events(table, **query):
    """By key."""
    listed = table.gm.get(f"{table.path}/event-table", params={"limit": 1000, **query})["items"]
    return {each["event"]["key"]: each["event"] for each in listed}


def exported(table):
    return table.gm.raw("GET", f"{table.path}/event-table.csv").content


def send(table, data, expect=None, headers=None, key=None, **query):
    content, path = data.encode() if isinstance(data, str) else data, f"{table.path}/event-table/import"
    return table.gm.post(path, content=content, params=query, expect=expect, headers=headers, key=key)


def sheet(*rows, separator=","):
    """Each row is its cells by heading."""
    saved = io.StringIO()
    writer = csv.DictWriter(saved, list({name: None for row in rows for name in row}), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return saved.getvalue()
