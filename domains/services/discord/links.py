"""Links between Discord users and seats. A link acts as a token of the member's does, and ends with them."""

from dataclasses import dataclass, field
from datetime import datetime

from domains.rules.realm.journal.wording import members as wording
from domains.services.accounts.seats import end_discord_link
from domains.services.accounts.tokens import issue_token
from domains.services.core.problems import Conflict, NotFound, Unauthorized
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.server import Caller, Server, token_digest
from domains.services.core.transactions import Who, campaign_query, writing
from domains.services.members.membership import current_members, find_member
from domains.storage.queries import discord
from domains.storage.queries.matching import all_matching, delete_matching, first_matching
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.discord import DiscordInvitationRow, DiscordLinkRow


class NotLinked(Unauthorized):
    def __init__(self) -> None:
        super().__init__(
            "Your Discord account has no seat in a campaign. Ask your GM to /invite you, "
            "or get a code on the campaign's Discord page and give it to /link."
        )


@dataclass(frozen=True, slots=True)
class User:
    """A Discord account."""

    id: str
    #: Its unique name.
    name: str
    #: What others see it called.
    shown_as: str = ""
    bot: bool = False


@dataclass(frozen=True, slots=True)
class Place:
    """Where in Discord somebody speaks. A direct message has no server."""

    guild_id: str | None
    channel_id: str | None


@dataclass(frozen=True, slots=True)
class LinkedSeat:
    campaign_id: str
    campaign: str
    month: int
    archived: bool
    member_id: str
    name: str
    gm: bool
    place: Place
    digest: str = field(repr=False)


class DiscordSeat(View):
    member_id: str
    name: str
    user_id: str | None
    """The linked Discord account. Null if there is none."""
    user_name: str | None
    linked_at: datetime | None
    invited: str | None
    """The name of a Discord account whose invitation to this seat waits."""

    @property
    def standing(self) -> str:
        linked = f"linked to @{self.user_name}" if self.user_id else "not linked"
        return f"{linked}, and @{self.invited} is invited" if self.invited else linked

    @property
    def warning(self) -> str:
        """For whoever is about to unlink it."""
        return (
            f"The seat of {self.name} is {self.standing}. Once unlinked, it needs a new invitation or code."
        )


def seats_of(server: Server, user_id: str) -> list[LinkedSeat]:
    with server.database.reading() as db:
        return [
            LinkedSeat(
                campaign.id,
                campaign.name,
                campaign.month,
                campaign.archived,
                member.id,
                member.name,
                member.gm,
                Place(link.guild_id, link.channel_id),
                link.digest,
            )
            for link, member, campaign in discord.links_of(db, user_id)
        ]


def meant_at(seats: list[LinkedSeat], place: Place) -> list[LinkedSeat]:
    """Those that a command given there may be about. With more than one, the user must be asked."""
    if not seats:
        raise NotLinked
    chosen = [each for each in seats if place.channel_id and each.place.channel_id == place.channel_id]
    running = [each for each in seats if not each.archived] or seats
    here = [each for each in running if place.guild_id and each.place.guild_id == place.guild_id]
    return chosen or here or running


def choose_campaign(caller: Caller, campaign_id: str, place: Place) -> str:
    """The caller's commands in that channel are about this campaign from now on."""
    with writing(caller, campaign_id) as seat:
        own = seat.db.get(DiscordLinkRow, seat.member.id or "")
        if own is None:
            raise NotLinked
        for other in all_matching(seat.db, DiscordLinkRow, user_id=own.user_id, channel_id=place.channel_id):
            other.channel_id = None
        own.guild_id, own.channel_id = place.guild_id or own.guild_id, place.channel_id
        return f"Your commands in this channel are now about {seat.campaign.name}."


def require_no_other_seat(seat: Seat, user: User, member: MemberRow) -> None:
    other = first_matching(seat.db, DiscordLinkRow, user_id=user.id, campaign_id=seat.campaign.id)
    if other and other.member_id != member.id:
        held = find_member(seat, other.member_id).name
        raise Conflict(
            f"@{user.name} already has the seat of {held} in this campaign, "
            "and one account cannot hold two. Unlink that one first."
        )


def link(seat: Seat, member: MemberRow, user: User, place: Place) -> None:
    """In place of any earlier link, code or invitation of the seat's."""
    require_no_other_seat(seat, user, member)
    delete_matching(seat.db, DiscordInvitationRow, member_id=member.id)
    held = seat.db.get(DiscordLinkRow, member.id)
    if held and held.user_id == user.id:
        held.user_name, held.guild_id = user.name, place.guild_id or held.guild_id
        return
    end_discord_link(seat, member)
    row = DiscordLinkRow(
        member_id=member.id,
        campaign_id=seat.campaign.id,
        user_id=user.id,
        user_name=user.name,
        digest=token_digest(issue_token(seat.db, seat.now, member_id=member.id)),
        guild_id=place.guild_id,
        linked_at=seat.now,
    )
    seat.db.add(row)
    seat.clerk.note(None, wording.discord_linked(member.name))


def unlink(caller: Caller, campaign_id: str, member_id: str) -> str:
    """End a seat's link, and any code or invitation that waits. A GM does it, or the member."""
    with writing(caller, campaign_id) as seat:
        before, member = _link_of(seat, member_id), find_member(seat, member_id)
        told = f"The seat of {member.name} is now {before.standing}. Nothing was changed."
        seat.shown.require("user_id", before.user_id, told)
        seat.shown.require_all_checked()
        delete_matching(seat.db, DiscordInvitationRow, member_id=member.id)
        if end_discord_link(seat, member):
            return wording.discord_unlinked(member.name).text
        return f"The invitation of @{before.invited} no longer works."


@campaign_query(Who.MEMBER)
def list_links(seat: Seat) -> list[DiscordSeat]:
    """Every seat for a GM, and a player's own for a player."""
    return _discord_seats(
        seat, [it for it in current_members(seat) if seat.member.gm or it.id == seat.member.id]
    )


def _link_of(seat: Seat, member_id: str) -> DiscordSeat:
    if member_id != seat.member.id:
        seat.require_gm()
    (found,) = _discord_seats(seat, [find_member(seat, member_id)])
    if not (found.user_id or found.invited):
        raise NotFound(f"The seat of {found.name} is not linked to Discord.")
    return found


get_link = campaign_query(Who.MEMBER)(_link_of)


def _discord_seats(seat: Seat, members: list[MemberRow]) -> list[DiscordSeat]:
    links = {it.member_id: it for it in all_matching(seat.db, DiscordLinkRow, campaign_id=seat.campaign.id)}
    waiting = discord.waiting_invitations(seat.db, seat.now, campaign_id=seat.campaign.id)
    invited = {member.id: invitation.user_name for invitation, member, _ in waiting if seat.member.gm}
    return [
        DiscordSeat(
            member_id=member.id,
            name=member.name,
            user_id=held.user_id if (held := links.get(member.id)) else None,
            user_name=held.user_name if held else None,
            linked_at=held.linked_at if held else None,
            invited=invited.get(member.id),
        )
        for member in members
    ]
