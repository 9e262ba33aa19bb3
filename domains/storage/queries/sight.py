"""The one allow-list of what a member sees, in JSON, pages, CSV and notifications alike.

Of another's domain a player sees ``DomainFace``, and its books only if the GM has opened them all.
A hidden domain does not exist for anyone but its rulers and the GMs.
A conquered player keeps what was written of their domain until it fell.
"""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Table, and_, case, exists, false, or_, select, true

from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.events import Audience
from domains.storage.queries.domains import DOMAINS, LOSSES
from domains.storage.queries.journal import HISTORY, JOURNAL
from domains.storage.queries.members import Member

_OF_RULERS = Audience.BOOKS.value, Audience.RULERS.value
#: Kinds of ledger line whose words open books do not open. A purse may be a hidden character's.
_PRIVATE_TEXT = ("purse",)
_PRIVATE_REASON = (*_PRIVATE_TEXT, "transfer")


@dataclass(frozen=True, slots=True)
class Sight:
    campaign_id: str
    open_books: bool
    member: Member

    @classmethod
    def public(cls, campaign_id: str) -> "Sight":
        """What may be said to the whole table."""
        return cls(campaign_id, open_books=False, member=Member(None, "", gm=False))

    def rules_over(self, domain: Domain) -> bool:
        return self.member.gm or domain.id in self.member.ruled

    def sees(self, domain: Domain) -> bool:
        return self.rules_over(domain) or not domain.hidden

    def reads_books(self, domain: Domain) -> bool:
        return self.rules_over(domain) or (self.open_books and not domain.hidden)

    def ruled_domains(self) -> ColumnElement[bool]:
        """``rules_over`` as a condition on the table of domains. The next two mirror the other two."""
        mine = true() if self.member.gm else DOMAINS.c.id.in_(self.member.ruled)
        return and_(DOMAINS.c.campaign_id == self.campaign_id, mine)

    def seen_domains(self) -> ColumnElement[bool]:
        shown = true() if self.member.gm else or_(DOMAINS.c.id.in_(self.member.ruled), ~DOMAINS.c.hidden)
        return and_(DOMAINS.c.campaign_id == self.campaign_id, shown)

    def readable_domains(self) -> ColumnElement[bool]:
        return self.seen_domains() if self.open_books else self.ruled_domains()

    def reads_books_of(self, domain_id: ColumnElement[str]) -> ColumnElement[bool]:
        """A condition on any column that holds a domain's id."""
        if self.member.gm:
            return true()
        if not self.open_books:
            return domain_id.in_(self.member.ruled)
        return domain_id.in_(select(DOMAINS.c.id).where(self.seen_domains()).correlate(None))

    def losses(self) -> ColumnElement[bool]:
        """A condition on the table of losses: the member's own, of domains that they can still see."""
        seen = exists().where(DOMAINS.c.id == LOSSES.c.domain_id, self.seen_domains()).correlate(LOSSES)
        return and_(LOSSES.c.member_id == self.member.id, seen)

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
        line = JOURNAL.c
        here = line.campaign_id == self.campaign_id
        if self.member.gm:
            return here
        names_no_secret = map(self._no_secret, line["domain_id", "other_id"])
        return and_(
            here,
            or_(
                and_(line.audience == Audience.PUBLIC.value, *names_no_secret),
                and_(line.audience == Audience.BOOKS.value, self.reads_books_of(line.domain_id)),
                and_(line.audience == Audience.RULERS.value, line.domain_id.in_(self.member.ruled)),
                and_(line.audience.in_(_OF_RULERS), self._before_its_loss(JOURNAL, line.seq <= LOSSES.c.seq)),
            ),
        )

    def words(self) -> list[ColumnElement[str]]:
        """The text, reason and actor of a line that passes ``lines``. What is secret in them is blank."""
        line = JOURNAL.c
        if self.member.gm:
            return [line.text, line.reason, line.actor]
        theirs = or_(
            line.domain_id.in_(self.member.ruled),
            line.other_id.in_(self.member.ruled),
            self._before_its_loss(JOURNAL, line.seq <= LOSSES.c.seq),
        )
        text, reason = (or_(line.kind.not_in(kinds), theirs) for kinds in (_PRIVATE_TEXT, _PRIVATE_REASON))
        # Whoever dealt for a hidden domain would give its player away.
        actor = and_(text, or_(self._no_secret(line.other_id), line.actor == self.member.name))
        shown = {"text": text, "reason": reason, "actor": actor}
        return [case((told, line[name]), else_="").label(name) for name, told in shown.items()]

    def _no_secret(self, domain_id: ColumnElement[str]) -> ColumnElement[bool]:
        seen = select(DOMAINS.c.id).where(self.seen_domains()).correlate(None)
        return or_(domain_id.is_(None), domain_id.in_(seen))
