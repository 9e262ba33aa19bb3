"""Each domain's figures over some months."""

from domains.rules.realm.domain import Status
from domains.services.core.schemas import View


class DigestEntry(View):
    """One domain, from before the first close to after the last."""

    domain_id: str
    domain: str
    siz_start: int
    siz_end: int
    treasury_start: int
    treasury_end: int
    income: int
    spending: int
    revolts: int
    """The months in which rebels rose."""
    troops: int
    status: Status
    played: bool
    """A player rules it now."""
    in_revolt: bool
    """It has an open revolt now."""
