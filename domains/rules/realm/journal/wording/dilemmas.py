"""A dilemma is posed, answered and settled."""

from domains.rules.realm.journal.events import Audience, event
from domains.rules.realm.journal.wording.draws import headed


@event("dilemma", routine=True)
def posed(key: str, title: str, text: str, due: int) -> str:
    return f"{headed(title, text)} An answer is due at the close of month {due}."


@event("choice", Audience.RULERS)
def answered(by: str, title: str, label: str) -> str:
    return f"{by} answers “{title}” with “{label}”."


@event("choice", Audience.RULERS)
def answer_withdrawn(title: str) -> str:
    return f"The answer to “{title}” is withdrawn."


@event("dilemma")
def unaffordable(title: str, label: str, price: int, treasury: int) -> str:
    return headed(title, f"“{label}” costs {price:,}s, and the treasury holds only {treasury:,}s.")


@event("dilemma", routine=True)
def settled(key: str, title: str, label: str, text: str, chosen: bool) -> str:
    return headed(title, f"The {'answer' if chosen else 'default'} is “{label}”. {text}")


@event("dilemma")
def lapsed(title: str) -> str:
    return headed(title, "The matter lapses, and no option applies.")
