"""Every head is accounted for, through many closes of random war."""

import random
from dataclasses import replace

import pytest

from domains.rules.battle.troops import Battery, Wall
from domains.rules.characters.fight import Side
from domains.rules.dice.sources import SeededDice
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.corrections import correct
from domains.rules.realm.domain import Revolt, Status
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.events.drawing import draw_events
from domains.rules.realm.house_rules import with_house_rules
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.state import Aim, Engines, March
from domains.rules.realm.marches.troops_and_engines import march_on
from domains.rules.realm.month import close_month
from domains.rules.realm.revolts import REBELS_ID
from domains.rules.realm.sieges.between_closes import lift_abandoned
from domains.rules.realm.sieges.state import CHOICES, Chosen
from domains.rules.realm.sieges.terms import SiegeOrder, SurrenderTerms
from domains.rules.realm.treaties.state import Treaties
from domains.rules.realm.world import World
from seeds.events import stock_events
from tests.support.domains_at_war import band, realm
from tests.support.heads import assert_heads_balance, lines_of
from tests.support.one_domain import RULES
from tests.support.stewards import FRONTIER
from tests.support.treaties import pact

KEYS, MONTHS = [f"d{number:02}" for number in range(24)], 30
#: Pairs of allies.
ALLY = dict(zip(KEYS, (KEYS[place ^ 1] for place in range(len(KEYS))), strict=True))
#: These wars bring each of them many times over.
USUAL = {
    *("battles.fought", "battles.conquered", "revolts.fought", "domains.disbanded"),
    *("allies.exiled", "allies.exiles_came_home", "allies.moved_in", "allies.exiles_fell", "sieges.laid"),
}
ALSO = {
    "book": {"marches.scattered"},
    "frontier": {
        "battles.stragglers_came_home",
        "battles.stragglers_scattered",
        "army.deserted",
        "revolts.garrisoned",
    },
}


class Wars:
    def __init__(self, rules, seed):
        self.rules, self.chance, self.told = rules, random.Random(seed), set()
        walls = (self.chance.choice([None, Wall("stone"), Wall("stone")]) for _ in KEYS)
        self.world = World({key: realm(key, 200, wall=wall) for key, wall in zip(KEYS, walls, strict=True)})

    def play(self, month):
        self.stir(month)
        self.counted(month, self.correct)
        self.counted(month, self.close)

    def counted(self, month, step):
        clerk, before = Clerk(month, self.rules, SeededDice(self.chance.randbytes(32))), self.world
        self.world = step(before, clerk)
        assert_heads_balance(before.domains.values(), lines_of(clerk), self.world.domains.values())
        assert not [it for it in self.world.active() for unit in it.holdings.units if unit.id == REBELS_ID]
        self.told |= {event.type for event in clerk.events}

    def correct(self, world, clerk):
        domain = world.domains[self.chance.choice(KEYS)]
        status = Status.USURPED if domain.active else Status.ACTIVE
        back = [it for it in world.domains.values() if not it.active and self.chance.random() < 0.3]
        changes = {it.id: Status.ACTIVE for it in back} | {domain.id: status}
        corrected = (correct(world.domains[key], {"status": it}, "", clerk) for key, it in changes.items())
        return lift_abandoned(world.with_domains(corrected), clerk)

    def close(self, world, clerk):
        table = stock_events()
        return close_month(draw_events(world, table, clerk), clerk, WarLog(), table=table)

    def stir(self, month):
        pick, domains = self.chance.choice, dict(self.world.domains)
        free = [it.id for it in self.world.active() if not it.besieged]
        for key in free:
            target, aim = pick(KEYS), pick([Aim.RAID, Aim.CONQUER, Aim.BESIEGE, Aim.BESIEGE, Aim.AID])
            if aim is Aim.AID:
                self.send(domains, key, month, ALLY[key], aim, stay=pick([True, False]))
            elif target not in (key, ALLY[key]):
                siege = (
                    SiegeOrder(pick([True, False]), pick(list(SurrenderTerms)))
                    if aim is Aim.BESIEGE
                    else None
                )
                joined = ALLY[key] in free and pick([True, False])
                if self.send(domains, key, month, target, aim, siege=siege, followed=joined) and joined:
                    self.send(domains, ALLY[key], month, target, Aim.JOIN, leader_id=key, welcomed=True)
        for key in self.chance.sample(KEYS, 2):
            revolt = Revolt(f"r{month}", month - 1, pick([50, 900]), pick([True, False]))
            domains[key] = domains[key].with_holdings(revolts=(*domains[key].holdings.revolts, revolt))
        sieges = dict(self.world.sieges)
        for key, side in ((key, side) for key in sieges for side in Side if pick([True, False])):
            sieges[key] = sieges[key].choosing(side, Chosen(pick(CHOICES[side]), "GM"))
        oaths = Treaties(pact(key, ALLY[key], liege=True) for key in KEYS[::2])
        orders = {key: Order(pick([Focus.TAXATION, Focus.TAXATION, Focus.CONSCRIPTION])) for key in free}
        self.world = replace(self.world, domains=domains, sieges=sieges, treaties=oaths, orders=orders)

    def send(self, domains, key, month, target, aim, **terms):
        home, pick = domains[key], self.chance.choice
        if march_on(home, target):
            return False
        heads = pick([5, 100, 400, 1500]) + (domains[target].troops if aim is Aim.BESIEGE else 0)
        unit = band(f"{key}-{target}-{month}", heads, pick(["spear", "bow", "club"]))
        engines = (Engines("siege engine", 2),) * pick([0, 1])
        march = March(unit.id, target, aim, (unit.id,), engines, agreed=True, travel=pick([0, 0, 1]), **terms)
        held, batteries = home.holdings, (Battery("siege engine", 20),)
        domains[key] = home.with_holdings(
            units=(*held.units, unit), marches=(*held.marches, march), batteries=batteries
        )
        return True


@pytest.mark.parametrize("preset", ["book", "frontier"])
def test_heads_before_with_those_raised_less_each_reported_loss_are_the_heads_after(preset):
    wild = with_house_rules(FRONTIER, {"upkeep_per_head": 1, "event_die": 2}, RULES)
    wars = Wars(wild if preset == "frontier" else RULES, seed=1)
    for month in range(1, MONTHS + 1):
        wars.play(month)
    assert (USUAL | ALSO[preset]) - wars.told == set()
