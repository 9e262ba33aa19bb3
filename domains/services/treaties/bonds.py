"""Who is bound to whom, as far as a member knows."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from enum import StrEnum

from pydantic import Field

from domains.rules.base.fields import Id
from domains.rules.realm.domain import UNKNOWN_DOMAIN
from domains.rules.realm.journal.wording.treaties import sum_of
from domains.rules.realm.treaties.terms import Role
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries import treaties as stored
from domains.storage.queries.domains import name_key
from domains.storage.queries.treaties import STANDING, Known

#: Of one kind, for one domain.
MOST_TIES = 12


class Tie(StrEnum):
    """What another domain is to this one."""

    LIEGE = "liege"
    VASSAL = "vassal"
    ALLY = "ally"
    PEACE = "peace"
    PAYEE = "payee"
    PAYER = "payer"
    #: A treaty that is only its wording.
    PLEDGE = "pledge"


class Bond(View):
    treaty_id: str
    domain_id: str | None
    """Null if the other domain is hidden from you."""
    domain: str
    secret: bool
    broken: bool
    """It ends after the next close."""
    tribute: str
    """What is paid, for a `payer` or a `payee`."""


class Bonds(View):
    tie: Tie
    bonds: list[Bond]
    more: int
    """How many are left out. The domain's list of treaties has them all."""


class Bound(View):
    id: str
    name: str
    ties: list[Bonds]


class BondFilter(Paging):
    domain_id: Id | None = Field(default=None, description="Only this domain.")


class Liege(View):
    id: str | None
    """Null if it is hidden from you."""
    name: str


def _ties(known: Known, role: Role) -> Iterator[Tie]:
    terms = known.treaty.terms
    if terms.fealty:
        yield Tie.VASSAL if terms.fealty.liege is role else Tie.LIEGE
    elif terms.keeps_peace:
        yield Tie.ALLY if terms.allies else Tie.PEACE
    if terms.tribute:
        yield Tie.PAYEE if terms.tribute.payer is role else Tie.PAYER
    elif not terms.keeps_peace:
        yield Tie.PLEDGE


def _name(known: Known, role: Role) -> str | None:
    return known.names[role is Role.ADDRESSEE]


def _bond(known: Known, other: Role, tie: Tie) -> Bond:
    treaty, name = known.treaty, _name(known, other)
    paid = treaty.terms.tribute if tie in (Tie.PAYEE, Tie.PAYER) else None
    return Bond(
        treaty_id=treaty.id,
        domain_id=treaty.party(other) if name else None,
        domain=name or UNKNOWN_DOMAIN,
        secret=treaty.secret,
        broken=treaty.broken_by is not None,
        tribute=sum_of(paid) if paid else "",
    )


def _bound(key: str, name: str, treaties: list[tuple[Known, Role]]) -> Bound:
    by_tie = defaultdict[Tie, list[tuple[Known, Role]]](list)
    for known, role in sorted(treaties, key=lambda it: name_key(_name(it[0], it[1].other) or "")):
        for tie in _ties(known, role):
            by_tie[tie].append((known, role.other))
    ties = [
        Bonds(tie=tie, bonds=[_bond(*it, tie) for it in found[:MOST_TIES]], more=len(found[MOST_TIES:]))
        for tie in Tie
        if (found := by_tie[tie])
    ]
    return Bound(id=key, name=name, ties=ties)


@campaign_query(Who.MEMBER)
def list_bonds(seat: Seat, asked: BondFilter) -> Page[Bound]:
    """The member's own domains first, and then by name."""
    only = seat.domain(asked.domain_id).id if asked.domain_id else None
    where = [stored.with_party(STANDING, [only])] if only else []
    found = defaultdict[tuple[str, str], list[tuple[Known, Role]]](list)
    for known in stored.load_known(seat.db, seat.sight, STANDING, stored.IN_FORCE, *where):
        for role, key, name in zip(Role, known.treaty.parties, known.names, strict=True):
            if name and only in (None, key):
                found[key, name].append((known, role))
    ordered = sorted(found, key=lambda it: (it[0] not in seat.member.ruled, name_key(it[1])))
    return page_of([_bound(*it, found[it]) for it in ordered[asked.cursor :][: asked.limit + 1]], asked)


def lieges_of(seat: Seat, domain_ids: Collection[str]) -> dict[str, Liege]:
    """By vassal, those that the member knows of. Of two until the close, the older."""
    lieges: dict[str, Liege] = {}
    if not seat.read_once(stored.any_standing):
        return lieges
    for known in stored.load_known(seat.db, seat.sight, STANDING, stored.sworn_by(domain_ids)):
        if (oath := known.treaty.terms.fealty) and (vassal := known.treaty.vassal_id):
            name = _name(known, oath.liege)
            lieges[vassal] = Liege(id=known.treaty.liege_id if name else None, name=name or UNKNOWN_DOMAIN)
    return lieges
