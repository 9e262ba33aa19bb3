"""Quoting, starting, changing and cancelling a domain's projects."""

from domains.rules.realm.construction import projects
from domains.rules.realm.construction.catalogue import terms_for
from domains.rules.realm.construction.roads import route_of
from domains.rules.realm.construction.state import Project, ProjectTerms
from domains.rules.realm.domain import Domain
from domains.services.construction import requests, roads, views
from domains.services.construction.catalogue import own_entries
from domains.services.construction.views import ProjectView, find_project, project_view
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_command, domain_query
from domains.storage.queries.fog import store_built_roads


class Quote(views.Estimate):
    total: int
    """The price and the wages together."""
    due_now: int
    """The price, or 0 if it is queued."""
    affordable: bool
    """Whether the treasury holds `due_now`."""


class Cancelled(View):
    name: str
    refund: int


def _terms(seat: Seat, domain: Domain, design: requests.Design) -> ProjectTerms:
    if design.route:
        return roads.terms_along_route(seat, design)
    return terms_for(domain, design.structure, design.material, design.size, seat.rules, own_entries(seat))


def _draft(seat: Seat, domain: Domain, new: requests.NewProject) -> Project:
    return projects.draft(domain, _terms(seat, domain, new), new.name, new.crews, new.after, seat.rules)


@domain_query(Who.READER)
def quote_project(seat: Seat, domain: Domain, new: requests.NewProject) -> Quote:
    return _quote(seat, domain, _draft(seat, domain, new))


def _quote(seat: Seat, domain: Domain, draft: Project) -> Quote:
    imagined = projects.with_projects(domain, (*domain.holdings.works.projects, draft))
    view = views.ProjectViews(seat).of(imagined, [draft])[0]
    due = 0 if draft.after else view.price
    return Quote(**dict(view), total=view.price + view.wages, due_now=due, affordable=due <= domain.treasury)


@domain_command(Who.RULER)
def start_project(seat: Seat, domain: Domain, new: requests.NewProject) -> ProjectView:
    seat.require_orders(domain)
    draft = _draft(seat, domain, new)
    _require_quoted(seat, _quote(seat, domain, draft))
    after = seat.save(domain, projects.order(domain, draft, seat.clerk))
    return project_view(seat, after, after.holdings.works.projects[-1].id)


def _require_quoted(seat: Seat, quote: Quote) -> None:
    seat.shown.require_sum("price", quote.price)
    seat.shown.require_sum("total", quote.total)
    when = f"{quote.due_now:,}s would be paid at once" if quote.due_now else "Nothing would be paid yet"
    told = f"{when}, which is not what you were shown. No money has moved. Send it again if you agree."
    seat.shown.require("due_now", quote.due_now, told)


@domain_command(Who.RULER)
def change_project(
    seat: Seat, before: Domain, project_id: str, change: requests.ProjectChange
) -> ProjectView:
    seat.require_orders(before)
    domain, clerk, was = before, seat.clerk, find_project(before, project_id)
    now = {"name": was.name, "crews": was.crews, "paused": was.paused}
    change = requests.ProjectChange(**seat.shown.edits(change.model_dump(exclude_unset=True), now))
    if change.name and change.name != was.name:
        domain = projects.rename(domain, was, change.name, clerk)
    if change.crews is not None and change.crews != was.crews:
        domain = projects.set_crews(domain, find_project(domain, project_id), change.crews, clerk)
    if change.paused is not None and change.paused != was.paused:
        domain = projects.set_paused(domain, find_project(domain, project_id), change.paused, clerk)
    return project_view(seat, seat.save(before, domain), project_id)


@domain_command(Who.RULER)
def requeue_project(seat: Seat, domain: Domain, project_id: str, asked: requests.Queueing) -> ProjectView:
    seat.require_orders(domain)
    project, held = find_project(domain, project_id), project_view(seat, domain, project_id)
    seat.shown.require_sum("price", held.price)
    told = f"It now waits for {held.after_name or 'no other project'}."
    if not seat.shown.edits({"after": asked.after}, {"after": held.after}, lambda *_: told):
        return held
    after = projects.requeue(domain, project, asked.after, seat.clerk)
    return project_view(seat, seat.save(domain, after), project_id)


@domain_command(Who.RULER)
def cancel_project(seat: Seat, domain: Domain, project_id: str) -> Cancelled:
    seat.require_orders(domain)
    held = project_view(seat, domain, project_id)
    # A finished project is refused as that, and not for its refund.
    after = projects.cancel(domain, find_project(domain, project_id), seat.clerk)
    seat.shown.require_sum("refund", held.refund)
    seat.save(domain, after)
    return Cancelled(name=held.label, refund=held.refund)


@domain_command(Who.RULER)
def pull_down_structure(seat: Seat, domain: Domain, project_id: str, asked: requests.Demolition) -> None:
    if not seat.member.gm:
        seat.require_orders(domain)
    seat.save(domain, projects.pull_down(domain, find_project(domain, project_id), seat.clerk, asked.reason))


@domain_command(Who.GM)
def grant_structure(seat: Seat, domain: Domain, grant: requests.Grant) -> ProjectView:
    terms = _terms(seat, domain, grant)
    after = projects.grant_structure(domain, terms, grant.name, seat.clerk, grant.reason)
    granted = after.holdings.works.structures[-1]
    if terms.route:
        store_built_roads(seat.db, seat.campaign, route_of(granted))
    return project_view(seat, seat.save(domain, after), granted.id)


@domain_command(Who.GM)
def set_yield(seat: Seat, domain: Domain, project_id: str, asked: requests.Yield) -> ProjectView:
    project = find_project(domain, project_id)
    now = {"income": project.terms.income, "upkeep": project.terms.upkeep}
    sums = now | seat.shown.edits({"income": asked.income, "upkeep": asked.upkeep}, now)
    after = projects.set_yield(domain, project, sums["income"], sums["upkeep"], seat.clerk, asked.reason)
    return project_view(seat, seat.save(domain, after), project_id)
