"""A GM's corrections to a domain, and what follows from them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domains.rules.realm import revolts
from domains.rules.realm.battles.downfall import lose_marches, tell_of_stragglers
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import domains as words
from domains.rules.realm.journal.wording.outcomes import revealed
from domains.rules.realm.marches.troops_and_engines import heads_at_home


def correct(before: Domain, fields: Mapping[str, Any], reason: str, clerk: Clerk) -> Domain:
    """``fields`` has new values by the names of a domain's fields."""
    domain = before.resized(fields.get("siz", before.siz))
    falls = fields.get("status") is Status.USURPED and domain.status is not Status.USURPED
    if falls:
        domain = revolts.usurp(lose_marches(domain, clerk))
    elif fields.get("status") is Status.ACTIVE:
        domain = revolts.restore(domain)
    domain = replace(domain, **{name: fields[name] for name in words.SPOKEN if name in fields})
    for name in words.SPOKEN:
        if (old := getattr(before, name)) != (new := getattr(domain, name)):
            clerk.note(domain, words.corrected(name, old, new), reason=reason)
    if before.hidden and not domain.hidden:
        clerk.note(domain, revealed(domain.name))
    # Those on the road have lines of their own.
    if gone := heads_at_home(before) if falls else heads_lost(before, domain):
        clerk.note(domain, words.disbanded(gone, rebels=domain.active), reason=reason)
    if falls:
        tell_of_stragglers(before, clerk)
        revolts.tell_of_usurpers(domain, clerk)
    if (treasury := fields.get("treasury", domain.treasury)) != domain.treasury:
        told = words.treasury_corrected(domain.treasury, treasury)
        domain = clerk.book(domain, treasury - domain.treasury, told, reason=reason)
    return domain


def heads_lost(before: Domain, after: Domain) -> int:
    kept = (*after.holdings.units, *(unit for each in after.holdings.exiles for unit in each.units))
    return sum(unit.count for unit in before.holdings.units if unit not in kept)
