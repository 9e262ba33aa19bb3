"""Marches. One is its rulers' secret, even when the books are open."""

from collections.abc import Mapping
from enum import StrEnum, auto

from domains.rules.base.wording import plural
from domains.rules.realm.domain import UNKNOWN_DOMAIN, Mention, Status
from domains.rules.realm.journal.events import Audience, event
from domains.rules.realm.journal.wording.battles import RollCall, engine_list, roll_call
from domains.rules.realm.marches.state import Aim


class Obstacle(StrEnum):
    """Why a march is given up."""

    HOME_FALLEN = auto()
    BESIEGED = auto()
    PLAYER_GONE = auto()
    NO_UNITS = auto()
    TARGET_UNKNOWN = auto()
    TARGET_FALLEN = auto()
    SAME_RULER = auto()
    WARS_OFF = auto()
    NEW_RULERS = auto()
    AT_PEACE = auto()
    NOT_ALLIED = auto()
    NOT_WELCOMED = auto()
    LEADER_GONE = auto()
    HOST_BEATEN = auto()
    SENT_AWAY = auto()


class Delay(StrEnum):
    """Why a march waits."""

    UNANSWERED = auto()
    HOME_IN_BATTLE = auto()
    TARGET_IN_BATTLE = auto()
    BESIEGER_IN_BATTLE = auto()
    LEADER_AT_HOME = auto()


def errand(aim: Aim, target: Mention | None) -> str:
    return f"march to {aim.deed} {target or UNKNOWN_DOMAIN}"


def _stops(away: bool) -> str:
    return "turns back" if away else "is called off"


@event("march", Audience.RULERS)
def ordered(aim: Aim, target: Mention | None) -> str:
    return f"A {errand(aim, target)} is ordered."


@event("decision", Audience.GM)
def approval_asked(aim: Aim, target: Mention | None, home: str) -> str:
    return f"{home} asks to {errand(aim, target)}."


@event("march", Audience.RULERS)
def agreed(aim: Aim, target: Mention | None) -> str:
    return f"The {errand(aim, target)} is agreed to."


@event("march", Audience.RULERS)
def refused(aim: Aim, target: Mention | None) -> str:
    return f"The {errand(aim, target)} is refused."


@event("march", Audience.RULERS)
def recalled(aim: Aim, target: Mention | None, away: bool) -> str:
    return f"The {errand(aim, target)} {_stops(away)}."


@event("march", Audience.RULERS)
def aid_sent(home: Mention, awaits_answer: bool) -> str:
    return f"Aid from {home} is {'offered, to accept or decline' if awaits_answer else 'on its way'}."


@event("march", Audience.RULERS)
def aid_answered(home: Mention, agree: bool) -> str:
    return f"The aid from {home} is {'agreed to' if agree else 'refused'}."


@event("march", Audience.RULERS)
def aid_recalled(home: Mention, away: bool) -> str:
    return f"The aid from {home} {_stops(away)}."


@event("march")
def aid_arrived(home: Mention) -> str:
    return f"Troops from {home} stand with the defenders."


@event("march", Audience.RULERS)
def given_up(
    aim: Aim, target: Mention | None, away: bool, cause: Obstacle, home: str, status: Status | None
) -> str:
    """``status`` is that of the domain that has fallen, if that is the cause."""
    why = {
        Obstacle.HOME_FALLEN: f"{home} is {status}",
        Obstacle.BESIEGED: f"{home} is under siege",
        Obstacle.PLAYER_GONE: "the player who ordered it no longer rules here",
        Obstacle.NO_UNITS: "none of its units is left",
        Obstacle.TARGET_UNKNOWN: "its target is nowhere to be found",
        Obstacle.TARGET_FALLEN: f"{target} is {status}",
        Obstacle.SAME_RULER: "both domains now have the same ruler",
        Obstacle.WARS_OFF: "wars are off in this campaign",
        Obstacle.NEW_RULERS: "its target has changed hands",
        Obstacle.AT_PEACE: "a treaty of peace forbids it",
        Obstacle.NOT_ALLIED: "the alliance has ended",
        Obstacle.NOT_WELCOMED: "the ally has not agreed to it by the close",
        Obstacle.LEADER_GONE: "the march that it joined is over, or has turned back",
        Obstacle.HOST_BEATEN: f"{target} has surrendered or fallen",
        Obstacle.SENT_AWAY: "the ally sends it away",
    }
    return f"The {errand(aim, target)} {_stops(away)}: {why[cause]}."


