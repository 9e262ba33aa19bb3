"""Rough chances of many battles at once, for those who decide at a close. No month's dice are involved."""

from collections.abc import Sequence

import numpy as np

from domains.rules.battle.battle import Battle
from domains.rules.battle.field import Field
from domains.rules.battle.fight import batches
from domains.rules.battle.generator import CountedDice, trial_keys
from domains.rules.battle.muster import Marshal
from domains.rules.battle.resolver import resolve
from domains.rules.battle.results import WINNERS, Winner
from domains.rules.battle.rules import WarRules
from domains.rules.dice.sources import SEED_BYTES

ROUGH_TRIALS = 100


def chances_of_winning(battles: Sequence[Battle], rules: WarRules, trials: int = ROUGH_TRIALS) -> list[float]:
    """The attacker's, by the real resolver. Each battle has the same dice, so none depends on the others."""
    marshal, keys = Marshal(rules), trial_keys(bytes(SEED_BYTES), 0, trials)
    musters, chances = [marshal.muster(battle) for battle in battles], np.zeros(len(battles))
    for batch in batches(musters, trials):
        field = Field([musters[number] for number in batch], trials)
        resolve(field, CountedDice(field, np.tile(keys, len(batch))))
        chances[batch] = (field.winner == WINNERS.index(Winner.ATTACKER)).reshape(-1, trials).mean(axis=1)
    return [float(each) for each in chances]
