"""Up to revision 0013, all that a domain held was one JSON document in its row. This turns it into rows.

The migration, old snapshots and old archives all come through here. It writes the tables of revision 0014
and knows nothing of the rules, so it never changes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from graphlib import TopologicalSorter
from itertools import pairwise
from typing import Any

from pydantic_core import from_json, to_json

from domains.storage.database import StorageProblem

Row = dict[str, Any]
#: A table's columns, and its rows as lists of cells.
Rows = tuple[list[str], list[list[Any]]]

SINCE = "0014"
_FULL_TREASURY = 10**15
_TERMS = {"material": None, "size": None, "measure": ""}
_TERMS_ZERO = dict.fromkeys(("wage", "mounts", "income", "upkeep", "mends"), 0)


class Damaged(StorageProblem, ValueError):
    pass


def split_holdings(columns: Sequence[str], domains: Iterable[Sequence[Any]]) -> dict[str, Rows]:
    """The table of domains in its new shape, and each new table that has rows."""
    tables, offers = defaultdict[str, list[Row]](list), _Offers()
    domain: Row = {}
    try:
        for cells in domains:
            domain = dict(zip(columns, cells, strict=True))
            _split(domain, tables, offers)
        tables["offers"] = offers.rows()
        return {
            name: (list(rows[0]), [[row[column] for column in rows[0]] for row in rows])
            for name, rows in tables.items()
            if rows
        }
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Damaged(f"a document in the table domains is damaged (at the id {domain.get('id')})") from None


def _split(domain: Row, tables: defaultdict[str, list[Row]], offers: "_Offers") -> None:
    held = from_json(domain.pop("holdings"))
    wall = held.get("wall") or {}
    domain |= {"wall": wall.get("material"), "wall_damage": wall.get("damage", 0)}
    domain |= {"raided_month": held.get("raided")}
    domain |= {"trains_everyone": held.get("training", {}).get("everyone", False)}
    tables["domains"].append(domain)
    # An archive's rows do not name their campaign.
    campaign = {"campaign_id": domain["campaign_id"]} if "campaign_id" in domain else {}
    for name, rows in _things(held):
        for place, row in enumerate(rows):
            tables[name].append({**campaign, "domain_id": domain["id"], "place": place, **row})
    offers.add(held.get("offers", ()), campaign)


def _things(held: Row) -> Iterator[tuple[str, Iterable[Row]]]:
    """Each table after those that it points to."""
    wounds = {each["unit_id"]: each["strength"] for each in held.get("wounds", ())}
    works, marches = held.get("works", {}), held.get("marches", ())

    def troops(field: str) -> list[Row]:
        return [_unit(each) | {"strength_lost": wounds.get(each["id"], 0)} for each in held.get(field, ())]

    yield "units", [unit | _training(unit["id"], held.get("training", {})) for unit in troops("units")]
    yield "serving_characters", troops("characters")
    yield "engines", [{"bombs": False} | each for each in held.get("batteries", ())]
    yield "revolts", held.get("revolts", ())
    yield "casualties", held.get("casualties", ())
    yield "projects", map(_project, (*works.get("structures", ()), *works.get("projects", ())))
    yield "effects", map(_effect, held.get("effects", ()))
    yield "marches", map(_march, marches)
    yield "march_troops", [row | {"march_id": each["id"]} for each in marches for row in _detachment(each)]
    if engaged := held.get("engaged"):
        battle = {"battle_id": engaged["battle_id"], "march_id": engaged.get("march_id")}
        rebels = [_troop() | {"revolt_id": key} for key in (None, *engaged.get("revolt_ids", ()))]
        yield "engaged_troops", [{"revolt_id": None} | row | battle for row in rebels + _detachment(engaged)]
    if plan := held.get("plan"):
        yield (
            "plans",
            [{"body": _text(plan["plan"]), "since": plan["since"], "author_id": plan.get("author")}],
        )


def _text(document: object) -> str:
    return to_json(document).decode()


def _unit(unit: Row) -> Row:
    traits = None if unit.get("traits") is None else _text(unit["traits"])
    return unit | {"kit": _text(unit.get("kit", [])), "traits": traits}


def _training(unit_id: str, training: Row) -> Row:
    earned: Row = next((each for each in training.get("veterans", ()) if each["unit_id"] == unit_id), {})
    listed = training.get("unit_ids", [])
    place = listed.index(unit_id) if unit_id in listed else None
    return {
        "veterans": earned.get("heads", 0),
        "veterans_among": earned.get("among", 0),
        "training_place": place,
    }


def _project(project: Row) -> Row:
    row = {name: project[name] for name in ("id", "name", "stage")}
    row |= {"crews": project.get("crews", 1), "after_id": project.get("after")}
    row |= {"paused": project.get("paused", False), "done": project.get("done", 0)}
    for date in ("started", "finished"):
        row |= {f"{date}_{part}": (project.get(date) or {}).get(part) for part in ("month", "day")}
    row |= _TERMS | _TERMS_ZERO | dict(project["terms"])
    # These grew with the size, past what any treasury could take or pay, and past what a column holds.
    return row | {name: min(row[name], _FULL_TREASURY) for name in ("income", "upkeep")}


def _effect(effect: Row) -> Row:
    payment = effect.get("payment") or {}
    row = dict.fromkeys(("tax_percent", "growth_roll", "unrest_roll"), 0) | effect
    return row | {"payee_id": payment.get("to"), "payment": payment.get("amount", 0)}


def _march(march: Row) -> Row:
    row = {name: march[name] for name in ("id", "target_id", "aim")}
    row |= {"ordered_by_id": march.get("ordered_by"), "agreed": march.get("agreed", False)}
    return row | {
        "travel": march.get("travel", 0),
        "stage": march.get("stage", "ordered"),
        "due": march.get("due"),
    }


def _troop(unit_id: str | None = None, engine: str | None = None, count: int | None = None) -> Row:
    return {"unit_id": unit_id, "engine": engine, "count": count}


def _detachment(it: Row) -> list[Row]:
    return [_troop(key) for key in it["unit_ids"]] + [_troop(**each) for each in it.get("engines", ())]


class _Offers:
    """Both parties had a copy. Each offer gets one row, and a number that keeps the order of both lists."""

    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], Row] = {}
        self._order = TopologicalSorter[tuple[str, str]]()

    def add(self, offers: Sequence[Row], campaign: Row) -> None:
        keys = [(offer["giver_id"], offer["id"]) for offer in offers]
        for key, offer in zip(keys, offers, strict=True):
            goods = offer["goods"]
            unit = _unit(goods) if "id" in goods else {"name": goods["engine"], "count": goods["count"]}
            row = campaign | {name: offer[name] for name in ("giver_id", "id", "receiver_id")}
            row |= {name: unit.get(name) for name in ("name", "count", "tier", "kit", "traits")}
            self._rows[key] = row | {"unit_id": unit.get("id")}
            self._order.add(key)
        for older, newer in pairwise(keys):
            self._order.add(newer, older)

    def rows(self) -> list[Row]:
        return [self._rows[key] | {"number": n} for n, key in enumerate(self._order.static_order(), 1)]
