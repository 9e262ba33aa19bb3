"""A player writes a petition, replies in its thread, or withdraws it."""

from domains.rules.base.fields import Id, Reason
from domains.rules.realm import petitions
from domains.rules.realm.domain import Domain
from domains.rules.realm.petitions import MessageKind, PetitionStatus
from domains.services.core.problems import Forbidden
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, domain_command
from domains.services.notices.waiting import tell_gms
from domains.services.petitions.threads import add_message, find_open
from domains.services.petitions.views import Petition
from domains.storage.queries.matching import count_matching
from domains.storage.queries.reigns import reign_of
from domains.storage.tables.base import new_id
from domains.storage.tables.petitions import PetitionRow

_OPEN = PetitionStatus.OPEN.value


class Plea(Request):
    text: Reason


class NewPetition(Plea):
    domain_id: Id | None = None
    """A domain of yours, whose other rulers read it too. With none, only you and the GMs do."""


@domain_command(Who.RULER, only_words=True)
def petition_for_domain(seat: Seat, domain: Domain, plea: Plea) -> Petition:
    return write(seat, domain, plea.text)


@campaign_command(Who.MEMBER, only_words=True)
def write_petition(seat: Seat, new: NewPetition) -> Petition:
    domain = seat.domain(new.domain_id) if new.domain_id else None
    if domain:
        seat.require_ruler(domain)
    return write(seat, domain, new.text)


def write(seat: Seat, domain: Domain | None, text: str, **hold: str) -> Petition:
    """``hold`` has the further columns of a petition to found one."""
    member = seat.member
    if member.id is None or (member.gm and not (domain and domain.id in member.ruled)):
        raise Forbidden("Petitions are the players’ to write, and the GMs’ to answer.")
    here = seat.campaign.id
    still_open = count_matching(seat.db, PetitionRow, campaign_id=here, status=_OPEN, writer_id=member.id)
    petitions.require_room_for_another(still_open)
    row = PetitionRow(
        id=new_id("petition"), campaign_id=here, writer_id=member.id, writer=member.name, status=_OPEN, turn=0
    )
    row.sqlmodel_update(hold)
    if domain:
        row.domain_id, row.domain, row.reign = domain.id, domain.name, reign_of(seat.db, domain.id)
    seat.db.add(row)
    seat.db.flush()
    tell_gms(seat)
    return add_message(seat, row.id, MessageKind.REQUEST, text)


@campaign_command(Who.MEMBER, only_words=True)
def reply_in_petition(seat: Seat, petition_id: str, plea: Plea) -> Petition:
    """Its writer replies, or another ruler of its domain."""
    petition = find_open(seat, petition_id)
    if seat.member.gm and petition.writer_id != seat.member.id:
        raise Forbidden("A GM asks back or answers. Replies are the players’.")
    petitions.require_room(petition.length)
    tell_gms(seat)
    return add_message(seat, petition.id, MessageKind.REQUEST, plea.text)


@campaign_command(Who.MEMBER, only_words=True)
def withdraw_petition(seat: Seat, petition_id: str) -> Petition:
    petition = find_open(seat, petition_id)
    if petition.writer_id != seat.member.id:
        raise Forbidden(f"Only {petition.writer}, who wrote this petition, can withdraw it.")
    return add_message(seat, petition.id, MessageKind.WITHDRAWAL, "")
