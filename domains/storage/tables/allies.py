"""Armies that have lost their home. Guests and joiners are among the marches."""

from collections.abc import Iterator, Sequence

from pydantic import TypeAdapter
from sqlmodel import Field

from domains.rules.battle.troops import Battery, Unit
from domains.rules.realm.allies.state import Exiles
from domains.rules.realm.domain import Holdings
from domains.storage.tables.mapped import Cells, HeldTable, Parts
from domains.storage.tables.marches import ids_in

_TROOPS = TypeAdapter(tuple[tuple[Unit, ...], tuple[Battery, ...]])


class ExilesRow(HeldTable, table=True):
    __tablename__ = "exiles"

    id: str = Field(primary_key=True)
    #: Its units and its batteries, as JSON.
    body: str
    #: The month at whose close it is back.
    due: int
    #: The players from whom the domain was conquered, who may have left since. Null while it is only usurped.
    player_ids: str | None = None
    ruler: str

    covers = ("exiles",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        for it in held.exiles:
            players = None if it.player_ids is None else " ".join(sorted(it.player_ids))
            yield it.id, _TROOPS.dump_json((it.units, it.batteries)).decode(), it.due, players, it.ruler

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["exiles"] = tuple(
            Exiles(key, *_TROOPS.validate_json(body), due, ids_in(ids), ruler)
            for key, body, due, ids, ruler in rows
        )
