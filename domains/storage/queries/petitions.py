"""The petitions that a member may read, and their messages."""

from sqlalchemy import ColumnElement, and_, or_, select, true

from domains.storage.queries.sight import Sight
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.petitions import PetitionMessageRow, PetitionRow

PETITIONS = table_of(PetitionRow)
MESSAGES = table_of(PetitionMessageRow)
_CAMPAIGNS = table_of(CampaignRow)
_MESSAGE = MESSAGES.c
#: That an answer has been neither undone nor taken back.
STANDS = and_(~_MESSAGE.undone, _MESSAGE.taken_back.is_(None))


def readable_petitions(sight: Sight) -> ColumnElement[bool]:
    """A condition on the table of petitions."""
    theirs = sight.reads_papers(*PETITIONS.c["domain_id", "reign"])
    return and_(
        PETITIONS.c.campaign_id == sight.campaign_id, theirs | (PETITIONS.c.writer_id == sight.member.id)
    )


def readable_messages(sight: Sight) -> ColumnElement[bool]:
    """A condition on the messages of readable petitions. A dated answer is the GMs' until it arrives."""
    return (
        true() if sight.member.gm else or_(~_MESSAGE.dated, _MESSAGE.delivered, _arrived(sight.campaign_id))
    )


def _arrived(campaign_id: str) -> ColumnElement[bool]:
    month = select(_CAMPAIGNS.c.month).filter_by(id=campaign_id).correlate(None).scalar_subquery()
    return and_(STANDS, _MESSAGE.arrives < month)
