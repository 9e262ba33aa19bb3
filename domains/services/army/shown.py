"""What the army's forms were shown, and the words for what has changed since."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from domains.rules.base.wording import plural
from domains.rules.battle.troops import Unit, Wall
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.troops_and_engines import engines_owned
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN, Stale, now_is


def require_unit(seat: Seat, unit: Unit) -> None:
    """Its `kit` and its `count` are what a refit is priced on, and what is lost with it."""
    kit = sorted(unit.kit)
    was = seat.shown.get("kit", [*kit])
    before = [str(item) for item in was] if isinstance(was, list) else []
    changes = []
    if gained := [item for item in kit if item not in before]:
        changes.append(f"has gained {', '.join(gained)}")
    if lost := [item for item in before if item not in kit]:
        changes.append(f"has laid down {', '.join(lost)}")
    if seat.shown.differs("count", unit.count):
        changes.append(f"now numbers {unit.count:,}")
    if changes:
        told = f"Since you were shown it, {unit.called} {' and '.join(changes)}."
        raise Stale(f"{told} {AGAIN}", ["kit", "count"])


def require_prices(seat: Seat, prices: Mapping[str, int], chosen: Iterable[str]) -> None:
    """A form that lists `prices` moves money only at those that it listed for what was chosen."""
    listed = seat.shown.get("prices", dict(prices))
    changed = [
        f"The price of one {name} is now {prices[name]:,}s."
        for name in chosen
        if name in prices and not (isinstance(listed, dict) and listed.get(name) == prices[name])
    ]
    if changed:
        raise Stale(f"{' '.join(changed)} No money has moved. Send it again if you agree.", ["prices"])


def require_engines(seat: Seat, domain: Domain, engine: str) -> None:
    """`engines` has the number of each kind that the domain had."""
    now = engines_owned(domain, engine)
    listed = seat.shown.get("engines", {engine: now})
    if not isinstance(listed, dict) or listed.get(engine, 0) != now:
        raise Stale(f"{domain.name} now has {plural(now, engine)}. {AGAIN}", ["engines"])


def as_edited(seat: Seat, typed: Unit, held: Unit) -> Unit:
    """The unit as it is held, with the fields that the GM edited."""

    def words(name: str, value: object) -> str:
        return f"It now carries {', '.join(held.kit) or 'nothing'}." if name == "kit" else now_is(name, value)

    edited = seat.shown.edits(_fields(typed), _fields(held), words)
    return replace(held, **{name: getattr(typed, name) for name in edited})


def _fields(unit: Unit) -> dict[str, object]:
    plain = {name: getattr(unit, name) for name in ("name", "tier", "count", "traits")}
    return plain | {"kit": sorted(unit.kit)}


def wall_edited(seat: Seat, typed: Wall | None, held: Wall | None) -> bool:
    told = (
        f"The wall is now {held.material}, with {held.damage} HP lost." if held else "There is now no wall."
    )
    return bool(seat.shown.edits({"wall": wall_shown(typed)}, {"wall": wall_shown(held)}, lambda *_: told))


def wall_shown(wall: Wall | None) -> dict[str, object] | None:
    if wall is None:
        return None
    return {"material": wall.material, "damage": wall.damage} | (
        {"added_hp": wall.added_hp} if wall.added_hp else {}
    )
