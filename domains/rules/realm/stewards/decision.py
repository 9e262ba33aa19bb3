"""What a steward does with a month. It follows from the domain and the rulebook alone."""

from collections.abc import Iterator
from typing import NamedTuple

from domains.rules.battle.attacks import HOPELESS_ODDS
from domains.rules.battle.troops import Kit, Tier, Unit
from domains.rules.realm.army.unit_list import places
from domains.rules.realm.army.upkeep import upkeep_for
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.levy import unnamed
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.forecast.moves import AMPLE
from domains.rules.realm.journal.wording.stewards import Reason
from domains.rules.realm.plans import Steward
from domains.rules.realm.rulebook import MAX_SIZ
from domains.rules.realm.stewards.doctrine import LEVY_MONTHS, SAFE, SAFE_FIGHT, Doctrine
from domains.rules.realm.stewards.guard import chance_to_lose
from domains.rules.realm.stewards.options import Option, Options
from domains.rules.realm.stewards.prospects import FUNDED_GROWTH, Prospect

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
#: So many times the price of Funding.
RICH = 1.5
#: At the very most, a head counts for so many more conscripts.
_FURTHER_HEADS = {Tier.CONSCRIPT: 0, Tier.SOLDIER: 1, Tier.CHAMPION: 3}
#: Of Taxation, and of Growth.
_PURPOSES = {
    Steward.WEALTH: (Reason.TAX_PAYS, Reason.MORE_TO_TAX),
    Steward.GROWTH: (Reason.SAVING, Reason.GROWING),
}


class Decision(NamedTuple):
    order: Order
    reason: Reason
    #: Its estimate, for an open revolt and for one that the order stirs up.
    chance_lost: float
    #: The units that it arms first, each with its new kit.
    refits: list[tuple[Unit, Kit]]


def decide(domain: Domain, goal: Steward, month: int, doctrine: Doctrine) -> Decision:
    council = _Council(domain, goal, month, doctrine)
    (prospect, grade, _, levy, now, later), reason = council.choose()
    order, refits = prospect.order, []
    if levy:
        musters = [unnamed(kind.unit.tier, heads, kind.unit.kit, month) for kind, heads in levy]
        order = Order(order.focus, order.extra_focus, tuple(musters))
    for unit, kind in council.danger.later.to_arm if grade else ():
        if (better := kind.refits[grade][0]) is not kind:
            refits.append((unit, better.unit.kit))
    return Decision(order, reason, now + (1 - now) * later, refits)


