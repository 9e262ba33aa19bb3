"""An army that has lost its home."""

from dataclasses import dataclass

from domains.rules.battle.troops import Battery, Unit


@dataclass(frozen=True, slots=True)
class Exiles:
    """They are kept with the domain that they mean to retake, but are none of its troops."""

    id: str
    units: tuple[Unit, ...]
    batteries: tuple[Battery, ...]
    #: The month at whose close they are back.
    due: int
    #: The players from whom the domain was conquered. None while it is only usurped, and so still theirs.
    player_ids: frozenset[str] | None = None
    #: The name that its ruler had then.
    ruler: str = ""
