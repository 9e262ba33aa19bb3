"""Giving a domain a stance, and what becomes of one when the domain changes hands."""

from collections.abc import Mapping

from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import stances as words
from domains.rules.realm.stances.state import Stance, StandingStance


def take_stance(
    domain: Domain, stance: StandingStance | None, names: Mapping[str, str], clerk: Clerk, reason: str = ""
) -> Domain:
    """``names`` has those of its foes and friends. A drawn march that the stance would not make goes."""
    if stance == domain.holdings.stance:
        return domain
    foes, friends = (sorted(names[key] for key in ids if key in names) for ids in _named(stance))
    clerk.note(domain, words.taken(domain.name, stance.kind if stance else None, foes, friends), reason=reason)
    march, aim = domain.holdings.drawn_march, stance.temper.aim if stance and stance.temper else None
    stands = march and stance and march.aim is aim and march.target_id not in stance.friends
    if march and not stands:
        clerk.note(domain, words.dropped_with_stance(march.aim, domain.name))
    return domain.with_holdings(stance=stance, drawn_march=march if stands else None)


def _named(stance: StandingStance | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return (stance.foes, stance.friends) if stance else ((), ())


def end_stance(domain: Domain, clerk: Clerk) -> Domain:
    if not domain.holdings.stance:
        return domain
    clerk.note(domain, words.ended(domain.name))
    return domain.with_holdings(stance=None, drawn_march=None)


def after_conquest(domain: Domain, victor: Domain, by_players: bool, clerk: Clerk) -> Domain:
    """Ruling: the loser's stance ends. What a domain with a stance conquers is peaceful, and its vassal."""
    if by_players or not (own := victor.holdings.stance):
        return end_stance(domain, clerk)
    clerk.note(domain, words.subdued(domain.name, victor.name))
    vassal = StandingStance(Stance.PEACEFUL, liege_id=own.liege_id or victor.id)
    return domain.with_holdings(stance=vassal, drawn_march=None)
