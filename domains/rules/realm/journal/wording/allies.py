"""Joined marches, guests and exiles. Like any march, they are a secret of those who take part."""

from domains.rules.base.wording import capitalised
from domains.rules.realm.domain import UNKNOWN_DOMAIN, Mention
from domains.rules.realm.journal.events import Audience, event
from domains.rules.realm.journal.wording.battles import RollCall, roll_call
from domains.rules.realm.journal.wording.marches import errand
from domains.rules.realm.marches.state import Aim


def _joining(home: Mention, target: Mention | None, does: str) -> str:
    return f"{capitalised(str(home))} {does} the march on {target or UNKNOWN_DOMAIN}"


@event("march", Audience.RULERS)
def asked_to_join(home: Mention, target: Mention | None, heads: int) -> str:
    return f"{capitalised(str(home))} offers {heads:,} to join a march on {target or UNKNOWN_DOMAIN}."


@event("march", Audience.RULERS)
def joined(home: Mention, target: Mention | None) -> str:
    return f"{_joining(home, target, 'joins')}."


@event("march", Audience.RULERS)
def joiner_left(home: Mention, target: Mention | None) -> str:
    return f"{_joining(home, target, 'is no longer with')}."


@event("march", Audience.RULERS)
def waits(aim: Aim, target: Mention | None, until: int | None) -> str:
    """``until`` is None while the leader has not come."""
    whom = "its leader" if until is None else f"the others, until the close of month {until} at the latest"
    return f"The {errand(aim, target)} is at the meeting place, and waits for {whom}."


@event("march", Audience.RULERS)
def waits_no_longer(aim: Aim, target: Mention | None) -> str:
    return f"The {errand(aim, target)} goes on without those who have not come."


@event("march", Audience.RULERS)
def stood_aside(aim: Aim, target: Mention | None) -> str:
    return f"The {errand(aim, target)} stands aside from a battle against a domain with which there is peace."


@event("march", Audience.RULERS)
def encamped(target: Mention) -> str:
    return f"The army camps beside its ally’s before {target}."


@event("march", Audience.RULERS)
def camp_swelled(home: Mention, target: Mention, heads: int) -> str:
    return f"Troops from {home} join the camp before {target}, {heads:,} strong."


@event("news", Audience.PUBLIC)
def siege_joined(name: str, ally: Mention) -> str:
    return f"An army from {ally} joins the siege of {name}."


@event("march", Audience.RULERS)
def moved_in(host: Mention, heads: int) -> str:
    return f"The aid stays in the garrison of {host}, {heads:,} strong, until it is recalled."


@event("march", Audience.RULERS)
def guests_came(home: Mention, heads: int) -> str:
    return f"Troops from {home} stay in the garrison as guests, {heads:,} strong."


@event("march", Audience.RULERS)
def shut_out(host: Mention) -> str:
    return f"The aid cannot get into {host}, and does not stay."


@event("march", Audience.RULERS)
def guests_left(home: Mention) -> str:
    return f"The guests from {home} are no longer in the garrison."


@event("march", Audience.RULERS)
def exiled(name: str, units: RollCall, due: int) -> str:
    return f"The army abroad turns back to retake {name} at the close of month {due}: {roll_call(units)}."


@event("battle")
def exiles_fell(units: RollCall) -> str:
    return f"The army that was abroad when the domain fell loses in the fighting: {roll_call(units)}."


@event("battle")
def exiles_came_home(heads: int) -> str:
    return f"The army that was abroad when the domain fell is home, {heads:,} strong."


@event("battle")
def exiles_disbanded(units: RollCall) -> str:
    return f"The army that was abroad when the domain fell disbands: {roll_call(units)}."


@event("news", Audience.PUBLIC)
def retaken(name: str) -> str:
    return f"{name} is retaken by its old army."


@event("news", Audience.PUBLIC)
def not_retaken(name: str) -> str:
    return f"The old army of {name} fails to retake it, and is no more."
