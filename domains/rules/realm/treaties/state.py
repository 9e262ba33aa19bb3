"""A treaty from its proposal to its end, and all of a world's together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from domains.rules.realm.treaties.terms import Role, TreatyTerms

#: Ruling: a proposal lapses at its third close, so that nobody keeps an old offer of peace up their sleeve.
PROPOSAL_CLOSES = 3
#: Fealty by surrender cannot be broken for so many closes, nor a bought peace by its buyer.
BINDING_CLOSES = 12


class TreatyStatus(StrEnum):
    PROPOSED = "proposed"
    IN_FORCE = "in_force"
    # The ends of a proposal.
    DECLINED = "declined"
    COUNTERED = "countered"
    WITHDRAWN = "withdrawn"
    # The ends of a treaty.
    EXPIRED = "expired"
    BROKEN = "broken"
    REPLACED = "replaced"
    # The ends of either.
    LAPSED = "lapsed"
    ANNULLED = "annulled"


class Cause(StrEnum):
    """Why one lapses, besides the fall of a party."""

    UNANSWERED = "unanswered"
    NEW_LIEGE = "new_liege"
    OTHER_OATHS = "other_oaths"


@dataclass(frozen=True, slots=True)
class Treaty:
    """Its terms never change. A counter is a new proposal, so an answer is to the terms that were read."""

    id: str
    #: Of two that were proposed or made in one month, the lower came first.
    number: int
    proposer_id: str
    addressee_id: str
    terms: TreatyTerms
    #: The month in which it was proposed.
    proposed: int
    secret: bool = False
    #: The closes for which it lasts. With None, until it is broken.
    months: int | None = None
    wording: str = ""
    status: TreatyStatus = TreatyStatus.PROPOSED
    #: Once it is agreed: the month of the first close that it governs.
    first_month: int | None = None
    #: Who has broken it, and in which month. It holds until after that month's close.
    broken_by: Role | None = None
    broken_in: int | None = None
    #: If a surrender imposed it: the last month in which it cannot be broken.
    binding_to: int | None = None
    #: The proposal that this one counters.
    counters_id: str | None = None
    #: The treaty between the same two that ends when this one is agreed.
    replaces_id: str | None = None
    #: If its tribute turned back an army: the last month in which the payer cannot break it.
    bought_to: int | None = None

    @property
    def in_force(self) -> bool:
        return self.status is TreatyStatus.IN_FORCE

    @property
    def parties(self) -> tuple[str, str]:
        return self.proposer_id, self.addressee_id

    @property
    def last_month(self) -> int | None:
        """It ends, or as a proposal lapses, at this month's close."""
        if self.first_month is None:
            return self.proposed + PROPOSAL_CLOSES - 1
        if self.broken_in is not None:
            return self.broken_in
        return None if self.months is None else self.first_month + self.months - 1

    @property
    def age(self) -> tuple[int, int, str]:
        """The oldest sorts first."""
        return self.first_month or self.proposed, self.number, self.id

    @property
    def liege_id(self) -> str | None:
        return self.party(self.terms.fealty.liege) if self.terms.fealty else None

    @property
    def vassal_id(self) -> str | None:
        return self.party(self.terms.fealty.liege.other) if self.terms.fealty else None

    @property
    def buyer_id(self) -> str | None:
        """Who pays tribute for a peace."""
        return self.party(self.terms.tribute.payer) if self.terms.tribute and self.terms.keeps_peace else None

    def held(self, month: int) -> Role | None:
        """The side that has bought off an army, while it cannot break the treaty."""
        paid = self.terms.tribute
        return paid.payer if paid and self.in_force and month <= (self.bought_to or 0) else None

    def party(self, role: Role) -> str:
        return self.proposer_id if role is Role.PROPOSER else self.addressee_id

    def role_of(self, domain_id: str) -> Role:
        return Role.PROPOSER if domain_id == self.proposer_id else Role.ADDRESSEE

    def other_than(self, domain_id: str) -> str:
        return self.party(self.role_of(domain_id).other)


class Treaties:
    """Those in force and those proposed. A broken one binds until it ends. It is never changed in place."""

    __slots__ = ("_by_domain", "_by_id", "_in_order")

    def __init__(self, treaties: Iterable[Treaty] = ()) -> None:
        self._by_id = {each.id: each for each in treaties}
        self._by_domain: dict[str, dict[str, Treaty]] = {}
        self._in_order: list[Treaty] | None = None
        for each in self._by_id.values():
            for party in each.parties:
                self._by_domain.setdefault(party, {})[each.id] = each

    def __iter__(self) -> Iterator[Treaty]:
        """The oldest first."""
        if self._in_order is None:
            self._in_order = _by_age(self._by_id.values())
        return iter(self._in_order)

    def __len__(self) -> int:
        return len(self._by_id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Treaties) and self._by_id == other._by_id

    def __hash__(self) -> int:
        return hash(frozenset(self._by_id))

    def __repr__(self) -> str:
        return f"Treaties({list(self)})"

    @property
    def parties(self) -> list[str]:
        return [key for key, own in self._by_domain.items() if own]

    def get(self, treaty_id: str | None) -> Treaty | None:
        return self._by_id.get(treaty_id or "")

    def of(self, domain_id: str) -> list[Treaty]:
        """With its proposals, the oldest first."""
        return _by_age(self._by_domain.get(domain_id, {}).values())

    def between(self, one_id: str, other_id: str) -> list[Treaty]:
        """With their proposals, the oldest first."""
        ones, others = self._by_domain.get(one_id), self._by_domain.get(other_id)
        if not ones or not others or one_id == other_id:
            return []
        return _by_age(ones[key] for key in ones.keys() & others.keys())

    def at_peace(self, one_id: str, other_id: str) -> bool:
        return any(each.in_force and each.terms.keeps_peace for each in self.between(one_id, other_id))

    def allied(self, one_id: str, other_id: str) -> bool:
        return any(each.in_force and each.terms.allies for each in self.between(one_id, other_id))

    def allies_of(self, domain_id: str) -> set[str]:
        """Ruling: the ally of an ally is no ally."""
        return {it.other_than(domain_id) for it in self.of(domain_id) if it.in_force and it.terms.allies}

    def oath_of(self, vassal_id: str) -> Treaty | None:
        """The treaty that gives it a liege."""
        return next((it for it in self.of(vassal_id) if it.in_force and it.vassal_id == vassal_id), None)

    def changed(self, kept: Iterable[Treaty] = (), gone: Iterable[Treaty] = ()) -> "Treaties":
        """Only the entries of their own domains are made anew, since a close may change thousands in turn."""
        after, touched = Treaties(), set[str]()
        after._by_id, after._by_domain = dict(self._by_id), dict(self._by_domain)
        for each, stays in (*((it, False) for it in gone), *((it, True) for it in kept)):
            for party in set(each.parties) - touched:
                after._by_domain[party] = dict(self._by_domain.get(party, {}))
                touched.add(party)
            for index in (after._by_id, *(after._by_domain[party] for party in each.parties)):
                if stays:
                    index[each.id] = each
                else:
                    del index[each.id]
        return after


def _by_age(treaties: Iterable[Treaty]) -> list[Treaty]:
    return sorted(treaties, key=lambda each: each.age)


NO_TREATIES = Treaties()
