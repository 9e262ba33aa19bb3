"""What a steward does with a month. It follows from the domain and the rulebook alone."""

from collections.abc import Iterator
from typing import NamedTuple

from domains.rules.battle.troops import Unit
from domains.rules.realm.army.upkeep import upkeep_for
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import refusal_of, tax
from domains.rules.realm.economy.levy import unnamed
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.forecast.moves import AMPLE
from domains.rules.realm.journal.wording.stewards import Reason
from domains.rules.realm.plans import Steward
from domains.rules.realm.rulebook import MAX_SIZ
from domains.rules.realm.stewards.armoury import Kit
from domains.rules.realm.stewards.doctrine import LEVY_MONTHS, SAFE, Doctrine
from domains.rules.realm.stewards.guard import chance_to_lose
from domains.rules.realm.stewards.options import Option, Options
from domains.rules.realm.stewards.policy import CONSCRIPTION, FUNDED_CONSCRIPTION, TAXATION
from domains.rules.realm.stewards.prospects import Prospect

#: With no safe way on, the most that it stakes on any order, and on a levy or a tax that mends its defences.
SLIGHT, DESPERATE = 0.0005, 0.06
#: It spends money to avoid a loss as if the domain were worth its treasury and so many months' tax.
WORTH_MONTHS = 1_000
#: Kit serves for long, so only this share of its price is set against one month's danger.
WEAR = 0.1
#: It grows to a SIZ whose first tax stakes this much, if the tax will buy the kit that makes it safe.
HOPEFUL = 0.01
#: Under upkeep, a levy needs this share of the tax to be left over, or else so many months' pay in hand.
SURPLUS, PAY_MONTHS = 0.3, 4
#: A levy that adds less than this share to the troops is not worth a SIZ.
LEAST_LEVY = 0.1


class Decision(NamedTuple):
    order: Order
    reason: Reason
    #: Its estimate, for an open revolt and for one that the order stirs up.
    chance_lost: float
    #: The units that it arms first, each with its new kit.
    refits: tuple[tuple[Unit, Kit], ...]


def decide(domain: Domain, goal: Steward, month: int, doctrine: Doctrine) -> Decision:
    council = _Council(domain, goal, month, doctrine)
    (prospect, grade, _, levy, now, later), reason = council.choose()
    order = prospect.order
    if levy:
        musters = tuple(unnamed(kind.unit.tier, heads, kind.unit.kit, month) for kind, heads in levy)
        order = Order(order.focus, order.extra_focus, musters)
    armed = (
        [(unit, kind, kind.refits[grade][0]) for unit, kind in council.danger.later.units_to_arm]
        if grade
        else []
    )
    refits = tuple([(unit, better.unit.kit) for unit, kind, better in armed if better is not kind])
    return Decision(order, reason, now + (1 - now) * later, refits)


