"""Treaties. Each party's rulers get a line of their own, and of a public treaty everybody gets the news."""

from domains.rules.base.wording import capitalised, listed, plural
from domains.rules.realm.domain import Mention
from domains.rules.realm.journal.events import Audience, event
from domains.rules.realm.treaties.state import Cause, TreatyStatus
from domains.rules.realm.treaties.terms import Role, TreatyTerms, Tribute

Party = Mention | str

_ENDS = {
    TreatyStatus.DECLINED: "is declined",
    TreatyStatus.WITHDRAWN: "is withdrawn",
    TreatyStatus.EXPIRED: "has run its course",
    TreatyStatus.BROKEN: "was broken, and is at an end",
    TreatyStatus.REPLACED: "is ended by agreement",
    TreatyStatus.ANNULLED: "is annulled by the GM",
}
_CAUSES = {
    Cause.UNANSWERED: "it got no answer",
    Cause.NEW_LIEGE: "the vassal has surrendered to another",
    Cause.OTHER_OATHS: "its oath cannot stand beside those that bind already",
}


def title(terms: TreatyTerms, secret: bool = False) -> str:
    """Such as "secret alliance"."""
    called = (
        (terms.fealty, "bond of fealty"),
        (terms.allies, "alliance"),
        (terms.peace, "peace"),
        (terms.tribute, "treaty of tribute"),
    )
    return "secret " * secret + next((name for holds, name in called if holds), "treaty")


def sum_of(tribute: Tribute) -> str:
    return f"{tribute.amount:,}s a month" if tribute.amount else f"{tribute.percent}% of its month’s tax"


def term_of(months: int | None) -> str:
    return f"for {plural(months, 'month')}" if months else "until broken"


def clauses(terms: TreatyTerms, proposer: Party, addressee: Party) -> list[str]:
    """A sentence for each term."""
    names, said = {Role.PROPOSER: proposer, Role.ADDRESSEE: addressee}, []
    if oath := terms.fealty:
        said.append(f"{names[oath.liege.other]} takes {names[oath.liege]} for its liege.")
    if terms.keeps_peace:
        said.append("Neither may raid, conquer or besiege the other.")
    if terms.allies:
        said.append("They share what they know of the map and their sightings, and aid needs no acceptance.")
    if paid := terms.tribute:
        said.append(f"{names[paid.payer]} pays {names[paid.payer.other]} {sum_of(paid)}.")
    return list(map(capitalised, said))


def gist(
    terms: TreatyTerms, proposer: Party, addressee: Party, months: int | None, secret: bool = False
) -> str:
    """Such as "a peace for 6 months, under which Ashford pays 100s a month"."""
    names, under = {Role.PROPOSER: proposer, Role.ADDRESSEE: addressee}, []
    if oath := terms.fealty:
        under.append(f"{names[oath.liege]} is the liege")
    if paid := terms.tribute:
        under.append(f"{names[paid.payer]} pays {sum_of(paid)}")
    name = title(terms, secret)
    told = f"{'an' if name == 'alliance' else 'a'} {name} {term_of(months)}"
    return f"{told}, under which {listed(under)}" if under else told


def _the(
    proposer: Party, addressee: Party, terms: TreatyTerms, secret: bool = False, agreed: bool = True
) -> str:
    if agreed:
        return f"The {title(terms, secret)} between {proposer} and {addressee}"
    return f"The {title(terms, secret)} that {proposer} proposed to {addressee}"


@event("treaty", Audience.RULERS)
def proposed(
    proposer: Mention, addressee: Mention, terms: TreatyTerms, secret: bool, months: int | None, counter: bool
) -> str:
    offers = f"answers {addressee} with other terms:" if counter else f"offers {addressee}"
    return capitalised(f"{proposer} {offers} {gist(terms, proposer, addressee, months, secret)}.")


@event("treaty", Audience.RULERS)
def agreed(
    proposer: Mention, addressee: Mention, terms: TreatyTerms, secret: bool, months: int | None
) -> str:
    told = gist(terms, proposer, addressee, months, secret)
    return capitalised(f"{proposer} and {addressee} agree to {told}.")


