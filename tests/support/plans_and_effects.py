"""Domains, plans and effects for the tests of standing plans, lasting effects and forecasts."""

from domains.rules.battle.troops import Tier, Unit
from domains.rules.dice.sources import TypedDice
from domains.rules.realm.construction.state import Project, ProjectStage, ProjectTerms, Works
from domains.rules.realm.domain import Domain, Holdings
from domains.rules.realm.economy.orders import Focus
from domains.rules.realm.effects.terms import Effect, Payment
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.rules.realm.plans import Choice, Plan, StandingPlan
from domains.rules.realm.world import World
from seeds.rulebook import standard_rulebook

TAX, GROW, CONSCRIPT, PROSPER = (Choice(focus) for focus in Focus if focus is not Focus.FUNDING)
FUND_GROWTH = Choice(Focus.FUNDING, Focus.GROWTH)


def house(**changes):
    """Revolts wait for the GM, so that none takes a domain."""
    rules = standard_rulebook()
    return rules.model_copy(update={"realm": rules.realm.model_copy(update={"revolts": "gm", **changes})})


RULES = house()


def town(name="Ashford", siz=5, treasury=0, *, plan=None, since=1, effects=(), troops=0, mill=None, **fields):
    """Its id is its name. ``mill`` is the income and the upkeep of a finished structure."""
    mills = [ProjectTerms("mill", 1, 1, income=mill[0], upkeep=mill[1])] if mill else []
    holdings = Holdings(
        units=(Unit("u", "Pikes", Tier.CONSCRIPT, troops),) if troops else (),
        works=Works(structures=tuple(Project("p", "Mill", terms, ProjectStage.FINISHED) for terms in mills)),
        plan=StandingPlan(plan, since) if plan else None,
        effects=tuple(effects),
    )
    return Domain(name, name, siz, treasury, holdings=holdings, **fields)


def cycle(*steps):
    return Plan(sequence=steps)


def effect(name="Plague", months=99, **terms):
    return Effect(name, name, 1, months, **terms)


def tribute(to, amount, name="Tribute", months=99):
    return effect(name, months, payment=Payment(to, amount))


def close(*domains, orders=None, faces=(), month=1, rules=RULES):
    """The domains after the close, and the text of each one's report. Every forced die must be used."""
    dice = TypedDice(faces)
    clerk = Clerk(month, rules, dice)
    after = close_month(World({each.id: each for each in domains}, orders or {}), clerk).domains
    assert dice.unused == 0
    return after, {key: " ".join(e.text for e in clerk.events if e.domain_id == key) for key in after}
