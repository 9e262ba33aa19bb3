"""Making two accounts one, when somebody who joined in two browsers signs one of them in as the other."""

from sqlalchemy import update
from sqlmodel import Session, col, select

from domains.services.accounts.tokens import LINKS
from domains.services.core.schemas import View
from domains.storage.queries.identity import TOKENS
from domains.storage.queries.members import MEMBERS
from domains.storage.tables.accounts import MemberRow, PersonRow, TokenRow
from domains.storage.tables.campaigns import CampaignRow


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
    devices = select(TokenRow.digest).where(
        TokenRow.person_id == present.id, col(TokenRow.device).is_not(None)
    )
    return Stake(
        name=present.name,
        host=present.host,
        campaigns=sorted(held.values()),
        clashes=sorted(held[each] for each in held.keys() & others.keys()),
        only_device=len(db.exec(devices).all()) == 1,
    )


def merge(db: Session, present: PersonRow, kept: PersonRow) -> None:
    """Every seat, device, token and link of ``present`` becomes one of ``kept``."""
    for column in (MEMBERS.c.person_id, TOKENS.c.person_id, LINKS.c.person_id, LINKS.c.used_by):
        db.connection().execute(update(column.table).where(column == present.id).values({column: kept.id}))
    kept.host = kept.host or present.host
    kept.lost_seat = "\n".join(filter(None, (kept.lost_seat, present.lost_seat))) or None
    db.delete(present)


def _campaigns(db: Session, person: PersonRow) -> dict[str, str]:
    query = select(CampaignRow.id, CampaignRow.name).join(MemberRow).where(MemberRow.person_id == person.id)
    return dict(db.exec(query).all())
