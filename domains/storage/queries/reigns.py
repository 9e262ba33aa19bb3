"""Ending reigns. ``Sight.reads_papers`` says what follows from that."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import ColumnElement, delete, exists, func, insert, literal, select
from sqlmodel import Session

from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.members import RULERS
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.reigns import PastRulerRow, ReignRow

REIGNS = table_of(ReignRow)
PAST_RULERS = table_of(PastRulerRow)


def present_reign(domain_id: ColumnElement[str]) -> ColumnElement[int]:
    """Of any column that holds a domain's id."""
    reign = select(REIGNS.c.reign).where(REIGNS.c.domain_id == domain_id).correlate_except(REIGNS)
    return func.coalesce(reign.scalar_subquery(), 0)


def still_reigns(domain_id: ColumnElement[str], reign: ColumnElement[int]) -> ColumnElement[bool]:
    """That the domain exists, and this is its present reign."""
    domains = DOMAINS.alias()
    there = exists().where(domains.c.id == domain_id).correlate_except(domains)
    return there & (reign == present_reign(domain_id))


def reign_of(db: Session, domain_id: str) -> int:
    """What a paper that is written now must store."""
    return db.connection().execute(select(present_reign(literal(domain_id)))).scalar_one()


def end_reign(db: Session, campaign: CampaignRow, domain_id: str, rulers: list[str], line: int) -> None:
    """The papers so far stay with these members. ``line`` is the reign's last in the journal."""
    key = {"campaign_id": campaign.id, "domain_id": domain_id}
    reign = reign_of(db, domain_id)
    db.add_all(PastRulerRow(**key, reign=reign, member_id=member_id) for member_id in rulers)
    db.merge(ReignRow(**key, reign=line))
    db.flush()


@contextmanager
def papers_kept(db: Session, campaign_id: str) -> Iterator[None]:
    """Around an undo. Whoever loses a reign by it keeps its papers, and a reign that returns is not past."""
    rulers = select(*RULERS.c["campaign_id", "member_id", "domain_id"], present_reign(RULERS.c.domain_id))
    names = "campaign_id", "member_id", "domain_id", "reign"
    db.connection().execute(insert(PAST_RULERS).from_select(names, rulers.filter_by(campaign_id=campaign_id)))
    yield
    returned = still_reigns(*PAST_RULERS.c["domain_id", "reign"])
    db.connection().execute(delete(PAST_RULERS).filter_by(campaign_id=campaign_id).where(returned))
