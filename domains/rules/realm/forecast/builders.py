"""The unfinished projects of many futures at once, worked on by the close's own rule."""

from dataclasses import dataclass, replace

import numpy as np

from domains.rules.base import limits
from domains.rules.realm.construction.closing import build
from domains.rules.realm.construction.state import Project, ProjectStage, Works
from domains.rules.realm.domain import Holdings
from domains.rules.realm.economy.chances import QuietClerk
from domains.rules.realm.forecast.monthly_figures import Counts
from domains.rules.realm.forecast.outlook import Outlook

#: The most projects, over all the different sites, that are followed through one month.
MOST_FOLLOWED = 200
#: The number of the site as it stands today.
TODAY = 0


@dataclass(frozen=True, slots=True)
class Site:
    """The projects that are unfinished, and the income and upkeep of all that are finished."""

    projects: tuple[Project, ...] = ()
    income: int = 0
    upkeep: int = 0

    def after(self, works: Works) -> "Site":
        """With these projects, and these further structures. Dates and stalls leave no mark on the future."""
        projects = tuple(
            replace(each, started=None, stage=ProjectStage.BUILDING) if each.paid else each
            for each in works.projects
        )
        income = self.income + sum(each.terms.income for each in works.structures)
        upkeep = self.upkeep + sum(each.terms.upkeep for each in works.structures)
        return Site(projects, min(income, limits.MONEY), min(upkeep, limits.MONEY))


class Builders:
    """Each future holds the number of its site. Futures part ways when the work stalls in some."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.sites = [Site().after(outlook.works)]
        #: The open month's rules may give the buildings another income.
        self.income_now = Site().after(outlook.works_under(outlook.rules)).income
        self.at_work = any(not each.paused for each in self.sites[TODAY].projects)
        #: Whether there were ever too many sites to follow each.
        self.rounded = False
        self._numbers = {self.sites[TODAY]: TODAY}
        self._on_time = [TODAY]
        #: By site and length of month: the least and the most treasury that lead to a site.
        self._known: dict[tuple[int, int], list[tuple[int, int, int]]] = {}

    def days_in(self, month: int) -> int:
        return self.outlook.rules_in(month).calendar.days_in(month)

    def on_time(self, month: int) -> int:
        """The site at the start of this month, if no work ever stalls."""
        first = self.outlook.month
        while self.at_work and len(self._on_time) <= month - first:
            closing = first + len(self._on_time) - 1
            self._on_time.append(self._month(self._on_time[-1], limits.MONEY, closing)[1])
        return self._on_time[month - first] if self.at_work else TODAY

    def structures(self, sites: Counts, month: int) -> tuple[Counts | int, Counts | int]:
        """The income and the upkeep of what is finished."""
        if month == self.outlook.month:
            return self.income_now, self.sites[TODAY].upkeep
        if not self.at_work:
            return self.sites[TODAY].income, self.sites[TODAY].upkeep
        present, places = np.unique(sites, return_inverse=True)
        figures = np.array([(self.sites[each].income, self.sites[each].upkeep) for each in present], np.int64)
        income, upkeep = figures.reshape(-1, 2).T
        return income[places].reshape(sites.shape), upkeep[places].reshape(sites.shape)

    def work(self, sites: Counts, treasury: Counts, month: int) -> tuple[Counts, Counts]:
        """What each future pays its builders, and its site afterwards."""
        paid, after = np.zeros_like(treasury), sites.copy()
        for site in np.unique(sites).tolist():
            waiting = sites == site
            while waiting.any():
                # Whoever can pay all that the richest pays does as the richest does.
                bill, then = self._month(site, int(treasury[waiting].max()), month)
                alike = waiting & (treasury >= bill)
                paid[alike], after[alike] = bill, then
                waiting &= ~alike
        return paid, self._thinned(after)

    def _month(self, number: int, treasury: int, month: int) -> tuple[int, int]:
        site = self.sites[number]
        if not site.projects:
            return 0, number
        known = self._known.setdefault((number, self.days_in(month)), [])
        for bill, most, then in known:
            if bill <= treasury <= most:
                return bill, then
        domain = self.outlook.domain
        holdings = Holdings(wall=domain.holdings.wall, works=Works(site.projects))
        clerk = QuietClerk(month, self.outlook.rules_in(month))
        built = build(replace(domain, treasury=treasury, holdings=holdings), clerk)
        left = site.after(built.holdings.works)
        bill, then = treasury - built.treasury, self._numbers.setdefault(left, len(self.sites))
        if then == len(self.sites):
            self.sites.append(left)
        known.append((bill, treasury, then))
        return bill, then

    def _thinned(self, sites: Counts) -> Counts:
        """Past the limit, a rare site gives way to the common one that has about as much left to pay."""
        most = max(MOST_FOLLOWED // len(self.sites[TODAY].projects), 2)
        present, places, counts = np.unique(sites, return_inverse=True, return_counts=True)
        if len(present) <= most:
            return sites
        self.rounded = True
        owed = np.array([float(sum(map(_left_to_pay, self.sites[each].projects))) for each in present])
        kept = np.argsort(-counts, kind="stable")[:most]
        nearest = kept[np.abs(owed[:, None] - owed[kept]).argmin(axis=1)]
        nearest[kept] = kept
        thinned: Counts = present[nearest][places].reshape(sites.shape)
        return thinned


def _left_to_pay(project: Project) -> int:
    terms = project.terms
    return terms.price * (not project.paid) + terms.wages_for(terms.work) - project.wages_paid
