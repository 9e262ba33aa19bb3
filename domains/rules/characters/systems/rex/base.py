"""All of Rex's game but its damage step, which Deadly Weapons replaces."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised
from domains.rules.characters.editions import Edition
from domains.rules.characters.fight import Action, Combatant, Fight, Side, Turn
from domains.rules.characters.log import Log
from domains.rules.characters.models import Contest, Model, Outcome
from domains.rules.characters.system import System, TablesT
from domains.rules.characters.systems.rex import actions, body, checks, creation, gear, injury, requests, rest
from domains.rules.characters.systems.rex.blows import Blows
from domains.rules.characters.systems.rex.checks import Attempt, Game
from domains.rules.characters.systems.rex.dice import successes_die
from domains.rules.characters.systems.rex.round import Round, roll_in_fight
from domains.rules.characters.systems.rex.sheet import Condition, RexSheet
from domains.rules.characters.systems.rex.stance import StanceT, melee_weapon
from domains.rules.characters.systems.rex.tables import Distance, RexTables, Stat
from domains.rules.dice.odds import Odds

SAVES = {Condition.PAIN: Stat.ENDURANCE, Condition.FEAR: Stat.CHARISMA}
#: Whole-turn moves to reach something Distant.
DISTANT_MOVES = 3


class RexBase(System[TablesT, RexSheet, StanceT]):
    sheet_model = RexSheet
    sheet_scores = (*(stat.value for stat in Stat), "experience")
    sheet_wounds = ("wounds", "other_damage", "conditions")
    creation_model = requests.RexCreation
    npc_model: ClassVar[type[Model]] = requests.RexNpc
    check_model = requests.RexCheck
    rest_model = requests.RexRest
    advance_model = requests.RexAdvance
    declaration_model = requests.RexDeclaration
    purchase_model = requests.RexPurchase
    advances_are_bought = True

    @abstractmethod
    def tables_in_play(self) -> RexTables:
        """Rex's tables, with whatever arms the system uses."""

    @abstractmethod
    def damage_step(
        self, fight: Fight[StanceT], striker: Combatant[StanceT], victim: Combatant[StanceT], missile: bool
    ) -> int:
        """Roll a hit, and give the damage that gets through."""

    @abstractmethod
    def protection(self, sheet: RexSheet) -> str:
        """A few words for the summary."""

    @cached_property
    def game(self) -> Game:
        tables = self.tables_in_play()
        if self.edition is Edition.FIRST:
            tables = tables.model_copy(update={"reach": ()})
        return Game(tables, self.rules.house(requests.RexHouseRules).rex_criticals)

    def create(self, request: requests.RexCreation, log: Log) -> RexSheet:
        return creation.create(self.game.tables, request, log)

    def npc(self, request: requests.RexNpc, log: Log) -> RexSheet:
        return creation.npc(self.game.tables, request, log)

    def faults(self, sheet: RexSheet) -> list[str]:
        return creation.faults(self.game.tables, sheet)

    def admit(self, sheet: RexSheet) -> None:
        creation.admit(self.game.tables, sheet)

    def summary(self, sheet: RexSheet) -> str:
        tables = self.game.tables
        who = f"{sheet.kind or 'NPC'}, CR {sheet.cr}" if sheet.is_npc else sheet.profession or "no profession"
        scores = ", ".join(f"{stat[:3].upper()} {sheet.score(stat)}" for stat in creation.FIGHTERS_ORDER)
        arms = [gear.in_hand(tables, sheet) or "unarmed", self.protection(sheet)]
        if gear.encumbered(tables, sheet):
            arms.append("encumbered")
        return f"{capitalised(who)}; {scores}; {', '.join(arms)}; {body.describe(tables, sheet)}"

    def choices(self) -> Mapping[str, Sequence[str]]:
        tables = self.game.tables
        return {
            "npcs": [*tables.people, *tables.creatures],
            "professions": list(tables.professions),
            "items": list(tables.items),
            "weapons": [name for name, item in tables.items.items() if item.kind in gear.WEAPONS],
            "lodging": list(tables.lodging),
        }

    def is_monster(self, sheet: RexSheet) -> bool:
        return sheet.is_npc or sheet.monstrous

    def check(self, sheet: RexSheet, request: requests.RexCheck, log: Log) -> Outcome:
        checks.refuse_npc(sheet)
        return checks.make(self.game, sheet, request, log)[0]

    def unrewarded(self, before: RexSheet, after: RexSheet, log: Log) -> RexSheet:
        if after.experience <= before.experience:
            return after
        log.say("That XP is the GM's to award, since the player chose to roll.")
        return after.changed(experience=before.experience)

    def opposed(
        self,
        first: RexSheet,
        first_request: requests.RexCheck,
        second: RexSheet,
        second_request: requests.RexCheck,
        log: Log,
    ) -> Contest:
        return checks.oppose(self.game, (first, second), (first_request, second_request), log)

    def check_odds(self, sheet: RexSheet, request: requests.RexCheck) -> Odds:
        checks.refuse_npc(sheet)
        tried = checks.attempt(self.game.tables, sheet, request)
        return Odds.of(successes_die(sheet.score(tried.stat) + tried.modifier, tried.sway.edge))

    def rest(self, sheet: RexSheet, request: requests.RexRest, log: Log) -> RexSheet:
        return rest.rest(self.game.tables, sheet, request, log)

    def pass_days(self, sheet: RexSheet, days: int, log: Log) -> RexSheet:
        return rest.pass_days(self.game.tables, sheet, days, log)

    def advance(self, sheet: RexSheet, request: requests.RexAdvance, log: Log) -> RexSheet:
        """Spending experience to test a stat."""
        if sheet.experience < request.points:
            raise Illegal(
                f"That takes {request.points} XP and the character has {sheet.experience}. "
                "The GM awards XP on the sheet."
            )
        stat, score = request.stat, sheet.score(request.stat)
        if score >= 20:
            raise Illegal(f"No d20 rolls above {stat.title()} {score}. Test another stat.")
        spent = 0
        while spent < request.points and score < 20:
            spent += 1
            rises = log.roll(f"the test of {stat.title()}", 20) > score
            score += rises
            log.say(f"{stat.title()} {'rises to' if rises else 'stays at'} {score}.")
        return sheet.changed(**{stat.value: score}, experience=sheet.experience - spent)

    def prices(self) -> Mapping[str, int]:
        return self.game.tables.prices

    def buy(self, sheet: RexSheet, request: requests.RexPurchase, log: Log) -> RexSheet:
        return creation.buy(self.game.tables, sheet, request, log)

    def after_fight(self, before: RexSheet, after: RexSheet, now: RexSheet) -> RexSheet:
        return injury.after_fight(self.game.tables, before, after, now)

    def sheet_after(self, state: StanceT) -> RexSheet:
        return state.sheet

    def standing(self, state: StanceT) -> bool:
        return state.standing

    def condition(self, state: StanceT) -> str:
        return body.describe(self.game.tables, state.sheet)

    def initiative(self, fight: Fight[StanceT]) -> list[Turn[StanceT]]:
        """The order of declaring: NPCs, then the players in answer. The dice order what follows."""
        if fight.round == 1:
            self._take_positions(fight)
        for fighter in filter(self.active, fight.fighters):
            # Ruling: when the GM says who starts, only that side declares in the first round.
            surprised = fight.round == 1 and fight.first is fighter.side.enemy
            weapon = melee_weapon(self.game.tables, fighter.state)
            fighter.change(intent=None, surprised=surprised, weapon=weapon)
            if not surprised:
                self.recover(fight, fighter)
        ready = [each for each in fight.fighters if self.active(each) and not each.state.surprised]
        return [[each for each in ready if each.player is player] for player in (False, True)]

    def recover(self, fight: Fight[StanceT], fighter: Combatant[StanceT]) -> None:
        """At the start of a round, any success on its save ends pain or fear."""
        for condition, stat in SAVES.items():
            sheet = fighter.state.sheet
            if condition not in sheet.conditions or sheet.is_npc:
                continue
            if roll_in_fight(self.game, fight, fighter, Attempt(stat), f"save against {condition}").successes:
                fighter.change(sheet=fighter.state.sheet.free_of(condition))
                fight.log.say(f"{fighter.name} masters the {condition}.")

    def actions(self, fight: Fight[StanceT], actor: Combatant[StanceT]) -> list[Action]:
        allies = self.allies(fight, actor) if actor.player else []
        return actions.open_actions(self.game.tables, actor, self.foes(fight, actor), allies)

    def can_act(self, fight: Fight[StanceT], actor: Combatant[StanceT]) -> bool:
        """Anyone may defend."""
        return True

    def default_action(self, fight: Fight[StanceT], actor: Combatant[StanceT]) -> requests.RexDeclaration:
        rank = fight.side(actor.side).index(actor)
        return actions.default_action(self.game.tables, actor, self.foes(fight, actor), rank)

    def perform(
        self, fight: Fight[StanceT], actor: Combatant[StanceT], declared: requests.RexDeclaration
    ) -> bool:
        actions.declare(self.game.tables, fight, actor, declared)
        return False

    def end_round(self, fight: Fight[StanceT]) -> None:
        this_round = Round(self.game, fight, list(filter(self.active, fight.fighters)))
        Blows(self.game, fight, self.damage_step).land(this_round.roll())
        this_round.move()

    def strike_dead(self, fighter: Combatant[StanceT]) -> None:
        """It lies where it stood, since somebody may be advancing on it."""
        fighter.change(sheet=fighter.state.sheet.changed(dead=True))

    def _take_positions(self, fight: Fight[StanceT]) -> None:
        tables, feet = self.game.tables, fight.distance
        if tables.distance(feet) is Distance.DISTANT:
            feet = DISTANT_MOVES * tables.distances.far
        for fighter in fight.side(Side.DEFENDER):
            fighter.change(position=feet)
