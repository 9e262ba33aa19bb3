"""What the armies that arrive in a close do to their targets."""

from collections import defaultdict
from collections.abc import Callable

from domains.rules.battle.rules import strength
from domains.rules.characters.fight import Side
from domains.rules.realm.allies.guests import move_in, send_guests_home
from domains.rules.realm.allies.shares import shares_of
from domains.rules.realm.battles.clash import Clash, Stakes, defenders_of
from domains.rules.realm.battles.spoils import bank, conquer, plunder
from domains.rules.realm.battles.war_log import Fought, Spoils
from domains.rules.realm.journal.wording import marches, stances
from domains.rules.realm.marches.least_force import is_a_handful
from domains.rules.realm.marches.orders import came_in_time, needs_a_yes
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.marches.travel import tell
from domains.rules.realm.marches.war import Route, War
from domains.rules.realm.sieges.closing import Sieges
from domains.rules.realm.sieges.forces import troops_of
from domains.rules.realm.treaties.tribute import seize_tribute


class Attacks:
    def __init__(self, war: War, sieges: Sieges) -> None:
        self.war, self.sieges = war, sieges
        #: By target, the enemies and the aid that arrive.
        self.enemies: defaultdict[str, list[Route]] = defaultdict(list)
        self.aid: defaultdict[str, list[Route]] = defaultdict(list)
        for route in war.arrivals():
            (self.enemies if war.outbound[route].hostile else self.aid)[route[1]].append(route)
        #: By target, in the order of their victories, each with its battle.
        self.raiders: defaultdict[str, dict[Route, Fought]] = defaultdict(dict)
        #: By target, in their order of arrival, the besiegers who have found a wall that counts.
        self.campers: defaultdict[str, list[Route]] = defaultdict(list)

    def welcome_aid(self) -> None:
        domains = self.war.domains
        for target, routes in self.aid.items():
            for home, _ in routes:
                friend = domains[home]
                self.war.clerk.note(domains[target], marches.aid_arrived(friend.mention), other=friend)

    def fight(self) -> None:
        waiting = {target: self.war.in_order_of_arrival(it) for target, it in sorted(self.enemies.items())}
        self._in_turn(waiting, lambda route: self.campers[route[1]].append(route))

    def quarter_guests(self) -> None:
        """Before any new siege, which they are inside of. From here on they fight as guests, not as aid."""
        war = self.war
        for target, routes in sorted(self.aid.items()):
            for route in [each for each in routes if war.outbound[each].stay]:
                routes.remove(route)
                if march := war.march(route):
                    home, _, host = war.ends(route)
                    fallen = target in war.log.conquests
                    war.domains[home.id] = move_in(home, march, host, fallen, war.clerk)

    def begin_sieges(self) -> None:
        """The first to have come lays its siege, and the next is then a later enemy."""
        self._in_turn(dict(sorted(self.campers.items())), self.sieges.camp)

    def _in_turn(self, waiting: dict[str, list[Route]], camp: Callable[[Route], None]) -> None:
        """Every target's first attacker fights at the same moment, then every second one, and so on."""
        while waiting:
            come = self.sieges.get_past_besiegers([routes.pop(0) for routes in waiting.values()])
            for fought in self.war.fight([self._attack(route, camp) for route in come]):
                self._take_spoils(fought)
                self._spread_the_news(fought)
            waiting = {target: routes for target, routes in waiting.items() if routes}

    def carry_off_the_loot(self) -> None:
        """Ruling: the strongest victorious raider has the month's plunder, so no token raid can use it up."""
        war, loot = self.war, []
        domains, clerk = war.domains, war.clerk
        for target in sorted(self.raiders):
            seize_tribute(domains, target, clerk)
        for target, routes in sorted(self.raiders.items()):
            strongest = max(routes, key=self._strength)
            for route in routes:
                if route != strongest:
                    tell(clerk, *war.ends(route), marches.loot_went_to_others)
            domains[target], amount = plunder(domains[target], domains[strongest[0]], clerk)
            loot += [
                (key, target, it) for key, it in shares_of(amount, routes[strongest].clash, domains).items()
            ]
            war.log.spoils[routes[strongest].seed] = Spoils(loot=amount)
        # Ruling: loot is banked last, so nobody robs a raider of it in the same close.
        for home, target, amount in loot:
            domains[home] = bank(domains[home], domains[target], amount, clerk)

    def _strength(self, route: Route) -> int:
        return sum(strength(share.units, self.war.clerk.rules.war) for share in self.war.columns(route))

    def _attack(self, route: Route, camp: Callable[[Route], None]) -> Clash | None:
        war = self.war
        attacker, march, target = war.ends(route)
        holder = war.log.conquests.get(target.id)
        if holder and war.before.share_a_ruler(holder, attacker.id):
            tell(war.clerk, attacker, march, target, marches.target_already_taken)
            return None
        if holder and war.before.treaties.at_peace(attacker.id, holder):
            tell(war.clerk, attacker, march, target, marches.taken_by_a_friend)
            return None
        if holder and needs_a_yes(march, war.before.players_of(holder)):
            told = stances.lapsed(march.aim, attacker.name, target.name, "A player has taken it first.")
            war.clerk.note(attacker, told, other=target)
            return None
        # Aid was sent to the old ruler, and does not fight for the conqueror.
        came = [ally for ally in self.aid[target.id] if came_in_time(war.outbound[ally], march)]
        aid = [] if holder else [share for ally in came for share in war.columns(ally)]
        clash = war.drawn_up(
            Stakes.of(march.aim), route, defenders_of(target, war.armies.guests(target.id) + aid)
        )
        if clash and march.aim is Aim.BESIEGE and self._is_kept_out(route, clash):
            camp(route)
            return None
        return clash

    def _is_kept_out(self, route: Route, clash: Clash) -> bool:
        """By a wall that counts, or by the people. A handful is then too weak to lay a siege either."""
        war, (_, march, target) = self.war, self.war.ends(route)
        walled = bool(war.marshal.muster(clash.battle).wall_hp)
        return walled or is_a_handful(troops_of(war.columns(route)), march, target, war.clerk.rules)

    def _take_spoils(self, fought: Fought) -> None:
        if fought.victor is not Side.ATTACKER:
            return
        war, (army, guard) = self.war, fought.clash.leaders
        home, target = army.domain_id, guard.domain_id
        if fought.clash.stakes is Stakes.RAID:
            self.raiders[target][home, target] = fought
            war.log.spoils[fought.seed] = Spoils()
            return
        domains, ruler = war.domains, war.before.domains[home].ruler
        outcome = conquer(domains[home], army, domains[target], ruler, war.clerk)
        domains[home], domains[target], war.log.spoils[fought.seed] = outcome
        war.log.conquests[target] = home
        send_guests_home(domains, war.armies, target, war.clerk)

    def _spread_the_news(self, fought: Fought) -> None:
        """Ruling: all hear how a stance's attack ended, though not who a hidden attacker is."""
        army, guard = fought.clash.leaders
        home, march, target = self.war.ends((army.domain_id, guard.domain_id))
        if march.drawn:
            told = stances.attacked(march.aim, target.name, home.mention, fought.victor is Side.ATTACKER)
            self.war.clerk.note(target, told, other=None if home.hidden else home)
