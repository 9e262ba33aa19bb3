"""Who holds a seat and who is invited to it. Neither changes without a word."""

from sqlalchemy import ColumnElement, and_, delete
from sqlmodel import col, select

from domains.rules.realm.journal.events import Audience
from domains.services.accounts.tokens import LINKS
from domains.services.core.seat import Seat
from domains.storage.tables.accounts import LinkRow, MemberRow, PersonRow


def waiting(seat: Seat) -> ColumnElement[bool]:
    """A condition on the table of links: the invitations to this campaign that still work."""
    here = select(MemberRow.id).where(MemberRow.campaign_id == seat.campaign.id).correlate(None)
    return and_(LINKS.c.member_id.in_(here), LINKS.c.used_by.is_(None), LINKS.c.expires_at > seat.now)


def invitation_to(seat: Seat, member: MemberRow) -> LinkRow | None:
    return seat.db.exec(select(LinkRow).where(waiting(seat), LinkRow.member_id == member.id)).first()


def mark_of(link: LinkRow | None) -> str:
    """Tells an invitation from others, and opens nothing."""
    return link.digest[:12] if link else ""


def require_as_shown(seat: Seat, member: MemberRow, request_key: str | None) -> None:
    """For what replaces or ends the invitation that waits. The second half of a double click passes."""
    advice = "Nothing was changed. Send it again if you still mean to."
    role = "gm" if member.gm else "player"
    seat.shown.require("role", role, f"{member.name} is now {title(member)}. {advice}")
    link = invitation_to(seat, member)
    anothers = link is not None and (request_key is None or link.request != request_key)
    if seat.shown.differs("invitation", mark_of(link)) and anothers:
        told = f"{member.name} has been given an invitation since, which this would end. {advice}"
        seat.shown.require("invitation", mark_of(link), told)


def title(member: MemberRow) -> str:
    return "a GM" if member.gm else "a player"


def invited_by(seat: Seat, maker: MemberRow) -> list[str]:
    """The others for whom an invitation waits that this GM made."""
    query = select(MemberRow.name).join(LinkRow, col(LinkRow.member_id) == MemberRow.id)
    theirs = LinkRow.made_by == maker.id, MemberRow.id != maker.id
    return sorted(seat.db.exec(query.where(waiting(seat), *theirs)))


def end_invitations_by(seat: Seat, maker: MemberRow) -> None:
    """Whoever made one knows it, and could use it to come back."""
    if names := invited_by(seat, maker):
        seat.clerk.note(None, "member", lapsed(maker.name, names), Audience.GM)
    seat.db.connection().execute(delete(LINKS).where(LINKS.c.made_by == maker.id))


def lapsed(maker: str, invited: list[str]) -> str:
    return f"The invitations that {maker} made no longer work. Invite again: {', '.join(invited)}."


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
