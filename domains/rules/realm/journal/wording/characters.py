"""What befalls characters. An entry of a character's own log is for the GMs, and begins with its ``name``."""

from typing import Literal

from domains.rules.characters.wording import Difference
from domains.rules.dice.sources import Roll
from domains.rules.realm.domain import Mention
from domains.rules.realm.journal.events import Audience, Told, event

LogKind = Literal["character", "check", "rest", "advance", "purchase", "healing"]

#: What the GM does in turning each of these off, and on.
_SWITCHES = {
    "npc": ("makes it a player character", "makes it an NPC"),
    "hidden": ("reveals it to the other players", "hides it from the other players"),
    "approved": ("withdraws the approval of the sheet", "approves the sheet"),
}


@event("character", Audience.GM)
def logged(name: str, lines: list[str]) -> str:
    return f"{name}: {' '.join(lines)}"


def log_entry(kind: LogKind, name: str, lines: list[str]) -> Told:
    """A system's own lines are one type of event, filed under the kind of deed that they tell."""
    return logged(name, lines)._replace(kind=kind)


@event("healing", Audience.GM)
def cannot_heal(name: str, refusal: str) -> str:
    return f"{name}: Cannot heal until the GM mends the sheet. {refusal}"


@event("exchange", Audience.GM)
def exchanged(lines: list[str], dice: list[Roll], typed_in: bool) -> str:
    faces = ", ".join(f"{roll.value} on a d{roll.sides}" for roll in dice)
    return f"{' '.join(lines)} {'Typed in' if typed_in else 'Rolled'}: {faces}."


@event("decision", Audience.GM)
def approval_needed(name: str, player: str) -> str:
    return f"{player}'s new character {name} waits for approval."


def _changes(name: str, former: str, sheet: list[Difference]) -> list[str]:
    return [*map(str, sheet), *([f"the name from {former} to {name}"] if name != former else [])]


@event("character", Audience.GM)
def mended(name: str, former: str, sheet: list[Difference], by: str) -> str:
    return f"{name}: {by} changes {'; '.join(_changes(name, former, sheet))}."


@event("correction", Audience.GM)
def corrected(
    name: str,
    former: str,
    sheet: list[Difference],
    player: str | None,
    advances_granted: int | None,
    switches: dict[str, bool],
) -> str:
    """None is for what stays as it was. An empty ``player`` is the GMs."""
    changes = _changes(name, former, sheet)
    if player is not None:
        changes.append(f"the player to {player or 'the GMs'}")
    if advances_granted is not None:
        changes.append(f"the advances granted to {advances_granted}")
    deeds = [f"changes {'; '.join(changes)}"] if changes else []
    deeds += [wordings[switches[field]] for field, wordings in _SWITCHES.items() if field in switches]
    return logged(name, [f"The GM {deed}." for deed in deeds]).text


@event("correction", Audience.GM)
def declared_dead(name: str) -> str:
    return f"{name}: Dies, by the GM's word."


@event("character", Audience.GM)
def removed(name: str, sheet: str) -> str:
    return f"{name}: Is removed. The sheet was {sheet}"


@event("death", Audience.PUBLIC)
def died(name: str) -> str:
    return f"{name} is dead."


@event("purse")
def purse_booked(name: str | None, amount: int) -> str:
    """A hidden character is not named."""
    return f"{name or 'A stranger'} {_payment(amount)} the treasury."


@event("purse", Audience.GM)
def paid(name: str, domain: Mention, amount: int) -> str:
    return f"{name}: {_payment(amount).capitalize()} the treasury of {domain}."


def _payment(amount: int) -> str:
    return f"pays {amount:,}s into" if amount > 0 else f"draws {-amount:,}s from"


@event("army", Audience.RULERS)
def army_joined(name: str, commander: bool) -> str:
    return f"{name} {'commands' if commander else 'serves in'} the army."


@event("army", Audience.GM)
def enlisted(name: str, domain: Mention, commander: bool) -> str:
    return f"{name}: {'Commands' if commander else 'Serves in'} the army of {domain}."


@event("army", Audience.RULERS)
def army_left(name: str) -> str:
    return f"{name} leaves the army."


@event("army", Audience.GM)
def discharged(name: str, domain: Mention, conquered: bool) -> str:
    return f"{name}: Leaves the army of {domain}{', which is conquered' if conquered else ''}."


@event("army", Audience.GM)
def fate_decided(name: str, dies: bool) -> str:
    return f"{name}: {'Dies of the wounds of battle' if dies else 'Fell in battle, and lives'}."


@event("army", Audience.RULERS)
def army_rejoined(name: str) -> str:
    return f"{name} fell in battle, and lives."


@event("succession", Audience.RULERS)
def throne_named(ruler: str, heir: str | None, has_heir: bool) -> str:
    """A hidden heir is not named."""
    return f"{ruler} rules, with {f'{heir} as heir' if heir else 'an heir' if has_heir else 'no heir'}."


@event("succession", Audience.GM)
def crowned(name: str, domain: Mention) -> str:
    return f"{name}: Now rules {domain}."


@event("succession")
def reign_ended(ruler: str) -> str:
    return f"{ruler} no longer rules."


@event("succession", Audience.GM)
def deposed(name: str, domain: Mention) -> str:
    return f"{name}: No longer rules {domain}, which is conquered."


@event("succession", Audience.RULERS)
def heir_died() -> str:
    return "The heir is dead, and no other is named."


@event("succession")
def throne_passed(ruler: str, heir: str, domain: str) -> str:
    return f"{ruler} is dead, and {heir} inherits {domain}."


@event("succession", Audience.GM)
def inherited(name: str, domain: Mention) -> str:
    return f"{name}: Inherits {domain}."


@event("succession", Audience.PUBLIC)
def throne_vacated(ruler: str, domain: str) -> str:
    return f"{ruler}, ruler of {domain}, is dead and leaves no heir."


@event("decision", Audience.GM)
def ruler_needed(domain: str) -> str:
    return f"{domain} needs a new ruler."


@event("settings", Audience.PUBLIC)
def system_chosen(title: str) -> str:
    return f"New characters now play by {title}."


@event("settings", Audience.PUBLIC)
def physical_dice_set(allowed: bool) -> str:
    return f"Players may {'now' if allowed else 'no longer'} type in physical dice."
