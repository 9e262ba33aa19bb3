"""The battles left open, and the characters who fell in one."""

from collections.abc import Iterator

from domains.rules.realm.journal.wording.battles import begun, character_fell
from domains.services.battles.casualties import undecided
from domains.services.battles.views import battle_views
from domains.services.core.seat import Seat
from domains.services.desk.items import DeskItem
from domains.services.desk.since import times_told
from domains.storage.queries.battles import open_battles


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    yield from _unfinished(seat)
    yield from _fallen(seat)


def _unfinished(seat: Seat) -> Iterator[DeskItem]:
    if not (stored := open_battles(seat.db, seat.sight)):
        return
    homes = {each.id: next(iter(each.record.clash.domain_ids), None) for each in stored}
    first = min(each.month for each in stored)
    since = times_told(seat, begun, {key: key for key in homes.values()}, lambda line: line.domain_id, first)
    for battle in battle_views(seat, stored):
        yield DeskItem(
            kind="battle",
            subject_id=battle.id,
            text=f"The battle of {battle.attacker} against {battle.defender} is not finished.",
            since=since[homes[battle.id]],
            path=f"/battles/{battle.id}",
            domain_id=homes[battle.id],
        )


def _fallen(seat: Seat) -> Iterator[DeskItem]:
    fallen = undecided(seat)
    armies, first = {it.domain_id: it.domain_id for it in fallen}, min((it.month for it in fallen), default=1)
    since = times_told(seat, character_fell, armies, lambda line: line.domain_id, first)
    # One word settles a character who fell for two domains.
    for each in {it.character_id: it for it in fallen}.values():
        yield DeskItem(
            kind="casualty",
            subject_id=each.character_id,
            text=each.text,
            since=since[each.domain_id],
            path=f"/characters/{each.character_id}",
            domain_id=each.domain_id,
        )
