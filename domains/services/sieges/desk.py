"""Sieges on the desk: the GMs choose for their own domains, and may for a player who has not."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from domains.rules.characters.fight import Side
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.desk.items import DeskItem
from domains.services.sieges.views import SiegeView, siege_views
from domains.services.sieges.waiting import Unchosen, unchosen
from domains.storage.queries.domains import having, ids_of, of_campaign
from domains.storage.queries.sieges import open_sieges
from domains.storage.tables.stances import StanceRow

KINDS = {Side.DEFENDER: "siege", Side.ATTACKER: "besieger"}


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    """A GM is wanted only for a domain with no stance that faces a player. Those come first."""
    sides = sorted(unchosen(seat, seat.sight), key=lambda it: not (it.players or it.against_players))
    if not sides:
        return
    led, opened = ids_of(seat.db, of_campaign(seat.campaign.id), having(StanceRow)), seat.month_row.opened_at
    for it in sides:
        yield _item(opened, it, optional=bool(it.players) or it.domain.id in led or not it.against_players)


def _item(opened: datetime, it: Unchosen, *, optional: bool) -> DeskItem:
    does = "is besieged by" if it.side is Side.DEFENDER else "besieges"
    whose = f" from {' or '.join(it.players.values())}" if it.players else ""
    return DeskItem(
        kind=KINDS[it.side],
        subject_id=it.siege.id,
        text=f"{it.domain.name} {does} {it.enemy.name}, and has no choice{whose} for this month.",
        since=opened,
        path=f"/sieges/{it.siege.id}",
        domain_id=it.domain.id,
        optional=optional,
    )


@campaign_query(Who.GM)
def sieges_by_id(seat: Seat, siege_ids: Sequence[str]) -> dict[str, SiegeView]:
    wanted = set(siege_ids)
    return {
        it.id: it
        for it in siege_views(seat, [it for it in open_sieges(seat.db, seat.sight) if it.id in wanted])
    }


@campaign_query(Who.GM)
def list_unchosen(seat: Seat) -> list[DeskItem]:
    """The players'. Those that need a GM are among the desk's decisions."""
    sides, opened = unchosen(seat, seat.sight), seat.month_row.opened_at
    return [_item(opened, each, optional=True) for each in sides if each.players]


@campaign_query(Who.MEMBER)
def unchosen_domains(seat: Seat) -> set[str]:
    """The ids of the member's own that have a choice to make."""
    return {each.domain.id for each in unchosen(seat, seat.sight) if seat.member.id in each.players}
