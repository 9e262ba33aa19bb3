"""What is kept of a battle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from domains.rules.base.refusal import Illegal
from domains.rules.battle.at_the_table import SpentSeed, play
from domains.rules.battle.fight import fight_and_transcribe
from domains.rules.battle.instructions import Instructions
from domains.rules.battle.results import BattleResult, Winner
from domains.rules.battle.rules import WarRules
from domains.rules.battle.transcriber import ending_of
from domains.rules.battle.transcript import Transcript
from domains.rules.realm.battles.clash import Clash
from domains.rules.realm.battles.war_log import Spoils


@dataclass(frozen=True, slots=True)
class Record:
    clash: Clash
    rounds: tuple[Instructions, ...] = ()
    result: BattleResult | None = None
    label: str | None = None
    spent: tuple[SpentSeed, ...] = ()
    spoils: Spoils | None = None
    #: Why the GM named the winner.
    reason: str = ""

    def spending(self, seed: bytes) -> "Record":
        """An open battle's record, ready for a new seed. The rounds so far keep the dice of the old."""
        if len(self.rounds) == (self.spent[-1].last_round if self.spent else 0):
            return self
        return replace(self, spent=(*self.spent, SpentSeed(len(self.rounds), seed.hex())))


RECORD = TypeAdapter(Record)


def missing_transcripts(battles: Sequence[tuple[str, str]], rules: WarRules) -> Iterator[str]:
    """For the record and seed of finished battles that were stored before transcripts were.

    Each is fought once more. If that gives another result than the one that counted, its rounds are left out.
    """
    records = [RECORD.validate_json(body) for body, _ in battles]
    seeds = [bytes.fromhex(seed) for _, seed in battles]
    at_once = fight_and_transcribe([record.clash.battle for record in records], seeds, rules)
    for record, seed, (result, transcript) in zip(records, seeds, at_once, strict=True):
        if record.result is None:
            raise Illegal("a finished battle has no result")
        again = _at_the_table(record, seed, rules) if record.rounds else (result, transcript)
        if again and again[0] and _without_shots(again[0]) == _without_shots(record.result):
            yield _with_every_shot_fired(again[1]).as_json()
        else:
            yield _without_rounds(transcript, record.result, record.rounds).as_json()


def _at_the_table(
    record: Record, seed: bytes, rules: WarRules
) -> tuple[BattleResult | None, Transcript] | None:
    try:
        played = play(record.clash.battle, seed, record.rounds, rules, to_the_end=True, spent=record.spent)
    except Illegal:
        return None
    return played.result, played.transcript


def _without_shots(result: BattleResult) -> BattleResult:
    """In those days a battery that could have no effect still shot, and paid for it."""
    attacker, defender = (replace(force, batteries=()) for force in (result.attacker, result.defender))
    return replace(result, attacker=attacker, defender=defender)


def _with_every_shot_fired(transcript: Transcript) -> Transcript:
    turns = [
        turn._replace(futile=[each._replace(needed=0) for each in turn.futile]) for turn in transcript.turns
    ]
    return replace(transcript, turns=turns)


def _without_rounds(
    transcript: Transcript, result: BattleResult, rounds: Sequence[Instructions]
) -> Transcript:
    ending = ending_of(result.winner is Winner.DRAW, result.rounds, any(each.retreat for each in rounds))
    return replace(
        transcript, first_roll=None, rounds=result.rounds, turns=[], ending=ending, victor=result.victor
    )
