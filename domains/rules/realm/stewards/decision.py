"""What a steward does with a month. It follows from the domain and the rulebook alone."""

from collections.abc import Iterator
from typing import NamedTuple

from domains.rules.battle.troops import Unit
from domains.rules.realm.army.upkeep import upkeep_for
from domains.rules.realm.construction.timeline import Almanac, due_at_close
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import refusal_of
from domains.rules.realm.economy.levy import unnamed
from domains.rules.realm.economy.orders import PROSPERITY, Focus, Order
from domains.rules.realm.journal.wording.stewards import Reason
from domains.rules.realm.plans import Steward
from domains.rules.realm.rulebook import MAX_SIZ, portion
from domains.rules.realm.stewards.armoury import Kind, Kit
from domains.rules.realm.stewards.danger import Danger
from domains.rules.realm.stewards.doctrine import LEVY_MONTHS, MARGIN, SAFE, Doctrine
from domains.rules.realm.stewards.guard import chance_to_lose
from domains.rules.realm.stewards.policy import CONSCRIPTION, FUNDED_CONSCRIPTION, TAXATION
from domains.rules.realm.stewards.prospects import Prospect

#: With no safe way on, the most that it stakes on any order, and on a levy or a tax that mends its defences.
SLIGHT, DESPERATE = 0.002, 0.06
#: It spends money to avoid a loss as if the domain were worth its treasury and so many months' tax.
WORTH_MONTHS = 1_000
#: It grows no further than so many more levies could guard.
LEVIES_AHEAD = 3
#: A levy that adds less than this share to the troops is not worth a SIZ.
LEAST_LEVY = 0.1


class Decision(NamedTuple):
    order: Order
    reason: Reason
    #: Its estimate, for an open revolt and for one that the order stirs up.
    chance_lost: float
    #: The units that it arms first, each with its new kit.
    refits: tuple[tuple[Unit, Kit], ...] = ()


class _Option(NamedTuple):
    prospect: Prospect
    #: Of kit, for the army and any levy, and its price.
    grade: int
    price: int
    levy: list[tuple[Kind, int]]
    #: The chance of falling to the open revolt, and to the next.
    now: float
    later: float


def decide(domain: Domain, goal: Steward, month: int, doctrine: Doctrine) -> Decision:
    return _Council(domain, goal, month, doctrine).decide()


