"""A treaty as one member may know it."""

from domains.rules.base.wording import capitalised
from domains.rules.realm.domain import UNKNOWN_DOMAIN
from domains.rules.realm.journal.wording import treaties as words
from domains.rules.realm.treaties.endings import why_unbreakable
from domains.rules.realm.treaties.state import BINDING_CLOSES, TreatyStatus
from domains.rules.realm.treaties.terms import Role, TreatyTerms
from domains.services.core.problems import NotFound
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.storage.queries import treaties as stored
from domains.storage.queries.treaties import PAST, STANDING, Known

NO_SUCH_TREATY = "There is no such treaty or proposal."
_IF_BOUGHT = (
    f"If it turns back an army of the payee’s, the payer cannot break it for {BINDING_CLOSES} closes."
)


class Signatory(View):
    id: str | None
    """Null if you cannot see the domain."""
    name: str
    """It is "an unknown domain" if the domain is hidden from you."""
    yours: bool
    """You may act for it in this treaty."""


class TreatyView(View):
    id: str
    title: str
    """Such as "Secret alliance"."""
    text: str
    """One sentence that says who is bound to what, or who proposes it."""
    proposer: Signatory
    addressee: Signatory
    terms: TreatyTerms
    """With those that the others bring: fealty is an alliance, and an alliance a peace."""
    clauses: list[str]
    """A sentence for each term."""
    wording: str
    secret: bool
    months: int | None
    """The closes for which it lasts. Null is until it is broken."""
    status: TreatyStatus
    standing: str
    """Where it stands, in words."""
    proposed: int
    """The month in which it was proposed."""
    first_month: int | None
    """The month of the first close that it governs. Null unless it was agreed."""
    last_month: int | None
    """The month at whose close it ends, or as a proposal lapses. Null if it has no end, or has ended."""
    ended: int | None
    broken_by: Role | None
    """A broken treaty is `in_force` until after the close of `last_month`."""
    binding_to: int | None
    """If a surrender imposed it, the last month in which it cannot be broken."""
    breakable: bool
    """By either side, but for the one that is `held`."""
    held: Role | None
    """The payer of a tribute that turned back an army, while it cannot break it. Only the parties get it."""
    counters_id: str | None
    """The proposal that this one counters. Only the parties and the GMs get it, and the next."""
    replaces_id: str | None
    """The treaty that ends when this one is agreed."""

    def party(self, role: Role) -> Signatory:
        return self.proposer if role is Role.PROPOSER else self.addressee


def treaty_view(seat: Seat, known: Known) -> TreatyView:
    (treaty, ended, names, held), month = known, seat.campaign.month
    proposer, addressee = (
        Signatory(id=key if name else None, name=name or UNKNOWN_DOMAIN, yours=ours and ended is None)
        for key, name, ours in zip(treaty.parties, names, held, strict=True)
    )
    sides = proposer.name, addressee.name
    gist = words.gist(treaty.terms, *sides, treaty.months, treaty.secret)
    told = "{} offers {} {}." if treaty.first_month is None else "{} and {}: {}."
    return TreatyView.copied_from(
        treaty,
        title=capitalised(words.title(treaty.terms, treaty.secret)),
        text=capitalised(told.format(*sides, gist)),
        proposer=proposer,
        addressee=addressee,
        clauses=words.clauses(treaty.terms, *sides),
        standing=_standing(known, dict(zip(Role, sides, strict=True)), month),
        last_month=treaty.last_month if ended is None else None,
        ended=ended,
        breakable=not why_unbreakable(treaty, month),
        held=treaty.held(month) if any(held) else None,
        counters_id=treaty.counters_id if any(held) else None,
        replaces_id=treaty.replaces_id if any(held) else None,
    )


def _standing(known: Known, names: dict[Role, str], month: int) -> str:
    treaty, last = known.treaty, known.treaty.last_month
    if treaty.broken_by:
        then = f"It holds until month {last} has closed." if known.ended is None else ""
        return f"Broken by {names[treaty.broken_by]} in month {treaty.broken_in}. {then}".strip()
    if known.ended is not None:
        return f"{treaty.status.capitalize()} in month {known.ended}."
    if not treaty.in_force:
        waits = f"It waits for {names[Role.ADDRESSEE]}, and lapses at the close of month {last}."
        return f"{waits} {_IF_BOUGHT}" if treaty.buyer_id else waits
    # Only the two sides may learn that an army was on the road.
    held = why_unbreakable(treaty, month, treaty.buyer_id if any(known.held) else None)
    until = "until it is broken" if last is None else f"to the close of month {last}"
    return f"In force from month {treaty.first_month} {until}. {held}".strip()


def find_known(seat: Seat, treaty_id: str) -> Known:
    for table in (STANDING, PAST):
        if found := stored.load_known(seat.db, seat.sight, table, stored.with_id(table, treaty_id)):
            return found[0]
    raise NotFound(NO_SUCH_TREATY)


def find_treaty(seat: Seat, treaty_id: str) -> TreatyView:
    return treaty_view(seat, find_known(seat, treaty_id))
