"""The two ways to a link: a member's own code from the pages, and a GM's invitation of a Discord user."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from textwrap import wrap

from domains.rules.base.fields import Id, Name
from domains.rules.base.refusal import Illegal
from domains.services.accounts.links import DEVICE_LINK_LASTS, INVITATION_LASTS
from domains.services.core.problems import Conflict, NotFound
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.server import Caller, Server, token_digest
from domains.services.core.transactions import Who, campaign_command, writing
from domains.services.discord.finding import member_named
from domains.services.discord.links import Place, User, link, require_no_other_seat
from domains.services.domains.editing import set_rulers
from domains.services.domains.views import players_of
from domains.services.members.membership import NewMember, find_member, seat_member
from domains.storage.queries import discord
from domains.storage.queries.matching import delete_matching
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.discord import DiscordInvitationRow, DiscordLinkRow

#: 32 signs, with none that is read for another. Sixteen of them are 80 bits.
CODE_SIGNS, CODE_LENGTH = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ", 16
_BAD_CODE = "This code is wrong, has been used or has expired. Get a new one on the campaign's Discord page."
_GONE = "This invitation has been answered, has expired or was withdrawn. Ask your GM for a new one."


class Code(View):
    code: str
    """For `/link code:`. It works once, and is shown only here."""
    expires_at: datetime


class NewInvitation(Request):
    seat: Name
    """A member's id or name. Any other name is that of a new player."""
    only_new: bool = False
    """Refuse the name of a member."""
    domain_id: Id | None = None
    """A domain for them to rule, beside any who do."""


class Invitation(View):
    id: str
    text: str


def new_code(caller: Caller, campaign_id: str) -> Code:
    """In place of the member's earlier one."""
    code = "".join(secrets.choice(CODE_SIGNS) for _ in range(CODE_LENGTH))
    with writing(caller, campaign_id) as seat:
        member = find_member(seat, seat.member.id or "")
        seat.shown.require_all_checked()
        delete_matching(seat.db, DiscordInvitationRow, member_id=member.id, user_id=None)
        expires_at = _offer(seat, member, token_digest(code), DEVICE_LINK_LASTS)
    return Code(code="-".join(wrap(code, 4)), expires_at=expires_at)


def use_code(server: Server, user: User, place: Place, code: str) -> str:
    digest = token_digest("".join(filter(str.isalnum, code)).upper())
    with _answering(server, digest, None, _BAD_CODE) as (seat, member):
        link(seat, member, user, place)
        return _welcome(seat, member)


@campaign_command(Who.GM)
def invite_user(seat: Seat, user: User, new: NewInvitation) -> str:
    """In place of the seat's earlier invitation, and of the user's."""
    if user.bot:
        raise Illegal(f"@{user.name} is a bot, and cannot accept an invitation.")
    found = member_named(seat, new.seat)
    if found and new.only_new:
        raise Conflict(f"There is a seat called {found.name}. Name it as the seat, or give a new name there.")
    member = found or seat_member(seat, NewMember(name=new.seat))
    require_no_other_seat(seat, user, member)
    whose = f"the seat of {member.name}" if found else f"a new seat, as {member.name}"
    text = f"@{user.name} is invited to {whose}{', who is a GM' if member.gm else ''}."
    if new.domain_id:
        domain = seat.domain(new.domain_id)
        rulers = [each.id for each in players_of(seat, [domain.id])[domain.id]]
        if member.id not in rulers:
            set_rulers(seat, domain, [*rulers, member.id])
        text += f" {member.name} rules {domain.name}."
    for earlier, to, _ in discord.waiting_invitations(seat.db, seat.now, campaign_id=seat.campaign.id):
        if to.id == member.id or earlier.user_id == user.id:
            seat.db.delete(earlier)
    _offer(seat, member, secrets.token_hex(32), INVITATION_LASTS, user)
    if (held := seat.db.get(DiscordLinkRow, member.id)) and held.user_id != user.id:
        text += f" If they accept, @{held.user_name} loses it."
    return f"{text} Tell them to type /join within {INVITATION_LASTS.days} days."


def invitations_for(server: Server, user_id: str) -> list[Invitation]:
    with server.database.reading() as db:
        return [
            Invitation(id=row.digest, text=f"You are invited to {campaign.name}, as {member.name}.")
            for row, member, campaign in discord.waiting_invitations(db, server.clock(), user_id=user_id)
        ]


def require_invitations(server: Server, user_id: str) -> list[Invitation]:
    if waiting := invitations_for(server, user_id):
        return waiting
    raise NotFound("No invitation waits for you. Ask your GM to /invite you.")


def accept(server: Server, user: User, place: Place, invitation_id: str) -> str:
    with _answering(server, invitation_id, user.id, _GONE) as (seat, member):
        link(seat, member, user, place)
        return _welcome(seat, member)


def decline(server: Server, user: User, invitation_id: str) -> str:
    with _answering(server, invitation_id, user.id, _GONE) as (seat, _):
        delete_matching(seat.db, DiscordInvitationRow, digest=invitation_id)
        return f"You have declined the invitation to {seat.campaign.name}."


def _offer(
    seat: Seat, member: MemberRow, digest: str, lasts: timedelta, user: User | None = None
) -> datetime:
    discord.delete_expired_invitations(seat.db, seat.now)
    row = DiscordInvitationRow(
        digest=digest,
        member_id=member.id,
        user_id=user.id if user else None,
        user_name=user.name if user else None,
        made_by=seat.member.id,
        expires_at=seat.now + lasts,
    )
    seat.db.add(row)
    return row.expires_at


@contextmanager
def _answering(
    server: Server, digest: str, user_id: str | None, refusal: str
) -> Iterator[tuple[Seat, MemberRow]]:
    with server.database.reading() as db:
        found = db.get(DiscordInvitationRow, digest)
        if found is None:
            raise NotFound(refusal)
        member = db.get_one(MemberRow, found.member_id)
    with writing(server.operator(member.name), member.campaign_id) as seat:
        # Somebody may have used or withdrawn it while this waited for the lock.
        row = seat.db.get(DiscordInvitationRow, digest)
        if row is None or row.user_id != user_id or row.expires_at <= seat.now:
            raise NotFound(refusal)
        yield seat, find_member(seat, row.member_id)


def _welcome(seat: Seat, member: MemberRow) -> str:
    return f"You are linked to {seat.campaign.name}, as {member.name}. Type / to see what you can do."
