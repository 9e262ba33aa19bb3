"""Many domains that a GM names in one request."""

from typing import Annotated

from pydantic import Field

from domains.rules.base import limits
from domains.rules.base.fields import Id
from domains.rules.realm.domain import Domain
from domains.services.core.problems import NotFound
from domains.services.core.seat import Seat
from domains.storage.queries.domains import domains_by_id

DomainIds = Annotated[list[Id], Field(min_length=1, max_length=limits.DOMAINS)]


def named_domains(seat: Seat, ids: list[str]) -> list[Domain]:
    """The campaign's domains with these ids, each once, for a GM."""
    wanted = list(dict.fromkeys(ids))
    stored = domains_by_id(seat.db, wanted).values()
    found = {domain.id: domain for campaign_id, domain in stored if campaign_id == seat.campaign.id}
    if missing := next((key for key in wanted if key not in found), None):
        raise NotFound(f"This campaign has no domain with the id {missing}. Nothing was changed.")
    return [found[key] for key in wanted]
