"""A new member, a domain for them and their invitation, in one commit."""

from domains.services.accounts.links import Link, make_invitation
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.transactions import writing
from domains.services.domains.editing import NewDomain, found
from domains.services.members.membership import MemberView, NewMember, admit_once, find_member, seat_member
from domains.storage.tables.accounts import MemberRow


def add_newcomer(caller: Caller, campaign_id: str, new: NewMember, domain: NewDomain | None) -> MemberView:
    with writing(caller, campaign_id) as seat:
        return _admit(caller, seat, new, domain)


def add_and_invite(caller: Caller, campaign_id: str, new: NewMember, domain: NewDomain | None) -> Link:
    with writing(caller, campaign_id) as seat:
        member = _admit(caller, seat, new, domain)
        return make_invitation(seat, find_member(seat, member.id), caller.request_key)


def _admit(caller: Caller, seat: Seat, new: NewMember, domain: NewDomain | None) -> MemberView:
    def seated() -> MemberRow:
        member = seat_member(seat, new)
        if domain:
            found(seat, domain.model_copy(update={"player_ids": [member.id]}))
        return member

    return admit_once(caller, seat, (new, domain), seated)
