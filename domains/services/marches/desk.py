"""The marches that wait for a GM's answer."""

from collections.abc import Iterator

from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.wording.marches import ordered
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_query
from domains.services.desk.items import DeskItem
from domains.services.desk.since import times_told
from domains.services.marches.coming_battles import find_march
from domains.services.marches.views import MarchView, march_views
from domains.storage.queries.desk import marching_unanswered
from domains.storage.queries.domains import load_domains


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    homes = load_domains(seat.db, marching_unanswered(seat.campaign.id)).values()
    views = march_views(seat, [(home, march) for home in homes for march in home.holdings.marches])
    waiting = [each for each in views if each.awaits == "gm" and not each.battle_id]
    roads = {(each.domain_id, each.target_id): each.domain_id for each in waiting}
    since = times_told(seat, ordered, roads, lambda line: (line.domain_id, line.other_id))
    for march in waiting:
        yield DeskItem(
            kind="march",
            subject_id=march.id,
            text=f"{march.domain} asks to march to {march.aim.deed} {march.target}.",
            since=since[march.domain_id, march.target_id],
            path=f"/domains/{march.domain_id}/marches",
            domain_id=march.domain_id,
        )


@domain_query(Who.GM)
def get_march(seat: Seat, home: Domain, march_id: str) -> MarchView:
    return march_views(seat, [(home, find_march(home, march_id))])[0]
