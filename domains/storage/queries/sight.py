"""What a member sees of domains and the journal, in JSON, pages, CSV and notifications alike.

Of another's domain a player sees ``DomainFace``, and its books only if the GM has opened them all.
A hidden domain does not exist for anyone but its rulers, the GMs and those to whom it is made known.
A conquered player keeps what was written of their domain until it fell.
A domain's private papers are for the rulers of the reign in which they were written, even with open books.
"""

from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import eq
from typing import Any, Protocol, TypeVar, cast

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Table, and_, bindparam, case, exists, false, or_, select, true, tuple_

from domains.rules.realm.domain import UNKNOWN_DOMAIN, Domain
from domains.rules.realm.journal.events import Audience, mentions, reworded
from domains.storage.queries.domains import DOMAINS, LOSSES, of_campaign
from domains.storage.queries.journal import HISTORY, JOURNAL
from domains.storage.queries.members import Member
from domains.storage.queries.reigns import PAST_RULERS, present_reign

_OF_RULERS = Audience.BOOKS.value, Audience.RULERS.value
#: Kinds of ledger line whose words open books do not open. A purse may be a hidden character's.
_PRIVATE_TEXT = ("purse",)
_PRIVATE_REASON = (*_PRIVATE_TEXT, "transfer")

Answer = TypeVar("Answer", bool, ColumnElement[bool], covariant=True)
Built = TypeVar("Built")


class Subject(Protocol[Answer]):
    """What a rule is asked about: a ``Domain``, for a yes or no, or the table's columns, for a condition."""

    @property
    def id(self) -> Any: ...

    @property
    def hidden(self) -> Answer: ...


_ANY_DOMAIN = cast(Subject[ColumnElement[bool]], DOMAINS.c)


def among(key: Any, keys: Set[str]) -> Any:
    """Of an id, or of a column of ids."""
    if isinstance(key, str):
        return key in keys
    # A database takes only so many parameters in one statement.
    return key.in_(bindparam(None, list(keys), literal_execute=len(keys) > 1000)) if keys else false()


