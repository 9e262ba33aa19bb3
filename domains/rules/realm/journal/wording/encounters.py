"""Fights between characters. The end of a hidden one is told only to the GMs."""

from domains.rules.characters.fight import Side
from domains.rules.characters.wording import band
from domains.rules.realm.domain import Mention
from domains.rules.realm.journal.events import Audience, event


@event("encounter", Audience.GM)
def begun(encounter: str) -> str:
    return f"An encounter begins: {encounter}."


@event("decision", Audience.GM)
def verdict_needed(encounter: str) -> str:
    return f"{encounter} is over. Apply the result, or set it aside."


@event("encounter", Audience.GM)
def came_out(name: str, encounter: str, condition: str) -> str:
    return f"{name}: Comes out of {encounter}: {condition}."


@event("encounter", Audience.PUBLIC)
def ended(encounter: str, winners: list[str]) -> str:
    return f"{encounter} is won by {band(winners)}." if winners else f"{encounter} ends in a draw."


@event("encounter", Audience.PUBLIC)
def duel_ended(
    attacker: str,
    attacker_for: Mention | None,
    defender: str,
    defender_for: Mention | None,
    winner: Side | None,
) -> str:
    """It names the domains behind a duel, but not what was at stake, which only their own books tell."""
    champions = (attacker, attacker_for), (defender, defender_for)
    names = [f"{name} (for {domain})" if domain else name for name, domain in champions]
    first, second = reversed(names) if winner is Side.DEFENDER else names
    return f"In a duel of champions, {first} {'defeats' if winner else 'draws with'} {second}."


@event("encounter", Audience.PUBLIC)
def set_aside(encounter: str) -> str:
    return f"{encounter} is set aside, and harms nobody."
