"""Fighting battles to their end. ``table.play`` gives the report of any of them."""

from collections import defaultdict
from collections.abc import Sequence

from domains.rules.war.battle import Battle
from domains.rules.war.field import Field
from domains.rules.war.generator import CountedDice, battle_keys
from domains.rules.war.muster import Marshal
from domains.rules.war.resolver import batch_size, resolve
from domains.rules.war.results import BattleResult, read_results
from domains.rules.war.rules import WarRules


def fight_many(battles: Sequence[Battle], seeds: Sequence[bytes], rules: WarRules) -> list[BattleResult]:
    """Each battle with its own seed. A result never depends on the other battles."""
    if len(battles) != len(seeds):
        raise ValueError("Each battle needs one seed.")
    marshal, keys = Marshal(rules), battle_keys(seeds)
    musters = [marshal.muster(battle) for battle in battles]
    # Battles of like size go together, because a batch is padded to its largest.
    alike: dict[int, list[int]] = defaultdict(list)
    for number, muster in enumerate(musters):
        alike[1 << (batch_size(muster).bit_length() - 1)].append(number)
    results: dict[int, BattleResult] = {}
    for size, numbers in alike.items():
        for start in range(0, len(numbers), size):
            batch = numbers[start : start + size]
            mustered = [musters[number] for number in batch]
            field = Field(mustered)
            resolve(field, CountedDice(field, keys[batch]))
            results.update(zip(batch, read_results(field, mustered, rules), strict=True))
    return [results[number] for number in range(len(battles))]
