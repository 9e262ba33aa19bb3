"""The one dice source and log of every system."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.dice.sources import Dice, Roll, TypedDice


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence and the dice behind it. ``round`` is 0 outside a fight."""

    round: int
    text: str
    rolls: tuple[Roll, ...]


class Log:
    """A ``Dice`` that also takes sentences. Roll, then ``say`` what came of it.

    Labels are numbered here (``1/sword``), so they need not be unique. They are shown to someone who is
    asked for a physical die, so name who rolls and why: ``Ada's STR save``.
    """

    def __init__(self, source: Dice) -> None:
        self.source = source
        self.rolls: list[Roll] = []
        self.lines: list[Line] = []
        self.round = 0
        #: Whether any of its dice were typed in.
        self.physical = False
        #: In a contest, what the two characters are called.
        self.contestants = ("The first character", "The second character")
        #: In a contest, the lines that tell of the first character alone, and those of the second.
        self.own_lines: tuple[list[Line], list[Line]] = ([], [])
        self._told = 0

    @property
    def sentences(self) -> list[str]:
        return [line.text for line in self.lines]

    @contextmanager
    def about(self, contestant: int) -> Iterator[None]:
        """What is said within the block is all that the player of this contestant, 0 or 1, may read."""
        start = len(self.lines)
        yield
        self.own_lines[contestant].extend(self.lines[start:])

    @contextmanager
    def typed_in(self, faces: Sequence[int] | None) -> Iterator[None]:
        """Within the block, exactly these physical dice take the place of its own. None changes nothing."""
        if faces is None:
            yield
            return
        own, typed = self.source, TypedDice(faces)
        self.source, self.physical = typed, True
        yield
        self.source = own
        if typed.unused:
            raise Illegal(f"That takes {len(faces) - typed.unused} dice, and {len(faces)} were given.")

    def roll(self, label: str, sides: int) -> int:
        numbered = f"{len(self.rolls) + 1}/{label}"
        value = self.source.roll(numbered, sides)
        self.rolls.append(Roll(numbered, sides, value))
        return value

    def pool(self, label: str, count: int, sides: int) -> list[int]:
        """``count`` dice, or none if that is below 1."""
        if count > limits.DICE_IN_A_ROLL:
            raise Illegal(f"A roll has at most {limits.DICE_IN_A_ROLL} dice, and {label} needs {count}.")
        return [self.roll(label, sides) for _ in range(count)]

    def exploding(self, label: str, sides: int, face: int) -> int:
        """``face``, plus another die for as long as the last one shows its highest face."""
        total = face
        for _ in range(limits.DICE_IN_A_ROLL):
            if face != sides:
                break
            face = self.roll(label, sides)
            total += face
        return total

    def say(self, text: str) -> None:
        """Add a line, with every die rolled since the last one."""
        self.lines.append(Line(self.round, text, tuple(self.rolls[self._told :])))
        self._told = len(self.rolls)


class SilentLog(Log):
    """Keeps nothing and numbers nothing: for simulations, on a stream that ignores labels."""

    def roll(self, label: str, sides: int) -> int:
        return self.source.roll(label, sides)

    def say(self, text: str) -> None:
        return
