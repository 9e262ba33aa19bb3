"""Giving a domain a stance, and what becomes of one when the domain changes hands."""

from collections.abc import Mapping

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import stances as words
from domains.rules.realm.stances.state import Stance, StandingStance


def require_unplayed(domain: Domain, played: bool) -> None:
    if played:
        raise Illegal(f"A player rules {domain.name}. Only a domain that the GMs play can have a stance.")


def check_stance(domain: Domain, stance: StandingStance, names: Mapping[str, str]) -> None:
    if domain.id in (*stance.foes, *stance.friends):
        raise Illegal(f"{domain.name} cannot be its own foe or friend.")
    if both := sorted(names[key] for key in set(stance.foes) & set(stance.friends) if key in names):
        raise Illegal(f"{both[0]} cannot be both a foe and a friend of {domain.name}. Choose one.")


def take_stance(
    domain: Domain, stance: StandingStance | None, names: Mapping[str, str], clerk: Clerk, reason: str = ""
) -> Domain:
    """``names`` has those of its foes and friends. A drawn march that the stance would not make goes."""
    if stance == domain.holdings.stance:
        return domain
    if stance:
        check_stance(domain, stance, names)
    kind, named = (stance.kind, stance.named(names)) if stance else (None, ([], []))
    clerk.note(domain, words.taken(domain.name, kind, *named), reason=reason)
    march = domain.holdings.drawn_march
    if march and not (stance and march.aim.in_battle is stance.aim and march.target_id not in stance.friends):
        clerk.note(domain, words.dropped_with_stance(march.aim, domain.name))
        march = None
    return domain.with_holdings(stance=stance, drawn_march=march)


def end_stance(domain: Domain, clerk: Clerk) -> Domain:
    if not domain.holdings.stance:
        return domain
    clerk.note(domain, words.ended(domain.name))
    return domain.with_holdings(stance=None, drawn_march=None)


def after_conquest(domain: Domain, victor: Domain | None, by_players: bool, clerk: Clerk) -> Domain:
    """Ruling: the loser's stance ends. Under a victor with one it is peaceful, but a raider raids on."""
    if by_players or not victor or not (own := victor.holdings.stance):
        return end_stance(domain, clerk)
    raided = domain.holdings.stance and domain.holdings.stance.kind is Stance.RAIDER
    kind = Stance.RAIDER if raided else Stance.PEACEFUL
    clerk.note(domain, words.subdued(domain.name, kind, victor.name))
    vassal = StandingStance(kind, liege_id=own.liege_id or victor.id)
    return domain.with_holdings(stance=vassal, drawn_march=None)
