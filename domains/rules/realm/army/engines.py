"""Buying, selling and loading engines. A domain's engines of one kind are one battery."""

from dataclasses import replace

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.rules import shot_price
from domains.rules.battle.troops import Battery
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import army
from domains.rules.realm.marches.availability import require_engines_free
from domains.rules.realm.marches.state import Engines
from domains.rules.realm.marches.troops_and_engines import engines_owned, take_in, take_out
from domains.rules.realm.rulebook import Rulebook, portion


def gain(domain: Domain, engine: str, count: int) -> Domain:
    if engines_owned(domain, engine) + count > limits.HEADS:
        raise Illegal(f"A battery has at most {limits.HEADS:,} engines.")
    return take_in(domain, [Battery(engine, count)])


def part_with(domain: Domain, engine: str, count: int) -> Domain:
    require_engines_free(domain, engine, count)
    return take_out(domain, [Engines(engine, count)])[0]


def buy(domain: Domain, engine: str, count: int, clerk: Clerk) -> Domain:
    domain.require_unbesieged("buy")
    price = count * clerk.rules.war.engine(engine).price
    domain = clerk.book(domain, -price, army.engines_bought(engine, count, price))
    return gain(domain, engine, count)


def resale_price(engine: str, rules: Rulebook) -> int:
    """Ruling: an engine sells for half its price."""
    return portion(rules.war.engine(engine).price, rules.realm.resale_share)


def sell(domain: Domain, engine: str, count: int, clerk: Clerk) -> Domain:
    domain.require_unbesieged("sell")
    price = count * resale_price(engine, clerk.rules)
    domain = part_with(domain, engine, count)
    return clerk.book(domain, price, army.engines_sold(engine, count, price))


def scrap(domain: Domain, engine: str, count: int, clerk: Clerk) -> Domain:
    domain = part_with(domain, engine, count)
    clerk.note(domain, army.engines_scrapped(engine, count))
    return domain


def load(domain: Domain, engine: str, bombs: bool, clerk: Clerk) -> Domain:
    """Choose between bombs and plain shot, for the whole battery."""
    price = shot_price(Battery(engine, 1, bombs), clerk.rules.war)
    require_engines_free(domain, engine, max(engines_owned(domain, engine), 1))
    clerk.note(domain, army.engines_loaded(engine, bombs, price))
    batteries = tuple(
        replace(each, bombs=bombs) if each.engine == engine else each for each in domain.holdings.batteries
    )
    return domain.with_holdings(batteries=batteries)


def decree_engines(domain: Domain, engine: str, count: int, clerk: Clerk, reason: str) -> Domain:
    """The GM sets how many engines of a kind the domain has."""
    before = engines_owned(domain, engine)
    if count or not before:
        clerk.rules.war.engine(engine)
    if count > before:
        domain = gain(domain, engine, count - before)
    else:
        domain = part_with(domain, engine, before - count)
    clerk.note(domain, army.engines_set(engine, before, count), reason=reason)
    return domain
