"""The step of a close in which armies march and fight."""

from collections import defaultdict

from domains.rules.base.refusal import Illegal
from domains.rules.battle.muster import Marshal
from domains.rules.battle.rules import strength
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.aftermath import count_the_cost
from domains.rules.realm.battles.clash import Clash, Contingent, Stakes, column, defenders_of, draw_up
from domains.rules.realm.battles.spoils import bank, conquer, end_dealings, plunder
from domains.rules.realm.battles.war_log import Fought, Spoils, WarLog, fight_all
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import marches, stances
from domains.rules.realm.marches.orders import needs_a_yes, turn_back
from domains.rules.realm.marches.state import March, Stage
from domains.rules.realm.marches.travel import arriving, go_home, set_out, tell
from domains.rules.realm.marches.troops_and_engines import march_of
from domains.rules.realm.world import World

PRECEDENCE_DIE = 1000

#: The ids of a march's home and target.
Route = tuple[str, str]


def march_armies(world: World, clerk: Clerk, log: WarLog) -> World:
    """Nothing depends on the order of the domains, or of their orders."""
    homes = sorted(domain.id for domain in world.domains.values() if domain.holdings.marches)
    if not homes:
        return world
    domains = dict(world.domains) | {home: set_out(world.domains[home], world, clerk) for home in homes}
    war = _War(world, domains, homes, clerk, log)
    war.meet_in_the_field()
    war.assault()
    war.carry_off_the_loot()
    world = world.with_domains(domains.values())
    for fallen in sorted(log.conquests):
        world = end_dealings(world, fallen, clerk)
    return world.with_domains(go_home(world.domains[home], world.domains, clerk) for home in homes)


