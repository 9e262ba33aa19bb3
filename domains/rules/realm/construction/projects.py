"""Ordering, changing and cancelling projects between closes."""

from collections.abc import Iterable
from dataclasses import replace

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised
from domains.rules.realm.construction.state import Date, Project, ProjectStage, ProjectTerms
from domains.rules.realm.construction.walls import enclose, in_the_wall
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.treasury import receivable
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import construction
from domains.rules.realm.rulebook import Rulebook

MOST_PROJECTS = 100
MOST_STRUCTURES = 1_000


def with_projects(domain: Domain, projects: Iterable[Project]) -> Domain:
    return domain.with_holdings(works=replace(domain.holdings.works, projects=tuple(projects)))


def with_structures(domain: Domain, structures: Iterable[Project]) -> Domain:
    return domain.with_holdings(works=replace(domain.holdings.works, structures=tuple(structures)))


def _put(domain: Domain, project: Project) -> Domain:
    works = domain.holdings.works
    if project.finished:
        return with_structures(domain, (project if it.id == project.id else it for it in works.structures))
    return with_projects(domain, (project if it.id == project.id else it for it in works.projects))


def usual_name(terms: ProjectTerms) -> str:
    name = f"{terms.structure} ({terms.material})" if terms.material else terms.structure
    if terms.size:
        name = f"{terms.structure} ({terms.material}, {terms.measure}: {terms.size:,})"
    return capitalised(name)[: limits.NAME_LENGTH]


def draft(
    domain: Domain, terms: ProjectTerms, name: str | None, crews: int, after: str | None, rules: Rulebook
) -> Project:
    """The project as it would be ordered, still without an id."""
    _check_crews(terms, crews, rules)
    if len(domain.holdings.works.projects) >= MOST_PROJECTS:
        raise Illegal(f"A domain has at most {MOST_PROJECTS} unfinished projects. Cancel one first.")
    _require_ground(domain, terms)
    if after:
        _older(domain.holdings.works.projects, after)
    stage = ProjectStage.QUEUED if after else ProjectStage.WAITING
    return Project("", name or usual_name(terms), terms, stage, crews, after)


def order(domain: Domain, project: Project, clerk: Clerk) -> Domain:
    """Add a drafted project, as the last. Unless it is queued, it is paid for and starts on day 1."""
    domain.require_unbesieged("build")
    projects = domain.holdings.works.projects
    project = replace(project, id=clerk.new_id(domain, "project"))
    if project.after:
        clerk.note(domain, construction.queued(project.name, _older(projects, project.after).name))
    else:
        domain, project = break_ground(domain, project, 1, clerk)
    return with_projects(domain, (*projects, project))


def _require_ground(domain: Domain, terms: ProjectTerms) -> None:
    works = domain.holdings.works
    if not terms.mends and len(works.projects) + len(works.structures) >= MOST_STRUCTURES:
        raise Illegal(f"A domain has at most {MOST_STRUCTURES:,} structures. Pull one down first.")


def break_ground(domain: Domain, project: Project, day: int, clerk: Clerk) -> tuple[Domain, Project]:
    price = project.terms.price
    domain = clerk.book(domain, -price, construction.started(project.name, day, price))
    return domain, replace(project, stage=ProjectStage.BUILDING, after=None, started=Date(clerk.month, day))


def _check_crews(terms: ProjectTerms, crews: int, rules: Rulebook) -> None:
    if not terms.crewed and crews != 1:
        raise Illegal(f"“{terms.structure}” has a fixed time, which more crews cannot shorten.")
    most = rules.construction.most_crews
    if not 1 <= crews <= most:
        raise Illegal(f"From 1 to {most:,} crews can share a structure, not {crews:,}.")


def _older(projects: Iterable[Project], project_id: str) -> Project:
    for project in projects:
        if project.id == project_id:
            return project
    raise Illegal("A project can only be queued after an unfinished, older project of the same domain.")


def _require_unfinished(project: Project) -> None:
    if project.finished:
        raise Illegal(f"{project.name} is already finished.")


