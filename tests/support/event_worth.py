"""What a row of the event table is worth to a domain, in months of its tax."""

from dataclasses import dataclass
from itertools import product

from domains.rules.battle.rules import kit_price
from seeds.events import stock_events
from seeds.rulebook import standard_rulebook

RULES = standard_rulebook()
#: Shillings a head. Conscription spends about two and a half months' tax on a fifth of the populace.
HEAD = {"conscript": 12.5, "soldier": 50, "champion": 200}
#: An army of an eighth of the populace, with a 10s weapon each.
ARMY = (HEAD["conscript"] + 10) / 8
#: A point of a stone wall, and a day of five crews on each of three projects, in shillings.
WALL_POINT, DAY_OF_WORK = 2_000 / 8, 3 * 5 * 50 / 7


@dataclass(frozen=True)
class Situation:
    siz: int
    #: The shares of its months that it gives to Taxation and to Growth. The rest are Prosperity.
    taxing: float
    growing: float
    #: Whether it is short of troops, and fears a revolt.
    weak: bool
    #: What a shilling next month is worth today.
    patience: float

    @property
    def tax(self):
        return max(RULES.realm.populace(self.siz), 100)

    @property
    def siz_worth(self):
        """The months of Growth that it takes to gain one. It is half that to a ruler who wants no more."""
        return 20 / max(20 - self.siz, 1) * (1 if self.growing else 0.5)

    @property
    def need(self):
        return 1.5 if self.weak else 0.3


def situations(row):
    least, most = row.when.min_siz, 20 if row.when.max_siz is None else row.when.max_siz
    sizes = {min(max(siz, least), most) for siz in (2, 5, 10)}
    habits = (1, 0), (0, 1), (0.7, 0.3), (0.3, 0)
    return [
        Situation(siz, *habit, *rest)
        for siz, habit, *rest in product(sizes, habits, (True, False), (1, 0.85))
    ]


def worth(part, to):
    """Of an event or an option, with what it leads to. Of a dilemma, its best option's."""
    if getattr(part, "options", ()):
        return max(worth(option, to) for option in part.options)
    next_one = part.leads_to
    later = worth(stock_events().by_key[next_one.key], to) * to.patience**next_one.months if next_one else 0
    return later + sum(_worth(each, to) for each in part.outcomes)


def _worth(outcome, to):
    if roll := outcome.roll:
        return sum(len(it.faces) / roll.die * _worth(each, to) for it in roll.results for each in it.outcomes)
    if effect := outcome.effect:
        revolt = to.siz_worth + (3 if to.weak else 0.3)
        monthly = effect.tax_percent / 100 * to.taxing + effect.growth_roll / 20 * to.siz_worth * to.growing
        monthly += min(effect.unrest_roll, max(to.siz - 1, 0)) / 20 * revolt * (to.taxing + to.growing)
        return monthly * sum(to.patience**month for month in range(1, effect.months + 1))
    if troops := outcome.troops:
        each = HEAD[troops.tier] + kit_price(troops.kit, RULES.war)
        return to.need * (-troops.lose * ARMY if troops.lose else troops.share * each)
    if outcome.attack or outcome.revolt:
        return -0.6 if to.weak else -0.1
    money = (outcome.money or 0) - (repairs(outcome.damage) if outcome.damage else 0)
    return (outcome.tax_months or 0) + money / to.tax + (outcome.siz or 0) * to.siz_worth


def repairs(damage):
    return (damage.wall or 0) * WALL_POINT + (damage.days or 0) * DAY_OF_WORK
