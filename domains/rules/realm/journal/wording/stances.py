"""Stances and their marches. Only the GMs read of either, until an army has struck."""

from collections.abc import Sequence

from domains.rules.base.wording import capitalised, listed
from domains.rules.realm.domain import Mention
from domains.rules.realm.journal.events import Audience, event
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.stances.state import Stance

AT_PEACE = "They are at peace."
_CALLED = {Stance.RAIDER: "a raider", Stance.CONQUEROR: "a conqueror"}


def described(name: str, stance: Stance | None, foes: Sequence[str], friends: Sequence[str]) -> str:
    named = [f" {label}: {listed(them)}." for label, them in (("Foes", foes), ("Friends", friends)) if them]
    return f"{name} is {_CALLED.get(stance, stance)}.{''.join(named)}" if stance else f"{name} has no stance."


@event("stance", Audience.GM)
def taken(name: str, stance: Stance | None, foes: Sequence[str], friends: Sequence[str]) -> str:
    return described(name, stance, foes, friends)


@event("stance", Audience.GM)
def ended(name: str) -> str:
    return f"The stance of {name} ends with the change of rulers."


@event("stance", Audience.GM)
def subdued(name: str, stance: Stance, victor: str) -> str:
    return f"{name} is {_CALLED.get(stance, stance)} under {victor}, and neither marches on the other."


@event("plan", Audience.RULERS, routine=True)
def nothing_stirred() -> str:
    return "Nothing stirs: there is no focus this month, and no unrest."


def _errand(aim: Aim, home: str, target: str) -> str:
    return f"The march from {home} to {aim} {target}"


@event("draw", Audience.GM)
def approved(aim: Aim, home: str, target: str) -> str:
    return f"{_errand(aim, home, target)} has a GM’s yes."


@event("draw", Audience.GM)
def vetoed(aim: Aim, home: str, target: str) -> str:
    return f"{_errand(aim, home, target)} is vetoed."


@event("outcome", Audience.GM)
def lapsed(aim: Aim, home: str, target: str, cause: str) -> str:
    return f"{_errand(aim, home, target)} lapses. {cause}"


@event("draw", Audience.GM)
def dropped_with_stance(aim: Aim, home: str) -> str:
    return f"The march to {aim} that {home} had drawn no longer fits its stance, and is dropped."


@event("news", Audience.PUBLIC)
def attacked(aim: Aim, name: str, attacker: Mention, won: bool) -> str:
    """It has no figures, and the GMs' own domain is the one that made it known."""
    army = f"{'raiders' if aim is Aim.RAID else 'an army'} from {attacker}"
    if not won:
        return f"{name} holds out against {army}."
    return f"{name} is raided by {attacker}." if aim is Aim.RAID else f"{capitalised(army)} takes {name}."