class _Council:
    def __init__(self, domain: Domain, goal: Steward, month: int, doctrine: Doctrine) -> None:
        self.domain, self.goal, self.doctrine = domain, goal, doctrine
        self.policy = doctrine.policy(goal, domain, month)
        self.options = Options(domain, month, doctrine, self.policy)
        self.danger = self.options.danger

    def choose(self) -> tuple[Option, Reason]:
        """An open revolt comes first. Then it takes the first safe order, or else the least unsafe."""
        options, domain = self.options, self.domain
        if self.danger.rebels and (urgent := self._meet_revolt()):
            return urgent, Reason.REVOLT if urgent.levy else Reason.UPKEEP
        spare = domain.treasury - options.dues
        if options.floor:
            spare -= self.danger.later.armed(options.floor)[1]
        wishes = self.policy.wishes(self.danger.prospects, domain.siz, max(spare, 0))
        idle = Reason.TOO_RISKY if wishes else Reason.CONTENT
        if options.upkeep and options.upkeep >= tax(domain, self.doctrine.rules):
            idle = Reason.TOO_DEAR
        if options.upkeep:
            # Ruling: it does not tax the domain away for troops who cost more than the tax brings.
            wishes = tuple(each for each in wishes if not 0 < each.income <= options.upkeep)
        unsafe = []
        for prospect, reason in self._in_turn(wishes, spare) if wishes else ():
            if option := self._safely(prospect):
                return option, reason
            unsafe.append(prospect)
        if option := self._least_unsafe(unsafe):
            return option, Reason.NO_SAFE_WAY
        resting = min(options.of(self.danger.prospects.resting(domain.siz), spare), key=self._loss)
        return resting, idle

    def _meet_revolt(self) -> Option | None:
        """Settles on the kit for the open revolt, or returns the levy or the soldiers' pay that it needs."""
        options, danger, treasury = self.options, self.danger, self.domain.treasury
        if not options.upkeep and chance_to_lose(danger.now.armed(0)[0], danger.rebels) <= SAFE:
            return None
        best = resting = min(options.of(danger.prospects.resting(self.domain.siz), treasury), key=self._loss)
        if resting.now > SLIGHT:
            others = [*self._levies(0), *filter(None, [options.upkeep and self._taxation])]
            tried = (option for each in others for option in options.of(each, treasury))
            best = min([best, *(it for it in tried if it.now + it.later < resting.now / 2)], key=self._loss)
        if best is not resting:
            return best
        options.floor = best.grade
        return None

    def _in_turn(self, wishes: tuple[Prospect, ...], spare: int) -> Iterator[tuple[Prospect, Reason]]:
        """The orders to try, until one is safe."""
        best, upkeep = wishes[0], self.options.upkeep
        if spare < upkeep > 0 and not best.income and self._taxation:
            yield self._taxation, Reason.UPKEEP
        # Funding does the same work with no revolt, and a levy is larger once the domain has grown.
        for wish in wishes:
            if wish.order.work is best.order.work and self._can_follow_up(wish, spare):
                yield wish, self._purpose(wish)
        if self._short_of_troops(best):
            for levy in self._levies(LEAST_LEVY):
                raised = int(levy.heads * self.options.share_to_raise(levy))
                kept = spare - levy.cost - raised * self.doctrine.establishment.price
                if self._can_pay(self.domain.troops + raised, self.domain.siz, kept):
                    yield levy, Reason.TOO_FEW
        for wish in wishes:
            if wish.order.work is not best.order.work and self._can_follow_up(wish, spare):
                yield wish, Reason.SAFER
        if (taxation := self._taxation) and taxation not in wishes:
            yield taxation, Reason.SAFER

    def _purpose(self, wish: Prospect) -> Reason:
        if wish.order.work is Focus.TAXATION:
            return Reason.TAX_PAYS if self.goal is Steward.WEALTH else Reason.SAVING
        return Reason.MORE_TO_TAX if self.goal is Steward.WEALTH else Reason.GROWING

    def _can_follow_up(self, wish: Prospect, spare: int) -> bool:
        """Ruling: it pays to grow only if it could then raise and arm the troops to earn its keep there."""
        siz, left, later = self.domain.siz + 1, max(spare - wish.cost, 0), self.policy.plain
        if wish.order.extra_focus is not Focus.GROWTH or siz > MAX_SIZ:
            return True
        taxation, levy = later.of(siz, TAXATION), later.of(siz, FUNDED_CONSCRIPTION)
        if not (taxation and levy) or taxation.income > levy.cost <= left:
            return True
        if not any(each.risings for each in self.policy.wishes(later, siz, 0)):
            return True
        heads, (_, price, heads_a_rebel) = self.domain.troops, self.doctrine.establishment
        needed = (taxation.most_rebels + self.danger.waiting) * heads_a_rebel
        raised = min(needed - heads, levy.heads)
        if raised <= 0 and not self.options.upkeep:
            return True
        kept = left - levy.cost - raised * price
        if raised > 0 and levy.heads > LEAST_LEVY * needed and self._can_pay(int(heads + raised), siz, kept):
            return kept >= 0 or self._chance_with(taxation, 0) <= SAFE
        earned = left + taxation.income - self.options.dues
        return self._chance_with(taxation, earned) <= HOPEFUL and self._chance_with(taxation, AMPLE) <= SLIGHT

    def _chance_with(self, prospect: Prospect, money: int) -> float:
        return self.options.when_armed_in_time(prospect, 0, [], money, 1)

    def _can_pay(self, heads: int, siz: int, money: float) -> bool:
        """So many, once a levy at this SIZ has shrunk the domain."""
        upkeep, taxation = upkeep_for(heads, self.doctrine.rules), self.policy.plain.of(siz - 1, TAXATION)
        return upkeep <= max((1 - SURPLUS) * (taxation.income if taxation else 0), money / PAY_MONTHS)

    def _short_of_troops(self, wish: Prospect) -> bool:
        """Whether the usual kit would not be enough. Troops that are away will be back."""
        grade, _, heads_a_rebel = self.doctrine.establishment
        if self.domain.holdings.marches and self.domain.troops >= wish.most_rebels * heads_a_rebel:
            return False
        if not wish.risings and (
            taxation := self.policy.plain.of(min(self.domain.siz + 1, MAX_SIZ), TAXATION)
        ):
            wish = taxation
        return self.danger.of_rising(wish, self.danger.later.armed(grade)[0]) > SAFE

    def _levies(self, least: float) -> Iterator[Prospect]:
        domain = self.domain
        for order in () if domain.conscription_barred else (CONSCRIPTION, FUNDED_CONSCRIPTION):
            levy = self.danger.prospects.of(domain.siz, order)
            if (
                levy
                and levy.heads > least * domain.troops
                and not refusal_of(domain, order, self.doctrine.rules)
            ):
                yield levy

    def _safely(self, prospect: Prospect) -> Option | None:
        """With the least kit that makes it safe, if that is the usual kit or cheaper than levies."""
        options = self.options
        for option in options.of(prospect, self.domain.treasury - options.dues):
            dear = option.grade > options.floor and option.grade > self.doctrine.establishment.grade
            if dear and option.price > self._price_of_levies(prospect):
                return None
            if option.later <= SAFE and self._pays_troops(option):
                return option
        return None

    def _price_of_levies(self, prospect: Prospect) -> float:
        """Of those that would make the order safe with the usual kit."""
        domain, levy = self.domain, self.danger.prospects.of(self.domain.siz, CONSCRIPTION)
        if not levy or levy.heads <= LEAST_LEVY * domain.troops:
            return domain.treasury
        short = prospect.most_rebels * self.doctrine.establishment.heads_a_rebel - domain.troops
        return max(short / levy.heads, 1) * LEVY_MONTHS * tax(domain, self.doctrine.rules)

    def _pays_troops(self, option: Option) -> bool:
        """It lets none desert for the sake of a purchase or a levy, or before a revolt."""
        rules, spent = self.doctrine.rules, option.price + option.prospect.cost
        if not rules.realm.upkeep_per_head or not (spent or option.levy or self.danger.rebels):
            return True
        upkeep = upkeep_for(self.domain.troops + sum(heads for _, heads in option.levy), rules)
        return self.domain.treasury - spent + option.prospect.income >= self.danger.owed + upkeep

    def _least_unsafe(self, prospects: list[Prospect]) -> Option | None:
        """Ruling: it stakes more only on what ends the danger, and nothing while rebels wait to be fought."""
        options, found = self.options, []
        for prospect in () if self.danger.waiting else prospects:
            arms = prospect.income > options.dues and self._chance_with(prospect, AMPLE) <= SLIGHT
            most = DESPERATE if prospect.levy or arms else SLIGHT
            each = options.of(prospect, self.domain.treasury - options.dues, hopeful=True)
            found += [option for option in each if option.later <= most and self._pays_troops(option)]
        return min(found, key=self._loss, default=None) or self._first_tax(prospects)

    def _first_tax(self, unsafe: list[Prospect]) -> Option | None:
        """Under upkeep a levy needs money first. Should that tax stir up a revolt, a levy is to meet it."""
        options, taxation = self.options, self._taxation
        levy = next((each for each in unsafe if each.levy), None)
        if not (taxation and levy) or self.danger.rebels or self.danger.waiting or self.domain.troops:
            return None
        pay = upkeep_for(levy.heads, self.doctrine.rules)
        if not self.domain.treasury < pay <= taxation.income - options.dues:
            return None
        money = taxation.income - options.dues - pay
        later = options.when_levied_in_time(taxation, money)
        return Option(taxation, 0, 0, [], 0, later) if later <= DESPERATE else None

    def _loss(self, option: Option) -> float:
        """In shillings, on average."""
        domain, rules = self.domain, self.doctrine.rules
        month = tax(domain, rules)
        worth = domain.treasury + WORTH_MONTHS * max(month, rules.realm.populace(domain.siz), 1)
        spent = WEAR * option.price + option.prospect.cost + LEVY_MONTHS * month * bool(option.levy)
        return spent + (option.now + option.later) * worth

    @property
    def _taxation(self) -> Prospect | None:
        """If it leaves something once the troops are paid, or keeps them for an open revolt."""
        taxation = self.danger.prospects.of(self.domain.siz, TAXATION)
        return (
            taxation
            if taxation and taxation.income > self.options.upkeep * (not self.danger.rebels)
            else None
        )
