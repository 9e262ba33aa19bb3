"""Sieges as they begin, are fought over and end, at a close or between two."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from domains.rules.battle.battle import SIDES
from domains.rules.characters.fight import Side
from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.allies.guests import send_guests_home
from domains.rules.realm.allies.joining import encamp
from domains.rules.realm.battles.clash import Party
from domains.rules.realm.battles.spoils import conquer
from domains.rules.realm.battles.war_log import Spoils, WarLog
from domains.rules.realm.domain import Domain, Mention, Status
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Told
from domains.rules.realm.journal.wording import sieges as words
from domains.rules.realm.marches.orders import can_be_attacked
from domains.rules.realm.marches.state import March, MarchStage
from domains.rules.realm.marches.travel import end_march
from domains.rules.realm.marches.troops_and_engines import units_of, with_march
from domains.rules.realm.revolts import enlist_usurpers
from domains.rules.realm.sieges.forces import allies_at, camped_march, inside, is_enough, outside
from domains.rules.realm.sieges.state import DEFEATS, Choice, EndedSiege, Ending, Fight, Siege
from domains.rules.realm.sieges.supplies import STARTING_SUPPLIES, supplies_of
from domains.rules.realm.sieges.terms import SiegeOrder, SurrenderTerms
from domains.rules.realm.treaties.fealty import impose_fealty
from domains.rules.realm.world import World


class Course:
    """A world's sieges while they change. ``domains`` and ``open`` change in place, until ``into``."""

    def __init__(self, before: World, domains: dict[str, Domain], clerk: Clerk, log: WarLog) -> None:
        self.before, self.domains, self.clerk, self.log = before, domains, clerk, log
        self.armies = Armies(domains)
        #: By target.
        self.open = dict(before.sieges)
        self._ended: list[EndedSiege] = []

    def sieges(self) -> list[Siege]:
        return [self.open[key] for key in sorted(self.open)]

    def tell(self, siege: Siege, news: Callable[[str, Side, Mention], Told], reason: str = "") -> None:
        """A line for each side, which names the other."""
        for side in SIDES:
            own, other = self.domains[siege.party(side)], self.domains[siege.party(side.enemy)]
            self.clerk.note(own, news(siege.id, side, other.mention), other=other, reason=reason)

    def announce(self, siege: Siege, news: Callable[[str, str, Mention], Told]) -> None:
        """Everybody who knows of both sides hears it."""
        target, besieger = self.domains[siege.target_id], self.domains[siege.besieger_id]
        self.clerk.note(target, news(siege.id, target.name, besieger.mention), other=besieger)

    def begin(self, home: Domain, march: March) -> None:
        target, order = self.domains[march.target_id], march.siege or SiegeOrder()
        key, month = self.clerk.new_id(target, "siege"), self.clerk.month
        siege = self.open[target.id] = Siege(
            key, target.id, home.id, march.id, order, month, STARTING_SUPPLIES
        )
        self.domains[home.id] = with_march(home, replace(march, stage=MarchStage.CAMPED))
        self.domains[target.id] = target.with_holdings(besieged=True)
        supplies = words.Supplies(supplies_of(target), STARTING_SUPPLIES)
        self.tell(siege, partial(words.began, order=order, supplies=supplies))
        self.announce(siege, words.laid)
        for ally, joined in self.armies.joiners(home.id, target.id):
            if joined.arrived:
                encamp(self.domains, home, (ally, joined), self.before.treaties, self.clerk)

    def fought(self, siege: Siege, fight: Fight, besieger_won: bool | None, last: bool = False) -> None:
        """After one of its battles, which None says was a draw. A storm's conquest is the caller's."""
        self.tell(siege, partial(words.fought, fight=fight, besieger_won=besieger_won, last=last))
        if besieger_won is False:
            self.end(siege, DEFEATS[fight])
        elif fight is Fight.ASSAULT:
            self.open[siege.target_id] = _spent(replace(siege, assaulted=True), Side.ATTACKER, Choice.ASSAULT)
        elif fight is Fight.SALLY:
            self.open[siege.target_id] = _spent(replace(siege, sallied=True), Side.DEFENDER, Choice.SALLY)

    def surrender(self, siege: Siege, ending: Ending) -> None:
        """The garrison lives, and stays. Ruling: rebels swear no fealty, so their surrender is a conquest."""
        sworn = siege.order.terms is SurrenderTerms.FEALTY and self.domains[siege.target_id].active
        self._close(siege, ending, sworn)
        send_guests_home(self.domains, self.armies, siege.target_id, self.clerk)
        if not sworn:
            self.domains[siege.target_id] = enlist_usurpers(self.domains[siege.target_id], self.clerk)
            self._take(siege, spared=True)
        self._send_home(siege)

    def storm(self, siege: Siege, seed: bytes) -> None:
        """Ruling: terms are for a surrender. A domain that is stormed is conquered."""
        self._close(siege, Ending.STORMED)
        send_guests_home(self.domains, self.armies, siege.target_id, self.clerk)
        self.log.spoils[seed] = self._take(siege, spared=False)
        self._send_home(siege)

    def end(self, siege: Siege, ending: Ending) -> None:
        self._close(siege, ending)
        self._send_home(siege)

    def lift_abandoned(self) -> None:
        """Those whose army has gone or lost its home, or whose target is no longer there to take."""
        for siege in self.sieges():
            home, target = self.domains[siege.besieger_id], self.domains[siege.target_id]
            march = camped_march(self.domains, siege)
            fallen = not (home.active and can_be_attacked(target))
            if home.status is Status.USURPED or home.id in self.log.conquests:
                self.end(siege, Ending.HOME_FELL)
            elif fallen or not (march and units_of(home, march)) or target.id in self.log.conquests:
                self.end(siege, Ending.WITHDRAWN)

    def lift_weak(self, among: Collection[str] | None = None) -> None:
        """``among`` has the targets at which anything may have changed."""
        for siege in (it for it in self.sieges() if among is None or it.target_id in among):
            armies = outside(self.armies, siege), inside(self.armies, siege.target_id)
            if not (self.at_the_table(siege) or is_enough(*armies, self.clerk.rules)):
                self.end(siege, Ending.TOO_WEAK)

    def at_the_table(self, siege: Siege) -> bool:
        return any(self.domains[siege.party(side)].holdings.engaged for side in SIDES)

    def into(self, world: World) -> World:
        """With the oaths that surrenders have brought."""
        ended, self._ended = self._ended, []
        world = world.with_domains(self.domains.values())
        world = replace(world, sieges=dict(self.open), ended_sieges=(*world.ended_sieges, *ended))
        for it in (each.siege for each in ended if each.sworn):
            amount, percent = it.order.amount, it.order.percent
            world = impose_fealty(
                world, it.besieger_id, it.target_id, self.clerk, amount=amount, percent=percent
            )
        return world

    def _close(self, siege: Siege, ending: Ending, sworn: bool = False) -> None:
        month = self.clerk.month
        self._ended.append(EndedSiege(self.open.pop(siege.target_id), month, ending, sworn))
        self.domains[siege.target_id] = self.domains[siege.target_id].with_holdings(besieged=False)
        self.tell(siege, partial(words.ended, ending=ending, sworn=sworn))
        target = self.domains[siege.target_id]
        for ally, _ in allies_at(self.armies, siege):
            told = words.ended(siege.id, Side.ATTACKER, target.mention, ending.public, sworn)
            self.clerk.note(ally, told, other=target)
        self.announce(
            siege, partial(words.over, ending=ending.public, sworn=sworn, months=month - siege.began)
        )

    def _take(self, siege: Siege, *, spared: bool) -> Spoils:
        home, target = siege.besieger_id, siege.target_id
        army, ruler = Party(home, Side.ATTACKER, (), march_id=siege.march_id), self.before.domains[home].ruler
        outcome = conquer(self.domains[home], army, self.domains[target], ruler, self.clerk, spared=spared)
        self.domains[home], self.domains[target], spoils = outcome
        self.log.conquests[target] = home
        return spoils

    def _send_home(self, siege: Siege) -> None:
        if march := camped_march(self.domains, siege):
            home, target = self.domains[siege.besieger_id], self.domains[siege.target_id]
            self.domains[home.id] = end_march(home, march, target, self.clerk)


def _spent(siege: Siege, side: Side, choice: Choice) -> Siege:
    chosen = siege.chosen(side)
    return siege.choosing(side, None) if chosen and chosen.choice is choice else siege
