"""Lieges and vassals."""

from dataclasses import replace

from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.treaties.state import BINDING_CLOSES, Treaty, TreatyStatus
from domains.rules.realm.treaties.terms import Fealty, Role, Terms, Tribute
from domains.rules.realm.world import World


def impose_fealty(
    world: World,
    liege_id: str,
    vassal_id: str,
    clerk: Clerk,
    *,
    amount: int = 0,
    percent: int = 0,
    at_close: bool = True,
) -> World:
    """Fealty by surrender, in place of any other liege. Its tribute is a sum, a share of the tax, or none."""
    first = clerk.month + at_close
    tribute = Tribute(Role.ADDRESSEE, amount, percent) if amount or percent else None
    oath = Treaty(
        clerk.new_id(world.domains[vassal_id], "treaty"),
        0,
        liege_id,
        vassal_id,
        Terms(tribute=tribute, fealty=Fealty(Role.PROPOSER)).spelt_out(),
        clerk.month,
        status=TreatyStatus.IN_FORCE,
        first_month=first,
        binding_to=first + BINDING_CLOSES - 1,
    )
    former = world.treaties.oath_of(vassal_id)
    return replace(world, treaties=world.treaties.changed([oath], [former] if former else []))