def rename(domain: Domain, project: Project, name: str, clerk: Clerk) -> Domain:
    clerk.note(domain, construction.renamed(project.name, name))
    return _put(domain, replace(project, name=name))


def set_crews(domain: Domain, project: Project, crews: int, clerk: Clerk) -> Domain:
    """Ruling: the crews at the close work the whole of that month."""
    _require_unfinished(project)
    _check_crews(project.terms, crews, clerk.rules)
    clerk.note(domain, construction.crews_changed(project.name, project.crews, crews))
    return _put(domain, replace(project, crews=crews))


def set_paused(domain: Domain, project: Project, paused: bool, clerk: Clerk) -> Domain:
    _require_unfinished(project)
    clerk.note(domain, construction.pause_set(project.name, paused))
    return _put(domain, replace(project, paused=paused))


def requeue(domain: Domain, project: Project, after: str | None, clerk: Clerk) -> Domain:
    """Move a project that has not started behind another, or with None start it now."""
    if project.paid:
        raise Illegal(f"Work on {project.name} has started, so it cannot be queued. Pause it instead.")
    if after is None:
        domain.require_unbesieged("build")
        return _put(*break_ground(domain, project, 1, clerk))
    projects = domain.holdings.works.projects
    ahead = _older(projects[: projects.index(project)], after)
    clerk.note(domain, construction.queued(project.name, ahead.name))
    return _put(domain, replace(project, stage=ProjectStage.QUEUED, after=after))


def cancel(domain: Domain, project: Project, clerk: Clerk) -> Domain:
    """Ruling: wages are not refunded, and whatever was queued behind the project takes its place."""
    _require_unfinished(project)
    if project.refund:
        domain.require_unbesieged("get a refund")
    refund = receivable(project.refund, domain.treasury)
    domain = clerk.book(domain, refund, construction.cancelled(project.name, refund, project.paid))
    stage = ProjectStage.QUEUED if project.after else ProjectStage.WAITING
    others = (
        replace(other, stage=stage, after=project.after) if other.after == project.id else other
        for other in domain.holdings.works.projects
        if other.id != project.id
    )
    return with_projects(domain, others)


def pull_down(domain: Domain, structure: Project, clerk: Clerk, reason: str = "") -> Domain:
    """Ruling: it is gone at once, and brings nothing."""
    if not structure.finished:
        raise Illegal(f"{structure.name} is not finished. Cancel it instead.")
    if in_the_wall(domain, structure, clerk.rules):
        raise Illegal(f"{structure.name} is part of the wall that encloses the domain. A GM can remove that.")
    clerk.note(domain, construction.pulled_down(structure.name), reason=reason)
    return with_structures(domain, (it for it in domain.holdings.works.structures if it.id != structure.id))


def grant_structure(
    domain: Domain, terms: ProjectTerms, name: str | None, clerk: Clerk, reason: str
) -> Domain:
    """The GM adds a finished structure, as the last, for nothing."""
    if terms.mends:
        raise Illegal("A repair is not a structure. Set the wall's damage instead.")
    _require_ground(domain, terms)
    key, name = clerk.new_id(domain, "project"), name or usual_name(terms)
    free = replace(terms, price=0, wage=0)
    structure = Project(
        key, name, free, ProjectStage.FINISHED, done=terms.work, finished=Date(clerk.month, 1)
    )
    clerk.note(domain, construction.granted(structure.name), reason=reason)
    return enclose(with_structures(domain, (*domain.holdings.works.structures, structure)), clerk)


def set_yield(
    domain: Domain, project: Project, income: int, upkeep: int, clerk: Clerk, reason: str
) -> Domain:
    if project.terms.mends:
        raise Illegal("A repair is not a structure, so it has no income or upkeep.")
    clerk.note(domain, construction.yield_set(project.name, income, upkeep), reason=reason)
    return _put(domain, replace(project, terms=replace(project.terms, income=income, upkeep=upkeep)))
