"""Lasting effects, and the payments that they make."""

from domains.rules.base.wording import signed
from domains.rules.realm.domain import Mention
from domains.rules.realm.effects.terms import Effect
from domains.rules.realm.journal.events import event


@event("effect")
def begun(effect: Effect, receiver: Mention | None) -> str:
    parts = [
        f"tax {signed(effect.tax_percent)}%" if effect.tax_percent else "",
        f"{signed(effect.growth_roll)} to the Growth roll" if effect.growth_roll else "",
        f"{signed(effect.unrest_roll)} to the unrest roll" if effect.unrest_roll else "",
        f"{effect.amount:,}s a month to {receiver}" if receiver else "",
    ]
    return f"{effect.name}: {', '.join(filter(None, parts))}, to the close of month {effect.last_month}."


@event("effect")
def begun_for_receiver(name: str, amount: int, last_month: int, payer: Mention) -> str:
    return f"{name}: {amount:,}s a month from {payer}, to the close of month {last_month}."


@event("effect")
def ended(name: str, by_gm: bool) -> str:
    return f"The GM ends {name}." if by_gm else f"{name} has run its course."


@event("payment")
def payment_made(name: str, amount: int, due: int, other: Mention, incoming: bool) -> str:
    short = f" of the {due:,}s due" if amount < due else ""
    return f"{name}: {amount:,}s{short} {'arrives from' if incoming else 'is paid to'} {other}."


@event("payment")
def payment_lapsed(name: str, other: Mention, incoming: bool) -> str:
    if incoming:
        return f"{name}: nothing arrives, as {other} cannot pay."
    return f"{name}: nothing is paid, as {other} cannot receive it."
