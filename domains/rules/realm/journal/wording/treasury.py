"""Money that moves between closes."""

from domains.rules.realm.domain import Mention
from domains.rules.realm.journal.events import event


@event("grant")
def granted(amount: int) -> str:
    return f"The GM {'grants' if amount > 0 else 'takes'} {abs(amount):,}s."


@event("transfer")
def sent(amount: int, receiver: Mention) -> str:
    return f"{amount:,}s is sent to {receiver}."


@event("transfer")
def received(amount: int, sender: Mention) -> str:
    return f"{amount:,}s arrives from {sender}."
