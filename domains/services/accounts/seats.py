"""Who holds a seat and who is invited to it. Neither changes without a word."""

from domains.rules.realm.journal.wording import members as wording
from domains.services.core.seat import Seat
from domains.services.notices.waiting import end_direct_messages
from domains.storage.queries import accounts, discord
from domains.storage.queries.matching import delete_matching
from domains.storage.tables.accounts import LinkRow, MemberRow, PersonRow, TokenRow
from domains.storage.tables.discord import DiscordInvitationRow, DiscordLinkRow


def invitation_to(seat: Seat, member: MemberRow) -> LinkRow | None:
    return accounts.working_link(seat.db, seat.now, member_id=member.id)


def mark_of(link: LinkRow | None) -> str:
    """Tells an invitation from others, and opens nothing."""
    return link.digest[:12] if link else ""


def require_as_shown(seat: Seat, member: MemberRow, request_key: str | None) -> None:
    """For what replaces or ends the invitation that waits. The second half of a double click passes."""
    advice = "Nothing was changed. Send it again if you still mean to."
    role = "gm" if member.gm else "player"
    seat.shown.require("role", role, f"{wording.new_role(member.name, member.gm).text} {advice}")
    link = invitation_to(seat, member)
    anothers = link is not None and (request_key is None or link.request != request_key)
    if seat.shown.differs("invitation", mark_of(link)) and anothers:
        told = f"{member.name} has been given an invitation since, which this would end. {advice}"
        seat.shown.require("invitation", mark_of(link), told)


def invited_by(seat: Seat, maker: MemberRow) -> list[str]:
    """The others for whom an invitation waits that this GM made."""
    waiting = accounts.invitations(seat.db, seat.campaign.id, seat.now)
    on_discord = discord.waiting_invitations(seat.db, seat.now, campaign_id=seat.campaign.id)
    makers = [(member, it.made_by) for member, it in waiting] + [(to, it.made_by) for it, to, _ in on_discord]
    return sorted({member.name for member, made_by in makers if made_by == maker.id != member.id})


def end_invitations_by(seat: Seat, maker: MemberRow) -> None:
    """Whoever made one knows it, and could use it to come back."""
    if names := invited_by(seat, maker):
        seat.clerk.note(None, wording.invitations_ended(maker.name, names))
    for invitation in (LinkRow, DiscordInvitationRow):
        delete_matching(seat.db, invitation, made_by=maker.id)


def end_discord_link(seat: Seat, member: MemberRow) -> bool:
    """With it ends any sign-in link that it was given. Returns whether there was a link."""
    if (link := seat.db.get(DiscordLinkRow, member.id)) is None:
        return False
    end_direct_messages(seat, member.id)
    delete_matching(seat.db, TokenRow, digest=link.digest)
    delete_matching(seat.db, LinkRow, member_id=member.id, device=link.digest)
    seat.db.delete(link)
    seat.db.flush()
    seat.clerk.note(None, wording.discord_unlinked(member.name))
    return True


def unseat(seat: Seat, member: MemberRow, why: str) -> None:
    """Take the seat from the account that holds it, which is told why on its first page."""
    if holder := member.person_id and seat.db.get(PersonRow, member.person_id):
        holder.lost_seat = "\n".join(filter(None, (holder.lost_seat, f"{_lost(seat, member)} {why}")))
    member.person_id = None


def seat_person(seat: Seat, member: MemberRow, person: PersonRow) -> None:
    member.person_id = person.id
    still_lost = (line for line in (person.lost_seat or "").split("\n") if _lost(seat, member) not in line)
    person.lost_seat = "\n".join(still_lost) or None


def _lost(seat: Seat, member: MemberRow) -> str:
    return f"You lost the seat of {member.name} in {seat.campaign.name}:"
