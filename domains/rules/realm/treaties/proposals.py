"""Proposing a treaty, and the answers that a proposal can get."""

from dataclasses import replace

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import treaties as words
from domains.rules.realm.treaties.endings import end, shelved
from domains.rules.realm.treaties.peace import buys_off_an_army, take_effect
from domains.rules.realm.treaties.state import BINDING_CLOSES, Treaty, TreatyStatus
from domains.rules.realm.treaties.telling import Teller
from domains.rules.realm.treaties.terms import Role, TreatyTerms
from domains.rules.realm.world import World


def propose(world: World, proposal: Treaty, clerk: Clerk) -> World:
    """One that counters another takes its place."""
    proposer, addressee = (world.domains[key] for key in proposal.parties)
    if proposer.id == addressee.id:
        raise Illegal(f"{proposer.name} cannot make a treaty with itself. Choose another domain.")
    for domain in (proposer, addressee):
        if not domain.active:
            raise Illegal(f"{domain.name} is {domain.status}, and makes no treaties.")
    if proposal.terms == TreatyTerms() and not proposal.wording:
        raise Illegal("A treaty needs a term, or some wording.")
    countered = world.treaties.get(proposal.counters_id)
    if countered:
        world = shelved(world, [(countered, TreatyStatus.COUNTERED)])
    else:
        _require_room(world, proposal)
    Teller(proposal, world.domains, clerk, proposal.wording).parties(
        words.proposed, proposal.months, bool(countered)
    )
    return replace(world, treaties=world.treaties.changed([proposal]))


def _require_room(world: World, proposal: Treaty) -> None:
    """Another's proposals do not count, so nobody can use up a domain's room."""
    key, name = proposal.proposer_id, world.domains[proposal.proposer_id].name
    counted = [each for each in world.treaties.of(key) if each.in_force or each.proposer_id == key]
    if sum(not each.in_force for each in counted) >= limits.OPEN_PROPOSALS:
        raise Illegal(f"{name} has {limits.OPEN_PROPOSALS} proposals open, which is the most. Withdraw one.")
    shared = [it for it in counted if proposal.addressee_id in it.parties and it.id != proposal.replaces_id]
    if len(shared) >= limits.TREATIES_A_PAIR:
        raise Illegal(
            f"A domain has at most {limits.TREATIES_A_PAIR} treaties and proposals with any one other. "
            "Withdraw a proposal, or offer new terms in place of a treaty."
        )


def accept(world: World, proposal: Treaty, number: int, clerk: Clerk) -> World:
    """It binds at once, and the coming close is its first. ``number`` is higher than any before.

    Ruling: who buys off an army is held to the bargain, or one month's tribute would undo any siege.
    """
    if old := world.treaties.get(proposal.replaces_id):
        world = end(world, old, TreatyStatus.REPLACED, clerk)
    treaty = replace(proposal, number=number, status=TreatyStatus.IN_FORCE, first_month=clerk.month)
    Teller(treaty, world.domains, clerk).parties(words.agreed, treaty.months)
    if buys_off_an_army(world, treaty):
        last = clerk.month + min(treaty.months or BINDING_CLOSES, BINDING_CLOSES) - 1
        treaty = replace(treaty, bought_to=last)
        Teller(treaty, world.domains, clerk).parties(words.bought, last)
    Teller(treaty, world.domains, clerk, treaty.wording).everybody(
        Role.PROPOSER, words.proclaimed, treaty.months
    )
    return take_effect(replace(world, treaties=world.treaties.changed([treaty])), treaty, clerk)