class _Council:
    __slots__ = (
        "danger",
        "doctrine",
        "domain",
        "dues",
        "floor",
        "goal",
        "month",
        "policy",
        "realm",
        "upkeep",
    )

    def __init__(self, domain: Domain, goal: Steward, month: int, doctrine: Doctrine) -> None:
        self.domain, self.goal, self.month, self.doctrine = domain, goal, month, doctrine
        self.danger, self.policy = Danger(domain, month, doctrine), doctrine.policy(goal)
        self.realm = doctrine.rules.realm
        self.upkeep = upkeep_for(domain.troops, doctrine.rules) if self.realm.upkeep_per_head else 0
        #: Ruling: money that the close owes to others is spent only against an open revolt.
        self.dues = self.danger.owed + self.upkeep + self._builders_due()
        #: The grade of kit that an open revolt calls for.
        self.floor = 0

    def decide(self) -> Decision:
        if self.danger.rebels and (levy := self._meet_revolt()):
            return self._decision(levy, Reason.REVOLT)
        spare = self.domain.treasury - self.dues
        if self.floor:
            spare -= self.danger.now.armed(self.floor)[1]
        wishes = self.policy.wishes(self.danger.prospects, self.domain.siz, max(spare, 0))
        unsafe = []
        for prospect, reason in self._in_turn(wishes, spare):
            if option := self._safely(prospect):
                return self._decision(option, reason)
            unsafe.append(prospect)
        if unsafe and (option := self._least_unsafe(unsafe)):
            return self._decision(option, Reason.NO_SAFE_WAY)
        reason = Reason.TOO_RISKY if wishes else Reason.CONTENT
        return self._decision(next(self._options(self._prosperity, 0)), reason)

    def _in_turn(self, wishes: tuple[Prospect, ...], spare: int) -> Iterator[tuple[Prospect, Reason]]:
        """The orders to try, until one is safe."""
        if not wishes:
            return
        taxation = self.danger.prospects.of(self.domain.siz, TAXATION)
        if taxation and taxation.income <= self.upkeep:
            taxation = None
        if taxation and spare < self.upkeep > 0 and not wishes[0].income:
            yield taxation, Reason.UPKEEP
        if self._can_follow_up(wishes[0], spare):
            yield wishes[0], self._purpose(wishes[0])
        if self._short_of_troops(wishes[0]):
            yield from ((levy, Reason.TOO_FEW) for levy in self._levies())
        for wish in wishes[1:]:
            if self._can_follow_up(wish, spare):
                yield wish, Reason.SAFER
        if taxation and taxation not in wishes:
            yield taxation, Reason.SAFER

    def _purpose(self, wish: Prospect) -> Reason:
        if wish.order.work is Focus.TAXATION:
            return Reason.TAX_PAYS if self.goal is Steward.WEALTH else Reason.SAVING
        return Reason.MORE_TO_TAX if self.goal is Steward.WEALTH else Reason.GROWING

    def _can_follow_up(self, wish: Prospect, spare: int) -> bool:
        """Ruling: it pays to grow only if it could raise and arm the troops for what it means to do next."""
        siz, prospects, left = self.domain.siz + 1, self.doctrine.plain, max(spare - wish.cost, 0)
        if wish.order.extra_focus is not Focus.GROWTH or siz > MAX_SIZ:
            return True
        then = self.policy.wishes(prospects, siz, left)
        earning = self.goal is Steward.WEALTH and self.realm.tax_per_head <= self.realm.funding_per_head
        taxation, levy = prospects.of(siz, TAXATION), prospects.of(siz, FUNDED_CONSCRIPTION)
        if not (taxation and levy and (earning or (then and then[0].risings))):
            return True
        _, each, heads_a_rebel = self.doctrine.establishment
        heads, raised = self.domain.troops, sum(count for _, count in levy.levy)
        short = self._most_rebels(taxation) * heads_a_rebel - heads
        if short <= 0:
            return True
        if short <= LEVIES_AHEAD * raised and (
            not then or not then[0].risings or left >= levy.cost + raised * each
        ):
            return True
        return self.danger.of_rising(taxation, self.danger.later.armed(0)[0], MARGIN) <= SAFE

    def _short_of_troops(self, wish: Prospect) -> bool:
        """Whether the usual kit would not be enough. Troops that are away will be back."""
        grade, _, heads_a_rebel = self.doctrine.establishment
        if self.domain.holdings.marches and self.domain.troops >= self._most_rebels(wish) * heads_a_rebel:
            return False
        troops, _ = self.danger.later.armed(grade)
        return not wish.risings or self.danger.of_rising(wish, troops, MARGIN) > SAFE

    def _levies(self, least: float = LEAST_LEVY) -> Iterator[Prospect]:
        domain = self.domain
        for order in () if domain.conscription_barred else (CONSCRIPTION, FUNDED_CONSCRIPTION):
            prospect = self.danger.prospects.of(domain.siz, order)
            worthwhile = prospect and sum(heads for _, heads in prospect.levy) > least * domain.troops
            if prospect and worthwhile and not refusal_of(domain, order, self.doctrine.rules):
                yield prospect

    def _meet_revolt(self) -> _Option | None:
        """Settles on the kit for the open revolt, or returns the levy that it needs."""
        if chance_to_lose(self.danger.now.armed(0)[0], self.danger.rebels) <= SAFE:
            return None
        best = min(self._options(self._prosperity, self.domain.treasury, paid=True), key=self._loss)
        if best.now > SLIGHT:
            levies = (each for levy in self._levies(0) for each in self._options(levy, self.domain.treasury))
            best = min([best, *levies], key=self._loss)
        if best.levy:
            return best
        self.floor = best.grade
        return None

    def _safely(self, prospect: Prospect) -> _Option | None:
        """With the least kit that makes it safe, if that is the usual kit or cheaper than a levy."""
        for option in self._options(prospect, self.domain.treasury - self.dues):
            dear = option.grade > max(self.floor, self.doctrine.establishment.grade)
            if dear and option.price > LEVY_MONTHS * self._tax:
                return None
            if option.later <= SAFE and (not self.upkeep or self._pays_troops(option)):
                return option
        return None

    def _pays_troops(self, option: _Option) -> bool:
        """Unless it faces no revolt, it lets none desert."""
        prospect = option.prospect
        left = self.domain.treasury - option.price - prospect.cost + prospect.income
        return not self.danger.rebels or left >= self.danger.owed + self.upkeep

    def _least_unsafe(self, prospects: list[Prospect]) -> _Option | None:
        budget = self.domain.treasury - self.dues
        options = [each for prospect in prospects for each in self._options(prospect, budget, hopeful=True)]
        best = min(options, key=self._loss, default=None)
        if best is None:
            return None
        mends = best.levy or best.prospect.income > self.dues
        return best if best.later <= (DESPERATE if mends else SLIGHT) else None

    def _options(
        self, prospect: Prospect, budget: int, *, hopeful: bool = False, paid: bool = False
    ) -> Iterator[_Option]:
        """With each grade of kit that it can afford. A ``hopeful`` one arms further if a revolt rises."""
        danger, bought = self.danger, -1
        for grade in range(self.floor, len(self.doctrine.armoury.grades)):
            troops, price = danger.later.armed(grade)
            levy = self._levy(prospect, grade) if prospect.levy else []
            price += sum([kind.price * heads for kind, heads in levy])
            if price + prospect.cost > (budget if grade > self.floor else self.domain.treasury):
                return
            if price == bought:
                continue
            bought, left = price, self.domain.treasury - price - prospect.cost + prospect.income
            raised = sum([heads for _, heads in levy])
            now, later = (1, 1) if paid else danger.paid_shares(left, raised, self._next_tax(prospect))
            falls = (
                chance_to_lose(danger.now.armed(grade)[0] + levy, danger.rebels, now) if danger.rebels else 0
            )
            if hopeful:
                rises = self._when_armed_in_time(prospect, grade, levy, left - self.dues, later)
            else:
                rises = danger.of_rising(prospect, troops + levy, later * MARGIN)
            yield _Option(prospect, grade, price, levy, falls, rises)

    def _when_armed_in_time(
        self, prospect: Prospect, grade: int, levy: list[tuple[Kind, int]], left: int, share: float
    ) -> float:
        guard, chances = self.danger.later, []
        troops, spent = guard.armed(grade)
        for better in range(grade, len(self.doctrine.armoury.grades)):
            troops, price = guard.armed(better)
            if better > grade and price - spent > left:
                break
            chances.append(self.danger.of_rising(prospect, troops + levy, share))
        return min(chances)

    def _levy(self, prospect: Prospect, grade: int) -> list[tuple[Kind, int]]:
        """Ruling: it raises all it can, or under upkeep what it lacks. Only the larger part is armed."""
        recruits, raised = self.doctrine.armoury.recruits, dict(prospect.levy)
        main = max(raised, key=lambda tier: raised[tier] * recruits[tier].hp)
        if self.realm.upkeep_per_head:
            populace = self.realm.populace(min(self.domain.siz + 1, MAX_SIZ))
            rebels = max(portion(populace, self.realm.revolt_share), self.danger.rebels)
            armed = self.danger.later.armed(self.doctrine.establishment.grade)[0]
            alike = recruits[main].refits[self.doctrine.establishment.grade][0].fighters
            lacking = rebels * self.doctrine.establishment.heads_a_rebel - sum(
                heads for kind, heads in armed if kind.fighters is alike
            )
            poor = self.domain.treasury < lacking * self.doctrine.establishment.price
            raised = {
                main: raised[main] if poor else min(max(int(lacking) + 1, raised[main] // 4, 1), raised[main])
            }
        return [(recruits[tier].refits[grade * (tier is main)][0], heads) for tier, heads in raised.items()]

    def _loss(self, option: _Option) -> float:
        """In shillings, on average."""
        worth = self.domain.treasury + WORTH_MONTHS * max(self._tax, self.realm.populace(self.domain.siz), 1)
        spent = option.price + option.prospect.cost + LEVY_MONTHS * self._tax * bool(option.levy)
        return spent + (option.now + option.later) * worth

    def _decision(self, option: _Option, reason: Reason) -> Decision:
        order, grade = option.prospect.order, option.grade
        if option.levy:
            levy = (unnamed(it.unit.tier, n, it.unit.kit, self.month) for it, n in option.levy)
            order = Order(order.focus, order.extra_focus, tuple(levy))
        units = self.danger.later.units_to_arm if grade else ()
        refits = tuple(
            (unit, new.unit.kit) for unit, kind in units if (new := kind.refits[grade][0]) is not kind
        )
        return Decision(order, reason, option.now + (1 - option.now) * option.later, refits)

    @property
    def _prosperity(self) -> Prospect:
        prospect = self.danger.prospects.of(self.domain.siz, PROSPERITY)
        assert prospect
        return prospect

    @property
    def _tax(self) -> int:
        return portion(self.realm.populace(self.domain.siz), self.realm.tax_per_head)

    def _next_tax(self, prospect: Prospect) -> int:
        """What could pay the troops after a revolt."""
        if not self.realm.upkeep_per_head:
            return 0
        taxation = self.danger.prospects.of(min(siz for siz, _ in prospect.ends), TAXATION)
        return taxation.income if taxation else 0

    def _most_rebels(self, prospect: Prospect) -> int:
        return max((rebels for rebels, _ in prospect.risings), default=0) + self.danger.waiting

    def _builders_due(self) -> int:
        """Ruling: it does not save up for a project whose price the treasury is short of."""
        works, calendar = self.domain.holdings.works, self.doctrine.rules.calendar
        if not (works.projects or works.structures):
            return 0
        due = due_at_close(works.projects, Almanac(self.month, calendar.days_in(self.month), calendar))
        upkeep = sum(each.terms.upkeep - each.terms.income for each in works.structures)
        return max(upkeep, 0) + (due if due <= self.domain.treasury else 0)
