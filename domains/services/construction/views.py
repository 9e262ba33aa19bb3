"""Reading a domain's projects and structures, with their dates."""

from collections.abc import Mapping, Sequence
from dataclasses import fields

from domains.rules.base.namesakes import told_apart
from domains.rules.realm.construction.buildings import with_incomes
from domains.rules.realm.construction.forts import feet_needed, feet_of, moat_feet, moat_needed
from domains.rules.realm.construction.state import Date, Project, ProjectStage, ProjectTerms
from domains.rules.realm.construction.timeline import Almanac, Span, due_at_close, timeline
from domains.rules.realm.construction.uses import Uses
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.treasury import receivable
from domains.services.construction.roads import known_route
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_query
from domains.services.house_rules.changes import next_rules
from domains.services.map.known import has_map

_TERMS = [field.name for field in fields(ProjectTerms) if field.name not in ("wage", "route")]


class Estimate(View):
    name: str
    structure: str
    material: str | None
    """Null for a structure with a fixed price and time."""
    size: int | None
    measure: str
    """What the size counts, such as feet."""
    route: list[str]
    """The hexes of a road that is built along a route, for its rulers and the GMs."""
    price: int
    wages: int
    """Shillings for the whole work, on top of the price."""
    work: int
    """Crew-days, or days if the time is fixed."""
    crews: int
    days_left: int
    """With these crews."""
    mounts: int
    income: int
    """Shillings a month once it is finished, as is `upkeep`."""
    upkeep: int
    mends: int
    """The HP that a repair gives back to the wall."""
    does: str
    """What it does in this campaign once it is finished, in words."""
    starts: Date | None
    finishes: Date | None
    """If its price and wages can be paid. Null while it, or a project that it waits for, is paused."""
    finishes_in: str | None
    """That month's name in the campaign's calendar."""


class ProjectView(Estimate):
    id: str
    label: str
    """The name, with a number if another project or structure of the domain has it too."""
    stage: ProjectStage
    paused: bool
    after: str | None
    """The project that it is queued behind."""
    after_name: str | None
    paid: bool
    """Whether its price has left the treasury."""
    done: int
    """Of `work`."""
    wages_paid: int
    refund: int
    """What cancelling it now would bring back."""


class Works(View):
    projects: list[ProjectView]
    """Unfinished, oldest first."""
    structures: list[ProjectView]
    due: int
    """The wages and prices that the coming close takes, if all of them can be paid."""
    income: int
    """Shillings a month from the finished structures, as is `upkeep`."""
    upkeep: int
    mounts: int
    wall_feet: int
    """Finished, in any material."""
    wall_feet_needed: int
    """To enclose the domain at its present SIZ."""
    moat_feet: int
    moat_feet_needed: int | None
    """For it to add to the wall's HP. Null unless the house rule `forts` is on."""


def uses_of(seat: Seat) -> Uses:
    """By the rules of the next month, which are those that a new structure will stand under."""
    return Uses(next_rules(seat), has_map(seat))


def all_works(domain: Domain) -> tuple[Project, ...]:
    return *domain.holdings.works.structures, *domain.holdings.works.projects


def find_project(domain: Domain, project_id: str) -> Project:
    for project in all_works(domain):
        if project.id == project_id:
            return project
    raise NotFound(f"{domain.name} has no such project or structure.")


class ProjectViews:
    """Makes the views of any number of domains' projects, with one look at the calendar and the map."""

    def __init__(self, seat: Seat) -> None:
        month = seat.campaign.month
        self.almanac = Almanac(month, seat.rules.calendar.days_in(month), next_rules(seat).calendar)
        self._seat, self._uses = seat, uses_of(seat)

    def of(self, domain: Domain, shown: Sequence[Project]) -> list[ProjectView]:
        spans = (
            timeline(domain.holdings.works.projects, self.almanac)
            if domain.active and not domain.besieged
            else {}
        )
        labels = told_apart((each.id, each.name) for each in all_works(domain))
        return [self._view(domain, each, spans.get(each.id), labels) for each in shown]

    def _view(
        self, domain: Domain, project: Project, span: Span | None, labels: Mapping[str, str]
    ) -> ProjectView:
        terms, finishes = project.terms, span.finishes if span else project.finished
        return ProjectView.copied_from(
            project,
            label=labels[project.id],
            **{name: getattr(terms, name) for name in _TERMS},
            does=self._uses.of(terms),
            wages=terms.wages_for(terms.work),
            starts=span.starts if span else project.started,
            finishes=finishes,
            finishes_in=self.almanac.later.name_of(finishes.month) if finishes else None,
            after_name=labels.get(project.after) if project.after else None,
            refund=receivable(project.refund, domain.treasury),
            route=known_route(self._seat, domain, project),
        )


def project_view(seat: Seat, domain: Domain, project_id: str) -> ProjectView:
    return ProjectViews(seat).of(domain, [find_project(domain, project_id)])[0]


@domain_query(Who.READER)
def list_projects(seat: Seat, domain: Domain, paging: Paging) -> Page[ProjectView]:
    shown = all_works(domain)[paging.cursor : paging.cursor + paging.limit + 1]
    return page_of(ProjectViews(seat).of(domain, shown), paging)


get_project = domain_query(Who.READER)(project_view)


@domain_query(Who.READER)
def get_works(seat: Seat, domain: Domain) -> Works:
    works, views = domain.holdings.works, ProjectViews(seat)
    return Works(
        projects=views.of(domain, works.projects),
        structures=views.of(domain, works.structures),
        due=due_at_close(works.projects, views.almanac) if domain.active and not domain.besieged else 0,
        income=sum(each.terms.income for each in with_incomes(works, seat.rules.realm).structures),
        upkeep=sum(each.terms.upkeep for each in works.structures),
        mounts=sum(each.terms.mounts for each in works.structures),
        wall_feet=feet_of(works.structures, None, seat.rules),
        wall_feet_needed=feet_needed(domain, seat.rules),
        moat_feet=moat_feet(works.structures),
        moat_feet_needed=moat_needed(domain, seat.rules) if next_rules(seat).realm.forts else None,
    )
