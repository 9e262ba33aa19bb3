"""Fighting a close's battles, and what the close keeps of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domains.rules.battle.fight import fight_and_transcribe
from domains.rules.battle.results import BattleResult
from domains.rules.battle.transcript import Transcript
from domains.rules.characters.fight import Side
from domains.rules.dice.sources import SEED_BYTES
from domains.rules.realm.battles.clash import Clash
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk


@dataclass(frozen=True, slots=True)
class Fought:
    clash: Clash
    seed: bytes
    result: BattleResult
    transcript: Transcript
    #: The seed is the HMAC of the month's seed and this label. None between closes.
    label: str | None = None

    @property
    def victor(self) -> Side | None:
        return self.result.victor

    def won_by(self, side: Side) -> bool | None:
        """None for a draw."""
        return None if self.victor is None else self.victor is side


@dataclass(frozen=True, slots=True)
class Spoils:
    """What a victorious attacker took."""

    #: Shillings.
    loot: int = 0
    #: The domain fell, to a conqueror or to rebels.
    taken: bool = False
    #: The heads that hold it now.
    garrison: int = 0
    #: The heads that it had left at home.
    disbanded: int = 0


@dataclass(slots=True)
class WarLog:
    battles: list[Fought] = field(default_factory=list)
    #: For each conquered domain, the domain whose army holds it, or the exiles who have retaken it.
    conquests: dict[str, str] = field(default_factory=dict)
    #: By the seed of each battle that an attacker won for more than the field.
    spoils: dict[bytes, Spoils] = field(default_factory=dict)
    #: How many lines the clerk had written when the battles were told.
    lines: int = 0
    #: For each conquered domain, how many of the clerk's lines its losers may still read.
    losses: dict[str, int] = field(default_factory=dict)


def fight_all(
    clashes: Sequence[Clash], domains: Mapping[str, Domain], clerk: Clerk, log: WarLog
) -> list[Fought]:
    """One batch. Each battle is seeded by a label of the domain that defends, or that attacks a site."""
    if not clashes:
        return []
    defenders = (clash.leader(Side.DEFENDER) or clash.parties[0] for clash in clashes)
    labels = [clerk.label(domains[defender.domain_id], "battle") for defender in defenders]
    # A die with a face for every seed shows its label's whole digest.
    seeds = [(clerk.dice.roll(label, 256**SEED_BYTES) - 1).to_bytes(SEED_BYTES, "big") for label in labels]
    results = fight_and_transcribe([clash.battle for clash in clashes], seeds, clerk.rules.war)
    fought = [
        Fought(clash, seed, result, transcript, label)
        for clash, seed, (result, transcript), label in zip(clashes, seeds, results, labels, strict=True)
    ]
    log.battles += fought
    return fought
