"""Quoting, starting, changing and cancelling a domain's projects."""

from domains.rules.realm.construction import projects
from domains.rules.realm.construction.catalogue import terms_for
from domains.rules.realm.construction.state import Project, Terms
from domains.rules.realm.domain import Domain
from domains.services.construction import requests
from domains.services.construction.catalogue import own_entries
from domains.services.construction.views import (
    Estimate,
    ProjectView,
    almanac_of,
    find_project,
    project_view,
    project_views,
)
from domains.services.seat import Seat
from domains.services.transactions import Who, domain_command, domain_query


class Quote(Estimate):
    total: int
    """The price and the wages together."""
    due_now: int
    """The price, or 0 if it is queued."""
    affordable: bool
    """Whether the treasury holds `due_now`."""


def _terms(seat: Seat, domain: Domain, design: requests.Design) -> Terms:
    return terms_for(domain, design.structure, design.material, design.size, seat.rules, own_entries(seat))


def _draft(seat: Seat, domain: Domain, new: requests.NewProject) -> Project:
    return projects.draft(domain, _terms(seat, domain, new), new.name, new.crews, new.after, seat.rules)


@domain_query(Who.READER)
def quote_project(seat: Seat, domain: Domain, new: requests.NewProject) -> Quote:
    draft = _draft(seat, domain, new)
    imagined = projects.with_projects(domain, (*domain.holdings.works.projects, draft))
    view = project_views(imagined, [draft], almanac_of(seat))[0]
    due = 0 if draft.after else view.price
    return Quote(**dict(view), total=view.price + view.wages, due_now=due, affordable=due <= domain.treasury)


@domain_command(Who.RULER)
def start_project(seat: Seat, domain: Domain, new: requests.NewProject) -> ProjectView:
    seat.require_orders(domain)
    after = seat.save(domain, projects.order(domain, _draft(seat, domain, new), seat.clerk))
    return project_view(seat, after, after.holdings.works.projects[-1].id)


@domain_command(Who.RULER)
def change_project(
    seat: Seat, before: Domain, project_id: str, change: requests.ProjectChange
) -> ProjectView:
    seat.require_orders(before)
    domain, clerk, was = before, seat.clerk, find_project(before, project_id)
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
    after = projects.requeue(domain, find_project(domain, project_id), asked.after, seat.clerk)
    return project_view(seat, seat.save(domain, after), project_id)


@domain_command(Who.RULER)
def cancel_project(seat: Seat, domain: Domain, project_id: str) -> None:
    seat.require_orders(domain)
    seat.save(domain, projects.cancel(domain, find_project(domain, project_id), seat.clerk))


@domain_command(Who.RULER)
def pull_down_structure(seat: Seat, domain: Domain, project_id: str, asked: requests.Demolition) -> None:
    if not seat.member.gm:
        seat.require_orders(domain)
    seat.save(domain, projects.pull_down(domain, find_project(domain, project_id), seat.clerk, asked.reason))


@domain_command(Who.GM)
def grant_structure(seat: Seat, domain: Domain, grant: requests.Grant) -> ProjectView:
    after = projects.grant_structure(
        domain, _terms(seat, domain, grant), grant.name, seat.clerk, grant.reason
    )
    return project_view(seat, seat.save(domain, after), after.holdings.works.structures[-1].id)


@domain_command(Who.GM)
def set_yield(seat: Seat, domain: Domain, project_id: str, asked: requests.Yield) -> ProjectView:
    project = find_project(domain, project_id)
    after = projects.set_yield(domain, project, asked.income, asked.upkeep, seat.clerk, asked.reason)
    return project_view(seat, seat.save(domain, after), project_id)
