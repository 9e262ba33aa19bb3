"""The step of a close in which armies that have lost their home try to retake it."""

from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Force
from domains.rules.battle.muster import Marshal
from domains.rules.battle.troops import Unit
from domains.rules.characters.fight import Side
from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.allies.guests import send_guests_home
from domains.rules.realm.allies.state import Exiles
from domains.rules.realm.army import unit_list
from domains.rules.realm.army.state import Training
from domains.rules.realm.battles.aftermath import count_the_cost
from domains.rules.realm.battles.clash import Clash, Stakes, defenders_of, draw_up
from domains.rules.realm.battles.downfall import tell_of_garrison
from domains.rules.realm.battles.spoils import end_dealings
from domains.rules.realm.battles.war_log import Fought, Spoils, WarLog, fight_all
from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import allies as words
from domains.rules.realm.marches import troops_and_engines as troops
from domains.rules.realm.marches.availability import without_units
from domains.rules.realm.marches.orders import can_be_attacked
from domains.rules.realm.sieges.between_closes import lift_abandoned
from domains.rules.realm.world import World


def retake_homes(world: World, clerk: Clerk, log: WarLog) -> World:
    """After all other armies have fought. Ruling: exiles have one try, against the wall, and else disband."""
    homes = sorted(key for key, each in world.domains.items() if each.holdings.exiles)
    if not homes:
        return world
    retaking = _Retaking(world, clerk, log)
    clashes = [clash for key in homes if (clash := retaking.arrive(world.domains[key]))]
    for fought in fight_all(clashes, retaking.domains, clerk, log):
        retaking.conclude(fought)
    after = world.with_domains(retaking.domains.values())
    for key in (key for key in retaking.come if key in log.conquests):
        after = end_dealings(after, key, clerk, world.domains[key].ruler)
    return lift_abandoned(after, clerk) if clashes and after.sieges else after


class _Retaking:
    def __init__(self, world: World, clerk: Clerk, log: WarLog) -> None:
        self.world, self.domains, self.clerk, self.log = world, dict(world.domains), clerk, log
        self.armies, self.marshal = Armies(self.domains), Marshal(clerk.rules.war)
        #: By domain. Of two armies that are due there, the second comes at the next close.
        self.come: dict[str, Exiles] = {}

    def arrive(self, home: Domain) -> Clash | None:
        """Ruling: they wait while it is besieged, in a battle at the table, or newly conquered."""
        exiles = next((it for it in home.holdings.exiles if it.due <= self.clerk.month), None)
        if not exiles or home.besieged or home.holdings.engaged or home.id in self.log.conquests:
            return None
        self.come[home.id] = exiles
        home = home.with_holdings(exiles=tuple(it for it in home.holdings.exiles if it is not exiles))
        self.domains[home.id] = home
        if not can_be_attacked(home):
            self._disband(home, exiles.units)
        elif home.active and self._still_theirs(home, exiles):
            self.domains[home.id] = self._settled(home, exiles, exiles.units)
        else:
            return self._drawn_up(home, exiles)
        return None

    def conclude(self, fought: Fought) -> None:
        key, won = fought.clash.parties[0].domain_id, fought.victor is Side.ATTACKER
        count_the_cost(self.domains, fought, self.clerk, captures=not won)
        home, exiles = self.domains[key], self.come[key]
        results = list(zip(exiles.units, fought.result.attacker.units, strict=True))
        if fallen := [(unit.name, end.losses) for unit, end in results if end.losses]:
            self.clerk.note(home, words.exiles_fell(fallen))
        left = tuple(replace(unit, count=end.survivors) for unit, end in results if end.survivors)
        if not won:
            self._disband(home, left)
            self.clerk.note(home, words.not_retaken(home.name))
            return
        beaten = troops.at_home(home, home.holdings.units)
        tell_of_garrison(home, self.clerk)
        send_guests_home(self.domains, self.armies, key, self.clerk)
        home = without_units(home, beaten)
        if not self._still_theirs(home, exiles):
            home = home.with_holdings(characters=(), stragglers=(), training=Training(), plan=None)
            home, self.log.conquests[key] = replace(home, ruler=exiles.ruler), exiles.id
        home = self.domains[key] = self._settled(replace(home, status=Status.ACTIVE), exiles, left)
        garrison = troops.heads_at_home(home)
        self.log.spoils[fought.seed] = Spoils(
            taken=True, garrison=garrison, disbanded=troops.heads_of(beaten)
        )
        self.clerk.note(home, words.retaken(home.name))

    def _still_theirs(self, home: Domain, exiles: Exiles) -> bool:
        return exiles.player_ids is None or not exiles.player_ids.isdisjoint(self.world.players_of(home.id))

    def _drawn_up(self, home: Domain, exiles: Exiles) -> Clash | None:
        rules, defenders = self.clerk.rules, defenders_of(home, self.armies.guests(home.id))
        force = Force((*exiles.units, *exiles.batteries), name=f"The old army of {home.name}").labelled()
        try:
            clash = draw_up(Stakes.CONQUER, force, defenders, rules.war, wall_of(home, rules))
            self.marshal.muster(clash.battle)
        except Illegal:
            self._disband(home, exiles.units)
            return None
        return replace(clash, exiles_id=exiles.id)

    def _settled(self, home: Domain, exiles: Exiles, units: tuple[Unit, ...]) -> Domain:
        """Those for which it has no room disband."""
        room = unit_list.places(home)
        self.clerk.note(home, words.exiles_came_home(troops.heads_of(units[:room])))
        self._disband(home, units[room:])
        return troops.take_in(home.with_holdings(units=home.holdings.units + units[:room]), exiles.batteries)

    def _disband(self, home: Domain, units: tuple[Unit, ...]) -> None:
        if units:
            self.clerk.note(home, words.exiles_disbanded([(unit.name, unit.count) for unit in units]))
