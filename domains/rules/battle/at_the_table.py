"""A battle that is played round by round at the table.

Nothing is kept between calls. The battle, its seed and the instructions so far give the same state each time.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import SIDES, Battle
from domains.rules.battle.field import UNDECIDED, Field
from domains.rules.battle.generator import BattleDice, CountedDice, battle_keys
from domains.rules.battle.instructions import Instructions, TableDice, rulings
from domains.rules.battle.muster import Marshal
from domains.rules.battle.resolver import fight_round, roll_for_first
from domains.rules.battle.results import BattleResult, Standing, read_results
from domains.rules.battle.rules import WarRules
from domains.rules.battle.transcriber import Transcriber
from domains.rules.battle.transcript import Transcript
from domains.rules.dice.published import Hex32
from domains.rules.dice.sources import TypedDice


@dataclass(frozen=True, slots=True)
class SpentSeed:
    """A seed that was replaced in mid-battle. It gave the dice up to and including ``last_round``."""

    last_round: int
    seed: Hex32


@dataclass(frozen=True, slots=True)
class Played:
    standing: Standing
    transcript: Transcript
    #: None until the battle is over.
    result: BattleResult | None


def play(
    battle: Battle,
    seed: bytes,
    rounds: Sequence[Instructions],
    rules: WarRules,
    *,
    to_the_end: bool = False,
    spent: Sequence[SpentSeed] = (),
) -> Played:
    """Fights one round for each entry of ``rounds``, and with ``to_the_end`` the rest by the rules.

    With no ``rounds``, that is the battle which ``fight_and_transcribe`` gives for this seed.
    Raises ``DieNeeded`` when a round's typed-in dice run out: add that die and call again.
    """
    table = _Table(battle, rules)
    for number, instructions in enumerate(rounds, start=1):
        earlier = (bytes.fromhex(each.seed) for each in spent if number <= each.last_round)
        table.play_round(instructions, next(earlier, seed))
    while to_the_end and not table.finished:
        table.play_round(Instructions(), seed)
    return table.played()


class _Table:
    def __init__(self, battle: Battle, rules: WarRules) -> None:
        self._rules = rules
        self._muster = Marshal(rules).muster(battle)
        self._field = Field([self._muster])
        self._transcriber = Transcriber([self._muster], self._field)
        self._retreated = False

    @property
    def finished(self) -> bool:
        return bool(self._field.winner.item() != UNDECIDED)

    def play_round(self, instructions: Instructions, seed: bytes) -> None:
        if self.finished:
            raise Illegal("The battle is over, so no further round can be played.")
        typed = TypedDice(instructions.dice or ())
        if instructions.retreat:
            self._field.winner[0] = 1 - SIDES.index(instructions.retreat)
            self._retreated = True
        elif instructions.dice is None:
            self._fight(instructions, CountedDice(self._field, battle_keys([seed])))
        else:
            self._fight(instructions, TableDice(typed, self._muster))
        if typed.unused:
            raise Illegal(f"Too many dice were typed in for this round: take away the last {typed.unused}.")

    def _fight(self, instructions: Instructions, dice: BattleDice) -> None:
        field = self._field
        ruled = rulings(instructions.overrides, self._muster, field) if instructions.overrides else None
        if instructions.first:
            field.first[0] = SIDES.index(instructions.first)
        elif field.first[0] == UNDECIDED:
            roll_for_first(field, dice)
        fight_round(field, np.arange(1), field.rounds.item() + 1, dice, ruled, self._transcriber.witness)

    def played(self) -> Played:
        (read,) = read_results(self._field, [self._muster], self._rules)
        (transcript,) = self._transcriber.transcripts(retreat=self._retreated)
        return Played(read.standing(), transcript, read if self.finished else None)
