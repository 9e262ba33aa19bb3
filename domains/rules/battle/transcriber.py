"""Watches a batch of battles, and writes a transcript of each from the resolver's arrays."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np

from domains.rules.battle import attacks as attack_rules
from domains.rules.battle import transcript
from domains.rules.battle.attacks import Attacks, Throw, engines_needed
from domains.rules.battle.battle import SIDES
from domains.rules.battle.field import DRAW, UNDECIDED, Array, Field
from domains.rules.battle.hits import Hits, Saves
from domains.rules.battle.muster import Army, Body, Muster
from domains.rules.battle.ranks import Turn
from domains.rules.battle.report import Ending
from domains.rules.battle.resolver import Deeds
from domains.rules.battle.siege import Bombardment

#: Of a turn with more attacks than this, only the best on each target is written down. It takes a crowd of
#: individuals, since each of them is rolled against, and 200 a side make 40,000 attacks in a turn.
CROWDED_TURN = 1_000

Line = TypeVar("Line")


class Transcriber:
    def __init__(self, musters: Sequence[Muster], field: Field) -> None:
        """Make it before the first round, and give ``witness`` to the resolver."""
        self._musters, self._field = musters, field
        self._turns: list[list[transcript.TurnLine]] = [[] for _ in musters]

    def witness(self, turn: Turn, deeds: Deeds) -> None:
        number = turn.round_number
        walls = self._walls(deeds.bombardment) if deeds.bombardment else {}
        sides = turn.own.origins[:, 0] // self._field.width % 2
        approach = np.full(len(sides), number == 1) | (False if turn.walled is None else turn.walled)
        for battle, side, approaching in _rows(turn.battles, sides, approach):
            line = transcript.TurnLine(number, approaching, SIDES[side], walls.get(battle), [], [], [])
            self._turns[battle].append(line)
        if deeds.attacks and deeds.hits:
            for battle, attack in self._attacks(deeds.attacks):
                self._turns[battle][-1].attacks.append(attack)
            for battle, hit in self._hits(deeds.attacks, deeds.hits):
                self._turns[battle][-1].hits.append(hit)
            for battle, futile in self._futile(deeds.attacks):
                self._turns[battle][-1].futile.append(futile)

    def transcripts(self, *, retreat: bool = False) -> Iterator[transcript.Transcript]:
        """``retreat`` says that this is how the battles were decided."""
        field = self._field
        battles = _rows(field.winner, field.rounds, field.first_roll, lists=[self._musters, self._turns])
        for winner, rounds, first_roll, muster, turns in battles:
            yield transcript.Transcript(
                armies=(_army(muster.armies[0]), _army(muster.armies[1])),
                wall_hp=muster.wall_hp,
                wall_armour=muster.wall_armour,
                hopeless_odds=attack_rules.HOPELESS_ODDS,
                first_roll=first_roll or None,
                rounds=rounds,
                turns=turns,
                ending=None if winner == UNDECIDED else ending_of(winner == DRAW, rounds, retreat),
                victor=None if winner in (UNDECIDED, DRAW) else SIDES[winner],
            )

    def _slots(self, cells: Array) -> Array:
        return cells % self._field.width

    def _battles(self, cells: Array) -> Array:
        return cells // (2 * self._field.width)

    def _by_battle(self, cells: Array, lines: Iterable[Line]) -> Iterator[tuple[int, Line]]:
        return zip(self._battles(cells).tolist(), lines, strict=True)

    def _walls(self, shot: Bombardment) -> dict[int, transcript.WallLine]:
        thrown, volleys = shot.throw, defaultdict(list)
        dice = _dice(thrown, np.arange(len(shot.batteries)))
        rows = _rows(self._slots(shot.batteries), thrown.impaired, thrown.enhanced, lists=[dice])
        for battle, volley in self._by_battle(shot.batteries, map(transcript.VolleyLine._make, rows)):
            volleys[battle].append(volley)
        battles = sorted(volleys)
        hits = _rows(shot.ganging_up, shot.damage, self._field.wall_hp[battles])
        return {
            battle: transcript.WallLine(ganging_up, damage, left, volleys[battle])
            for battle, (ganging_up, damage, left) in zip(battles, hits, strict=True)
        }

    def _attacks(self, attacks: Attacks) -> Iterator[tuple[int, transcript.AttackLine]]:
        told, thrown = self._worth_telling(attacks), attacks.throw
        figures = (
            *(self._slots(attacks.attackers), self._slots(attacks.targets), attacks.heads, attacks.melee),
            *(thrown.impaired, thrown.enhanced, attacks.bonus, attacks.armour, attacks.results),
        )
        rows = _rows(*(each.take(told) for each in figures), lists=[_dice(thrown, told)])
        return self._by_battle(attacks.attackers.take(told), map(transcript.AttackLine._make, rows))

    def _worth_telling(self, attacks: Attacks) -> Array:
        made = attacks.effective.nonzero()[0]
        battles, targets = self._battles(attacks.attackers.take(made)), attacks.targets.take(made)
        told = np.bincount(battles).take(battles) <= CROWDED_TURN
        if not told.all():
            best_first = np.argsort(-attacks.results.take(made), kind="stable")
            told[best_first.take(np.unique(targets.take(best_first), return_index=True)[1])] = True
        return made.compress(told)

    def _hits(self, attacks: Attacks, hits: Hits) -> Iterator[tuple[int, transcript.HitLine]]:
        listed = hits.targets.argsort()
        field, cells = self._field, hits.targets.take(listed)
        made = np.bincount(attacks.targets.compress(attacks.effective)).take(cells)
        left = (figure.take(cells) for figure in (field.heads, field.hp, field.strength))
        saves = [_saves(each, cells) for each in (hits.strength_saves, hits.wil_saves)]
        rows = _rows(
            self._slots(cells), made, hits.ganging_up[listed], hits.damage[listed], *left, lists=saves
        )
        return self._by_battle(cells, map(transcript.HitLine._make, rows))

    def _futile(self, attacks: Attacks) -> Iterator[tuple[int, transcript.FutileLine]]:
        field, futile = self._field, (~attacks.effective).nonzero()[0]
        cells, targets = attacks.attackers.take(futile), attacks.targets.take(futile)
        needed = engines_needed(attacks.target_heads.take(futile)) * field.roster.engine[field.row[cells]]
        rows = _rows(self._slots(cells), self._slots(targets), needed)
        return self._by_battle(cells, map(transcript.FutileLine._make, rows))


def ending_of(draw: bool, rounds: int, retreat: bool) -> Ending:
    if draw:
        return Ending.OUT_OF_ROUNDS if rounds else Ending.NO_ENGINES
    return Ending.RETREAT if retreat else Ending.NO_UNIT_LEFT


def _rows(*arrays: Array, lists: Iterable[Iterable[object]] = ()) -> Iterator[tuple[Any, ...]]:
    """Columns as rows of plain Python values."""
    return zip(*(each.tolist() for each in arrays), *lists, strict=True)


def _dice(thrown: Throw, told: Array) -> list[transcript.DiceLine]:
    columns = (_rows(sides.take(told), faces.take(told)) for sides, faces in zip(*thrown[:2], strict=True))
    return [[die for die in dice if die[0]] for dice in zip(*columns, strict=True)]


def _saves(saves: Saves, cells: Array) -> Iterator[transcript.SaveLine | None]:
    made = dict(zip(saves.cells.tolist(), _rows(saves.faces, saves.scores, saves.passed), strict=True))
    return map(made.get, cells.tolist())


def _army(army: Army) -> transcript.ArmyLine:
    return transcript.ArmyLine([_body(body) for body in army.bodies], army.commander)


def _body(body: Body) -> transcript.BodyLine:
    hp, armour, individual = body.profile.hp, body.profile.armour, body.profile.individual
    return transcript.BodyLine(body.places, body.heads, hp, body.strength, armour, individual, body.engines)
