"""What players and GMs alike do to a petition's thread."""

from typing import Any

from domains.rules.realm.petitions import MessageKind, PetitionStatus
from domains.services.core.problems import Conflict
from domains.services.core.seat import Seat
from domains.services.petitions.views import Petition, find_petition
from domains.storage.queries.matching import count_matching
from domains.storage.queries.petitions import mark_read, settle_status, with_cells
from domains.storage.queries.serials import next_serial
from domains.storage.tables.petitions import PetitionMessageRow, PetitionRow


def find_open(seat: Seat, petition_id: str) -> Petition:
    petition = find_petition(seat, petition_id)
    if petition.status is PetitionStatus.OPEN:
        return petition
    if petition.arrives is None:
        raise Conflict(f"{petition.writer} has withdrawn this petition, so nothing was done.")
    who = petition.answer.author if petition.answer else "A GM"
    then = "" if seat.member.gm else " If there is more to ask, write a new one."
    raise Conflict(f"{who} has already answered this petition, so nothing was done.{then}")


def add_message(seat: Seat, petition_id: str, kind: MessageKind, text: str, **answer: Any) -> Petition:
    """``answer`` has the further columns of an answer. Whoever writes has read all that came before."""
    db, campaign = seat.db, seat.campaign
    message = PetitionMessageRow(
        petition_id=petition_id,
        place=count_matching(db, PetitionMessageRow, petition_id=petition_id) + 1,
        campaign_id=campaign.id,
        serial=next_serial(db, PetitionMessageRow, campaign.id),
        kind=kind.value,
        author_id=seat.member.id,
        author=seat.member.name,
        text=text,
        month=campaign.month,
        at=seat.now,
        **answer,
    )
    db.add(message)
    db.get_one(PetitionRow, petition_id).turn = message.serial
    settle_status(db, with_cells(id=petition_id))
    mark_read(db, seat.sight, petition_id, message.place)
    return find_petition(seat, petition_id)
