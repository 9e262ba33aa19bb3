"""Frontier campaigns in which no GM acts, played by the rules alone or through the services, and audited."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace
from unittest.mock import patch

from domains.rules.battle.troops import Battery, Wall
from domains.rules.dice.sources import SeededDice, digest
from domains.rules.realm.construction.state import Date, Project, ProjectStage, ProjectTerms, Works
from domains.rules.realm.domain import Domain
from domains.rules.realm.events.drawing import draw_events
from domains.rules.realm.events.state import Answer
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.rules.realm.plans import StandingPlan
from domains.rules.realm.stances.drawing import draw_marches
from domains.rules.realm.stances.state import Stance, StandingStance
from domains.rules.realm.world import World
from domains.services.campaigns import settings
from domains.services.core.transactions import reading, writing
from domains.services.dilemmas.answering import Choice, answer_dilemma
from domains.services.months.close import close_open_month
from domains.storage.queries.rulers import load_players
from domains.storage.queries.world import load_world
from seeds.events import stock_events
from tests.benchmarks.campaign import found, garrisoned, unit_id
from tests.support.stewards import FRONTIER, GROWTH, WEALTH, planned

DOMAINS, PLAYERS = 12, 6
#: The first domains have the start for which stewards have targets.
MEASURED = 2
#: Those of the last domains. The campaigns take turns.
STANCES = ((), (Stance.STILL, Stance.RAIDER), (Stance.PEACEFUL, Stance.RAIDER, Stance.CONQUEROR))
STRUCTURES = ("abbey", "guildhall", "small keep")


def starting_domains(chance, stances):
    domains = []
    for place in range(DOMAINS):
        domain = planned() if place < MEASURED else _varied(chance, (WEALTH, GROWTH)[place // 2 % 2])
        key = f"d{chance.randbytes(8).hex()}"
        units = tuple(replace(unit, id=unit_id(key, n)) for n, unit in enumerate(domain.holdings.units))
        domains.append(replace(domain, id=key, name=f"Domain {place:02}").with_holdings(units=units))
    for place, kind in enumerate(stances, DOMAINS - len(stances)):
        units = tuple(replace(unit, count=4 * unit.count) for unit in domains[place].holdings.units)
        domains[place] = domains[place].with_holdings(units=units, plan=None, stance=StandingStance(kind))
    return domains


def _varied(chance, plan):
    domain = Domain("", "", chance.randint(0, 12), chance.choice((0, chance.randrange(50_000))))
    built = Project(
        "p1", "Hall", ProjectTerms(chance.choice(STRUCTURES), 0, 1), ProjectStage.FINISHED, done=1
    )
    built = replace(built, started=Date(1, 1), finished=Date(1, 1))
    begun = Project("p2", "Tower", ProjectTerms("tower", 0, 700), ProjectStage.BUILDING, started=Date(1, 1))
    maybe = {
        "wall": Wall(chance.choice(("wood", "stone"))),
        "batteries": (Battery("catapult", 2),),
        "works": Works((begun,), (built,)),
    }
    held = {name: each for name, each in maybe.items() if chance.random() < 1 / 3}
    domain = garrisoned(chance, domain) if chance.random() < 0.8 else domain
    return domain.with_holdings(plan=StandingPlan(plan, 1), **held)


@dataclass
class Audit:
    """What the closes showed, over any number of campaigns."""

    #: Of one domain over one close.
    ledgers: int = 0
    unbalanced: int = 0
    #: The players' domains that were lost, by what took them.
    lost_to: Counter = field(default_factory=Counter)
    #: By key.
    struck: Counter = field(default_factory=Counter)
    #: Lines of the journal, by type.
    lines: Counter = field(default_factory=Counter)
    #: By domain.
    tax: Counter = field(default_factory=Counter)
    #: The ids of the revolts that an unrest roll raised.
    _unrest: set = field(default_factory=set)

    def add(self, before, after, clerk):
        booked = Counter()
        for line in clerk.events:
            self.lines[line.type] += 1
            booked[line.domain_id] += line.amount or 0
            if line.type in ("draws.struck", "dilemmas.posed"):
                self.struck[line.facts["key"]] += 1
            elif line.type == "economy.tax_collected":
                self.tax[line.domain_id] += line.amount or 0
        for key, new in after.domains.items():
            old, rebels = before.domains[key], clerk.tallies[key].rebels
            self.ledgers += 1
            self.unbalanced += old.treasury + booked[key] != new.treasury or new.treasury < 0
            players = before.players_of(key)
            if players and old.active and not (new.active and after.players_of(key) == players):
                self.lost_to[self._taker(old, clerk)] += 1
            if rebels and clerk.tallies[key].unrest_roll:
                fresh = (it for it in new.holdings.revolts if it.month == clerk.month)
                self._unrest.update(it.id for it in fresh if it.rebels == rebels)

    def _taker(self, domain, clerk):
        """Whatever is neither a stance's attack nor a revolt of the unrest roll is blamed on the events."""
        if any(it.type == "stances.attacked" and it.domain_id == domain.id for it in clerk.events):
            return "stance"
        return "unrest" if any(it.id in self._unrest for it in domain.holdings.revolts) else "event"


