"""A domain's troops in many futures at once, and their fights with rebels in the real resolver.

An array of heads has a row for each future, and a column for each of ``Garrison.units``.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.field import Array, Field
from domains.rules.battle.generator import CountedDice, splitmix64
from domains.rules.battle.losses import casualties
from domains.rules.battle.muster import HEADS_AN_ENGINE, Marshal, Muster, throws_bombs
from domains.rules.battle.resolver import batch_size, resolve
from domains.rules.battle.results import WINNERS, Winner
from domains.rules.battle.rules import shot_price, shot_reserve
from domains.rules.battle.troops import Battery, Unit
from domains.rules.realm.army.upkeep import first_to_go
from domains.rules.realm.domain import Domain, Revolt
from domains.rules.realm.forecast.monthly_figures import Counts, Mask
from domains.rules.realm.forecast.moves import Arms
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.marches.state import March, MarchStage
from domains.rules.realm.marches.troops_and_engines import at_home
from domains.rules.realm.revolts import uprising


class Fights(NamedTuple):
    """How each of several revolts ends."""

    lost: Mask
    heads: Counts
    #: Those who are left after a draw.
    rebels: Counts
    #: The price of the engines' shots.
    shots: Counts


class Garrison:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        holdings, war = outlook.domain.holdings, outlook.rules.war
        #: Today's units, and then one for each tier and kit that a levy has raised.
        self.units = list(holdings.units)
        self.pays_for_shots = any(shot_reserve(each, war) for each in holdings.batteries)
        self._levies: dict[Arms, int] = {}
        self._musters: dict[Hashable, Muster] = {}

    def today(self, futures: int) -> Counts:
        counts = [unit.count for unit in self.outlook.domain.holdings.units]
        return np.tile(np.array(counts + [0] * len(self._levies), np.int64), (futures, 1))

    def era(self, month: int) -> tuple[bool, tuple[March, ...]]:
        """Months of one era have the same wounds, and the same troops away."""
        holdings, now = self.outlook.domain.holdings, self.outlook.month
        away = tuple(march for march in holdings.marches if month in _absence(march, now))
        return month == now and bool(holdings.wounds), away

    def away_in(self, month: int) -> tuple[March, ...]:
        return tuple(replace(march, stage=MarchStage.OUTBOUND) for march in self.era(month)[1])

    def reinforced(self, heads: Counts, which: Mask, levy: dict[Arms, int]) -> Counts:
        for arms, count in levy.items():
            if arms not in self._levies:
                self._levies[arms] = len(self.units)
                self.units.append(Unit(f"levy {len(self.units)}", "Levy", arms[0], 1, arms[1]))
                heads = np.pad(heads, ((0, 0), (0, 1)))
            heads[which, self._levies[arms]] += count
        return heads

    def deserted(self, heads: Counts, unpaid: Counts) -> Counts:
        columns = {unit.id: column for column, unit in enumerate(self.units)}
        domain = self.outlook.domain
        payroll = domain.with_holdings(units=tuple(self.units), engaged=None)
        order = [columns[unit.id] for unit in first_to_go(payroll)]
        gone = np.minimum(heads[:, order].cumsum(axis=1), unpaid[:, None])
        heads[:, order] -= np.diff(gone, axis=1, prepend=0)
        return heads

    def fight_like_once(
        self, heads: Counts, rebels: Counts, treasuries: Counts, month: int, keys: Array
    ) -> Fights:
        """As ``fight``, where keys repeat. Rows that are alike in everything end alike."""
        figures = [rebels, *heads.T, *([treasuries] if self.pays_for_shots else [])]
        marks = reduce(lambda mark, each: splitmix64(mark + each.astype(np.uint64)), figures, keys)
        _, rows, places = np.unique(marks, return_index=True, return_inverse=True)
        each = self.fight(heads[rows], rebels[rows], treasuries[rows], month, keys[rows])
        return Fights(each.lost[places], each.heads[places], each.rebels[places], each.shots[places])

    def fight(self, heads: Counts, rebels: Counts, treasuries: Counts, month: int, keys: Array) -> Fights:
        """One revolt for each row, with the dice of its key. Where no troops are at home, it wins."""
        home = {unit.id for unit in at_home(self._in(month), tuple(self.units))}
        present = (heads > 0) & np.array([unit.id in home for unit in self.units], np.bool_)
        manned: Mask = present.sum(axis=1) > 0
        found = Fights(~manned, heads.copy(), np.zeros_like(rebels), np.zeros_like(rebels))
        # Individuals are drawn up otherwise when no unit stands beside them.
        formed: Mask = present[:, [not unit.individual for unit in self.units]].sum(axis=1) > 0
        for rows in (formed.nonzero()[0], (manned & ~formed).nonzero()[0]):
            if not len(rows):
                continue
            columns = np.flatnonzero(present[rows].any(axis=0))
            try:
                muster = self._muster(month, tuple(columns.tolist()))
            except Illegal:
                # As at a close, a revolt that cannot be fought stays open.
                found.rebels[rows] = rebels[rows]
                continue
            size = batch_size(muster)
            for start in range(0, len(rows), size):
                part = rows[start : start + size]
                cells = part[:, None], columns
                fought = self._resolve(muster, heads[cells], rebels[part], treasuries[part], keys[part])
                found.lost[part], found.heads[cells], found.rebels[part], found.shots[part] = fought
        return found

    def _in(self, month: int) -> Domain:
        """The domain as that month's revolts find it, its units aside."""
        domain, (wounded, _) = self.outlook.domain.changed(treasury=limits.MONEY), self.era(month)
        return domain.with_holdings(
            marches=self.away_in(month), wounds=domain.holdings.wounds if wounded else ()
        )

    def _muster(self, month: int, columns: tuple[int, ...]) -> Muster:
        key = self.era(month), columns
        if key not in self._musters:
            domain, rules = self._in(month), self.outlook.rules.war
            units = tuple(self.units[column] for column in columns)
            domain = domain.with_holdings(units=units)
            battle = uprising(domain, [Revolt("rebels", 0, 1)], rules).battle
            self._musters[key] = Marshal(rules).muster(battle)
        return self._musters[key]

    def _resolve(
        self, muster: Muster, heads: Counts, rebels: Counts, treasuries: Counts, keys: Array
    ) -> Fights:
        """The muster says who fights as one. Each battle of the batch then gets its own numbers."""
        field, army, rules = Field([muster], len(keys)), muster.armies[1], self.outlook.rules.war
        standing, volleys = field.by_battle(field.heads), field.by_battle(field.volleys)[:, 1]
        standing[:, 0, 0] = rebels
        # A force lists the domain's units first, so their places are their columns.
        troops = {
            slot: body.places for slot, body in enumerate(army.bodies) if body.places[0] < heads.shape[1]
        }
        for slot, places in troops.items():
            standing[:, 1, slot] = heads[:, places].sum(axis=1)
        prices = np.zeros(volleys.shape)
        for slot, body in enumerate(army.bodies):
            for place in body.places:
                if isinstance(battery := army.force.troops[place], Battery):
                    loaded = treasuries >= shot_reserve(battery, rules)
                    standing[:, 1, slot] -= ~loaded * battery.count * HEADS_AN_ENGINE
                    shooting = replace(battery, bombs=throws_bombs(battery, army.force))
                    prices[:, slot] += loaded * float(battery.count * shot_price(shooting, rules))
        resolve(field, CountedDice(field, keys))
        if rules.casualties:
            field.heads -= casualties(field, rules)
        for slot, places in troops.items():
            heads[:, places] = _shared(standing[:, 1, slot], heads[:, places])
        return Fights(
            field.winner == WINNERS.index(Winner.ATTACKER),
            heads,
            standing[:, 0, 0] * (field.winner == WINNERS.index(Winner.DRAW)),
            np.minimum((volleys * prices).sum(axis=1), treasuries).astype(np.int64),
        )


def _shared(survivors: Counts, heads: Counts) -> Counts:
    """Units that fought as one share the survivors in proportion."""
    if heads.shape[1] == 1:
        return survivors[:, None]
    share = survivors / np.maximum(heads.sum(axis=1), 1)
    running_total = np.rint(heads.cumsum(axis=1) * share[:, None]).astype(np.int64)
    shared: Counts = np.diff(running_total, axis=1, prepend=0)
    return shared


def _absence(march: March, now: int) -> range:
    """The months whose revolts its troops miss. Armies leave and come home after the revolts are fought."""
    first, arrives = (now, march.due or now) if march.away else (now + 1, now + march.travel)
    if march.stage is MarchStage.RETURNING:
        return range(first, arrives + 1)
    # Conquerors stay as the garrison of what they take, and guests and besiegers for as long as it takes.
    stay = limits.FORECAST_MONTHS if march.aim.takes_the_domain or march.stay or march.camped else 0
    return range(first, arrives + stay + march.travel + 1)