@event("march", Audience.RULERS)
def delayed(aim: Aim, target: Mention | None, cause: Delay, home: str) -> str:
    if cause is Delay.UNANSWERED:
        why = "the aid is not yet accepted" if aim is Aim.AID else "the GM has not yet approved it"
    elif cause is Delay.LEADER_AT_HOME:
        why = "the march that it joins has not set out"
    elif cause is Delay.BESIEGER_IN_BATTLE:
        why = "its way is barred by an army whose battle is still being played"
    else:
        why = f"{home if cause is Delay.HOME_IN_BATTLE else target} is in a battle that is still being played"
    return f"The {errand(aim, target)} waits: {why}."


@event("march", Audience.RULERS)
def set_out(aim: Aim, target: Mention | None, travel: int, due: int) -> str:
    arrives = f", and arrives at the close of month {due}" if travel else ""
    return f"The {errand(aim, target)} sets out{arrives}."


@event("march", Audience.RULERS)
def way_changed(aim: Aim, target: Mention | None, days: int | None) -> str:
    takes = "" if days is None else f", and now takes {plural(days, 'day')}"
    return f"The way of the {errand(aim, target)} is worked out anew{takes}."


@event("march", Audience.RULERS)
def no_way(aim: Aim, target: Mention | None) -> str:
    return f"The {errand(aim, target)} is called off: no way there is known any more."


@event("march", Audience.RULERS)
def left_the_map(aim: Aim, target: Mention | None) -> str:
    return f"The way of the {errand(aim, target)} is no longer on the map. It keeps to its travel time."


@event("march", Audience.RULERS)
def precedence_rolled(aim: Aim, target: Mention | None, roll: int, sides: int) -> str:
    return f"The {errand(aim, target)} rolls {roll} on a d{sides} for who attacks first."


@event("march", Audience.RULERS)
def target_already_taken(aim: Aim, target: Mention | None) -> str:
    return f"The {errand(aim, target)} finds it already taken for the same ruler."


@event("march", Audience.RULERS)
def taken_by_a_friend(aim: Aim, target: Mention | None) -> str:
    return f"The {errand(aim, target)} finds it already taken, by a domain with which there is peace."


@event("march", Audience.RULERS)
def loot_went_to_others(aim: Aim, target: Mention | None) -> str:
    return f"The {errand(aim, target)} takes no money: other raiders have the better claim."


@event("march", Audience.RULERS)
def came_to_no_battle(aim: Aim, target: Mention | None) -> str:
    return f"The {errand(aim, target)} comes to no battle. The GM has been told why."


@event("march", Audience.GM)
def cannot_be_fought(aim: Aim, target: Mention | None, refusal: str) -> str:
    return f"The {errand(aim, target)} cannot be fought. {refusal}"


@event("march", Audience.RULERS)
def ended(aim: Aim, target: Mention | None, home_in: int | None) -> str:
    home = "" if home_in is None else f", and home at the close of month {home_in}"
    return f"The {errand(aim, target)} is over{home}."


@event("march", Audience.RULERS)
def came_home(aim: Aim, target: Mention | None, heads: int) -> str:
    return f"The {errand(aim, target)} comes home, {heads:,} strong."


@event("march", Audience.RULERS)
def dropped_with_home() -> str:
    return "A march that had not yet set out is called off."


@event("march", Audience.RULERS)
def scattered(units: RollCall, engines: Mapping[str, int]) -> str:
    troops = f"An army on the road has no home left, and disbands: {roll_call(units)}." if units else ""
    return f"{troops} Engines lost on the road: {engine_list(engines)}.".strip() if engines else troops
