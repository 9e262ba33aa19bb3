"""The armies of one close: who stands with whom, who comes first, and their battles."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from math import inf

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Force
from domains.rules.battle.muster import Marshal
from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.battles.aftermath import count_the_cost
from domains.rules.realm.battles.clash import Clash, Contingent, Stakes, draw_up
from domains.rules.realm.battles.war_log import Fought, WarLog, fight_all
from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import allies, marches
from domains.rules.realm.marches.state import March, MarchStage
from domains.rules.realm.marches.travel import arriving, tell
from domains.rules.realm.marches.troops_and_engines import march_of, march_on
from domains.rules.realm.world import World

PRECEDENCE_DIE = 1000

#: The ids of a march's home and target.
Route = tuple[str, str]


def _day(march: March) -> float:
    return inf if march.day is None else march.day


class War:
    """``domains`` changes in place as the battles are fought."""

    def __init__(
        self,
        before: World,
        domains: dict[str, Domain],
        homes: Iterable[str],
        clerk: Clerk,
        log: WarLog,
        *,
        on_sites: bool = False,
    ) -> None:
        self.before, self.domains, self.clerk, self.log = before, domains, clerk, log
        self.marshal, self.armies = Marshal(clerk.rules.war), Armies(domains)
        #: The marches on domains, or else on sites, as they set out. A domain has at most one to each target.
        #: A leader stands for those who have joined it.
        self.outbound: dict[Route, March] = {
            (home, march.target_id): self._at_the_pace_of_the_last(home, march)
            for home in homes
            for march in sorted(domains[home].holdings.marches, key=lambda each: each.target_id)
            if march.stage is MarchStage.OUTBOUND and bool(march.site) is on_sites and not march.leader_id
        }

    def _at_the_pace_of_the_last(self, home: str, march: March) -> March:
        """Ruling: a joined march comes on the day of its last part, so no rider carries an army ahead."""
        if not march.followed:
            return march
        parts = march, *(it for _, it in self.armies.joiners(home, march.target_id))
        newcomers = [it for it in parts if it.mustered == 1]
        return replace(march, way=max(newcomers, key=_day, default=march).way)

    def arrivals(self) -> list[Route]:
        """Those that reach their target in this close, and have not been turned back."""
        return [it for it in self.outbound if (left := self.march(it)) and arriving(left, self.clerk.month)]

    def in_order_of_arrival(self, routes: list[Route]) -> list[Route]:
        """Ruling: the earliest day first, and those with no day last. Dice part those of one day."""

        def day(route: Route) -> float:
            return _day(self.outbound[route])

        return [it for _, tied in groupby(sorted(routes, key=day), day) for it in self.by_dice(list(tied))]

    def by_dice(self, routes: list[Route]) -> list[Route]:
        """The highest roll first. A tie goes to the lower id."""
        if len(routes) == 1:
            return routes
        rolls = {}
        for route in routes:
            roll = rolls[route] = self.clerk.roll(self.domains[route[0]], "precedence", PRECEDENCE_DIE)
            tell(self.clerk, *self._ends(route), marches.precedence_rolled, roll, PRECEDENCE_DIE)
        return sorted(routes, key=lambda route: (-rolls[route], route))

    def ends(self, route: Route) -> tuple[Domain, March, Domain]:
        return self.domains[route[0]], self.outbound[route], self.domains[route[1]]

    def _ends(self, route: Route) -> tuple[Domain, March, Domain | None]:
        return self.domains[route[0]], self.outbound[route], self.domains.get(route[1])

    def march(self, route: Route) -> March | None:
        """As it is now, after any losses."""
        return march_of(self.domains[route[0]], self.outbound[route].id)

    def columns(self, route: Route) -> list[Contingent]:
        """All who fight for this march, its own troops first."""
        return self.armies.columns(self.domains[route[0]], self.march(route) or self.outbound[route])

    def columns_against(self, route: Route, enemy_id: str | None) -> list[Contingent]:
        """A joiner keeps its own treaties with a domain that turns out to bar the way, or hold the target."""
        leader, *joiners = self.columns(route)
        friends = [it for it in joiners if enemy_id and self.before.are_friends(it.domain.id, enemy_id)]
        for home in (each.domain for each in friends):
            if march := march_on(home, route[1]):
                tell(self.clerk, home, march, self.domains.get(route[1]), allies.stood_aside)
        return [leader, *(it for it in joiners if it not in friends)]

    def drawn_up(self, stakes: Stakes, route: Route, defenders: Sequence[Contingent] | Force) -> Clash | None:
        """The march attacks. None if that cannot be fought, and then the report says so."""
        rules = self.clerk.rules
        unwalled = stakes is Stakes.FIELD
        wall = None if unwalled or isinstance(defenders, Force) else wall_of(defenders[0].domain, rules)
        columns = self.columns_against(route, self.log.conquests.get(route[1]))
        try:
            clash = draw_up(stakes, columns, defenders, rules.war, wall)
            self.marshal.muster(clash.battle)
        except Illegal as refusal:
            tell(self.clerk, *self._ends(route), marches.came_to_no_battle)
            tell(self.clerk, *self._ends(route), marches.cannot_be_fought, str(refusal))
            return None
        return clash

    def fight(self, clashes: Iterable[Clash | None]) -> list[Fought]:
        """At the same moment, so no troops may be in two of them."""
        battles = fight_all([clash for clash in clashes if clash], self.domains, self.clerk, self.log)
        for fought in battles:
            count_the_cost(self.domains, fought, self.clerk)
        return battles
