"""Stewards and plans in words."""

from domains.rules.realm.plans import Plan

STEWARD = (
    "A steward runs the domain in months without an order. "
    "It taxes or grows, raises and arms the troops that it needs, and never marches."
)
GOALS = "For wealth it grows as far as that pays, and then taxes. For growth it spends the treasury on SIZ."
WITHDRAWN = "The plan is withdrawn. A month without an order now has the default focus."


def appointed(domain: str, plan: Plan) -> str:
    return f"A steward runs {domain} for {plan.steward}, in every month without an order."


def steward_question(plan: Plan | None) -> str:
    """Blank if no plan would be lost."""
    return f"A steward takes the place of this plan: {plan} Go on?" if plan and not plan.steward else ""
