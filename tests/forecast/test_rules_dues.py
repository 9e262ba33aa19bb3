"""The sums that forecasts do for many treasuries at once are those of the close."""

from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from domains.rules.base import limits
from domains.rules.dice.sources import TypedDice
from domains.rules.realm.construction.state import Project, ProjectStage, ProjectTerms
from domains.rules.realm.forecast.dues import Dues
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.rules.realm.treaties.terms import Owed
from domains.rules.realm.world import World
from tests.support.plans_and_effects import house, town, tribute

sums = st.integers(0, 300)


@given(
    cases=st.lists(st.tuples(sums | sums.map(lambda n: limits.MONEY - n), sums), min_size=1, max_size=4),
    owed=st.lists(st.integers(1, 200), max_size=2),
    gift=st.integers(1, 200),
    mill=st.tuples(sums, sums),
    treaty=sums,
    price=sums,
    wage=st.integers(0, 50),
    rate=st.sampled_from([0, 0.1, 1 / 3, 1, 2.5]),
)
def test_dues_are_settled_as_a_close_settles_them(cases, owed, gift, mill, treaty, price, wage, rate):
    rules = house(upkeep_per_head=rate)
    paying = tuple(tribute("Liege", amount, f"Tribute {n}") for n, amount in enumerate(owed))
    receiving = (tribute("Ashford", gift),)
    keep = Project("keep", "Keep", ProjectTerms("keep", price, 100, "stone", wage=wage), ProjectStage.WAITING)

    def ashford(**figures):
        domain = town(effects=paying, mill=mill, **figures)
        works = replace(domain.holdings.works, projects=(keep,))
        return domain.with_holdings(works=works, tributes=(Owed("Liege", treaty, 0, 1, None),))

    outlook = Outlook(ashford(), 1, rules, rules, paying, receiving)
    found = Dues(outlook).settle(*np.array(cases).T, 1, outlook.domain.siz)
    for place, (treasury, troops) in enumerate(cases):
        domain = ashford(treasury=treasury, troops=troops)
        parties = domain, town("Liege"), town("Vassal", treasury=gift, effects=receiving)
        clerk = Clerk(1, rules, TypedDice(()))
        after = close_month(World({each.id: each for each in parties}), clerk).domains["Ashford"]
        tally = clerk.tallies["Ashford"]
        assert (found.treasury[place], found.troops[place]) == (after.treasury, after.troops)
        assert (found.income[place], found.spending[place]) == (tally.income, tally.spending)
