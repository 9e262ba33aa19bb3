"""Proposing, countering, answering, withdrawing and breaking treaties, and a GM's annulling one."""

from dataclasses import replace

from pydantic import Field, StrictBool

from domains.rules.base.fields import Id, Note, Reason
from domains.rules.realm.domain import Domain
from domains.rules.realm.treaties import endings, proposals
from domains.rules.realm.treaties.fealty import require_oath_fits
from domains.rules.realm.treaties.state import Treaties, Treaty, TreatyStatus
from domains.rules.realm.treaties.terms import Months, Role, TreatyTerms
from domains.rules.realm.world import World
from domains.services.core.problems import Conflict, Forbidden, NotFound
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, domain_command
from domains.services.notices.waiting import tell_gms, tell_rulers
from domains.services.treaties.views import NO_SUCH_TREATY, TreatyView, find_known, find_treaty, treaty_view
from domains.storage.queries import treaties as stored
from domains.storage.queries.treaties import STANDING


class TreatyDraft(Request):
    terms: TreatyTerms = TreatyTerms()
    """In them, you are the `proposer`."""
    secret: StrictBool = False
    """Only the rulers of the two domains and the GMs know of it."""
    months: Months | None = None
    """The closes for which it lasts. Left out, it lasts until it is broken."""
    wording: Note = ""
    """Whatever else is promised. No rule enforces it."""


class Proposal(TreatyDraft):
    with_id: Id = Field(alias="with")
    """A domain that you can see."""
    replaces_id: Id | None = None
    """A treaty between the two that ends when this one is agreed."""


class TreatyAnswer(Request):
    agree: StrictBool
    reason: Note = ""
    """With a refusal. The proposer's rulers read it."""


class Breach(Request):
    reason: Note = ""
    """All who know of the treaty read it."""


class Annulment(Request):
    reason: Reason
    """The rulers of both domains read it."""


def _propose_treaty(seat: Seat, domain: Domain, proposal: Proposal) -> TreatyView:
    other = seat.domain(proposal.with_id)
    world = seat.world([domain.id, other.id])
    if proposal.replaces_id:
        old = world.treaties.get(proposal.replaces_id)
        if not (old and old.in_force and set(old.parties) == {domain.id, other.id}):
            raise Conflict(f"{domain.name} and {other.name} have no such treaty in force. It may have ended.")
    return _put_forward(seat, world, _drafted(seat, domain, other.id, proposal, proposal.replaces_id))


propose_treaty = domain_command(Who.RULER)(_propose_treaty)


@campaign_command(Who.MEMBER)
def propose_treaty_from(seat: Seat, domain_id: str, proposal: Proposal) -> TreatyView:
    """For a form that belongs to the campaign, and names the proposer in a field."""
    seat.require_ruler(domain := seat.domain(domain_id))
    return _propose_treaty(seat, domain, proposal)


@domain_command(Who.RULER)
def counter_treaty(seat: Seat, domain: Domain, treaty_id: str, draft: TreatyDraft) -> TreatyView:
    """It finds its way even to a domain that is hidden from the member."""
    old = _proposal(seat, domain, treaty_id, Role.ADDRESSEE)
    counter = replace(_drafted(seat, domain, old.proposer_id, draft, old.replaces_id), counters_id=old.id)
    return _put_forward(seat, seat.world(old.parties), counter)


@domain_command(Who.RULER)
def answer_treaty(seat: Seat, domain: Domain, treaty_id: str, answer: TreatyAnswer) -> TreatyView:
    proposal = _proposal(seat, domain, treaty_id, Role.ADDRESSEE)
    world = seat.world(proposal.parties)
    if answer.agree:
        seat.require_month_shown()
        seat.require_unlocked()
        _require_oath_fits(seat, proposal, domain)
        after = proposals.accept(world, proposal, _next_number(seat), seat.clerk)
    else:
        after = endings.end(world, proposal, TreatyStatus.DECLINED, seat.clerk, answer.reason)
    seat.save_world(world, after)
    if answer.agree and proposal.replaces_id:
        seat.part_allies()
    return find_treaty(seat, treaty_id)


