"""How a player's own domain has fared while they were away."""

from typing import NamedTuple

from domains.rules.realm.domain import Status

_ENDS: dict[str, str] = {Status.USURPED: " Rebels now rule there.", Status.RAZED: " Only ruins are left."}


class Fortune(NamedTuple):
    domain_id: str
    name: str
    status: str
    #: None if it has not changed at all.
    siz_before: int | None
    siz: int
    gain: int
    treasury: int

    @property
    def change(self) -> int:
        return 0 if self.siz_before is None else abs(self.siz - self.siz_before)

    def __str__(self) -> str:
        """The past tense is right for any name."""
        size, money = f"stayed at SIZ {self.siz}", "still holds"
        if self.siz == self.siz_before:
            size = f"ended back at SIZ {self.siz}"
        elif self.siz_before is not None:
            verb = "grew" if self.siz > self.siz_before else "shrank"
            size = f"{verb} from SIZ {self.siz_before} to {self.siz}"
        if self.gain:
            money = f"{'rose' if self.gain > 0 else 'fell'} by {abs(self.gain):,}s to"
        return f"{self.name} {size}, and the treasury {money} {self.treasury:,}s.{_ENDS.get(self.status, '')}"
