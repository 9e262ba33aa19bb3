"""How a player's own domain has fared while they were away."""

from typing import NamedTuple

from domains.rules.realm.domain import Status

_ENDS: dict[str, str] = {Status.USURPED: " Rebels now rule there.", Status.RAZED: " Only ruins are left."}


class Fortune(NamedTuple):
    domain_id: str
    name: str
    status: str
    siz_before: int
    siz: int
    gain: int
    treasury: int

    def __str__(self) -> str:
        """The past tense is right for any name."""
        size, money = f"stayed at SIZ {self.siz}", "still holds"
        if self.siz != self.siz_before:
            verb = "grew" if self.siz > self.siz_before else "shrank"
            size = f"{verb} from SIZ {self.siz_before} to {self.siz}"
        if self.gain:
            money = f"{'rose' if self.gain > 0 else 'fell'} by {abs(self.gain):,}s to"
        return f"{self.name} {size}, and the treasury {money} {self.treasury:,}s.{_ENDS.get(self.status, '')}"
