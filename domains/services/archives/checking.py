"""Whether an archive holds a campaign that can be played. Checksums catch accidents, and this the rest."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from domains.rules.base import limits
from domains.rules.base.fields import Name
from domains.rules.realm.rulebook import MAX_SIZ
from domains.services.archives.contents import SEEDS, has_secret_seed, table_file, unsound
from domains.services.archives.ids import ID, ids_in
from domains.services.archives.unpacking import Archive, sound
from domains.services.core.documents import CELLS, ROWS, Check
from domains.storage.cells import Cells
from domains.storage.queries import archives
from domains.storage.queries.archives import RULEBOOK_IDS, carried_columns


def _such_that(holds: Callable[[Any], object], wanted: str) -> Check:
    def check(cell: object) -> None:
        if not holds(cell):
            raise ValueError(f"{str(cell)[:40]} is not {wanted}")

    return check


_NAME = TypeAdapter[str](Name).validate_python
_EVERY_TABLE: dict[str, Check] = {
    "id": _such_that(re.compile(ID).fullmatch, "an id"),
    **dict.fromkeys(SEEDS, _such_that(re.compile("[0-9a-f]{64}").fullmatch, "a seed")),
}
#: What no request could have stored, by table and column.
_LIMITS: dict[str, dict[str, Check]] = {
    "members": {"name": _NAME},
    "characters": {"name": _NAME},
    "domains": {
        "name": _NAME,
        "siz": _such_that(range(MAX_SIZ + 1).__contains__, "a SIZ"),
        "treasury": _such_that(range(limits.MONEY + 1).__contains__, "a treasury"),
    },
}


class Inspection:
    """Reads every row once, before any transaction begins, and keeps only ids and sums."""

    def __init__(self, archive: Archive) -> None:
        self._campaign = archive.manifest.campaign
        #: Every id that the archive names.
        self.ids = {self._campaign.id}
        #: The GMs who have not left.
        self.gms: list[str] = []
        self._targets: dict[archives.Place, set[object]] = {
            place: set() for table in carried_columns() for place in archives.pointers_from(table).values()
        }
        self._targets[RULEBOOK_IDS] = {key for key, _ in archive.rulebooks()}
        self._months: dict[int, bool] = {}
        self._treasuries: dict[str, tuple[str, int]] = {}
        self._ledger: Counter[str] = Counter()
        for table in carried_columns():
            for rows in archive.rows(table):
                self._check_cells(table, rows)
                self._check_pointers(table, rows)
                self.ids.update(ids_in(table, rows))
                for row in rows:
                    self._tally(table, row)
        self._check_the_whole()

    def _check_cells(self, table: str, rows: list[Cells]) -> None:
        for name, check in (_EVERY_TABLE | _LIMITS.get(table, {}) | CELLS.get(table, {})).items():
            # A unit or a project has an id that means nothing outside its domain.
            if name in carried_columns()[table] and (name != "id" or archives.has_simple_key(table)):
                known = (row for row in rows if name not in SEEDS or not has_secret_seed(table, row))
                with sound(f"{table_file(table)}, column {name}"):
                    for cell in {row[name] for row in known} - {None}:
                        check(cell)
        if check_row := ROWS.get(table):
            with sound(table_file(table)):
                for row in rows:
                    check_row(row)

    def _check_pointers(self, table: str, rows: list[Cells]) -> None:
        for (target, name), values in self._targets.items():
            if target == table:
                values.update(row[name] for row in rows)
        for name, place in archives.pointers_from(table).items():
            if {row[name] for row in rows} - {None} - self._targets[place]:
                raise unsound(f"a {name} in {table_file(table)} points outside the archive")
        if "seq" in carried_columns()[table] and any(row["seq"] > self._campaign.last_seq for row in rows):
            raise unsound(f"{table_file(table)} runs past the journal's last line")

    def _tally(self, table: str, row: Cells) -> None:
        if table == "journal" and row["amount"] and not row["undone"]:
            self._ledger[row["domain_id"]] += row["amount"]
        elif table == "history" and row["month"] >= self._campaign.month:
            raise unsound("its history tells of a month that has not closed")
        elif table == "domains":
            self._treasuries[row["id"]] = row["name"], row["treasury"]
        elif table == "months":
            self._months[row["month"]] = row["closed_at"] is not None
        elif table == "members" and row["gm"] and not row["removed"]:
            self.gms.append(row["id"])

    def _check_the_whole(self) -> None:
        campaign = self._campaign
        if not {campaign.rulebook_id, campaign.next_rulebook_id} <= self._targets[RULEBOOK_IDS]:
            raise unsound("the campaign's rulebook is missing")
        if self._months != {month: month < campaign.month for month in range(1, campaign.month + 1)}:
            raise unsound(f"its months do not lead up to month {campaign.month}")
        if not self.gms:
            raise unsound("it has no GM")
        if len(self._treasuries) > limits.DOMAINS:
            raise unsound(f"a campaign has at most {limits.DOMAINS:,} domains")
        for key, (name, treasury) in self._treasuries.items():
            if treasury != self._ledger[key]:
                raise unsound(f"the treasury of {name} is not the sum of its ledger")
