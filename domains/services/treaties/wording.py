"""A treaty in words, besides its clauses."""

from domains.rules.base.wording import plural
from domains.rules.realm.treaties.state import TreatyStatus
from domains.services.treaties.views import TreatyView

ON_DECLINING = "The other side’s rulers read it."
WITHDRAWN = "The proposal is withdrawn."


def terms(treaty: TreatyView) -> list[str]:
    """Its clauses, its length and its secrecy."""
    length = "until it is broken"
    if treaty.months:
        length = f"for {plural(treaty.months, 'month')}, of which the open month is the first"
    secrecy = "It is public once it is agreed." if treaty.first_month is None else "It is public."
    if treaty.secret:
        secrecy = "It is secret: only the rulers of the two and the GMs know of it."
    return [*treaty.clauses, *[f"It lasts {length}."] * (treaty.status is TreatyStatus.PROPOSED), secrecy]


def replacing(treaty: TreatyView) -> str:
    then = ", which then ends at once" * (treaty.status is TreatyStatus.PROPOSED)
    return f"It takes the place of an earlier treaty{then}." if treaty.replaces_id else ""


def sent(proposal: TreatyView) -> str:
    return f"The proposal is sent to {proposal.addressee.name}."


def answered(treaty: TreatyView, agreed: bool) -> str:
    name = treaty.proposer.name
    return f"The treaty with {name} is in force." if agreed else f"The proposal of {name} is declined."
