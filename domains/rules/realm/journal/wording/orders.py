"""Giving and withdrawing the month's order."""

from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.journal.events import Audience, event


@event("order", Audience.RULERS, routine=True)
def given(by: str, focus: Focus, extra_focus: Focus | None) -> str:
    return f"{by} orders {Order(focus, extra_focus)}."


@event("order", Audience.RULERS)
def withdrawn() -> str:
    return "The order is withdrawn."
