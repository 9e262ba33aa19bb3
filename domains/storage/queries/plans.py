"""The domains that a player has planned for, and those that the GMs plan for."""

from sqlmodel import Session, select

from domains.rules.realm.domain import Domain
from domains.storage.queries.domains import ACTIVE, DOMAINS, having, load_domains, of_campaign
from domains.storage.queries.members import RULERS
from domains.storage.tables.plans import PlanRow


def domains_planned_by(db: Session, campaign_id: str, member_id: str) -> list[Domain]:
    return list(load_domains(db, of_campaign(campaign_id), having(PlanRow, author_id=member_id)).values())


def unruled_domain_ids(db: Session, campaign_id: str) -> list[str]:
    played = DOMAINS.c.id.in_(select(RULERS.c.domain_id).where(RULERS.c.campaign_id == campaign_id))
    return list(db.exec(select(DOMAINS.c.id).where(of_campaign(campaign_id), ACTIVE, ~played)))
