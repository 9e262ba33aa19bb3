"""A battle with a report: round by round at the table, or replayed whole from its seed.

Nothing is kept between calls. The battle, its seed and the instructions so far give the same state each time.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from domains.rules.dice.published import Hex32
from domains.rules.dice.sources import TypedDice
from domains.rules.refusal import Illegal
from domains.rules.war.battle import SIDES, Battle
from domains.rules.war.field import DRAW, UNDECIDED, Field
from domains.rules.war.generator import BattleDice, CountedDice, battle_keys
from domains.rules.war.herald import Herald
from domains.rules.war.instructions import Instructions, TableDice, rulings
from domains.rules.war.muster import Marshal
from domains.rules.war.report import Ending, Report
from domains.rules.war.resolver import fight_round, roll_for_first
from domains.rules.war.results import BattleResult, Standing, read_results
from domains.rules.war.rules import WarRules

#: A report stops after the round in which it passes this many attacks, and says where it goes on.
REPORT_ATTACKS = 5_000


@dataclass(frozen=True, slots=True)
class SpentSeed:
    """A seed that was replaced in mid-battle. It gave the dice up to and including ``last_round``."""

    last_round: int
    seed: Hex32


@dataclass(frozen=True, slots=True)
class Played:
    standing: Standing
    report: Report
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
    told_from: int | None = 1,
) -> Played:
    """Fights one round for each entry of ``rounds``, and with ``to_the_end`` the rest by the rules.

    With no ``rounds``, that is the battle which ``fight_many`` gives for this seed.
    The report begins with the round ``told_from``. With None it has no rounds, which is much faster.
    Raises ``DieNeeded`` when a round's typed-in dice run out: add that die and call again.
    """
    table = _Table(battle, rules, told_from)
    for number, instructions in enumerate(rounds, start=1):
        earlier = (bytes.fromhex(each.seed) for each in spent if number <= each.last_round)
        table.play_round(instructions, next(earlier, seed))
    while to_the_end and not table.finished:
        table.play_round(Instructions(), seed)
    return table.played()


class _Table:
    def __init__(self, battle: Battle, rules: WarRules, told_from: int | None) -> None:
        self._rules, self._told_from = rules, told_from
        self._muster = Marshal(rules).muster(battle)
        self._field = Field([self._muster])
        self._herald = Herald(self._muster, self._field)
        self._first_roll: int | None = None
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
            self._fight(instructions, TableDice(typed, self._herald.names, self._field.width))
        if typed.unused:
            raise Illegal(f"Too many dice were typed in for this round: take away the last {typed.unused}.")

    def _fight(self, instructions: Instructions, dice: BattleDice) -> None:
        field = self._field
        ruled = rulings(instructions.overrides, self._muster, field) if instructions.overrides else None
        if instructions.first:
            field.first[0] = SIDES.index(instructions.first)
        elif field.first[0] == UNDECIDED:
            self._first_roll = roll_for_first(field, dice).item()
        number = field.rounds.item() + 1
        wanted = self._told_from is not None and number >= self._told_from
        witness = self._herald.attend(number, REPORT_ATTACKS) if wanted else None
        fight_round(field, np.arange(1), number, dice, ruled, witness)

    def played(self) -> Played:
        (read,) = read_results(self._field, [self._muster], self._rules)
        standing = Standing(read.rounds, read.attacker, read.defender, read.wall_damage, read.breached)
        winner = self._field.winner.item()
        if winner == UNDECIDED:
            return Played(standing, self._herald.report(self._first_roll, None, None), None)
        if winner == DRAW:
            victor, ending = None, Ending.OUT_OF_ROUNDS if read.rounds else Ending.NO_ENGINES
        else:
            victor, ending = SIDES[winner], Ending.RETREAT if self._retreated else Ending.NO_UNIT_LEFT
        return Played(standing, self._herald.report(self._first_roll, ending, victor), read)
