"""Each side's secret choice for the month."""

from collections.abc import Collection

from domains.rules.base.refusal import Illegal
from domains.rules.characters.fight import Side
from domains.rules.realm.domain import Domain
from domains.rules.realm.sieges.state import CHOICES, Choice, Chosen, Siege

_WHO = {Side.DEFENDER: "The besieged", Side.ATTACKER: "A besieger"}


def refusal_of(siege: Siege, side: Side, choice: Choice, has_troops: bool) -> str | None:
    """It tells a side nothing but what it knows already."""
    if choice not in CHOICES[side]:
        hold, fight, give_up = CHOICES[side]
        return f"{_WHO[side]} can {hold}, {fight} or {give_up}, and cannot {choice}."
    if siege.has_made(choice):
        return f"This month’s {choice} has been fought already."
    if choice is Choice.SALLY and not has_troops:
        return "There are no troops inside to sally."
    return None


def choose(siege: Siege, side: Side, chosen: Chosen, has_troops: bool) -> Siege:
    if refusal := refusal_of(siege, side, chosen.choice, has_troops):
        raise Illegal(refusal)
    return siege.choosing(side, chosen)


def standing_choice(siege: Siege, side: Side, domain: Domain, players: Collection[str]) -> Chosen | None:
    """Ruling: a player's choice counts only while they rule the domain, and rebels do not hold it."""
    chosen = siege.chosen(side)
    if chosen is None or chosen.player_id is None:
        return chosen
    return chosen if domain.active and chosen.player_id in players else None