class _Council:
    def __init__(self, domain: Domain, goal: Steward, month: int, doctrine: Doctrine) -> None:
        self.domain, self.goal, self.doctrine = domain, goal, doctrine
        self.policy = doctrine.policy(goal, domain, month)
        self.options = Options(domain, month, doctrine, self.policy)
        self.danger, self.troops = self.options.danger, domain.troops
        self.here = here = self.danger.prospects[domain.siz]
        self.tax = here.taxation.income if here.taxation else 0
        #: Ruling: it does not tax the domain away for troops who cost all the tax, unless a revolt is open.
        self.taxation = here.taxation if self.tax > self.options.upkeep * (not self.danger.rebels) else None

    def choose(self) -> tuple[Option, Reason]:
        """An open revolt comes first. Then it takes the first safe order, or else the least unsafe."""
        options = self.options
        if self.danger.rebels and (urgent := self._meet_revolt()):
            return urgent, Reason.REVOLT if urgent.levy else Reason.UPKEEP
        spare = self.domain.treasury - options.dues - (options.floor and self.danger.later[options.floor][1])
        wishes = self.policy.wishes(self.danger.prospects, self.domain.siz, max(spare, 0))
        idle = Reason.TOO_RISKY if wishes else Reason.CONTENT
        if options.upkeep and not self.taxation:
            wishes, idle = tuple(each for each in wishes if not each.income), Reason.TOO_DEAR
        unsafe = []
        for prospect, reason in self._in_turn(wishes, spare) if wishes else ():
            if prospect not in unsafe:
                if option := self._safely(prospect):
                    return option, reason
                unsafe.append(prospect)
        if option := self._least_unsafe(unsafe) or self._first_tax(unsafe):
            return option, Reason.NO_SAFE_WAY
        return min(options.of(self.here.resting, spare * bool(self.danger.waiting)), key=self._loss), idle

    def _meet_revolt(self) -> Option | None:
        """Settles on the kit for the open revolt, or returns the levy or the soldiers' pay that it needs."""
        options, danger, treasury = self.options, self.danger, self.domain.treasury
        if not options.upkeep and chance_to_lose(danger.now[0][0], danger.rebels) <= SAFE_FIGHT:
            return None
        best = resting = min(options.of(self.here.resting, treasury), key=self._loss)
        if resting.now > SLIGHT:
            others = [*self._levies(0), *([self.taxation] if self.taxation and options.upkeep else [])]
            tried = (option for each in others for option in options.of(each, treasury))
            best = min([best, *(it for it in tried if it.now + it.later < resting.now / 2)], key=self._loss)
        if best is not resting:
            return best
        options.floor = best.grade
        return None

    def _in_turn(self, wishes: tuple[Prospect, ...], spare: int) -> Iterator[tuple[Prospect, Reason]]:
        """The orders to try, until one is safe."""
        best = wishes[0]
        if spare < self.options.upkeep > 0 and best.grows and self.taxation:
            yield self.taxation, Reason.UPKEEP
        # Funding does the same work with no revolt.
        for wish in wishes:
            if wish.grows == best.grows and self._can_follow_up(wish, spare):
                yield wish, _PURPOSES[self.goal][wish.grows]
        # A levy is larger once the domain has grown, and a tax faces fewer rebels than Growth does.
        if best.grows and self.taxation:
            lacking = self.here.orders[FUNDED_GROWTH].cost - spare
            if 0 < lacking <= self.tax - self.options.dues:
                yield self.taxation, Reason.SAVING
        if (levies := self._levies(LEAST_LEVY)) and self._short_of_troops(best):
            # With money to spare, Funding keeps the levy from costing a second SIZ.
            for levy in levies[::-1] if spare >= RICH * levies[-1].cost else levies:
                raised = int(levy.heads * self.options.share_to_raise(levy))
                kept = spare - levy.cost - raised * self.doctrine.establishment.price
                if self._can_pay(self.troops + raised, self.domain.siz, kept):
                    yield levy, Reason.TOO_FEW
        for wish in wishes:
            if wish.grows != best.grows and self._can_follow_up(wish, spare):
                yield wish, Reason.SAFER
        if self.taxation and self.taxation not in wishes:
            yield self.taxation, Reason.SAFER

    def _can_follow_up(self, wish: Prospect, spare: int) -> bool:
        """Ruling: it pays to grow only if it could then raise and arm the troops to earn its keep there."""
        siz, left = self.domain.siz + 1, max(spare - wish.cost, 0)
        if not (wish.grows and wish.cost) or siz > MAX_SIZ:
            return True
        there = self.policy.plain[siz]
        taxation, funding = there.taxation, there.orders[wish.order].cost
        if not taxation or taxation.income > funding <= left:
            return True
        _, price, heads_a_rebel = self.doctrine.establishment
        needed = (taxation.most_rebels + self.danger.waiting) * heads_a_rebel
        if needed <= self.troops and not self.options.paid:
            return True
        if not any(each.risings for each in self.policy.wishes(self.policy.plain, siz, 0)):
            return True
        allowed = there.levies[0].heads if there.levies else 0
        raised = min(needed - self.troops, allowed)
        kept = left - funding - raised * price
        if (
            raised > 0
            and allowed > LEAST_LEVY * needed
            and self._can_pay(int(self.troops + raised), siz, kept)
        ):
            # Short of money, it would levy without Funding, or under upkeep tax first for the levy's pay.
            next_order = taxation if self.options.paid else there.levies[0]
            return kept >= 0 or self._chance_with(next_order, 0) <= SAFE
        earned = left + taxation.income - self.options.dues
        return self._chance_with(taxation, earned) <= HOPEFUL and self._chance_with(taxation, AMPLE) <= SLIGHT

    def _outnumbered(self, prospect: Prospect) -> bool:
        """No kit makes conscripts safe without twice the rebels' numbers. Better troops may need fewer."""
        lacking = 2 * prospect.most_rebels - self.troops - prospect.heads
        for unit in self.domain.holdings.units if lacking > 0 else ():
            lacking -= unit.count * (HOPELESS_ODDS if unit.traits else _FURTHER_HEADS[unit.tier])
        return lacking > 0 and not (prospect.levy and prospect.levy[0][0] is not Tier.CONSCRIPT)

    def _chance_with(self, prospect: Prospect, money: int) -> float:
        if self._outnumbered(prospect):
            return 1
        levy = self.options.unarmed(prospect).levy if prospect.levy else ()
        return self.options.when_armed_in_time(prospect, 0, levy, money, 1)

    def _can_pay(self, heads: int, siz: int, money: float) -> bool:
        """So many, once a levy at this SIZ has shrunk the domain."""
        if not self.options.paid:
            return True
        upkeep, taxation = upkeep_for(heads, self.doctrine.rules), self.policy.plain[siz - 1].taxation
        return upkeep <= max((1 - SURPLUS) * (taxation.income if taxation else 0), money / PAY_MONTHS)

    def _short_of_troops(self, wish: Prospect) -> bool:
        """Whether the usual kit would not be enough. Troops that are away will be back."""
        grade, _, heads_a_rebel = self.doctrine.establishment
        if not wish.risings:
            wish = self.policy.plain[min(self.domain.siz + 1, MAX_SIZ)].taxation or wish
        if self.domain.holdings.marches and self.troops >= wish.most_rebels * heads_a_rebel:
            return False
        return self._outnumbered(wish) or self.danger.of_rising(wish, self.danger.later[grade][0]) > SAFE

    def _levies(self, least: float) -> list[Prospect]:
        """Those that are allowed, and that add more than this share to the troops."""
        domain, levies = self.domain, self.here.levies
        if domain.conscription_barred or not levies or levies[0].heads <= least * self.troops:
            return []
        if places(domain) < len(levies[0].levy):
            return []
        return [each for each in levies if each.cost <= domain.treasury]

    def _safely(self, prospect: Prospect) -> Option | None:
        """With the least kit that makes it safe, if that is the usual kit or cheaper than levies."""
        options = self.options
        budget: float = self.domain.treasury - options.dues
        if not (prospect.risings or self.danger.rebels or self.danger.waiting):
            calm = options.unarmed(prospect)
            return calm if self._pays_troops(calm) else None
        if self._outnumbered(prospect):
            return None
        if prospect.risings:
            usual = max(self.doctrine.establishment.grade, options.floor)
            allowed = self.danger.later[usual][1] + prospect.heads * self.doctrine.establishment.price
            budget = min(budget, prospect.cost + max(allowed, self._price_of_levies(prospect)))
        for option in options.of(prospect, budget):
            if option.later <= SAFE and self._pays_troops(option):
                return option
        return None

    def _price_of_levies(self, prospect: Prospect) -> float:
        """Of those that would make the order safe with the usual kit."""
        levies = self.here.levies
        if not levies or levies[0].heads <= LEAST_LEVY * self.troops:
            return self.domain.treasury
        short = prospect.most_rebels * self.doctrine.establishment.heads_a_rebel - self.troops
        return max(short / levies[0].heads, 1) * LEVY_MONTHS * self.tax

    def _pays_troops(self, option: Option) -> bool:
        """It lets none desert for the sake of a purchase or a levy, or before a revolt."""
        spent = option.price + option.prospect.cost
        if not self.options.paid or not (spent or option.levy or self.danger.rebels):
            return True
        upkeep = upkeep_for(self.troops + sum(heads for _, heads in option.levy), self.doctrine.rules)
        return self.domain.treasury - spent + option.prospect.income >= self.danger.owed + upkeep

    def _least_unsafe(self, prospects: list[Prospect]) -> Option | None:
        """Ruling: it stakes more only on what ends the danger, and nothing while rebels wait to be fought."""
        options, found = self.options, []
        for prospect in () if self.danger.waiting else prospects:
            if not prospect.levy and self._chance_with(prospect, AMPLE) > SLIGHT:
                continue
            most = DESPERATE if prospect.levy or prospect.income > options.dues else SLIGHT
            each = options.of(prospect, self.domain.treasury - options.dues, hopeful=True)
            found += [option for option in each if option.later <= most and self._pays_troops(option)]
        return min(found, key=self._loss, default=None)

    def _first_tax(self, unsafe: list[Prospect]) -> Option | None:
        """Under upkeep a first levy needs money. Should that tax stir up a revolt, a levy is to meet it."""
        levy = next((each for each in unsafe if each.levy), None)
        if not (self.taxation and levy) or self.troops or self.domain.holdings.revolts:
            return None
        pay, income = upkeep_for(levy.heads, self.doctrine.rules), self.tax - self.options.dues
        if not self.domain.treasury < pay <= income:
            return None
        later = self.options.when_levied_in_time(self.taxation, income - pay)
        return Option(self.taxation, 0, 0, (), 0, later) if later <= DESPERATE else None

    def _loss(self, option: Option) -> float:
        """In shillings, on average."""
        month = max(self.tax, self.doctrine.rules.realm.populace(self.domain.siz), 1)
        spent = WEAR * option.price + option.prospect.cost + LEVY_MONTHS * self.tax * bool(option.levy)
        return spent + (option.now + option.later) * (self.domain.treasury + WORTH_MONTHS * month)
