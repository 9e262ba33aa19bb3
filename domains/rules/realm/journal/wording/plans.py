"""Standing plans. Even the reason for a choice gives the plan away, so open books show none of this."""

from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.journal.events import Audience, event
from domains.rules.realm.plans import Condition, Plan


@event("plan", Audience.RULERS)
def followed(focus: Focus, extra_focus: Focus | None, why: int | Condition | None, steps: int) -> str:
    """``why`` is the step of a sequence, or the condition that holds."""
    if isinstance(why, int):
        reason = f"step {why} of {steps}" if steps > 1 else "as every month"
    else:
        reason = why.wording if why else "none of its conditions holds"
    return f"No order was given, so the standing plan chooses {Order(focus, extra_focus)} ({reason})."


@event("plan", Audience.RULERS)
def changed(by: str, plan: Plan | None) -> str:
    return f"{by} sets the standing plan: {plan}" if plan else f"{by} withdraws the standing plan."


@event("plan", Audience.RULERS)
def ended_with_rulers() -> str:
    return "The standing plan ends with the change of rulers."


@event("plan", Audience.RULERS)
def left_with_author(author: str) -> str:
    return f"The standing plan that {author} set is withdrawn."
