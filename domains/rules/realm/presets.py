"""Presets. Each is only a set of house rules, and nothing remembers which was chosen."""

from enum import StrEnum

from domains.rules.realm.house_rules import Value, settings_of
from domains.rules.realm.rulebook import Rulebook


class Preset(StrEnum):
    FRONTIER = "frontier"
    BOOK = "book"


ABOUT = {
    Preset.FRONTIER: "Events and dilemmas befall the domains by themselves, and a GM may steer them or not. "
    "Forts and buildings have effects, winners bleed, and some of the beaten come home.",
    Preset.BOOK: "The game as printed, where nothing happens unless a player or a GM brings it about.",
}
_FRONTIER: dict[str, Value] = {
    "event_die": 6,
    "casualties": 0.25,
    "stragglers": 0.5,
    "forts": True,
    "buildings": True,
}


def rules_of(preset: Preset) -> dict[str, Value | None]:
    """The book gives their defaults to the rules that another preset sets, and leaves all others alone."""
    return dict(_FRONTIER) if preset is Preset.FRONTIER else dict.fromkeys(_FRONTIER)


def preset_of(rules: Rulebook, standard: Rulebook) -> Preset | None:
    """The one that would change nothing."""
    now, defaults = settings_of(rules), settings_of(standard)

    def holds(name: str, value: Value | None) -> bool:
        return now[name].value == (defaults[name].value if value is None else value)

    return next((each for each in Preset if all(holds(*rule) for rule in rules_of(each).items())), None)
