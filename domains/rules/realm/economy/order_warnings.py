"""What a close would leave undone of an order, if the domain stayed as it is."""

from dataclasses import replace

from domains.rules.base.wording import plural
from domains.rules.battle.rules import kit_price
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.chances import QuietClerk
from domains.rules.realm.economy.focus import funding_price, refusal_of
from domains.rules.realm.economy.levy import raise_levy
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.rulebook import Rulebook


def may_fail(order: Order, siz: int) -> bool:
    """False if an order that was once accepted needs no warning, whatever the domain holds."""
    return siz == 0 or order.focus is Focus.FUNDING or order.work is Focus.CONSCRIPTION


def warning_for(domain: Domain, order: Order, month: int, rules: Rulebook) -> str | None:
    if refusal := refusal_of(domain, order, rules):
        return f"As things stand, that turns into Prosperity. {refusal}"
    prices = [muster.count * kit_price(muster.kit, rules.war) for muster in order.levy]
    funding = funding_price(domain, rules) if order.focus is Focus.FUNDING else 0
    if sum(prices) <= domain.treasury - funding:
        return None
    clerk, unarmed = QuietClerk(month, rules), []
    domain = mustering = replace(domain, treasury=domain.treasury - funding)
    for muster, price in zip(order.levy, prices, strict=True):
        before, mustering = mustering, raise_levy(mustering, (muster,), clerk)
        if price and mustering.treasury == before.treasury:
            unarmed.append(muster.name)
    who = f"the unit {unarmed[0]} musters" if len(unarmed) == 1 else f"{plural(len(unarmed), 'unit')} muster"
    return (
        f"As things stand, {who} unarmed. The levy's kit costs {sum(prices):,}s, "
        f"and the treasury holds {domain.treasury:,}s{' after Funding' * bool(funding)}."
    )
