"""A month of construction, at the close."""

from dataclasses import replace

from domains.rules.realm.construction.buildings import with_incomes
from domains.rules.realm.construction.projects import break_ground, with_projects, with_structures
from domains.rules.realm.construction.state import Date, Project, ProjectStage
from domains.rules.realm.construction.walls import enclose, mend
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.treasury import payable, receivable
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import construction


def collect_income(domain: Domain, clerk: Clerk) -> Domain:
    if not domain.holdings.works.structures or domain.besieged:
        return domain
    for each in with_incomes(domain.holdings.works, clerk.rules.realm).structures:
        if income := receivable(each.terms.income, domain.treasury):
            domain = clerk.book(domain, income, construction.income_received(each.name, income))
    return domain


def keep_up_structures(domain: Domain, clerk: Clerk) -> Domain:
    """Ruling: upkeep is paid as far as the treasury reaches. No debt is kept."""
    for each in domain.holdings.works.structures:
        if upkeep := each.terms.upkeep:
            paid = payable(upkeep, domain.treasury)
            domain = clerk.book(domain, -paid, construction.upkeep_paid(each.name, paid, upkeep))
    return domain


def build(domain: Domain, clerk: Clerk) -> Domain:
    works = domain.holdings.works
    if not (works.projects or works.structures):
        return domain
    if works.projects and not domain.besieged:
        domain = _work_on_projects(domain, clerk)
    return enclose(domain, clerk)


def _work_on_projects(domain: Domain, clerk: Clerk) -> Domain:
    """Ruling: older projects are paid first."""
    ended_on: dict[str, int] = {}
    unfinished = []
    for project in domain.holdings.works.projects:
        first_day = 1
        if project.after in ended_on:
            first_day = ended_on[project.after] + 1
            project = replace(project, stage=ProjectStage.WAITING, after=None)
        domain, project = _take_turn(domain, project, first_day, clerk)
        if project.finished:
            ended_on[project.id] = project.finished.day
            domain = _complete(domain, project, ended_on[project.id], clerk)
        else:
            unfinished.append(project)
    return with_projects(domain, unfinished)


def _take_turn(domain: Domain, project: Project, first_day: int, clerk: Clerk) -> tuple[Domain, Project]:
    days = clerk.rules.calendar.days_in(clerk.month) - first_day + 1
    if project.stage is ProjectStage.QUEUED or not days:
        return domain, project
    if project.paused:
        clerk.note(domain, construction.stood_idle(project.name))
        return domain, project
    if project.stage is ProjectStage.WAITING:
        if (price := project.terms.price) > domain.treasury:
            told = construction.short_of_money(project.name, price, domain.treasury, for_wages=False)
            clerk.note(domain, told)
            return domain, project
        domain, project = break_ground(domain, project, first_day, clerk)
    return _work(domain, project, first_day, days, clerk)


def _work(
    domain: Domain, project: Project, first_day: int, days: int, clerk: Clerk
) -> tuple[Domain, Project]:
    terms, done, wages = project.terms, project.done_after(days), project.wages_over(days)
    if wages > domain.treasury:
        clerk.note(domain, construction.short_of_money(project.name, wages, domain.treasury, for_wages=True))
        return domain, replace(project, stage=ProjectStage.STALLED)
    progress = project.name, done, terms.work, terms.crewed
    if wages:
        domain = clerk.book(domain, -wages, construction.advanced_for_wages(*progress, wages))
    else:
        clerk.note(domain, construction.advanced(*progress))
    if done < terms.work:
        return domain, replace(project, stage=ProjectStage.BUILDING, done=done)
    last_day = Date(clerk.month, first_day + project.days_left - 1)
    return domain, replace(project, stage=ProjectStage.FINISHED, done=done, finished=last_day)


def _complete(domain: Domain, project: Project, day: int, clerk: Clerk) -> Domain:
    clerk.note(domain, construction.finished(project.name, day))
    if project.terms.mends:
        return mend(domain, project.terms, clerk.rules)
    return with_structures(domain, (*domain.holdings.works.structures, project))
