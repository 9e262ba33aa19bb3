"""What is known today of a domain's months to come."""

from dataclasses import dataclass, replace
from operator import attrgetter

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.construction.buildings import with_incomes
from domains.rules.realm.construction.state import Works
from domains.rules.realm.construction.timeline import Almanac, due_at_close, timeline
from domains.rules.realm.domain import Domain
from domains.rules.realm.effects.terms import Effect
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.rulebook import Rulebook

#: What holds unless a plan minds the army.
WITHOUT_DEEDS = (
    "SIZ, money and the count of revolts suppose that every revolt is put down at no cost.",
    "For the chance of losing the domain, the troops at home fight each revolt at the next close, "
    "the last one too, and their losses are not made good.",
    "War, training, purchases, gifts, and whatever the GM corrects or makes happen are left out.",
)
WITHOUT_EVENTS = "Events and dilemmas are left out, with their prices."
UNDER_SIEGE = (
    "The siege is taken to last throughout: the focus is Prosperity, nothing is built, and no money "
    "comes in. The chance of falling to it is not counted here, but on the siege’s own page."
)
BESIEGING = "An army that besieges stays away throughout. If it is supplied, that is paid for at every close."


@dataclass(frozen=True, slots=True)
class Outlook:
    domain: Domain
    #: The open month, which is the first to be foreseen.
    month: int
    rules: Rulebook
    #: The rules from the next month on.
    next_rules: Rulebook
    #: The effects whose payments the domain makes and gets, less those with a party that is out of play.
    paying: tuple[Effect, ...] = ()
    receiving: tuple[Effect, ...] = ()
    #: Whether any of the latter stands for a tribute. Those that it pays are among its holdings.
    gets_tribute: bool = False

    def span(self, months: int) -> range:
        if not self.domain.active:
            raise Illegal(f"{self.domain.name} is {self.domain.status} and stands still.")
        if not 1 <= months <= limits.FORECAST_MONTHS:
            raise Illegal(f"Look 1 to {limits.FORECAST_MONTHS} months ahead, not {months:,}.")
        return range(self.month, self.month + months)

    def rules_in(self, month: int) -> Rulebook:
        return self.rules if month == self.month else self.next_rules

    @property
    def works(self) -> Works:
        """Each with all that it brings in from the next month on."""
        return self.works_under(self.next_rules)

    def works_under(self, rules: Rulebook) -> Works:
        works = self.domain.holdings.works
        if not self.domain.besieged:
            return with_incomes(works, rules.realm)
        return Works((), tuple(replace(it, terms=replace(it.terms, income=0)) for it in works.structures))

    def builders_due(self, months: int) -> int:
        """The prices and wages that the unfinished projects take in these months, if none stalls."""
        days = sum(self.rules_in(month).calendar.days_in(month) for month in self.span(months))
        # Wages are rounded on the running total, so the months cost what one of their whole length would.
        as_one_month = Almanac(self.month, days, self.next_rules.calendar)
        return due_at_close(self.domain.holdings.works.projects, as_one_month)

    def with_buildings_to_come(self) -> Domain:
        """For the effects of its buildings alone: those under way stand from the day that they are due."""
        works, calendar = self.domain.holdings.works, self.rules.calendar
        if not (works.projects and self.next_rules.realm.buildings):
            return self.domain
        spans = timeline(
            works.projects, Almanac(self.month, calendar.days_in(self.month), self.next_rules.calendar)
        )
        due = (
            replace(each, started=span.starts, finished=span.finishes)
            for each in works.projects
            if (span := spans.get(each.id))
        )
        return self.domain.with_holdings(
            works=Works((), (*works.structures, *sorted(due, key=attrgetter("finished"))))
        )

    def assumptions(self) -> list[str]:
        holdings = self.domain.holdings
        said = list(WITHOUT_DEEDS)
        if self.rules.realm.event_die or self.next_rules.realm.event_die:
            said.append(WITHOUT_EVENTS)
        if self.rules.realm.revolts == "gm":
            said.append(
                "Revolts wait for the GM here. Each is counted as if it were fought at the next close."
            )
        if holdings.marches:
            said.append("Troops that march come home on time and whole, but conquerors stay away.")
        if any(march.allied for march in holdings.marches):
            said.append("Guests stay with their hosts, and a joined march is not kept waiting.")
        if holdings.besieged:
            said.append(UNDER_SIEGE)
        if any(march.aim is Aim.BESIEGE for march in holdings.marches):
            said.append(BESIEGING)
        if holdings.works.projects:
            said.append("The builders are paid at every close, and stall when the treasury is short.")
        if self.rules.realm.upkeep_per_head or self.next_rules.realm.upkeep_per_head:
            said.append("The troops' upkeep is paid every month, and those who cannot be paid desert.")
        if holdings.works.projects and self.next_rules.realm.buildings:
            said.append("A building's effect on tax or a roll begins as if its work never stalled.")
        if self.next_rules.war.stragglers:
            said.append("Those who flee from a revolt are counted as lost, though some would come home.")
        if any(each.terms.income or each.terms.upkeep for each in self.works.structures):
            said.append("Finished structures bring in their income and cost their upkeep.")
        if self.next_rules.realm != self.rules.realm:
            said.append(f"The changed house rules count from month {self.month + 1} on.")
        if holdings.effects or self.receiving:
            said.append("Lasting effects count up to their last month, and no new ones begin.")
        if holdings.tributes or self.gets_tribute:
            said.append("Tribute counts while its treaty lasts, and no treaty is broken or made.")
        if self.gets_tribute:
            said.append("A share of another’s tax is reckoned by its SIZ of today, if you know that.")
        if self.receiving:
            said.append("Payments from other domains arrive in full.")
        return said
