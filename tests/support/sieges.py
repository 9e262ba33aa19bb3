"""Sieges for tests: in the rules alone with chosen dice, and over HTTP.

A unit that is outnumbered by more than 100 to 1 has no effect, so such a battle is certain on any dice.
"""

import itertools
from dataclasses import replace

from domains.rules.battle.troops import Wall
from domains.rules.characters.fight import Side
from domains.rules.dice.sources import SeededDice
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.state import Aim, March, MarchStage
from domains.rules.realm.month import close_month
from domains.rules.realm.sieges.course import Course
from domains.rules.realm.sieges.state import Choice, Chosen
from domains.rules.realm.sieges.supplies import supplies_of, with_supplies
from domains.rules.realm.sieges.terms import SiegeOrder
from domains.rules.realm.world import World
from domains.services.core.transactions import writing
from domains.storage.tables.campaigns import MonthRow
from tests.support.armies import enlist, march
from tests.support.domains_at_war import Loaded, band, realm, rules_with, to


def town(heads=10, key="town", **holdings):
    """SIZ 5, so a siege of it takes 30 heads."""
    return realm(key, heads, wall=Wall("stone"), **holdings)


def besieger(heads=100, key="foe", target="town", treasury=5000, holdings=None, **order):
    going = to(Aim.BESIEGE, target, siege=SiegeOrder(**order))
    return realm(key, heads, going, treasury=treasury, **(holdings or {}))


class Played:
    """The first close is made at once. Nobody goes hungry at a close unless it is told so."""

    def __init__(self, *domains, rulers=None, order="", grid=None, **house):
        players = {key: {each: each for each in ids} for key, ids in (rulers or {}).items()}
        self.world = World({each.id: each for each in domains}, players=players, grid=grid)
        self.month, self.rules = 0, rules_with(**house)
        self.close(order=order)

    def close(self, inside=1, outside=1, order="", **choices):
        """``inside`` and ``outside`` are the dice of hunger, and ``choices`` are by domain."""
        sieges = dict(self.world.sieges)
        for (key, choice), siege, side in itertools.product(choices.items(), self.world.sieges, Side):
            if sieges[siege].party(side) == key:
                sieges[siege] = sieges[siege].choosing(side, Chosen(Choice(choice), "GM"))
        faces = {f"{key}/precedence/1": 1000 - place for place, key in enumerate(order.split())}
        hunger = {f"{key}/hunger/1": inside for key in sieges}
        hunger |= {f"{key}/besieger hunger/1": outside for key in sieges}
        self.month += 1
        self.clerk, self.log = Clerk(self.month, self.rules, Loaded(faces), gm_dice=Loaded(hunger)), WarLog()
        self.world = close_month(replace(self.world, sieges=sieges, ended_sieges=()), self.clerk, self.log)
        return self

    def __getitem__(self, key):
        return self.world.domains[key]

    def put(self, *domains):
        self.world = self.world.with_domains(domains)
        return self

    def with_troops(self, key, heads):
        return self.put(self[key].with_holdings(units=(band(key, heads),) if heads else ()))

    def starving(self):
        return self.put(with_supplies(self["town"], 1))

    @property
    def supplies(self):
        return supplies_of(self["town"]), self.world.sieges["town"].besieger_supplies

    @property
    def endings(self):
        return [each.ending for each in self.world.ended_sieges]

    @property
    def pairings(self):
        return [tuple(party.domain_id for party in each.clash.parties) for each in self.log.battles]

    def told(self, key):
        return " ".join(event.text for event in self.clerk.events if event.domain_id == key)


def give_wall(table, domain_id, material="stone"):
    table.gm.put(f"/domains/{domain_id}/wall", {"wall": {"material": material}, "reason": "Of old"})


def order_siege(table, home, target, outside=100, inside=10, **order):
    give_wall(table, target)
    enlist(table, target, inside, "Garrison")
    return march(table.gm, home, "besiege", target, enlist(table, home, outside, "Besiegers"), **order)


def lay_siege(table, home=None, target=None, **terms):
    """By default Ashford besieges Saltmarch. It takes one close, and returns the siege as the GM sees it."""
    order_siege(table, home or table.ashford, target or table.saltmarch, **terms)
    table.close()
    return siege_of(table, target or table.saltmarch)


def sieges(table, member):
    return member.get(f"{table.path}/sieges")["items"]


def siege_of(table, domain_id):
    """Its latest, as the GM sees it."""
    return table.gm.get(f"{table.path}/sieges?domain_id={domain_id}")["items"][0]


def choose(member, domain_id, siege, choice, **options):
    return member.put(f"/domains/{domain_id}/sieges/{siege['id']}/choice", {"choice": choice}, **options)


def close_with_hunger(table, target, inside=1, outside=1):
    """Close the month on a GMs' seed that gives these dice of hunger."""
    wanted = {f"{target}/hunger/1": inside, f"{target}/besieger hunger/1": outside}
    seeds = (number.to_bytes(32, "big") for number in itertools.count())
    seed = next(
        it for it in seeds if all(SeededDice(it).roll(key, 6) == face for key, face in wanted.items())
    )
    month = table.month
    with table.web.server.database.writing() as db:
        db.get_one(MonthRow, (table.id, month)).gm_seed = seed.hex()
        db.commit()
    table.close()


def begun(world, home_id, target_id, unit_ids, clerk, **order):
    """The world with this siege, as if its army had just arrived."""
    home = world.domains[home_id]
    terms = {"agreed": True, "stage": MarchStage.OUTBOUND, "due": clerk.month, "siege": SiegeOrder(**order)}
    going = March(clerk.new_id(home, "march"), target_id, Aim.BESIEGE, tuple(unit_ids), **terms)
    course = Course(world, dict(world.domains), clerk, WarLog())
    course.begin(home.with_holdings(marches=(*home.holdings.marches, going)), going)
    return course.into(world)


def plant_siege(table, home_id, target_id, *unit_ids):
    """With no close. Returns its id, or None if it could not stand."""
    with writing(table.web.server.operator(), table.id) as seat:
        world = seat.world([home_id, target_id])
        siege = seat.save_world(world, begun(world, home_id, target_id, unit_ids, seat.clerk)).sieges.get(
            target_id
        )
    return siege and siege.id
