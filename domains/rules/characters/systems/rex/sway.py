"""What sways a check, kept by cause so that the log can say why it has an edge."""

from collections import Counter
from dataclasses import dataclass

from domains.rules.characters.models import Edge


@dataclass(frozen=True, slots=True)
class Sway:
    """One cause for each advantage, and one for each disadvantage."""

    helps: tuple[str, ...] = ()
    hinders: tuple[str, ...] = ()
    #: One of the advantages is an expertise, so the check never has disadvantage.
    expert: bool = False

    @classmethod
    def given(cls, edge: Edge) -> "Sway":
        """The edge that the table gave."""
        cause = ("the circumstances",)
        return cls(cause if edge is Edge.ADVANTAGE else (), cause if edge is Edge.DISADVANTAGE else ())

    @classmethod
    def assists(cls, successes: int) -> "Sway":
        return cls(helps=("an assist",) * successes)

    @property
    def edge(self) -> Edge:
        return Edge.net(len(self.helps), len(self._felt))

    @property
    def _felt(self) -> tuple[str, ...]:
        return self.hinders[: len(self.helps)] if self.expert else self.hinders

    def __add__(self, other: "Sway") -> "Sway":
        return Sway(self.helps + other.helps, self.hinders + other.hinders, self.expert or other.expert)

    def turned(self, npc: str) -> "Sway":
        """Ruling: what would help an NPC's check hinders the one who rolls in its place."""
        helps, hinders = (tuple(f"{cause} ({npc})" for cause in each) for each in (self._felt, self.helps))
        return Sway(helps, hinders)

    def explained(self) -> list[str]:
        """A sentence for each side that has any cause."""
        sides = (("Helped", self.helps), ("Hindered", self.hinders))
        return [f"{verb} by {_listed(causes)}." for verb, causes in sides if causes]


def hindered_by(*causes: str) -> Sway:
    return Sway(hinders=causes)


def _listed(causes: tuple[str, ...]) -> str:
    return ", ".join(cause if times == 1 else f"{cause} ×{times}" for cause, times in Counter(causes).items())
