"""Domains at war, and a close with chosen dice.

A unit that is outnumbered by more than 100 to 1 has no effect, so 500 beat 1 without loss on any dice.
"""

from dataclasses import dataclass, replace

from domains.rules.battle.troops import Tier, Unit
from domains.rules.dice.sources import SeededDice
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Domain, Holdings
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.state import March
from domains.rules.realm.month import close_month
from domains.rules.realm.world import World
from seeds.rulebook import standard_rulebook

SEED = bytes(32)


def band(key, heads, *kit, traits=None):
    return Unit(key, key, Tier.CONSCRIPT, heads, kit or ("spear",), traits)


def to(aim, target, *unit_ids, **terms):
    return March(f"to-{target}", target, aim, unit_ids, **{"agreed": True, **terms})


def realm(key, heads=0, *marches, treasury=5000, **holdings):
    """SIZ 5, so a month's tax is 3,000s. Its one unit has its id, and goes on a march that names none."""
    orders = tuple(replace(march, unit_ids=march.unit_ids or (key,)) for march in marches)
    holdings = {"units": (band(key, heads),) if heads else (), "marches": orders, **holdings}
    return Domain(key, key, 5, treasury, key.upper(), holdings=Holdings(**holdings))


@dataclass
class Loaded:
    faces: dict

    def roll(self, label, sides):
        return self.faces.get(label) or SeededDice(SEED).roll(label, sides)


def rules_with(**house):
    rules = standard_rulebook()
    return rules.model_copy(update={"realm": rules.realm.model_copy(update=house)})


class Closed:
    """A whole close under Prosperity, which changes nothing. ``order`` is the order of precedence."""

    def __init__(self, *domains, month=2, order="", rulers=None, offers=(), grid=None, **house):
        faces = {f"{key}/precedence/1": 1000 - place for place, key in enumerate(order)}
        self.month, self.house = month, house
        self.clerk, self.log = Clerk(month, rules_with(**house), Loaded(faces)), WarLog()
        players = {key: {each: each for each in ids} for key, ids in (rulers or {}).items()}
        before = World({each.id: each for each in domains}, offers=offers, players=players, grid=grid)
        self.world = close_month(before, self.clerk, self.log)
        self.domains = self.world.domains

    def __getitem__(self, key):
        return self.domains[key]

    def next(self):
        return Closed(
            *self.domains.values(),
            month=self.month + 1,
            rulers=self.world.players,
            grid=self.world.grid,
            **self.house,
        )

    def told(self, key):
        return " ".join(event.text for event in self.clerk.events if event.domain_id == key)

    @property
    def pairings(self):
        return [tuple(party.domain_id for party in each.clash.parties) for each in self.log.battles]
