"""Making sign-in links. Each works once and expires, and only its digest is kept."""

import secrets
from datetime import datetime, timedelta

from domains.services.accounts.people import signed_in, waiting_link
from domains.services.accounts.seats import invitation_to, invited_by, mark_of, require_as_shown
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.server import Caller, Server, token_digest
from domains.services.core.transactions import Who, campaign_query, writing
from domains.services.members import membership
from domains.services.members.membership import MemberView, MemberWithToken, find_member
from domains.storage.database import Session
from domains.storage.queries import accounts
from domains.storage.queries.matching import all_matching, delete_matching
from domains.storage.queries.members import names_ruled_by
from domains.storage.tables.accounts import LinkRow, MemberRow
from domains.storage.tables.discord import DiscordLinkRow

INVITATION_LASTS = timedelta(days=7)
HOST_LINK_LASTS = timedelta(hours=1)
DEVICE_LINK_LASTS = timedelta(minutes=15)


class Link(View):
    path: str
    """Shown only here."""
    name: str
    """Whom it lets in."""
    expires_at: datetime
    replaces: bool = False
    """An earlier link has stopped working."""


class OwnLink(View):
    address: str
    expires_at: datetime
    text: str


class SeatView(MemberView):
    joined: bool
    """Somebody has accepted an invitation to this seat."""
    on_discord: bool
    """A Discord account is linked to it."""
    invitation: str
    """The mark of the invitation that waits. Empty if none does."""
    invited_until: datetime | None
    domains: list[str]


class SeatDetails(SeatView):
    invited: list[str]
    """Those whose invitations this member made, which end if the member is shut out or made a player."""


def host_link(server: Server) -> Link:
    with server.database.writing() as db:
        link = _issue(db, server.clock(), HOST_LINK_LASTS, "the host", replaces=False)
        db.commit()
    return link


def device_link(caller: Caller) -> Link:
    """In place of any earlier one."""
    with caller.server.database.writing() as db:
        person = signed_in(caller, db)
        replaces = waiting_link(caller, db, person) is not None
        delete_matching(db, LinkRow, person_id=person.id)
        whose = {"person_id": person.id, "device": caller.digest}
        link = _issue(db, caller.server.clock(), DEVICE_LINK_LASTS, person.name, replaces, **whose)
        db.commit()
    return link


def own_link(caller: Caller, campaign_id: str) -> OwnLink:
    """For a member on Discord. It opens this seat alone, and nothing else of the account that holds it."""
    with writing(caller, campaign_id) as seat:
        member = find_member(seat, seat.member.id or "")
        whose = {"member_id": member.id, "made_by": member.id, "device": caller.digest}
        delete_matching(seat.db, LinkRow, **whose)
        link = _issue(seat.db, seat.now, DEVICE_LINK_LASTS, member.name, False, **whose)
        text = f"It signs one browser in as {member.name}, so keep it to yourself."
        if member.person_id:
            text += " Other browsers that hold the seat will lose it. To keep them, add a device from one."
    origin = caller.server.public_url or caller.server.address
    if not caller.server.public_url:
        text += " The host has set no public address, so it may open only on the host's own machine."
    return OwnLink(address=f"{origin}{link.path}", expires_at=link.expires_at, text=text)


def invite(caller: Caller, campaign_id: str, member_id: str) -> Link:
    """An invitation to a seat, in place of any earlier one."""
    with writing(caller, campaign_id) as seat:
        seat.require_gm()
        return make_invitation(seat, find_member(seat, member_id), caller.request_key)


def replace_token_and_invite(
    caller: Caller, campaign_id: str, member_id: str
) -> tuple[MemberWithToken, Link | None]:
    """Whoever replaces their own token keeps their seat, and so gets no invitation."""
    with writing(caller, campaign_id) as seat:
        renewed, own = membership.renew_access(caller, seat, member_id), member_id == seat.member.id
        return renewed, None if own else make_invitation(
            seat, find_member(seat, member_id), caller.request_key
        )


def make_invitation(seat: Seat, member: MemberRow, request_key: str | None) -> Link:
    if member.person_id:
        told = f"{member.name} has joined since. Whoever accepted a new invitation would take the seat."
        seat.shown.require("joined", True, f"{told} None was made.")
    require_as_shown(seat, member, request_key)
    replaces = _withdraw(seat, member)
    whose = {"member_id": member.id, "made_by": seat.member.id, "request": request_key}
    return _issue(seat.db, seat.now, INVITATION_LASTS, member.name, replaces, **whose)


def withdraw_invitation(caller: Caller, campaign_id: str, member_id: str) -> None:
    with writing(caller, campaign_id) as seat:
        seat.require_gm()
        member = find_member(seat, member_id)
        require_as_shown(seat, member, None)
        if not _withdraw(seat, member) and member.person_id:
            told = f"That invitation no longer waits, and somebody holds the seat of {member.name}."
            seat.shown.require("invitation", "", f"{told} To shut them out, replace the seat's token.")


@campaign_query(Who.GM)
def list_seats(seat: Seat, paging: Paging) -> Page[SeatView]:
    rows = membership.current_members(seat)[paging.cursor :][: paging.limit + 1]
    return page_of(_seat_views(seat, rows), paging)


@campaign_query(Who.GM)
def get_seat(seat: Seat, member_id: str) -> SeatDetails:
    member = find_member(seat, member_id)
    return SeatDetails(**dict(_seat_views(seat, [member])[0]), invited=invited_by(seat, member))


def _seat_views(seat: Seat, rows: list[MemberRow]) -> list[SeatView]:
    links = {member.id: link for member, link in accounts.invitations(seat.db, seat.campaign.id, seat.now)}
    ruled = names_ruled_by(seat.db, [row.id for row in rows])
    linked = {it.member_id for it in all_matching(seat.db, DiscordLinkRow, campaign_id=seat.campaign.id)}
    return [
        SeatView(
            **dict(membership.member_view(seat, row)),
            joined=row.person_id is not None,
            on_discord=row.id in linked,
            invitation=mark_of(links.get(row.id)),
            invited_until=links[row.id].expires_at if row.id in links else None,
            domains=sorted(ruled[row.id]),
        )
        for row in rows
    ]


def _withdraw(seat: Seat, member: MemberRow) -> bool:
    """Returns whether an invitation still worked."""
    worked = invitation_to(seat, member) is not None
    delete_matching(seat.db, LinkRow, member_id=member.id)
    return worked


def _issue(
    db: Session, now: datetime, lasts: timedelta, name: str, replaces: bool, **whose: str | None
) -> Link:
    secret = secrets.token_urlsafe(24)
    accounts.delete_expired_links(db, now)
    db.add(LinkRow(digest=token_digest(secret), expires_at=now + lasts, **whose))
    return Link(path=f"/join/{secret}", name=name, expires_at=now + lasts, replaces=replaces)