@domain_command(Who.RULER)
def withdraw_treaty(seat: Seat, domain: Domain, treaty_id: str) -> TreatyView:
    return _end(seat, _proposal(seat, domain, treaty_id, Role.PROPOSER), TreatyStatus.WITHDRAWN)


@domain_command(Who.RULER)
def break_treaty(seat: Seat, domain: Domain, treaty_id: str, breach: Breach) -> TreatyView:
    seat.require_month_shown()
    seat.require_unlocked()
    treaty = _standing(seat, treaty_id, domain)
    if treaty.broken_by:
        raise Conflict(endings.why_unbreakable(treaty, seat.campaign.month))
    world = seat.world(treaty.parties)
    seat.save_world(world, endings.break_treaty(world, treaty, domain.id, seat.clerk, breach.reason))
    return find_treaty(seat, treaty_id)


@campaign_command(Who.GM)
def annul_treaty(seat: Seat, treaty_id: str, annulment: Annulment) -> TreatyView:
    """It ends at once, and nobody has broken it."""
    return _end(seat, _standing(seat, treaty_id), TreatyStatus.ANNULLED, annulment.reason)


def _next_number(seat: Seat) -> int:
    """That of the journal's next line, which no other deed gets."""
    return seat.campaign.last_seq + 1


def _drafted(
    seat: Seat, domain: Domain, other_id: str, draft: TreatyDraft, replaces_id: str | None
) -> Treaty:
    key, month = seat.clerk.new_id(domain, "treaty"), seat.campaign.month
    offer = draft.terms.spelt_out(), month, draft.secret, draft.months, draft.wording
    return Treaty(key, _next_number(seat), domain.id, other_id, *offer, replaces_id=replaces_id)


def _put_forward(seat: Seat, world: World, proposal: Treaty) -> TreatyView:
    after = proposals.propose(world, proposal, seat.clerk)
    _require_oath_fits(seat, proposal, world.domains[proposal.proposer_id])
    seat.save_world(world, after)
    if stored.load_known(
        seat.db, seat.sight, STANDING, stored.with_id(STANDING, proposal.id), stored.FOR_THE_GMS
    ):
        tell_gms(seat)
    tell_rulers(seat, proposal.addressee_id)
    return find_treaty(seat, proposal.id)


def _require_oath_fits(seat: Seat, proposal: Treaty, asker: Domain) -> None:
    if not proposal.terms.fealty:
        return
    known = stored.load_known(seat.db, seat.sight, STANDING, stored.OATHS)
    names = {key: name for it in known for key, name in zip(it.treaty.parties, it.names, strict=True) if name}
    require_oath_fits(proposal, asker.id, Treaties(each.treaty for each in known), names)


def _end(seat: Seat, treaty: Treaty, how: TreatyStatus, reason: str = "") -> TreatyView:
    world = seat.world(treaty.parties)
    seat.save_world(world, endings.end(world, treaty, how, seat.clerk, reason))
    if treaty.in_force and treaty.terms.allies:
        seat.part_allies()
    return find_treaty(seat, treaty.id)


def _standing(seat: Seat, treaty_id: str, party: Domain | None = None) -> Treaty:
    known = find_known(seat, treaty_id)
    if party and party.id not in known.treaty.parties:
        raise NotFound(NO_SUCH_TREATY)
    if known.ended is not None:
        what = "proposal" if known.treaty.first_month is None else "treaty"
        raise Conflict(
            f"This {what} no longer stands, so nothing was done. {treaty_view(seat, known).standing}"
        )
    return known.treaty


def _proposal(seat: Seat, domain: Domain, treaty_id: str, role: Role) -> Treaty:
    proposal = _standing(seat, treaty_id, domain)
    if proposal.in_force:
        raise Conflict("This proposal has been accepted, and is in force. It can only be broken now.")
    if proposal.role_of(domain.id) is role:
        return proposal
    if role is Role.ADDRESSEE:
        raise Forbidden(
            f"{domain.name} made this proposal, so the other domain answers it. You can withdraw it."
        )
    raise Forbidden(f"This proposal was made to {domain.name}, which can decline it but not withdraw it.")
