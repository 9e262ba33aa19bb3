"""Whom an early close still waits for."""

from collections import Counter

from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.members.membership import MemberView, current_members, find_member, member_view
from domains.services.sieges.waiting import unchosen
from domains.storage.queries.draws import undecided
from domains.storage.queries.members import orders_owed


class Ruler(MemberView):
    owing: int
    """How many of their active domains have no order."""
    undecided: int
    """How many of their dilemmas have no answer. No close waits for those."""
    unchosen: int
    """In how many sieges they have made no choice."""

    @property
    def wanted(self) -> bool:
        """They have something to settle besides their orders."""
        return bool(self.undecided or self.unchosen)


@campaign_query(Who.MEMBER)
def own_readiness(seat: Seat) -> bool:
    return seat.member.id is not None and member_view(seat, find_member(seat, seat.member.id)).ready


@campaign_query(Who.GM)
def list_rulers(seat: Seat) -> list[Ruler]:
    """The players whom an early close waits for."""
    owing = orders_owed(seat.db, seat.campaign.id)
    rulers = (row for row in current_members(seat) if row.id in owing)
    open_ones = Counter(each.member_id for each in undecided(seat.db, seat.campaign.id))
    sieges = Counter(key for each in unchosen(seat, seat.sight) for key in each.players)
    return [
        Ruler(
            **dict(member_view(seat, row)),
            owing=owing[row.id],
            undecided=open_ones[row.id],
            unchosen=sieges[row.id],
        )
        for row in rulers
    ]