@event("treaty", Audience.RULERS)
def imposed(proposer: Mention, addressee: Mention, terms: TreatyTerms, secret: bool, binding_to: int) -> str:
    pays = f", and pays {sum_of(terms.tribute)}" if terms.tribute else ""
    holds = f"Neither can break the oath until month {binding_to + 1}."
    return capitalised(f"{addressee} swears fealty to {proposer}{pays}. {holds}")


@event("treaty", Audience.RULERS)
def bought(proposer: Mention, addressee: Mention, terms: TreatyTerms, secret: bool, last: int) -> str:
    return f"The tribute turns back an army, so its payer is held to the treaty to the close of month {last}."


@event("treaty", Audience.RULERS)
def tribute_goes_on(
    proposer: Mention, addressee: Mention, terms: TreatyTerms, secret: bool, last: int
) -> str:
    return f"The tribute that {addressee} owes {proposer} goes on to the close of month {last}."


@event("treaty", Audience.RULERS)
def broken(
    proposer: Mention, addressee: Mention, terms: TreatyTerms, secret: bool, by: Role, month: int
) -> str:
    breaker, wronged = (proposer, addressee) if by is Role.PROPOSER else (addressee, proposer)
    told = f"{breaker} breaks its {title(terms, secret)} with {wronged}."
    return f"{capitalised(told)} It holds until month {month} has closed."


@event("treaty", Audience.RULERS)
def ended(
    proposer: Mention, addressee: Mention, terms: TreatyTerms, secret: bool, agreed: bool, how: TreatyStatus
) -> str:
    return f"{_the(proposer, addressee, terms, secret, agreed)} {_ENDS[how]}."


@event("treaty", Audience.RULERS)
def lapsed(
    proposer: Mention, addressee: Mention, terms: TreatyTerms, secret: bool, agreed: bool, cause: Cause
) -> str:
    return f"{_the(proposer, addressee, terms, secret, agreed)} lapses: {_CAUSES[cause]}."


@event("treaty", Audience.RULERS)
def fell(
    proposer: Mention,
    addressee: Mention,
    terms: TreatyTerms,
    secret: bool,
    agreed: bool,
    role: Role,
    fate: str,
) -> str:
    """What befalls a hidden domain is as secret as its name."""
    fallen = proposer if role is Role.PROPOSER else addressee
    why = "the other side can no longer keep it" if fallen.hidden else f"{fallen} is {fate}"
    return f"{_the(proposer, addressee, terms, secret, agreed)} lapses: {why}."


@event("treaty", Audience.GM)
def oath_refuted(vassal: str, liege: str, ring: bool) -> str:
    why = "it would close a ring of fealty" if ring else f"{vassal} has another liege"
    return f"The oath of {vassal} to {liege} cannot stand: {why}. Neither has been told more than that."


# Only those who know both domains read the next three.


@event("news", Audience.PUBLIC)
def proclaimed(name: str, other: str, terms: TreatyTerms, months: int | None) -> str:
    """``name`` proposed it."""
    return f"{name} and {other} agree to {gist(terms, name, other, months)}."


@event("news", Audience.PUBLIC)
def denounced(name: str, other: str, terms: TreatyTerms) -> str:
    return f"{name} breaks its {title(terms)} with {other}."


@event("news", Audience.PUBLIC)
def over(name: str, other: str, terms: TreatyTerms) -> str:
    return f"{_the(name, other, terms)} is at an end."


@event("payment")
def paid_in_private(amount: int, incoming: bool) -> str:
    """The ledger's line for a secret tribute. Open books and a conqueror read it, so it names nobody."""
    return f"{amount:,}s is {'received' if incoming else 'paid'} in private."


@event("payment")
def seized(amount: int, other: Mention, incoming: bool) -> str:
    if incoming:
        return f"Raiders stop {amount:,}s of the tribute on its way to {other}."
    return f"Raiders seize {amount:,}s of the tribute from {other}."


@event("payment", Audience.RULERS)
def withheld(proposer: Mention, addressee: Mention, terms: TreatyTerms, secret: bool) -> str:
    return (
        f"{_the(proposer, addressee, terms, secret)} was made in a siege, and pays nothing until that ends."
    )
