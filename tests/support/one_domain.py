"""One domain taken through its months by the rules alone, with everything that its clerks wrote."""

from dataclasses import replace

from domains.rules.dice.sources import SeededDice
from domains.rules.realm.army import unit_list
from domains.rules.realm.army.veterans import veterans
from domains.rules.realm.construction import projects
from domains.rules.realm.construction.catalogue import terms_for
from domains.rules.realm.construction.timeline import Almanac, timeline
from domains.rules.realm.domain import Domain, Holdings
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.rules.realm.world import World
from seeds.rulebook import standard_rulebook

RULES = standard_rulebook()


def house(part, **changes):
    return RULES.model_copy(update={part: getattr(RULES, part).model_copy(update=changes)})


class OneDomain:
    def __init__(self, treasury=20_000, siz=5, rules=RULES, own=None, key="d1", **holdings):
        self.domain = Domain(key, "Ashford", siz, treasury, holdings=Holdings(**holdings))
        self.rules, self.own, self.month, self.events = rules, own or {}, 0, []
        self._open_month()

    def _open_month(self):
        self.month += 1
        self.clerk = Clerk(self.month, self.rules, SeededDice(bytes(32)))

    def do(self, rule, *arguments, **named):
        self.domain = rule(self.domain, *arguments, self.clerk, **named)

    def set(self, **fields):
        self.domain = replace(self.domain, **fields)

    def hold(self, **holdings):
        self.set(holdings=replace(self.domain.holdings, **holdings))

    def close(self, months=1, order=None):
        """The text of the last of these months. With no order, no die is rolled."""
        for _ in range(months):
            key, clerk = self.domain.id, self.clerk
            self.domain = close_month(
                World({key: self.domain}, {key: order} if order else {}), clerk
            ).domains[key]
            self.events += clerk.events
            self._open_month()
        return " ".join(event.text for event in clerk.events)

    def booked(self, kind=None):
        events = self.events + self.clerk.events
        return [event.amount for event in events if event.amount and kind in (None, event.kind)]

    @property
    def treasury(self):
        return self.domain.treasury

    @property
    def units(self):
        return [(unit.name, unit.tier, unit.count) for unit in self.domain.holdings.units]

    @property
    def veterans(self):
        return list(veterans(self.domain).values())

    def unit(self, unit_id):
        return unit_list.unit_of(self.domain, unit_id)

    def terms(self, structure, material=None, size=None):
        return terms_for(self.domain, structure, material, size, self.rules, self.own)

    def build(self, structure, material=None, size=None, crews=1, after=None):
        """The new project's id."""
        terms = self.terms(structure, material, size)
        self.do(projects.order, projects.draft(self.domain, terms, None, crews, after, self.rules))
        return self.domain.holdings.works.projects[-1].id

    def project(self, project_id):
        works = self.domain.holdings.works
        return next(each for each in works.projects + works.structures if each.id == project_id)

    @property
    def almanac(self):
        return Almanac(self.month, self.rules.calendar.days_in(self.month), self.rules.calendar)

    @property
    def ends(self):
        spans = timeline(self.domain.holdings.works.projects, self.almanac)
        return {key: span.finishes for key, span in spans.items()}