class _War:
    def __init__(
        self, before: World, domains: dict[str, Domain], homes: list[str], clerk: Clerk, log: WarLog
    ) -> None:
        self.before, self.domains, self.clerk, self.log = before, domains, clerk, log
        self.marshal = Marshal(clerk.rules.war)
        #: By target, in the order of their victories, each with the seed of its battle.
        self.raiders: defaultdict[str, dict[Route, bytes]] = defaultdict(dict)
        #: A domain has at most one march on its way to each target.
        self.outbound: dict[Route, March] = {
            (home, march.target_id): march
            for home in homes
            for march in sorted(domains[home].holdings.marches, key=lambda each: each.target_id)
            if march.stage is Stage.OUTBOUND
        }

    def meet_in_the_field(self) -> None:
        """Two that march on each other meet when the first would arrive, and only the winner goes on."""
        meetings = []
        for (home, target), march in self.outbound.items():
            facing = self.outbound.get((target, home))
            if home > target or not (facing and march.hostile and facing.hostile):
                continue
            if any(arriving(each, self.clerk.month) for each in (march, facing)):
                meetings.append(self._by_dice([(home, target), (target, home)]))
        clashes = [self._drawn_up(Stakes.FIELD, first, [self._column(second)]) for first, second in meetings]
        for fought in self._fight(clashes):
            for party in fought.clash.parties:
                domain = self.domains[party.domain_id]
                if party.side is not fought.victor and (beaten := march_of(domain, party.march_id)):
                    self.domains[domain.id] = turn_back(domain, beaten, self.clerk.month)

    def assault(self) -> None:
        """Every target's first attacker fights at the same moment, then every second one, and so on."""
        queues: defaultdict[str, list[Route]] = defaultdict(list)
        allies: defaultdict[str, list[Route]] = defaultdict(list)
        for route in self.outbound:
            left = self._march(route)
            if left and arriving(left, self.clerk.month):
                (queues if left.hostile else allies)[left.target_id].append(route)
        for target, routes in allies.items():
            for home, _ in routes:
                friend = self.domains[home]
                self.clerk.note(self.domains[target], marches.aid_arrived(friend.mention), other=friend)
        waiting = {target: self._by_dice(routes) for target, routes in sorted(queues.items())}
        while waiting:
            clashes = [self._assault(routes.pop(0), allies[target]) for target, routes in waiting.items()]
            for fought in self._fight(clashes):
                self._take_spoils(fought)
                self._spread_the_news(fought)
            waiting = {target: routes for target, routes in waiting.items() if routes}

    def carry_off_the_loot(self) -> None:
        """Ruling: the strongest victorious raider has the month's plunder, so no token raid can use it up."""
        domains, clerk, loot = self.domains, self.clerk, []
        for target, routes in sorted(self.raiders.items()):
            strongest = max(routes, key=lambda route: strength(self._column(route).units, clerk.rules.war))
            for route in routes:
                if route != strongest:
                    tell(clerk, *self._ends(route), marches.loot_went_to_others)
            domains[target], amount = plunder(domains[target], domains[strongest[0]], clerk)
            loot.append((*strongest, amount))
            self.log.spoils[routes[strongest]] = Spoils(loot=amount)
        # Ruling: loot is banked last, so nobody robs a raider of it in the same close.
        for home, target, amount in loot:
            domains[home] = bank(domains[home], domains[target], amount, clerk)

    def _assault(self, route: Route, allies: list[Route]) -> Clash | None:
        home, target_id = route
        target, march = self.domains[target_id], self.outbound[route]
        holder = self.log.conquests.get(target_id)
        if holder and self.before.players_of(holder).keys() & self.before.players_of(home):
            tell(self.clerk, *self._ends(route), marches.target_already_taken)
            return None
        if holder and needs_a_yes(march, self.before.players_of(holder)):
            cause, attacker = "A player has taken it first.", self.domains[home]
            self.clerk.note(
                attacker, stances.lapsed(march.aim, attacker.name, target.name, cause), other=target
            )
            return None
        # Aid was sent to the old ruler, and does not fight for the conqueror.
        aid = [] if holder else [self._column(ally) for ally in allies]
        return self._drawn_up(Stakes(march.aim), route, defenders_of(target, aid))

    def _drawn_up(self, stakes: Stakes, route: Route, defenders: list[Contingent]) -> Clash | None:
        target = defenders[0].domain
        wall = None if stakes is Stakes.FIELD else target.holdings.wall
        try:
            clash = draw_up(stakes, [self._column(route)], defenders, self.clerk.rules.war, wall)
            self.marshal.muster(clash.battle)
        except Illegal as refusal:
            tell(self.clerk, *self._ends(route), marches.came_to_no_battle)
            tell(self.clerk, *self._ends(route), marches.cannot_be_fought, str(refusal))
            return None
        return clash

    def _fight(self, clashes: list[Clash | None]) -> list[Fought]:
        battles = fight_all([clash for clash in clashes if clash], self.domains, self.clerk, self.log)
        for fought in battles:
            count_the_cost(self.domains, fought, self.clerk)
        return battles

    def _take_spoils(self, fought: Fought) -> None:
        if fought.victor is not Side.ATTACKER:
            return
        army, guard = fought.clash.parties[:2]
        home, target = army.domain_id, guard.domain_id
        if fought.clash.stakes is Stakes.RAID:
            self.raiders[target][home, target] = fought.seed
            self.log.spoils[fought.seed] = Spoils()
            return
        domains, ruler = self.domains, self.before.domains[home].ruler
        outcome = conquer(domains[home], army, domains[target], ruler, self.clerk)
        domains[home], domains[target], self.log.spoils[fought.seed] = outcome
        self.log.conquests[target] = home

    def _spread_the_news(self, fought: Fought) -> None:
        """Ruling: all hear how a stance's attack ended, though not who a hidden attacker is."""
        army, guard = fought.clash.parties[:2]
        home, march, target = self._ends((army.domain_id, guard.domain_id))
        if march.drawn:
            told = stances.attacked(march.aim, target.name, home.mention, fought.victor is Side.ATTACKER)
            self.clerk.note(target, told, other=None if home.hidden else home)

    def _by_dice(self, routes: list[Route]) -> list[Route]:
        """The highest roll first. A tie goes to the lower id."""
        if len(routes) == 1:
            return routes
        rolls = {}
        for route in routes:
            roll = rolls[route] = self.clerk.roll(self.domains[route[0]], "precedence", PRECEDENCE_DIE)
            tell(self.clerk, *self._ends(route), marches.precedence_rolled, roll, PRECEDENCE_DIE)
        return sorted(routes, key=lambda route: (-rolls[route], route))

    def _ends(self, route: Route) -> tuple[Domain, March, Domain]:
        return self.domains[route[0]], self.outbound[route], self.domains[route[1]]

    def _march(self, route: Route) -> March | None:
        """As it is now, after any losses."""
        return march_of(self.domains[route[0]], self.outbound[route].id)

    def _column(self, route: Route) -> Contingent:
        return column(self.domains[route[0]], self._march(route) or self.outbound[route])
