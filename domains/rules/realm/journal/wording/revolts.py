"""How revolts end, or stay open."""

from domains.rules.base.wording import plural
from domains.rules.realm.journal.events import event
from domains.rules.realm.journal.wording.battles import Outcome


@event("revolt")
def fought(outcome: Outcome) -> str:
    return f"Revolt: an attack by {plural(outcome.enemy_heads, 'rebel')}. {outcome}"


@event("revolt")
def withstood(put_down: bool) -> str:
    return f"The revolt {'is put down' if put_down else 'stays open'}."


@event("revolt")
def domain_taken(opposed: bool) -> str:
    if opposed:
        return "The rebels take the domain."
    return "Revolt: no troops stand against the rebels, who take the domain."


@event("army")
def garrisoned(rebels: int) -> str:
    return f"The rebels are now its garrison, {rebels:,} strong."


@event("revolt")
def dispersed(opposed: bool) -> str:
    if opposed:
        return "The rebels have their way, and disperse."
    return "Revolt: no troops stand against the rebels, who have their way and disperse."


@event("revolt")
def delayed() -> str:
    return "Revolt: it waits, since a battle here is still being played."


@event("revolt")
def cannot_be_fought(refusal: str) -> str:
    return f"Revolt: it cannot be fought, and stays open. {refusal}"


@event("revolt")
def settled_by_gm(rebels: int, put_down: bool) -> str:
    ending = "is put down" if put_down else "takes the domain"
    return f"The GM settles it: the revolt of {rebels:,} rebels {ending}."


@event("revolt")
def settled_by_duel(put_down: bool) -> str:
    return f"A duel of champions {'ends the revolt' if put_down else 'gives the domain to the rebels'}."
