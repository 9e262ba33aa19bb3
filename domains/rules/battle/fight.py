"""Fighting battles to their end."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from domains.rules.battle.battle import Battle
from domains.rules.battle.field import Array, Field
from domains.rules.battle.generator import CountedDice, battle_keys
from domains.rules.battle.muster import Marshal, Muster
from domains.rules.battle.resolver import batch_size, resolve
from domains.rules.battle.results import BattleResult, read_results
from domains.rules.battle.rules import WarRules
from domains.rules.battle.transcriber import Transcriber
from domains.rules.battle.transcript import Transcript


def fight_and_transcribe(
    battles: Sequence[Battle], seeds: Sequence[bytes], rules: WarRules
) -> list[tuple[BattleResult, Transcript]]:
    """Each battle with its own seed. A result never depends on the other battles."""
    if len(battles) != len(seeds):
        raise ValueError("Each battle needs one seed.")
    marshal, keys = Marshal(rules), battle_keys(seeds)
    musters = [marshal.muster(battle) for battle in battles]
    fought: dict[int, tuple[BattleResult, Transcript]] = {}
    for batch in batches(musters):
        results = _fight_batch([musters[number] for number in batch], keys[batch], rules)
        fought.update(zip(batch, results, strict=True))
    return [fought[number] for number in range(len(battles))]


def batches(musters: Sequence[Muster], copies: int = 1) -> Iterator[list[int]]:
    """The places of battles of like size, which go together because a batch is padded to its largest."""
    alike: dict[int, list[int]] = defaultdict(list)
    for number, muster in enumerate(musters):
        alike[1 << (max(batch_size(muster) // copies, 1).bit_length() - 1)].append(number)
    for size, numbers in alike.items():
        for start in range(0, len(numbers), size):
            yield numbers[start : start + size]


def _fight_batch(
    musters: list[Muster], keys: Array, rules: WarRules
) -> Iterator[tuple[BattleResult, Transcript]]:
    field = Field(musters)
    transcriber = Transcriber(musters, field)
    resolve(field, CountedDice(field, keys), transcriber.witness)
    return zip(read_results(field, musters, rules), transcriber.transcripts(), strict=True)
