"""The forecast of a plan that minds the army: copies of the domain live through the close's own steps."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from domains.rules.dice.sources import SeededDice, digest
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.effects.lifecycle import expire_effects
from domains.rules.realm.forecast.dues import Dues
from domains.rules.realm.forecast.futures import Margins, margins_of
from domains.rules.realm.forecast.garrison import Garrison
from domains.rules.realm.forecast.monthly_figures import Counts, MonthlyFigures
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.forecast.risk import FEW_UNITS, NEVER, SEED
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience, Told
from domains.rules.realm.month import (
    carry_out_focuses,
    gather_stragglers,
    pay_train_and_build,
    recovery,
    roll_for_unrest,
)
from domains.rules.realm.revolts import fight_revolts
from domains.rules.realm.rulebook import MAX_SIZ
from domains.rules.realm.world import World

#: Trials × months. Each further ``FEW_UNITS`` count as much again.
MOST_WORK = 4_800
MOST_TRIALS, FEWEST_TRIALS = 400, 20


class Rehearsed(NamedTuple):
    monthly: MonthlyFigures
    margins: Margins
    #: For each trial: how many months ahead the revolt rises that takes the domain, or ``NEVER``.
    lost_in: Counts


class _SilentClerk(Clerk):
    def note(self, domain: Domain | None, told: Told, audience: Audience | None = None, **_: object) -> None:
        pass


def rehearse(outlook: Outlook, given: Order | None, span: range) -> Rehearsed:
    work = len(span) * (len(outlook.domain.holdings.units) // FEW_UNITS + 1)
    trials = max(min(MOST_WORK // work, MOST_TRIALS), FEWEST_TRIALS)
    stage = _Stage(outlook, given, trials)
    totals = np.zeros((3, trials))
    monthly = MonthlyFigures(np.zeros((len(span), MAX_SIZ + 1)), *np.zeros((4, len(span))))
    for ahead, month in enumerate(span):
        tallies = stage.live(month).tallies
        domains = stage.world.domains.values()
        figures = np.array(
            [(it.income, it.spending, bool(it.rebels)) for it in (tallies[d.id] for d in domains)]
        ).T
        sizes, treasuries = np.array([(each.siz, each.treasury) for each in domains]).T
        totals += figures
        monthly.income[ahead], monthly.spending[ahead], monthly.revolts[ahead] = figures.mean(axis=1)
        monthly.treasury[ahead] = treasuries.mean()
        monthly.siz[ahead] = np.bincount(sizes, minlength=MAX_SIZ + 1) / trials
    # A revolt that is still open is fought at the next close, once the plan has answered it.
    stage.world = World({key: each for key, each in stage.world.domains.items() if each.holdings.revolts})
    stage.live(span.stop)
    return Rehearsed(monthly, margins_of(sizes, totals, treasuries), stage.lost_in)


class _Stage:
    def __init__(self, outlook: Outlook, given: Order | None, trials: int) -> None:
        self._outlook, self._dues, self._garrison = outlook, Dues(outlook), Garrison(outlook)
        # A payment to a party that is out of play is not made, so no steward keeps money back for it.
        effects = tuple(
            each if each in outlook.paying else replace(each, payment=None)
            for each in outlook.domain.holdings.effects
        )
        domain = outlook.domain.with_holdings(engaged=None, effects=effects)
        domains = {str(number): replace(domain, id=str(number)) for number in range(trials)}
        self.world = World(domains, dict.fromkeys(domains, given) if given else {})
        self.lost_in = np.full(trials, NEVER)

    def live(self, month: int) -> Clerk:
        rules = self._outlook.rules_in(month)
        rules = rules.model_copy(update={"realm": rules.realm.model_copy(update={"revolts": "auto"})})
        clerk = _SilentClerk(month, rules, SeededDice(digest(SEED, str(month))))
        world = gather_stragglers(self.world, clerk)
        if self._outlook.domain.holdings.marches:
            away = self._garrison.away_in(month)
            world = world.with_domains(each.with_holdings(marches=away) for each in world.domains.values())
        world = self._pay(world, carry_out_focuses(world, clerk), clerk)
        world = self._fight(pay_train_and_build(world, clerk), clerk)
        world = recovery(expire_effects(roll_for_unrest(world, clerk), clerk), clerk)
        self.world = replace(world, orders={})
        return clerk

    def _pay(self, before: World, world: World, clerk: Clerk) -> World:
        if not self._dues.pays:
            return world
        domains = list(world.domains.values())
        treasuries = np.array([each.treasury for each in domains], np.int64)
        sizes = np.array([each.siz for each in before.domains.values()], np.int64)
        paid, received = self._dues.payments(treasuries, clerk.month, sizes)
        for number, (domain, out, back) in enumerate(
            zip(domains, paid.tolist(), received.tolist(), strict=True)
        ):
            tally = clerk.tallies[domain.id]
            tally.spending, tally.income = tally.spending + out, tally.income + back
            domains[number] = replace(domain, treasury=domain.treasury - out + back)
        return world.with_domains(domains)

    def _fight(self, before: World, clerk: Clerk) -> World:
        """A copy that falls is counted, and goes on as if it had put the revolt down."""
        after = fight_revolts(before, clerk, WarLog())
        fallen = [before.domains[key] for key, each in after.domains.items() if not each.active]
        for domain in fallen:
            if self.lost_in[int(domain.id)] == NEVER:
                self.lost_in[int(domain.id)] = max(clerk.month - self._outlook.month - 1, 0)
        return after.with_domains(each.with_holdings(revolts=()) for each in fallen)
