"""Watches a batch of one battle, and turns the resolver's arrays into a report."""

from collections import defaultdict

from domains.rules.characters.fight import Side
from domains.rules.war.attacks import Attacks, Throw
from domains.rules.war.battle import SIDES
from domains.rules.war.field import Field
from domains.rules.war.hits import Hits, Saves
from domains.rules.war.muster import HEADS_AN_ENGINE, Army, Muster
from domains.rules.war.report import (
    Attack,
    Condition,
    Die,
    Ending,
    Entrant,
    Fate,
    Futile,
    Hit,
    Lineup,
    Manner,
    Report,
    RoundReport,
    Save,
    TurnReport,
    Volley,
    WallHit,
    WallReport,
)
from domains.rules.war.resolver import Deeds, Witness
from domains.rules.war.siege import Bombardment
from domains.rules.war.turns import Turn


class Herald:
    def __init__(self, muster: Muster, field: Field) -> None:
        self._muster, self._field = muster, field
        listed = [
            (side * field.width + slot, army, body)
            for side, army in enumerate(muster.armies)
            for slot, body in enumerate(army.bodies)
        ]
        #: By cell.
        self.names = {cell: army.name_of(body) for cell, army, body in listed}
        self._profiles = {cell: body.profile for cell, _, body in listed}
        self._conditions: dict[int, Condition] = {}
        self._wall_hp = muster.wall_hp
        self._turns: dict[tuple[int, bool], list[TurnReport]] = defaultdict(list)
        self._attacks_told = 0
        self._next_round: int | None = None

    def attend(self, round_number: int, most_attacks: int) -> Witness | None:
        """Call it as a round begins. None once the report is full."""
        if self._attacks_told >= most_attacks:
            self._next_round = self._next_round or round_number
            return None
        self._conditions = {cell: self._condition(cell) for cell in self.names}
        self._wall_hp = self._field.wall_hp.item()
        return self._witness

    def _witness(self, turn: Turn, deeds: Deeds) -> None:
        self._attacks_told += len(deeds.attacks.attackers) if deeds.attacks else 0
        side = SIDES[turn.own.item(0) // self._field.width]
        wall = self._wall_hit(deeds.bombardment) if deeds.bombardment else None
        hits = self._hits(deeds.attacks, deeds.hits) if deeds.attacks and deeds.hits else ()
        futile = self._futile(deeds.attacks) if deeds.attacks else ()
        approach = turn.round_number == 1 or turn.walled is not None
        self._turns[turn.round_number, approach].append(TurnReport(side, wall, hits, futile))

    def report(self, first_roll: int | None, ending: Ending | None, victor: Side | None) -> Report:
        muster, wall = self._muster, self._muster.battle.wall
        return Report(
            attacker=_lineup(muster.armies[0], Side.ATTACKER),
            defender=_lineup(muster.armies[1], Side.DEFENDER),
            wall=WallReport(wall.material, muster.wall_hp, muster.wall_armour) if wall else None,
            first_roll=first_roll,
            rounds=tuple(RoundReport(*heading, tuple(turns)) for heading, turns in self._turns.items()),
            ending=ending,
            victor=victor,
            next_round=self._next_round,
        )

    def _condition(self, cell: int) -> Condition:
        field = self._field
        return Condition(field.heads.item(cell), field.hp.item(cell), field.strength.item(cell))

    def _wall_hit(self, shot: Bombardment) -> WallHit:
        thrown = shot.throw
        volleys = tuple(
            Volley(self.names[cell], _dice(thrown, n), thrown.impaired.item(n), thrown.enhanced.item(n))
            for n, cell in enumerate(shot.batteries.tolist())
        )
        before, self._wall_hp = self._wall_hp, self._field.wall_hp.item()
        armour = self._muster.wall_armour
        return WallHit(volleys, shot.ganging_up.item(), armour, shot.damage.item(), before, self._wall_hp)

    def _futile(self, attacks: Attacks) -> tuple[Futile, ...]:
        return tuple(
            Futile(self.names[attacks.attackers.item(n)], self.names[attacks.targets.item(n)])
            for n in (~attacks.effective).nonzero()[0]
        )

    def _hits(self, attacks: Attacks, hits: Hits) -> tuple[Hit, ...]:
        on_target: dict[int, list[Attack]] = defaultdict(list)
        for n in attacks.effective.nonzero()[0].tolist():
            on_target[attacks.targets.item(n)].append(self._attack(attacks, n))
        strength_saves, wil_saves = _by_cell(hits.strength_saves), _by_cell(hits.wil_saves)
        told = []
        for n, cell in enumerate(hits.targets.tolist()):
            before, after = self._conditions[cell], self._condition(cell)
            self._conditions[cell] = after
            saves = strength_saves.get(cell), wil_saves.get(cell)
            fate = _fate(after, *saves, individual=self._profiles[cell].individual)
            bonus, damage = hits.ganging_up.item(n), hits.damage.item(n)
            told.append(
                Hit(self.names[cell], tuple(on_target[cell]), bonus, damage, before, after, *saves, fate)
            )
        return tuple(told)

    def _attack(self, attacks: Attacks, n: int) -> Attack:
        cell, bonus = attacks.attackers.item(n), attacks.bonus.item(n)
        ranged = Manner.ENGINE if self._profiles[cell].engine else Manner.MISSILE
        at_individual = self._profiles[attacks.targets.item(n)].individual
        return Attack(
            attacker=self.names[cell],
            heads=attacks.heads.item(n),
            manner=Manner.MELEE if attacks.melee[n] else ranged,
            dice=_dice(attacks.throw, n),
            impaired=attacks.throw.impaired.item(n),
            enhanced=attacks.throw.enhanced.item(n),
            numbers=0 if at_individual else bonus,
            against_individual=bonus if at_individual else 0,
            armour=attacks.armour.item(n),
            result=attacks.results.item(n),
        )


def _lineup(army: Army, side: Side) -> Lineup:
    entrants = tuple(
        Entrant(
            name=army.name_of(body),
            count=body.heads // HEADS_AN_ENGINE if body.profile.engine else body.heads,
            hp=body.profile.hp,
            strength=body.strength,
            armour=body.profile.armour,
            engine=body.profile.engine,
        )
        for body in army.bodies
    )
    commander = None if army.commander is None else entrants[army.commander].name
    return Lineup(army.force.name or side.capitalize(), entrants, commander)


def _dice(thrown: Throw, n: int) -> tuple[Die, ...]:
    columns = zip(thrown.sides, thrown.faces, strict=True)
    return tuple(Die(sides.item(n), faces.item(n)) for sides, faces in columns if sides[n])


def _by_cell(saves: Saves) -> dict[int, Save]:
    return {cell: Save(*save) for cell, *save in zip(*(array.tolist() for array in saves), strict=True)}


def _fate(after: Condition, strength_save: Save | None, wil_save: Save | None, *, individual: bool) -> Fate:
    if after.strength == 0:
        return Fate.SLAIN if individual else Fate.WIPED_OUT
    if strength_save is None or strength_save.passed:
        return Fate.STANDS
    if individual:
        return Fate.OUT_OF_THE_FIGHT
    if after.heads:
        return Fate.HALVED
    return Fate.BROKE if wil_save else Fate.WIPED_OUT
