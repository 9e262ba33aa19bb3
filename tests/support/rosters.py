"""Rosters as files, and what an import makes of them."""

import io
import zipfile
from pathlib import Path

from openpyxl import Workbook

SAMPLE = Path(__file__).parents[1] / "cases" / "roster.csv"


def send(table, data, expect=None, by=None, key=None, **query):
    content = data.encode() if isinstance(data, str) else data
    path = f"{table.path}/domains/import"
    return (by or table.gm).post(path, content=content, params=query, expect=expect, key=key)


def dry_run(table, data, **query):
    return send(table, data, 200, dry_run=True, **query)


def preview(table, data, **query):
    return send(table, data, 200, preview=True, **query)


def refusal(table, data, status=422, **query):
    return send(table, data, status, **query)["detail"]


def workbook(hidden=(), dress=None, **sheets):
    """``dress`` merges, hides or formats the cells of each sheet."""
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
        if dress:
            dress(sheet)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def rewritten(data, change):
    """The workbook with ``change`` applied to the XML of its first sheet."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return saved.getvalue()