@dataclass(frozen=True)
class Sight:
    campaign_id: str
    open_books: bool
    member: Member

    @classmethod
    def public(cls, campaign_id: str, known: Set[str] = frozenset()) -> "Sight":
        """What may be said to the whole table, were these hidden domains known to it."""
        return cls(campaign_id, open_books=False, member=Member(None, "", gm=False, known=known))

    def rules_over(self, domain: Subject[Answer]) -> Answer:
        return cast(Answer, self._rules(domain.id))

    def _rules(self, domain_id: Any) -> Any:
        return among(domain_id, self.member.ruled) | self.member.gm

    def sees(self, domain: Subject[Answer]) -> Answer:
        no_secret = eq(domain.hidden, False) | among(domain.id, self.member.known)
        return cast(Answer, self.rules_over(domain) | no_secret)

    def name_of(self, domain: Domain) -> str:
        return domain.name if self.sees(domain) else UNKNOWN_DOMAIN

    def id_of(self, domain: Domain) -> str | None:
        """None if it is hidden from the member."""
        return domain.id if self.sees(domain) else None

    def reads_books(self, domain: Subject[Answer]) -> Answer:
        return self.sees(domain) if self.open_books else self.rules_over(domain)

    def ruled_domains(self) -> ColumnElement[bool]:
        """A condition on the table of domains, as are the next two."""
        return of_campaign(self.campaign_id) & self.rules_over(_ANY_DOMAIN)

    def seen_domains(self) -> ColumnElement[bool]:
        return self._seen

    @cached_property
    def _seen(self) -> ColumnElement[bool]:
        """It is built once, since a query of the journal needs it many times over."""
        here = of_campaign(self.campaign_id)
        return here if self.member.gm else here & self.sees(_ANY_DOMAIN)

    def sees_id(self, domain_id: ColumnElement[str]) -> ColumnElement[bool]:
        """A condition on a column of another table. It looks up that one domain, however many there are."""
        return exists().where(DOMAINS.c.id == domain_id, self._seen).correlate_except(DOMAINS)

    def readable_domains(self) -> ColumnElement[bool]:
        return of_campaign(self.campaign_id) & self.reads_books(_ANY_DOMAIN)

    def reads_books_of(self, domain_id: ColumnElement[str]) -> ColumnElement[bool]:
        """A condition on any column that holds a domain's id."""
        return _one_of(domain_id, self._seen) if self.open_books else self._rules(domain_id)

    def reads_papers(self, domain_id: ColumnElement[str], reign: ColumnElement[int]) -> ColumnElement[bool]:
        """A condition on the two columns by which a letter, a petition or rulers' lore names its owner."""
        if self.member.gm:
            return true()
        kept = select(*PAST_RULERS.c["domain_id", "reign"]).filter_by(member_id=self.member.id)
        ruling = among(domain_id, self.member.ruled) & (reign == present_reign(domain_id))
        return or_(ruling, tuple_(domain_id, reign).in_(kept))

    def losses(self) -> ColumnElement[bool]:
        """A condition on the table of losses: the member's own, of domains that they can still see."""
        return and_(LOSSES.c.member_id == self.member.id, self.sees_id(LOSSES.c.domain_id))

    def _before_its_loss(self, table: Table, in_time: ColumnElement[bool]) -> ColumnElement[bool]:
        if self.member.id is None:
            return false()
        # The list is made once, and spares nearly every row the search that follows it.
        lost = table.c.domain_id.in_(select(LOSSES.c.domain_id).where(self.losses()).correlate(None))
        theirs = LOSSES.c.member_id == self.member.id, LOSSES.c.domain_id == table.c.domain_id
        return and_(lost, exists().where(*theirs, in_time).correlate(table))

    def history(self) -> ColumnElement[bool]:
        """A condition on the history."""
        if self.member.gm:
            return true()
        theirs = self._before_its_loss(HISTORY, HISTORY.c.month <= LOSSES.c.last_closed)
        return or_(self.reads_books_of(HISTORY.c.domain_id), theirs)

    def lines(self) -> ColumnElement[bool]:
        """A condition on the journal."""
        return _readable_lines(self)

    def _lines(self) -> ColumnElement[bool]:
        line = JOURNAL.c
        here = line.campaign_id == self.campaign_id
        if self.member.gm:
            return here
        names_no_secret = map(self._no_secret, line["domain_id", "other_id"])
        in_books = self.reads_books_of(line.domain_id)
        if self.open_books:
            # A battle's line counts the enemy's troops.
            ours = among(line.domain_id, self.member.ruled)
            in_books &= or_(line.kind != "battle", ours, self._no_secret(line.other_id))
        return and_(
            here,
            or_(
                and_(line.audience == Audience.PUBLIC.value, *names_no_secret),
                and_(line.audience == Audience.BOOKS.value, in_books),
                and_(line.audience == Audience.RULERS.value, self._in_own_reign),
                and_(line.audience == Audience.KNOWERS.value, among(line.domain_id, self.member.known)),
                and_(line.audience.in_(_OF_RULERS), self._before_its_loss(JOURNAL, line.seq <= LOSSES.c.seq)),
            ),
        )

    @cached_property
    def _in_own_reign(self) -> ColumnElement[bool]:
        """A conqueror gets the books, and not what only the earlier rulers were told."""
        line, ruled = JOURNAL.c, self.member.ruled
        return (
            and_(among(line.domain_id, ruled), line.seq > present_reign(line.domain_id)) if ruled else false()
        )

    def words(self) -> list[ColumnElement[str]]:
        """The text, reason and actor of a line that passes ``lines``. What is secret in them is blank."""
        line = JOURNAL.c
        if self.member.gm:
            return [line.text, line.reason, line.actor]
        ruled = (among(key, self.member.ruled) for key in line["domain_id", "other_id"])
        theirs = or_(*ruled, self._before_its_loss(JOURNAL, line.seq <= LOSSES.c.seq))
        text, reason = (or_(line.kind.not_in(kinds), theirs) for kinds in (_PRIVATE_TEXT, _PRIVATE_REASON))
        # Whoever dealt for a hidden domain would give its player away.
        actor = and_(text, or_(self._no_secret(line.other_id), line.actor == self.member.name))
        shown = {"text": text, "reason": reason, "actor": actor}
        return [case((told, line[name]), else_="").label(name) for name, told in shown.items()]

    @cached_property
    def _named(self) -> Set[str]:
        """The hidden domains that another's lines name for the member. Open books may mention their own."""
        member = self.member
        return member.known | member.ruled if self.open_books and not member.gm else member.known

    def facts(self) -> list[ColumnElement[str]]:
        """The columns that ``worded`` needs at the end of a row."""
        return [JOURNAL.c.type, JOURNAL.c.facts] if self._named else []

    def worded(self, text: str, row: Sequence[Any]) -> str:
        """A line's text, with the name of any hidden domain that is known to the member."""
        if (known := self._named) and UNKNOWN_DOMAIN in text.lower():
            # An old line has no facts, and an archive may bring any.
            with suppress(Exception):
                name, facts = row[-2], from_json(row[-1])
                if any(mentions(fact, known) for fact in facts.values()):
                    return reworded(name, facts, known)
        return text

    def _no_secret(self, domain_id: ColumnElement[str]) -> ColumnElement[bool]:
        return domain_id.is_(None) | self.sees_id(domain_id)


def built_once(build: Callable[[Sight], Built]) -> Callable[[Sight], Built]:
    """For a query that many pages make, and that takes longer to build than to run."""

    @lru_cache(256)
    def kept(campaign_id: str, open_books: bool, member: tuple[Any, ...]) -> Built:
        key, name, gm, ruled, known = member
        return build(Sight(campaign_id, open_books, Member(key, name, gm, set(ruled), known)))

    def find(sight: Sight) -> Built:
        it = sight.member
        member = it.id, it.name, it.gm, frozenset(it.ruled), frozenset(it.known)
        return kept(sight.campaign_id, sight.open_books, member)

    return find


_readable_lines = built_once(Sight._lines)


def _one_of(domain_id: ColumnElement[str], domains: ColumnElement[bool]) -> ColumnElement[bool]:
    return domain_id.in_(select(DOMAINS.c.id).where(domains).correlate(None))
