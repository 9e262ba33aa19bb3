"""What an army can be made of, and at which prices."""

from domains.rules.battle.rules import EngineRule, TierRule, WallRule
from domains.rules.battle.troops import Tier
from domains.rules.characters.systems.itdr.kit import KitTable
from domains.rules.realm.army.engines import resale_price
from domains.rules.realm.army.training import training_price
from domains.rules.realm.army.unit_list import unit_of
from domains.rules.realm.army.units import idle_shields, refit_price
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.wording.army import kit_remarks
from domains.services.army.requests import Refit
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query


class Armoury(View):
    tiers: dict[Tier, TierRule]
    training_prices: dict[Tier, int]
    """Shillings to train one head up to each tier."""
    kit: KitTable
    """Prices are shillings a head. A die is given by its number of sides."""
    engines: dict[str, EngineRule]
    resale_prices: dict[str, int]
    """Shillings that one engine of each kind sells for."""
    walls: dict[str, WallRule]
    upkeep_per_head: float
    """Shillings a month."""


@campaign_query(Who.MEMBER)
def get_armoury(seat: Seat) -> Armoury:
    rules = seat.rules
    return Armoury(
        **dict(rules.war),
        training_prices={tier: price for tier in Tier if (price := training_price(tier, rules)) is not None},
        resale_prices={engine: resale_price(engine, rules) for engine in rules.war.engines},
        upkeep_per_head=rules.realm.upkeep_per_head,
    )


class RefitQuote(View):
    kit: list[str]
    price: int
    laid_down: list[str]
    """What the unit carries now and would not, which brings nothing."""
    remarks: list[str]


@domain_query(Who.RULER)
def quote_refit(seat: Seat, domain: Domain, unit_id: str, asked: Refit) -> RefitQuote:
    unit, rules = unit_of(domain, unit_id), seat.rules.war
    return RefitQuote(
        kit=list(asked.kit),
        price=refit_price(unit, asked.kit, rules),
        laid_down=[item for item in unit.kit if item not in asked.kit],
        remarks=kit_remarks(idle_shields(asked.kit, rules)),
    )
