"""Lieges and vassals: one liege each, and no rings.

Ruling: an oath is refused only for what the ruler knows. One that secrets forbid lapses at the close.
"""

from collections.abc import Mapping
from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import treaties as words
from domains.rules.realm.treaties.endings import lapsed, shelved
from domains.rules.realm.treaties.peace import stand_down
from domains.rules.realm.treaties.state import BINDING_CLOSES, Cause, Treaties, Treaty, TreatyStatus
from domains.rules.realm.treaties.telling import Teller
from domains.rules.realm.treaties.terms import Fealty, Role, TreatyTerms, Tribute
from domains.rules.realm.world import World


def require_oath_fits(proposal: Treaty, asker_id: str, known: Treaties, names: Mapping[str, str]) -> None:
    """``known`` has the oaths that the ruler knows, sworn or proposed, and ``names`` their seen domains."""
    vassal, liege = proposal.vassal_id, proposal.liege_id
    if vassal is None or liege is None or vassal not in names:
        return
    others = [it for it in known if it.id not in (proposal.id, proposal.replaces_id, proposal.counters_id)]
    lieges = {it.vassal_id: it.liege_id for it in others if it.in_force}
    if vassal in lieges:
        raise Illegal(
            f"{names[vassal]} has a liege already, and can have only one. That oath must end first."
        )
    # Otherwise two might accept, and the second would learn of the first.
    if asker_id == vassal and any(it.vassal_id == it.proposer_id == vassal for it in others):
        raise Illegal(f"{names[vassal]} has offered its fealty already. Withdraw that offer first.")
    above: str | None = liege
    while above in names and above != vassal:
        above = lieges.pop(above, None)
    if above == vassal:
        raise Illegal(f"{names[vassal]} stands above {names[liege]}, so this would close a ring of fealty.")


def lapse_impossible_oaths(world: World, clerk: Clerk) -> World:
    """Of two that cannot both stand, the older does. Ruling: but the latest surrender comes before all."""
    oaths = [each for each in world.treaties if each.in_force and each.terms.fealty]
    forced = [each for each in reversed(oaths) if each.binding_to is not None]
    #: For each vassal, its liege or one above that.
    above: dict[str, str] = {}
    endings = []
    for oath in (*forced, *(each for each in oaths if each.binding_to is None)):
        vassal, liege = oath.vassal_id or "", oath.liege_id or ""
        if vassal not in above and _overlord(above, liege) != vassal:
            above[vassal] = liege
            continue
        names = world.domains[vassal].name, world.domains[liege].name
        clerk.note(world.domains[vassal], words.oath_refuted(*names, ring=vassal not in above))
        endings.append(lapsed(world, oath, Cause.OTHER_OATHS, clerk))
    return shelved(world, endings)


def _overlord(above: dict[str, str], domain_id: str) -> str:
    """It shortens the way for the next who asks, so that a chain of thousands is no slower than a fan."""
    way = []
    while domain_id in above:
        way.append(domain_id)
        domain_id = above[domain_id]
    above.update(dict.fromkeys(way, domain_id))
    return domain_id


def impose_fealty(
    world: World, liege_id: str, vassal_id: str, clerk: Clerk, *, amount: int = 0, percent: int = 0
) -> World:
    """Fealty by surrender, in place of any other liege. Its tribute is a sum, a share of the tax, or none.

    It governs from the next month. The liege's own army is the caller's to send home.
    """
    first, vassal = clerk.month + 1, world.domains[vassal_id]
    if former := world.treaties.oath_of(vassal_id):
        world = _release(world, former, first, clerk)
    tribute = Tribute(Role.ADDRESSEE, amount, percent) if amount or percent else None
    terms, last = (
        TreatyTerms(tribute=tribute, fealty=Fealty(Role.PROPOSER)).spelt_out(),
        first + BINDING_CLOSES - 1,
    )
    oath = Treaty(clerk.new_id(vassal, "treaty"), 0, liege_id, vassal_id, terms, clerk.month)
    oath = replace(oath, status=TreatyStatus.IN_FORCE, first_month=first, binding_to=last)
    teller = Teller(oath, world.domains, clerk)
    teller.parties(words.imposed, last)
    teller.everybody(Role.PROPOSER, words.proclaimed, None)
    world = replace(world, treaties=world.treaties.changed([oath]))
    stood_down = stand_down(vassal, world.domains[liege_id], True, clerk)
    return world if stood_down is vassal else world.with_domains([stood_down])


def _release(world: World, oath: Treaty, first: int, clerk: Clerk) -> World:
    """Ruling: an imposed tribute runs its twelve closes, so a sham surrender to a friend sheds none of it."""
    world = shelved(world, [lapsed(world, oath, Cause.NEW_LIEGE, clerk)])
    if not (oath.terms.tribute and oath.binding_to and oath.binding_to >= first):
        return world
    key, terms = (
        clerk.new_id(world.domains[oath.addressee_id], "treaty"),
        TreatyTerms(tribute=oath.terms.tribute),
    )
    rest = replace(oath, id=key, terms=terms, first_month=first, months=oath.binding_to - first + 1)
    Teller(rest, world.domains, clerk).parties(words.tribute_goes_on, oath.binding_to)
    return replace(world, treaties=world.treaties.changed([rest]))
