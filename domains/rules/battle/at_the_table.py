"""A battle that is played round by round at the table.

Nothing is kept between calls. The battle, its seed and the instructions so far give the same state each time.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import SIDES, Battle
from domains.rules.battle.field import UNDECIDED, Field
from domains.rules.battle.generator import CountedDice, battle_keys
from domains.rules.battle.instructions import Instructions, TableDice, rulings
from domains.rules.battle.muster import Marshal, Muster
from domains.rules.battle.ranks import first_turn
from domains.rules.battle.resolver import Witness, fight_round, roll_for_first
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
    """At the table: one round for each entry of ``rounds``, and with ``to_the_end`` the rest by the rules.

    With no ``rounds``, that is the battle which ``fight_and_transcribe`` gives for this seed.
    Raises ``DieNeeded`` when a round's typed-in dice run out: add that die and call again.
    """
    muster = Marshal(rules).muster(battle)
    field = Field([muster])
    transcriber = Transcriber([muster], field)
    for number, instructions in enumerate(rounds, start=1):
        earlier = (bytes.fromhex(each.seed) for each in spent if number <= each.last_round)
        _play_round(muster, field, instructions, next(earlier, seed), transcriber.witness)
    while to_the_end and field.winner[0] == UNDECIDED:
        _play_round(muster, field, Instructions(), seed, transcriber.witness)
    (read,) = read_results(field, [muster], rules)
    (transcript,) = transcriber.transcripts(retreat=any(each.retreat for each in rounds))
    return Played(read.standing(), transcript, None if field.winner[0] == UNDECIDED else read)


def _play_round(muster: Muster, field: Field, said: Instructions, seed: bytes, witness: Witness) -> None:
    if field.winner[0] != UNDECIDED:
        raise Illegal("The battle is over, so no further round can be played.")
    typed = TypedDice(said.dice or ())
    if said.retreat:
        field.winner[0] = 1 - SIDES.index(said.retreat)
    else:
        dice = CountedDice(field, battle_keys([seed])) if said.dice is None else TableDice(typed, muster)
        ruled = rulings(said.overrides, muster, field) if said.overrides else None
        if said.first:
            field.first[0] = SIDES.index(said.first)
        elif field.first[0] == UNDECIDED:
            roll_for_first(field, dice)
        fight_round(field, first_turn(field, np.arange(1), field.rounds.item() + 1), dice, ruled, witness)
    if typed.unused:
        raise Illegal(f"Too many dice were typed in for this round: take away the last {typed.unused}.")