class Untended:
    """Its domains, dice and answers all follow from the seed. Every other player answers dilemmas."""

    def __init__(self, seed, number):
        chance = random.Random(f"{seed}/{number}")
        self.stances = STANCES[number % len(STANCES)]
        self.domains, self._seed = starting_domains(chance, self.stances), chance.randbytes(32)
        self.answering = {each.id for each in self.domains[:PLAYERS:2]}

    def by_the_rules(self, months, audit):
        """The world at the end, with the next month open."""
        players = {it.id: {f"m{n}": f"Player {n}"} for n, it in enumerate(self.domains[:PLAYERS])}
        world = World({each.id: each for each in self.domains}, players=players)
        world = draw_events(world, stock_events(), self._drawing_clerk(1))
        for month in range(1, months + 1):
            answers = {it.id: Answer(option, "Player", None) for it, option in self._answers(world, month)}
            before = replace(
                world, dilemmas=tuple(replace(it, answer=answers.get(it.id)) for it in world.dilemmas)
            )
            dice, secret = map(SeededDice, self._seeds(month))
            clerk = Clerk(month, FRONTIER, dice, gm_dice=secret)
            world = close_month(before, clerk, table=stock_events())
            audit.add(before, world, clerk)
            world = draw_events(world, stock_events(), self._drawing_clerk(month + 1))
            world = draw_marches(world, self._drawing_clerk(month + 1))
        return world

    def by_the_services(self, server, months, audit):
        """The same, as it is stored."""
        seeds = (seed for month in range(1, months + 2) for seed in self._seeds(month))
        with patch.object(settings, "fresh_seed", seeds.__next__):
            campaign = found(server, self.domains, PLAYERS, "frontier")
            tokens, world = dict(campaign.players), _stored_world(campaign)
            for month in range(1, months + 1):
                for it, option in self._answers(world, month):
                    player = server.caller(tokens[it.domain_id])
                    answer_dilemma(player, it.domain_id, it.id, Choice(option=option))
                with writing(server.operator(), campaign.id) as seat:
                    clerk = close_open_month(seat)
                before, world = world, _stored_world(campaign)
                audit.add(before, world, clerk)
        return world

    def _seeds(self, month):
        return [digest(self._seed, f"{month}/{whose}") for whose in ("public", "gm")]

    def _drawing_clerk(self, month):
        return Clerk(month, FRONTIER, SeededDice(self._seeds(month)[1]), salt="draws")

    def _answers(self, world, month):
        dice = SeededDice(self._seed)
        return [
            (it, dice.roll(f"{month}/{it.id}", len(it.row.options)))
            for it in world.dilemmas
            if it.domain_id in self.answering and world.domains[it.domain_id].active
        ]


def _stored_world(campaign):
    with reading(campaign.server.operator(), campaign.id) as seat:
        players = load_players(seat.db, "campaign_id", [campaign.id])
        return replace(load_world(seat.db, campaign.id), players=players)
