"""Changing an army between closes."""

from collections.abc import Callable
from typing import TypeVarTuple

from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Unit, Wall
from domains.rules.realm.army import engines, gm_edits, training, unit_list, units
from domains.rules.realm.construction.walls import decree_wall
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.services.army import requests, shown
from domains.services.army.views import Army, changed_army
from domains.services.core.problems import NotFound
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_command

Arguments = TypeVarTuple("Arguments")


@domain_command(Who.RULER)
def rename_unit(seat: Seat, domain: Domain, unit_id: str, asked: requests.Naming) -> Army:
    unit = _find_unit(domain, unit_id)
    if not seat.shown.edits({"name": asked.name}, {"name": unit.name}):
        return changed_army(seat, domain, domain)
    return _order(seat, domain, units.rename, unit, asked.name)


@domain_command(Who.RULER)
def equip_unit(seat: Seat, domain: Domain, unit_id: str, asked: requests.Refit) -> Army:
    unit, rules = _find_unit(domain, unit_id), seat.rules.war
    shown.require_unit(seat, unit)
    shown.require_prices(seat, rules.kit.prices, asked.kit)
    seat.shown.require_sum("price", units.refit_price(unit, asked.kit, rules))
    return _order(seat, domain, units.equip, unit, asked.kit)


@domain_command(Who.RULER)
def split_unit(seat: Seat, domain: Domain, unit_id: str, asked: requests.Split) -> Army:
    return _order(seat, domain, units.split, _find_unit(domain, unit_id), asked.count, asked.name)


@domain_command(Who.RULER)
def merge_units(seat: Seat, domain: Domain, unit_id: str, asked: requests.Merger) -> Army:
    return _order(seat, domain, units.merge, _find_unit(domain, unit_id), asked.unit_ids)


@domain_command(Who.RULER)
def disband_unit(seat: Seat, domain: Domain, unit_id: str, asked: requests.Discharge) -> Army:
    unit = _find_unit(domain, unit_id)
    shown.require_unit(seat, unit)
    return _order(seat, domain, units.disband, unit, asked.count or unit.count)


@domain_command(Who.RULER)
def set_training(seat: Seat, domain: Domain, asked: requests.Instruction) -> Army:
    listed = training.listed_for_training(domain)
    now = {"unit_ids": listed, "everyone": domain.holdings.training.everyone}
    names = ", then ".join(map(unit_list.labels(domain).__getitem__, listed))
    told = f"To be trained first: {names or 'nobody'}."
    edits = seat.shown.edits(dict(asked), now, lambda name, _: told)
    wanted = asked.model_copy(update=now | edits)
    return _order(seat, domain, training.instruct, wanted.unit_ids, wanted.everyone)


@domain_command(Who.RULER)
def buy_engines(seat: Seat, domain: Domain, asked: requests.EngineLot) -> Army:
    prices = {name: engine.price for name, engine in seat.rules.war.engines.items()}
    shown.require_prices(seat, prices, [asked.engine])
    seat.shown.require_sum("price", asked.count * seat.rules.war.engine(asked.engine).price)
    return _order(seat, domain, engines.buy, asked.engine, asked.count)


@domain_command(Who.RULER)
def sell_engines(seat: Seat, domain: Domain, asked: requests.EngineLot) -> Army:
    prices = {name: engines.resale_price(name, seat.rules) for name in seat.rules.war.engines}
    shown.require_prices(seat, prices, [asked.engine])
    seat.shown.require_sum("price", asked.count * engines.resale_price(asked.engine, seat.rules))
    return _order(seat, domain, engines.sell, asked.engine, asked.count)


@domain_command(Who.RULER)
def scrap_engines(seat: Seat, domain: Domain, asked: requests.EngineLot) -> Army:
    return _order(seat, domain, engines.scrap, asked.engine, asked.count)


@domain_command(Who.RULER)
def load_engines(seat: Seat, domain: Domain, asked: requests.Loading) -> Army:
    return _order(seat, domain, engines.load, asked.engine, asked.bombs)


@domain_command(Who.GM)
def make_unit(seat: Seat, domain: Domain, asked: requests.UnitDecree) -> Army:
    after = gm_edits.make_unit(domain, asked.as_unit(""), asked.trainable or 0, seat.clerk, asked.reason)
    return changed_army(seat, domain, after)


@domain_command(Who.GM)
def replace_unit(seat: Seat, domain: Domain, unit_id: str, asked: requests.UnitDecree) -> Army:
    held = _find_unit(domain, unit_id)
    unit = shown.as_edited(seat, asked.as_unit(held.id), held)
    after = gm_edits.change_unit(domain, unit, asked.trainable, seat.clerk, asked.reason)
    return changed_army(seat, domain, after)


@domain_command(Who.GM)
def remove_unit(seat: Seat, domain: Domain, unit_id: str, asked: requests.UnitRemoval) -> Army:
    unit = _find_unit(domain, unit_id)
    shown.require_unit(seat, unit)
    return changed_army(seat, domain, gm_edits.remove_unit(domain, unit, seat.clerk, asked.reason))


@domain_command(Who.GM)
def set_engines(seat: Seat, domain: Domain, asked: requests.EngineDecree) -> Army:
    shown.require_engines(seat, domain, asked.engine)
    after = engines.decree_engines(domain, asked.engine, asked.count, seat.clerk, asked.reason)
    return changed_army(seat, domain, after)


@domain_command(Who.GM)
def set_wall(seat: Seat, domain: Domain, asked: requests.WallDecree) -> Army:
    wall = Wall(asked.wall.material, asked.wall.damage) if asked.wall else None
    if not shown.wall_edited(seat, wall, domain.holdings.wall):
        if not domain.holdings.fort_damage:
            return changed_army(seat, domain, domain)
        wall = domain.holdings.wall
    return changed_army(seat, domain, decree_wall(domain, wall, seat.clerk, asked.reason))


def _order(
    seat: Seat, domain: Domain, rule: Callable[[Domain, *Arguments, Clerk], Domain], *arguments: *Arguments
) -> Army:
    """Carry out what a ruler asks, by one of the army's rules."""
    seat.require_orders(domain)
    return changed_army(seat, domain, rule(domain, *arguments, seat.clerk))


def _find_unit(domain: Domain, unit_id: str) -> Unit:
    try:
        return unit_list.unit_of(domain, unit_id)
    except Illegal as refusal:
        raise NotFound(str(refusal)) from None
