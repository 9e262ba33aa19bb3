"""A quote and a project in words."""

from domains.rules.base.wording import capitalised, money, plural
from domains.rules.realm.construction.state import ProjectStage
from domains.services.construction.catalogue import EntryView
from domains.services.construction.projects import Cancelled, Quote
from domains.services.construction.views import Estimate, ProjectView


def figures(quote: Quote) -> list[tuple[str, str]]:
    sums = ("Price", quote.price), ("Wages", quote.wages), ("In all", quote.total)
    return [*((label, money(amount)) for label, amount in sums), ("Days", f"{quote.days_left:,}")]


def finish(work: Estimate) -> str:
    """Blank while it is halted."""
    return f"day {work.finishes.day} of month {work.finishes.month:,}" if work.finishes else ""


def prospect(quote: Quote, treasury: int) -> str:
    told = [f"{quote.name}."] * bool(quote.size) + [f"It mends {quote.mends} HP."] * bool(quote.mends)
    if quote.finishes:
        told.append(f"It would be finished on {finish(quote)} ({quote.finishes_in}).")
    else:
        told.append("It has no date while the work before it is halted.")
    if not quote.affordable:
        told.append(f"The treasury holds only {money(treasury)}.")
    elif quote.due_now:
        told.append(f"{money(quote.due_now)} is paid now, out of {money(treasury)}.")
    elif quote.price:
        told.append("The price is paid when it starts.")
    return " ".join(told)


def entry(it: EntryView) -> str:
    """Its prices."""
    if not it.crewed:
        return money(it.price or 0)
    prices = ", ".join(f"{material} {money(price)}" for material, price in it.crewed.prices.items())
    measure = f"per {it.crewed.per:,}" if it.crewed.per > 1 else "by"
    return capitalised(prices) + f" ({measure} {it.crewed.measure})" * bool(it.crewed.measure)


def delay(project: ProjectView) -> str:
    """Blank if nothing holds it up."""
    stages = {
        ProjectStage.STALLED: "Stalled",
        ProjectStage.WAITING: "Not yet paid for",
        ProjectStage.QUEUED: "Queued",
    }
    return "Paused" if project.paused else stages.get(project.stage, "")


def course(project: ProjectView) -> str:
    told = f"After {project.after_name}." if project.after_name else ""
    if project.paid:
        crews = f", {plural(project.crews, 'crew')}" if project.material else ""
        told = f"{100 * project.done // project.work}% built{crews}."
    return f"{told} Ends on {finish(project)}.".strip() if project.finishes else told


def cancel_question(project: ProjectView) -> str:
    back = f"{money(project.refund)} comes back, and the work done is lost."
    return f"Cancel {project.label}? {back if project.paid else 'It was never paid for.'}"


def under_way(project: ProjectView) -> str:
    return f"{project.label} is {f'begun, for {project.price:,}s' if project.paid else 'queued'}."


def cancelled(gone: Cancelled) -> str:
    return f"{gone.name} is cancelled, and {gone.refund:,}s comes back."
