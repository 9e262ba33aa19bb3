"""Treaties for a test: by the API, and as the rules' own values."""

from domains.rules.realm.treaties.state import Treaty, TreatyStatus
from domains.rules.realm.treaties.terms import Fealty, Role, TreatyTerms, Tribute

PEACE, ALLIANCE = {"peace": True}, {"alliance": True}
#: The proposer's part.
AS_LIEGE, AS_VASSAL = ({"fealty": {"liege": role}} for role in ("proposer", "addressee"))


def paying(**sum_or_share):
    return {"tribute": {"payer": "proposer", **sum_or_share}}


def propose(by, proposer, addressee, terms=PEACE, expect=None, **fields):
    """The proposal, or the refusal."""
    return by.post(
        f"/domains/{proposer}/treaties", {"with": addressee, "terms": terms, **fields}, expect=expect
    )


def act(by, domain_id, treaty, verb, expect=None, **body):
    return by.post(f"/domains/{domain_id}/treaties/{treaty['id']}/{verb}", body, expect=expect)


def accept(by, domain_id, treaty, expect=None):
    return act(by, domain_id, treaty, "answer", expect, agree=True)


def bind(table, proposer, addressee, terms=PEACE, **fields):
    """The GM acts for both. Returns the treaty."""
    return accept(table.gm, addressee, propose(table.gm, proposer, addressee, terms, **fields))


def treaties(table, member, status="standing"):
    return member.get(f"{table.path}/treaties?status={status}")["items"]


def pact(proposer, addressee, *, peace=False, liege=False, amount=0, percent=0, since=1, **fields):
    """In force. The proposer pays any tribute, and with ``liege`` the addressee is its liege."""
    tribute = Tribute(Role.PROPOSER, amount, percent) if amount or percent else None
    terms = TreatyTerms(peace, False, tribute, Fealty(Role.ADDRESSEE) if liege else None).spelt_out()
    agreed = {"status": TreatyStatus.IN_FORCE, "first_month": since}
    return Treaty(f"{proposer}-{addressee}", 0, proposer, addressee, terms, since, **agreed, **fields)
