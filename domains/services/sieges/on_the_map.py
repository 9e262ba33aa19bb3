"""The sieges that a member knows of, where they know the place to be."""

from domains.rules.realm.domain import UNKNOWN_DOMAIN
from domains.rules.realm.map.known import KnownMap
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.map.known import known_map
from domains.services.map.marks import Mark
from domains.services.sieges.views import SiegeView, siege_views
from domains.storage.queries.domains import names_by_id, with_ids
from domains.storage.queries.sieges import open_sieges


def siege_marks(seat: Seat, known: KnownMap) -> list[Mark]:
    placed = {each.id: each for each in known.domains}
    sieges = [each for each in open_sieges(seat.db, seat.sight) if each.target_id in placed]
    if not sieges:
        return []
    names = names_by_id(seat.db, with_ids(*{each.besieger_id for each in sieges}), seat.sight.seen_domains())
    return [
        Mark(
            "siege",
            it.id,
            placed[it.target_id].hex,
            f"Siege of {placed[it.target_id].name}",
            domain_id=it.besieger_id if it.besieger_id in names else None,
            note=f"by {names.get(it.besieger_id, UNKNOWN_DOMAIN)}, since month {it.began}",
        )
        for it in sieges
    ]


@campaign_query(Who.MEMBER)
def sieges_at(seat: Seat, hex_name: str) -> list[SiegeView]:
    sieges = open_sieges(seat.db, seat.sight)
    known = known_map(seat) if sieges else None
    here = {each.id for each in known.domains if each.hex.name == hex_name} if known else set()
    return siege_views(seat, [each for each in sieges if each.target_id in here])
