"""Many copies of a stewarded domain, taken through their months as one world by the rules alone."""

from dataclasses import dataclass, replace
from statistics import fmean

from domains.rules.battle.troops import Tier, Unit
from domains.rules.dice.sources import SeededDice, digest
from domains.rules.realm.domain import Domain, Holdings
from domains.rules.realm.events.drawing import draw_events
from domains.rules.realm.events.table import NO_EVENTS
from domains.rules.realm.house_rules import with_house_rules
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.rules.realm.plans import Plan, StandingPlan, Steward
from domains.rules.realm.presets import Preset, rules_of
from domains.rules.realm.world import World
from tests.support.one_domain import RULES

WEALTH, GROWTH = Plan(steward=Steward.WEALTH), Plan(steward=Steward.GROWTH)
FRONTIER = with_house_rules(RULES, rules_of(Preset.FRONTIER), RULES)


def conscripts(heads, *kit):
    return (Unit("u1", "Spears", Tier.CONSCRIPT, heads, kit),) if heads else ()


def planned(plan=WEALTH, siz=5, treasury=0, troops=630, key="d1", **holdings):
    held = Holdings(**{"units": conscripts(troops), "plan": StandingPlan(plan, 1)} | holdings)
    return Domain(key, "Ashford", siz, treasury, holdings=held)


@dataclass(frozen=True)
class Fortunes:
    held: float
    #: At the end. A domain that was lost counts as 0.
    siz: float
    treasury: float
    #: In all.
    tax: float
    #: Orders that turned into Prosperity.
    failed: int


def fortunes(domain, runs, months, seed, rules=RULES, table=NO_EVENTS):
    world = World({f"d{n}": replace(domain, id=f"d{n}") for n in range(runs)})
    tax = failed = 0
    for month in range(1, months + 1):
        clerk = Clerk(month, rules, SeededDice(digest(seed, str(month))))
        world = close_month(draw_events(world, table, clerk), clerk, table=table)
        tax += sum(each.amount or 0 for each in clerk.events if each.type == "economy.tax_collected")
        failed += sum(each.type == "economy.order_failed" for each in clerk.events)
    ends = world.domains.values()
    means = (
        fmean(each.active * getattr(each, name) for each in ends) for name in ("active", "siz", "treasury")
    )
    return Fortunes(*means, tax / runs, failed)
