"""Turning a transcript into a report. It applies no rule, so no change of the rules can change a report."""

from collections import defaultdict
from itertools import groupby

from domains.rules.battle import report
from domains.rules.battle.battle import SIDES, Battle
from domains.rules.battle.transcript import AttackLine, DiceLine, HitLine, Transcript, TurnLine, WallLine
from domains.rules.characters.fight import Side

#: A report stops after the round in which it reaches this many attacks, and says where it goes on.
REPORT_ATTACKS = 5_000


def report_of(battle: Battle, transcript: Transcript, from_round: int = 1) -> report.Report:
    """``battle`` gives only the names, which depend on who reads it."""
    builder, told, next_round = _Builder(battle, transcript), 0, None
    rounds = []
    for (number, approach), lines in groupby(transcript.turns, lambda turn: (turn.round, turn.approach)):
        if told >= REPORT_ATTACKS:
            next_round = number
            break
        turns = []
        for turn in lines:
            if number >= from_round:
                turns.append(builder.turn(turn))
                told += len(turn.attacks) + len(turn.futile)
            builder.move_on(turn)
        if turns:
            rounds.append(report.RoundReport(number, approach, tuple(turns)))
    wall, flown_over = battle.wall, battle.attacker.flies
    return report.Report(
        attacker=builder.lineup(Side.ATTACKER),
        defender=builder.lineup(Side.DEFENDER),
        wall=report.WallReport(wall.material, transcript.wall_hp, transcript.wall_armour, flown_over)
        if wall
        else None,
        first_roll=transcript.first_roll,
        first=transcript.turns[0].side if transcript.turns else None,
        rounds=tuple(rounds),
        rounds_fought=transcript.rounds,
        ending=transcript.ending,
        victor=transcript.victor,
        next_round=next_round,
    )


class _Builder:
    def __init__(self, battle: Battle, transcript: Transcript) -> None:
        self._battle, self._transcript, self._wall_hp = battle, transcript, transcript.wall_hp
        #: These three are by side, and then by slot.
        self._bodies = {side: transcript.army(side).bodies for side in SIDES}
        self._names = {
            side: [battle.force(side).name_of(body.places) for body in bodies]
            for side, bodies in self._bodies.items()
        }
        self._conditions = {
            side: [report.Condition(body.heads, body.hp, body.strength) for body in bodies]
            for side, bodies in self._bodies.items()
        }

    def lineup(self, side: Side) -> report.Lineup:
        force, names = self._battle.force(side), self._names[side]
        commander = self._transcript.army(side).commander
        entrants = tuple(
            report.Entrant(
                name, body.engines or body.heads, body.hp, body.strength, body.armour, body.engines > 0
            )
            for name, body in zip(names, self._bodies[side], strict=True)
        )
        leader = None if commander is None else names[commander]
        return report.Lineup(force.name or side.capitalize(), entrants, leader, force.idle)

    def turn(self, turn: TurnLine) -> report.TurnReport:
        side, on_target = turn.side, defaultdict(list)
        for line in turn.attacks:
            on_target[line.target].append(self._attack(side, line))
        own, foes, odds = self._names[side], self._names[side.enemy], self._transcript.hopeless_odds
        wall = self._wall_hit(side, turn.wall) if turn.wall else None
        hits = (self._hit(side.enemy, line, on_target[line.target]) for line in turn.hits)
        futile = (
            report.Futile(own[it.attacker], foes[it.target], odds, it.needed or None) for it in turn.futile
        )
        return report.TurnReport(side, wall, tuple(hits), tuple(futile))

    def move_on(self, turn: TurnLine) -> None:
        for hit in turn.hits:
            self._conditions[turn.side.enemy][hit.target] = report.Condition(hit.heads, hit.hp, hit.strength)
        if turn.wall:
            self._wall_hp = turn.wall.hp_left

    def _wall_hit(self, side: Side, line: WallLine) -> report.WallHit:
        volleys = tuple(
            report.Volley(self._names[side][each.battery], _dice(each.dice), each.impaired, each.enhanced)
            for each in line.volleys
        )
        armour = self._transcript.wall_armour
        return report.WallHit(volleys, line.ganging_up, armour, line.damage, self._wall_hp, line.hp_left)

    def _hit(self, side: Side, line: HitLine, attacks: list[report.Attack]) -> report.Hit:
        after = report.Condition(line.heads, line.hp, line.strength)
        strength_save, wil_save = (
            report.Save(*save) if save else None for save in (line.strength_save, line.wil_save)
        )
        return report.Hit(
            target=self._names[side][line.target],
            attacks=tuple(attacks),
            attacks_left_out=line.attacks - len(attacks),
            ganging_up=line.ganging_up,
            damage=line.damage,
            before=self._conditions[side][line.target],
            after=after,
            strength_save=strength_save,
            wil_save=wil_save,
            fate=_fate(after, strength_save, wil_save, individual=self._bodies[side][line.target].individual),
        )

    def _attack(self, side: Side, line: AttackLine) -> report.Attack:
        engines = self._bodies[side][line.attacker].engines
        at_individual = self._bodies[side.enemy][line.target].individual
        ranged = report.Manner.ENGINE if engines else report.Manner.MISSILE
        return report.Attack(
            attacker=self._names[side][line.attacker],
            heads=line.heads,
            engines=engines or None,
            manner=report.Manner.MELEE if line.melee else ranged,
            dice=_dice(line.dice),
            impaired=line.impaired,
            enhanced=line.enhanced,
            numbers=0 if at_individual else line.bonus,
            against_individual=line.bonus if at_individual else 0,
            armour=line.armour,
            result=line.result,
        )


def _dice(line: DiceLine) -> tuple[report.Die, ...]:
    return tuple(report.Die(*die) for die in line)


def _fate(
    after: report.Condition, strength_save: report.Save | None, wil_save: report.Save | None, individual: bool
) -> report.Fate:
    if after.strength == 0:
        return report.Fate.SLAIN if individual else report.Fate.WIPED_OUT
    if strength_save is None or strength_save.passed:
        return report.Fate.STANDS
    if individual:
        return report.Fate.OUT_OF_THE_FIGHT
    if after.heads:
        return report.Fate.HALVED
    return report.Fate.BROKE if wil_save else report.Fate.WIPED_OUT
