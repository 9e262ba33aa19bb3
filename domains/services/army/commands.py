"""Changing an army between closes."""

from collections.abc import Callable
from typing import TypeVarTuple

from domains.rules.realm.army import decrees, drill, engines, roster, units
from domains.rules.realm.clerk import Clerk
from domains.rules.realm.construction.walls import decree_wall
from domains.rules.realm.domain import Domain
from domains.rules.refusal import Illegal
from domains.rules.war.troops import Unit
from domains.services.army import requests
from domains.services.army.views import Army, army
from domains.services.problems import NotFound
from domains.services.seat import Seat
from domains.services.transactions import Who, domain_command

Terms = TypeVarTuple("Terms")


@domain_command(Who.RULER)
def rename_unit(seat: Seat, domain: Domain, unit_id: str, asked: requests.Naming) -> Army:
    return _order(seat, domain, units.rename, _find_unit(domain, unit_id), asked.name)


@domain_command(Who.RULER)
def equip_unit(seat: Seat, domain: Domain, unit_id: str, asked: requests.Refit) -> Army:
    return _order(seat, domain, units.equip, _find_unit(domain, unit_id), asked.kit)


@domain_command(Who.RULER)
def split_unit(seat: Seat, domain: Domain, unit_id: str, asked: requests.Split) -> Army:
    return _order(seat, domain, units.split, _find_unit(domain, unit_id), asked.count, asked.name)


@domain_command(Who.RULER)
def merge_units(seat: Seat, domain: Domain, unit_id: str, asked: requests.Merger) -> Army:
    return _order(seat, domain, units.merge, _find_unit(domain, unit_id), asked.unit_ids)


@domain_command(Who.RULER)
def disband_unit(seat: Seat, domain: Domain, unit_id: str, asked: requests.Discharge) -> Army:
    unit = _find_unit(domain, unit_id)
    return _order(seat, domain, units.disband, unit, asked.count or unit.count)


@domain_command(Who.RULER)
def set_training(seat: Seat, domain: Domain, asked: requests.Instruction) -> Army:
    return _order(seat, domain, drill.instruct, asked.unit_ids, asked.everyone)


@domain_command(Who.RULER)
def buy_engines(seat: Seat, domain: Domain, asked: requests.EngineLot) -> Army:
    return _order(seat, domain, engines.buy, asked.engine, asked.count)


@domain_command(Who.RULER)
def sell_engines(seat: Seat, domain: Domain, asked: requests.EngineLot) -> Army:
    return _order(seat, domain, engines.sell, asked.engine, asked.count)


@domain_command(Who.RULER)
def scrap_engines(seat: Seat, domain: Domain, asked: requests.EngineLot) -> Army:
    return _order(seat, domain, engines.scrap, asked.engine, asked.count)


@domain_command(Who.RULER)
def load_engines(seat: Seat, domain: Domain, asked: requests.Loading) -> Army:
    return _order(seat, domain, engines.load, asked.engine, asked.bombs)


@domain_command(Who.GM)
def make_unit(seat: Seat, domain: Domain, asked: requests.UnitDecree) -> Army:
    after = decrees.make_unit(domain, asked.as_unit(""), asked.trainable or 0, seat.clerk, asked.reason)
    return army(seat, seat.save(domain, after))


@domain_command(Who.GM)
def replace_unit(seat: Seat, domain: Domain, unit_id: str, asked: requests.UnitDecree) -> Army:
    unit = asked.as_unit(_find_unit(domain, unit_id).id)
    after = decrees.change_unit(domain, unit, asked.trainable, seat.clerk, asked.reason)
    return army(seat, seat.save(domain, after))


@domain_command(Who.GM)
def remove_unit(seat: Seat, domain: Domain, unit_id: str, asked: requests.UnitRemoval) -> Army:
    after = decrees.remove_unit(domain, _find_unit(domain, unit_id), seat.clerk, asked.reason)
    return army(seat, seat.save(domain, after))


@domain_command(Who.GM)
def set_engines(seat: Seat, domain: Domain, asked: requests.EngineDecree) -> Army:
    after = engines.decree_engines(domain, asked.engine, asked.count, seat.clerk, asked.reason)
    return army(seat, seat.save(domain, after))


@domain_command(Who.GM)
def set_wall(seat: Seat, domain: Domain, asked: requests.WallDecree) -> Army:
    after = decree_wall(domain, asked.wall, seat.clerk, asked.reason)
    return army(seat, seat.save(domain, after))


def _order(
    seat: Seat, domain: Domain, rule: Callable[[Domain, *Terms, Clerk], Domain], *terms: *Terms
) -> Army:
    """Carry out what a ruler asks, by one of the army's rules."""
    seat.require_orders(domain)
    return army(seat, seat.save(domain, rule(domain, *terms, seat.clerk)))


def _find_unit(domain: Domain, unit_id: str) -> Unit:
    try:
        return roster.unit_of(domain, unit_id)
    except Illegal as refusal:
        raise NotFound(str(refusal)) from None
