"""Making two accounts one, when somebody who joined in two browsers signs one of them in as the other."""

from domains.services.core.schemas import View
from domains.storage.database import Session
from domains.storage.queries import accounts
from domains.storage.tables.accounts import PersonRow


class Stake(View):
    """What a browser holds now, and would lose by signing in as somebody else."""

    name: str
    host: bool
    campaigns: list[str]
    clashes: list[str]
    """The campaigns in which both accounts have a seat. One account cannot hold two."""
    only_device: bool


def stake_of(db: Session, present: PersonRow, other: PersonRow) -> Stake | None:
    """None if there is nothing to lose."""
    held, others = _campaigns(db, present), _campaigns(db, other)
    if not held and not present.host:
        return None
    return Stake(
        name=present.name,
        host=present.host,
        campaigns=sorted(held.values()),
        clashes=sorted(held[each] for each in held.keys() & others.keys()),
        only_device=sum(bool(token.device) for token in accounts.tokens_of(db, present.id)) == 1,
    )


def merge(db: Session, present: PersonRow, kept: PersonRow) -> None:
    accounts.hand_over(db, present.id, kept.id)
    kept.host = kept.host or present.host
    kept.lost_seat = "\n".join(filter(None, (kept.lost_seat, present.lost_seat))) or None
    db.delete(present)


def _campaigns(db: Session, person: PersonRow) -> dict[str, str]:
    return {campaign.id: campaign.name for _, campaign in accounts.seats_of(db, person.id)}
