"""The steps of a close that belong to sieges, in the order in which ``march_armies`` takes them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import filterfalse
from typing import TypeVar

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import SIDES
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.clash import Clash, Contingent
from domains.rules.realm.battles.war_log import Fought
from domains.rules.realm.effects.payments import book_payment
from domains.rules.realm.journal.wording import sieges as words
from domains.rules.realm.marches.least_force import least_heads
from domains.rules.realm.marches.travel import tell
from domains.rules.realm.marches.troops_and_engines import heads_of
from domains.rules.realm.marches.war import Route, War
from domains.rules.realm.sieges import forces
from domains.rules.realm.sieges.choices import standing_choice
from domains.rules.realm.sieges.course import Course
from domains.rules.realm.sieges.state import Choice, Ending, Fight, Siege
from domains.rules.realm.sieges.stewards import Post, has_a_steward, stewards_choices
from domains.rules.realm.sieges.supplies import (
    HUNGER_DIE,
    RATIONS,
    after_hunger,
    end_by_hunger,
    supplies_of,
    with_supplies,
)

Key = TypeVar("Key")


class Sieges(Course):
    """Those of a close, with each side's choice and the armies that arrive."""

    def __init__(self, war: War) -> None:
        super().__init__(war.before, war.domains, war.clerk, war.log)
        self.war = war
        #: By the siege's id and the side. One that is not here holds.
        self._choices: dict[tuple[str, Side], Choice] = {}
        #: The ids of the sieges whose defenders are players who gave no choice.
        self._silent: set[str] = set()
        #: The targets at which there has been a battle since the least force was judged.
        self._bloodied: set[str] = set()

    def take_choices(self, aid: Mapping[str, Sequence[Route]]) -> None:
        """Surrender, withdrawal, and then relief and sally. ``aid`` is what arrives, by target."""
        self.lift_abandoned()
        self.lift_weak()
        for siege in filter(self.at_the_table, self.sieges()):
            self.tell(siege, words.stood_still)
        relief = {
            key: [it for route in aid.get(key, ()) for it in self.war.columns(route)] for key in self.open
        }
        self._gather_choices(relief)
        for siege in self._choosing(Side.DEFENDER, Choice.SURRENDER):
            self.surrender(siege, Ending.SURRENDERED)
        for siege in filterfalse(self._is_caught, self._choosing(Side.ATTACKER, Choice.WITHDRAW)):
            self.end(siege, Ending.WITHDRAWN)
        self.lift_abandoned()
        self._attack_the_camps(self._going_on(), relief, self._choosing(Side.DEFENDER, Choice.SALLY))
        for siege in self._choosing(Side.ATTACKER, Choice.WITHDRAW):
            self.end(siege, Ending.WITHDRAWN)

    def _is_caught(self, siege: Siege) -> bool:
        if self._choices.get((siege.id, Side.DEFENDER)) is not Choice.SALLY or siege.has_made(Choice.SALLY):
            return False
        armies = forces.outside(self.armies, siege), forces.inside(self.armies, siege.target_id)
        return not forces.gets_away(*armies, self.clerk.rules)

    def get_past_besiegers(self, routes: Sequence[Route]) -> list[Route]:
        """A later enemy fights the besieger first. Returns those whose way to the target is clear."""
        clashes, barred = {}, set[Route]()
        for route in routes:
            if siege := self.open.get(route[1]):
                barred.add(route)
                if self.before.are_friends(route[0], siege.besieger_id):
                    tell(self.clerk, *self.war.ends(route), words.besieged_by_friends)
                else:
                    columns = self.war.columns_against(route, siege.besieger_id)
                    clashes[route] = siege, self._against_the_camp(siege, columns)
        for route, (siege, fought) in self._fight(clashes).items():
            self.fought(siege, Fight.CHALLENGE, fought.won_by(Side.DEFENDER))
            if fought.victor is Side.ATTACKER:
                barred.remove(route)
        return [route for route in routes if route not in barred]

    def assault(self) -> None:
        self._judge_after_battles()
        clashes = {}
        for siege in self._choosing(Side.ATTACKER, Choice.ASSAULT):
            armies = forces.outside(self.armies, siege), forces.inside(self.armies, siege.target_id)
            clashes[siege.id] = siege, forces.assault(*armies, self.clerk.rules)
        for siege, fought in self._fight(clashes).values():
            self.fought(siege, Fight.ASSAULT, fought.won_by(Side.ATTACKER))
            if fought.victor is Side.ATTACKER:
                self.storm(siege, fought.seed)
        self._judge_after_battles()

    def hunger(self) -> None:
        ends = {it.target_id: ending for it in self._going_on() if (ending := self._go_hungry(it))}
        starved = [self.open[key] for key, ending in ends.items() if ending is Ending.STARVED]
        desperate = [it for it in starved if it.id in self._silent and not it.sallied]
        self._attack_the_camps(desperate, {}, desperate, last=True)
        for siege, ending in [(self.open[key], ending) for key, ending in ends.items() if key in self.open]:
            if ending is Ending.STARVED:
                self.surrender(siege, ending)
            else:
                self.end(siege, ending)
        for siege in self._going_on():
            self.announce(siege, partial(words.goes_on, months=self.clerk.month - siege.began))
            self.open[siege.target_id] = siege.next_month()
        self.lift_abandoned()

    def camp(self, route: Route) -> None:
        """The army has found a wall that counts. One whose home has just fallen begins nothing."""
        home, ordered, target = self.war.ends(route)
        if home.id in self.log.conquests:
            return
        if forces.is_enough(self.war.columns(route), forces.inside(self.armies, target.id), self.clerk.rules):
            self.begin(home, self.war.march(route) or ordered)
            return
        least = least_heads(target, self.clerk.rules)
        self.clerk.note(home, words.too_weak_to_begin(target.mention, least), other=target)
        self.clerk.note(target, words.army_turned_away(home.mention), other=home)

    def _judge_after_battles(self) -> None:
        self.lift_abandoned()
        self.lift_weak(self._bloodied)
        self._bloodied.clear()

    def _going_on(self) -> list[Siege]:
        """Ruling: while either domain is in a battle at the table, its siege stands still."""
        return [each for each in self.sieges() if not self.at_the_table(each)]

    def _choosing(self, side: Side, choice: Choice) -> list[Siege]:
        chose = (each for each in self.sieges() if self._choices.get((each.id, side)) is choice)
        return [each for each in chose if not each.has_made(choice)]

    def _gather_choices(self, relief: Mapping[str, list[Contingent]]) -> None:
        posts = []
        for siege in self._going_on():
            for side in SIDES:
                domain = self.domains[siege.party(side)]
                players = self.before.players_of(domain.id)
                if chosen := standing_choice(siege, side, domain, players):
                    self._choices[siege.id, side] = chosen.choice
                    continue
                if players and domain.active and side is Side.DEFENDER:
                    self._silent.add(siege.id)
                if has_a_steward(domain, side):
                    posts.append(Post(siege, side, bool(players), relief[siege.target_id]))
        for post, choice in zip(posts, stewards_choices(posts, self.armies, self.clerk.rules), strict=True):
            self._choices[post.siege.id, post.side] = choice
            if choice is not Choice.HOLD:
                self.clerk.note(self.domains[post.siege.party(post.side)], words.steward_chose(choice))

    def _attack_the_camps(
        self,
        sieges: Sequence[Siege],
        relief: Mapping[str, list[Contingent]],
        sallying: Sequence[Siege],
        last: bool = False,
    ) -> None:
        """One battle at each. The garrison joins only if it sallies."""
        clashes, sallies = {}, {each.id for each in sallying}
        for siege in sieges:
            garrison = forces.inside(self.armies, siege.target_id) if siege.id in sallies else []
            fight = Fight.SALLY if forces.troops_of(garrison) else Fight.RELIEF
            if forces.troops_of(attackers := [*garrison, *relief.get(siege.target_id, ())]):
                clashes[siege.id, fight] = siege, self._against_the_camp(siege, attackers)
        for (_, fight), (siege, fought) in self._fight(clashes).items():
            self.fought(siege, fight, fought.won_by(Side.DEFENDER), last)

    def _against_the_camp(self, siege: Siege, attackers: forces.Columns) -> Clash:
        return forces.against_the_camp(attackers, forces.outside(self.armies, siege), self.clerk.rules)

    def _fight(self, clashes: Mapping[Key, tuple[Siege, Clash]]) -> dict[Key, tuple[Siege, Fought]]:
        """Those that cannot be fought are left out, and the report says so."""
        sound = {key: each for key, each in clashes.items() if self._can_be_fought(*each)}
        self._bloodied.update(siege.target_id for siege, _ in sound.values())
        battles = self.war.fight(clash for _, clash in sound.values())
        return {key: (sound[key][0], fought) for key, fought in zip(sound, battles, strict=True)}

    def _can_be_fought(self, siege: Siege, clash: Clash) -> bool:
        try:
            self.war.marshal.muster(clash.battle)
        except Illegal as refusal:
            self.tell(siege, words.came_to_no_battle)
            self.clerk.note(self.domains[siege.target_id], words.cannot_be_fought(str(refusal)))
            return False
        return True

    def _go_hungry(self, siege: Siege) -> Ending | None:
        clerk, target = self.clerk, self.domains[siege.target_id]
        before = words.Supplies(supplies_of(target), siege.besieger_supplies)
        defender = after_hunger(before.defender, clerk.gm_roll(target, "hunger", HUNGER_DIE))
        besieger, paid = before.besieger, siege.order.supplied and self._pay_for_rations(siege)
        if not paid:
            besieger = after_hunger(besieger, clerk.gm_roll(target, "besieger hunger", HUNGER_DIE))
        if defender != before.defender:
            self.domains[target.id] = with_supplies(target, defender)
        if besieger != before.besieger:
            self.open[target.id] = replace(siege, besieger_supplies=besieger)
        self.tell(siege, partial(words.hungered, before=before, after=words.Supplies(defender, besieger)))
        return end_by_hunger(defender, besieger)

    def _pay_for_rations(self, siege: Siege) -> bool:
        """In full or not at all. Ruling: a home that is itself besieged can send nothing."""
        home, target = self.domains[siege.besieger_id], self.domains[siege.target_id]
        price = RATIONS * heads_of(forces.troops_of(forces.outside(self.armies, siege)))
        if home.besieged or price > home.treasury:
            self.clerk.note(
                home, words.unsupplied(siege.id, target.mention, price, home.besieged), other=target
            )
            return False
        told = words.supplied(target.mention, price)
        self.domains[home.id] = book_payment(home, -price, told, target, target.hidden, self.clerk)
        return True
