"""Clocks. A shown clock's lines go to everybody, and never tell of its pace, its domains or its outcomes."""

from domains.rules.realm.journal.events import Audience, event


def reading(filled: int, segments: int) -> str:
    return f"{filled} of {segments}"


@event("clock", Audience.GM)
def started(name: str, filled: int, segments: int) -> str:
    return f"The GM starts the clock “{name}”, at {reading(filled, segments)}."


@event("clock", Audience.PUBLIC)
def shown(name: str, filled: int, segments: int) -> str:
    return f"A clock is running: “{name}” stands at {reading(filled, segments)}."


@event("clock", Audience.GM)
def changed(name: str) -> str:
    return f"The GM changes the clock “{name}”."


@event("clock", Audience.GM)
def removed(name: str) -> str:
    return f"The GM removes the clock “{name}”."


@event("clock", Audience.GM)
def rolled(name: str, face: int, pace: int, label: str) -> str:
    """With the GMs' dice."""
    return f"The clock “{name}” rolls {face} on a d6, and needs {pace} or less. The die’s label is {label}."


@event("clock", Audience.GM)
def moved(name: str, before: int, filled: int, segments: int) -> str:
    way = "moves on" if filled > before else "goes back"
    return f"The clock “{name}” {way} to {reading(filled, segments)}."


@event("clock", Audience.GM)
def unmoved(name: str, filled: int, ended: bool) -> str:
    state = "has ended" if ended else "is full already" if filled else "is empty already"
    return f"The clock “{name}” {state}, and does not move."


@event("clock", Audience.GM)
def struck(name: str, again: bool) -> str:
    return f"The clock “{name}” strikes{', and starts again' if again else ''}."
