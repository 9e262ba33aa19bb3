"""Accounting for the troops of a domain that falls. Call these before the troops are taken away."""

from collections.abc import Sequence

from domains.rules.battle.troops import Unit
from domains.rules.realm.army.unit_list import labels
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.marches.troops_and_engines import at_home, counted, described, heads_of, units_of


def tell_of_garrison(domain: Domain, clerk: Clerk) -> None:
    if units := at_home(domain, domain.holdings.units):
        clerk.note(domain, "battle", f"The army left at home disbands: {_roll_call(domain, units)}.")


def tell_of_marches(domain: Domain, clerk: Clerk) -> None:
    for march in domain.holdings.marches:
        if not march.away:
            text = "A march that had not yet set out is called off."
        elif units := units_of(domain, march):
            text = f"An army on the road has no home left, and disbands: {_roll_call(domain, units)}."
        else:
            text = ""
        if march.away and march.engines:
            text += f" Engines lost on the road: {described(counted(march.engines))}."
        if text:
            clerk.note(domain, "march", text.strip(), Audience.RULERS)


def _roll_call(domain: Domain, units: Sequence[Unit]) -> str:
    called = labels(domain)
    each = ", ".join(f"{called[unit.id]} {unit.count:,}" for unit in units)
    return f"{each}, {heads_of(units):,} in all" if len(units) > 1 else each
