"""Handing a domain to a steward, and taking it back."""

from dataclasses import replace
from typing import Annotated

from api.discord.toolkit import (
    At,
    Button,
    Option,
    Reply,
    Style,
    action,
    bold,
    command,
    done,
    escaped,
    lines,
    small,
)
from domains.rules.realm.plans import Plan, Steward
from domains.services.plans import wording
from domains.services.plans.standing_plans import PlanView, get_plan, set_plan


@command("steward", "Let a steward run your domain in months without an order", domain=True)
def steward(
    at: At, goal: Annotated[Steward | None, Option("What it runs the domain for")] = None, sure: bool = False
) -> Reply:
    standing = get_plan(at.caller, at.domain_id)
    if goal is None:
        return _standing(at, standing)
    if not sure and (question := wording.steward_question(standing.plan)):
        args, shown = {"goal": goal, "sure": True}, {"plan": standing.plan, **at.shown}
        yes = Button(f"Steward for {goal}", steward, args, shown, Style.DANGER)
        return Reply(escaped(question), [yes, Button("Back", steward)])
    plan = Plan(steward=goal)
    after = set_plan(at.caller, at.domain_id, plan)
    return _standing(at, after).after(done(wording.appointed(after.domain, plan)))


@action
def open_steward(at: At) -> Reply:
    return replace(steward(at), apart=True)


def _standing(at: At, it: PlanView) -> Reply:
    shown, now = {"plan": it.plan}, it.plan and it.plan.steward
    buttons = [
        Button(f"Steward for {goal}", steward, {"goal": goal}, shown) for goal in Steward if goal != now
    ]
    if it.plan:
        buttons.append(Button("Dismiss the steward" if now else "Withdraw the plan", dismiss, shown=shown))
    about = small(f"{wording.STEWARD} {wording.GOALS}")
    text = lines(bold(it.domain), escaped(it.text or ""), escaped(it.intent or ""), about)
    return Reply(text, buttons if at.campaign.takes_orders else ())


@action
def dismiss(at: At) -> Reply:
    return _standing(at, set_plan(at.caller, at.domain_id, None)).after(done(wording.WITHDRAWN))
