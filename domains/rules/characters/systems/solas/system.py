"""SOLAS: making characters, their checks, and the turns of a fight."""

from collections.abc import Mapping, Sequence

from domains.rules.base.refusal import Illegal, row
from domains.rules.characters.contests import decided, higher
from domains.rules.characters.fight import Action, Side, Turn
from domains.rules.characters.log import Log
from domains.rules.characters.models import Contest, Outcome
from domains.rules.characters.purses import purse_faults
from domains.rules.characters.system import System
from domains.rules.characters.systems.solas import actions, field, health, requests
from domains.rules.characters.systems.solas.field import SolasFight, SolasFighter, SolasState
from domains.rules.characters.systems.solas.pools import Pool, pool_of, successes
from domains.rules.characters.systems.solas.requests import SolasCheck, SolasDeclaration
from domains.rules.characters.systems.solas.sheet import HIGHEST_SCORE, Ability, SolasSheet
from domains.rules.characters.systems.solas.tables import SolasTables
from domains.rules.dice.odds import Odds


class Solas(System[SolasTables, SolasSheet, SolasState]):
    name = "solas"
    title = "SOLAS"

    tables_model = SolasTables
    sheet_model = SolasSheet
    sheet_scores = ("level", "strength", "dexterity", "constitution", "mind")
    sheet_wounds = ("heart_lost", "exhaustion")
    creation_model = requests.SolasCreation
    npc_model = requests.SolasNpc
    check_model = SolasCheck
    rest_model = requests.SolasRest
    advance_model = requests.SolasAdvance
    declaration_model = SolasDeclaration
    odds_model = requests.SolasRoll
    roll_counts = check_counts = "Successes"

    def create(self, request: requests.SolasCreation, log: Log) -> SolasSheet:
        ability = request.ability or list(Ability)[log.roll("the best ability", len(Ability)) - 1]
        weapons = request.weapons or self.tables.kit.starting
        return self._introduced(self._favouring(ability, level=1).changed(weapons=weapons), log)

    def npc(self, request: requests.SolasNpc, log: Log) -> SolasSheet:
        stock = row(self.tables.npcs, request.kind, "NPC")
        sheet = self._favouring(stock.ability, request.level).changed(
            weapons=stock.weapons, resistances=request.resistances, weaknesses=request.weaknesses
        )
        return self._introduced(sheet, log)

    def _favouring(self, ability: Ability, level: int) -> SolasSheet:
        scores = {each.value: self.tables.abilities.start for each in Ability}
        scores[ability] += self.tables.abilities.points_at(level)
        return SolasSheet().changed(level=level, **scores)

    def _introduced(self, sheet: SolasSheet, log: Log) -> SolasSheet:
        self.admit(sheet)
        log.say(f"{self.summary(sheet)}.")
        return sheet

    def faults(self, sheet: SolasSheet) -> list[str]:
        abilities, deadly = self.tables.abilities, self.tables.exhaustion.deadly
        start = abilities.start
        found = [
            f"{ability.title()} is {sheet.score(ability)}, and no ability starts below {start}."
            for ability in Ability
            if sheet.score(ability) < start
        ]
        total = sum(map(sheet.score, Ability))
        budget = start * len(Ability) + abilities.points_at(sheet.level)
        if total != budget:
            found.append(
                f"The abilities add up to {total}, and at level {sheet.level} they add up to {budget}."
            )
        if sheet.resistances:
            found.append("Only the GM can grant a resistance.")
        if sheet.exhaustion > deadly:
            found.append(f"Exhaustion is {sheet.exhaustion}, and {deadly} is deadly.")
        return found + purse_faults(sheet)

    def admit(self, sheet: SolasSheet) -> None:
        for weapon in sheet.weapons:
            self.tables.admit_weapon(weapon)
        for damage_type in (*sheet.resistances, *sheet.weaknesses):
            self.tables.admit_damage_type(damage_type)

    def summary(self, sheet: SolasSheet) -> str:
        scores = ", ".join(f"{ability.title()} {sheet.score(ability)}" for ability in Ability)
        weapons = ", ".join(weapon.name for weapon in sheet.weapons) or "unarmed"
        speed, wounds = health.speed(self.tables, sheet), health.describe(self.tables, sheet)
        return f"Level {sheet.level}; {scores}; Speed {speed} ft; {weapons}; {wounds}"

    def choices(self) -> Mapping[str, Sequence[str]]:
        tables = self.tables
        return {"npcs": [*tables.npcs], "ranges": [*tables.ranges], "damage_types": tables.every_damage_type}

    def is_monster(self, sheet: SolasSheet) -> bool:
        return bool(sheet.resistances)

    def check(self, sheet: SolasSheet, request: SolasCheck, log: Log, whose: str = "") -> Outcome:
        pool, label = self._pool(sheet, request), f"{whose}{request.ability.title()} check"
        scored = pool.roll(log, label)
        log.say(f"{label} ({pool}): {successes(scored)}.")
        return Outcome(scored, scored >= request.needed, sheet)

    def _pool(self, sheet: SolasSheet, request: SolasCheck) -> Pool:
        health.refuse_fading(self.tables, sheet)
        return pool_of(self.tables, sheet, request.ability, request.edge, request.modifier)

    def opposed(
        self,
        first: SolasSheet,
        first_request: SolasCheck,
        second: SolasSheet,
        second_request: SolasCheck,
        log: Log,
    ) -> Contest:
        """More successes wins. Ruling: a tie changes nothing."""
        with log.about(0):
            one = self.check(first, first_request, log, f"{log.contestants[0]}'s ")
        with log.about(1):
            other = self.check(second, second_request, log, f"{log.contestants[1]}'s ")
        return decided(one, other, higher(one.value, other.value), log)

    def rest(self, sheet: SolasSheet, request: requests.SolasRest, log: Log) -> SolasSheet:
        sheet = health.after_rest(self.tables, sheet, request)
        log.say(f"{request.kind.title()}: {health.describe(self.tables, sheet)}.")
        return sheet

    def pass_days(self, sheet: SolasSheet, days: int, log: Log) -> SolasSheet:
        if days > 0 and (sheet.heart_lost or sheet.exhaustion):
            sheet = health.rested(self.tables, sheet, nights=days)
            log.say(f"Rested: {health.describe(self.tables, sheet)}.")
        return sheet

    def advance(self, sheet: SolasSheet, request: requests.SolasAdvance, log: Log) -> SolasSheet:
        health.refuse_fading(self.tables, sheet)
        ability = request.ability
        score = sheet.score(ability) + self.tables.abilities.points_a_level
        if score > HIGHEST_SCORE:
            raise Illegal(f"{ability.title()} cannot rise above {HIGHEST_SCORE}.")
        sheet = sheet.changed(level=sheet.level + 1, **{ability.value: score})
        log.say(f"Level {sheet.level}: {ability.title()} rises to {score}.")
        return sheet

    def after_fight(self, before: SolasSheet, after: SolasSheet, now: SolasSheet) -> SolasSheet:
        return health.after_fight(self.tables, before, after, now)

    def roll_odds(self, request: requests.SolasRoll) -> Odds:
        return Odds.of(Pool(self.tables.dice, request.dice, request.edge).exact())

    def check_odds(self, sheet: SolasSheet, request: SolasCheck) -> Odds:
        return Odds.of(self._pool(sheet, request).exact())

    def damage_odds(self, attacker: SolasSheet, defender: SolasSheet) -> Odds:
        weapon = field.usual_weapon(self.tables, attacker, defender)
        return Odds.of(field.damage_pool(self.tables, attacker, weapon, defender).exact())

    def enter(self, sheet: SolasSheet) -> SolasState:
        """Ruling: a fight starts with full Focus and loaded weapons."""
        return SolasState(sheet, stamina=self.tables.turn.stamina_at_start, focus=sheet.mind)

    def sheet_after(self, state: SolasState) -> SolasSheet:
        return state.sheet

    def standing(self, state: SolasState) -> bool:
        return field.able(self.tables, state.sheet)

    def condition(self, state: SolasState) -> str:
        parts = [health.describe(self.tables, state.sheet)]
        if self.standing(state):
            parts += [f"{state.stamina} Stamina", f"{state.focus} Focus"]
            parts += [f"{name} unloaded" for name in sorted(state.unloaded)]
        if state.place:
            parts.append(f"at {state.place} ft")
        return ", ".join(parts)

    def initiative(self, fight: SolasFight) -> list[Turn[SolasState]]:
        """Players who beat the enemies' best check open the fight; from then on whole groups alternate."""
        lead = fight.first or _players_side(fight)
        players, enemies = fight.side(lead), fight.side(lead.enemy)
        if fight.round == 1:
            for defender in fight.side(Side.DEFENDER):
                defender.change(place=fight.distance)
            if fight.first is None:
                checks = {each: self._dexterity(fight, each) for each in (*players, *enemies)}
                best = max(checks[enemy] for enemy in enemies)
                players = [player for player in players if checks[player] > best]
                fight.log.say(f"First to act: {', '.join(each.name for each in players or enemies)}.")
        return [players, enemies]

    def _dexterity(self, fight: SolasFight, fighter: SolasFighter) -> int:
        if not field.able(self.tables, fighter.state.sheet):
            return 0
        pool = pool_of(self.tables, fighter.state.sheet, Ability.DEXTERITY)
        scored = pool.roll(fight.log, f"{fighter.name}'s initiative")
        fight.log.say(f"{fighter.name} rolls {successes(scored)} for initiative.")
        return scored

    def begin_turn(self, fight: SolasFight, turn: Turn[SolasState]) -> None:
        for fighter in turn:
            state, rule = fighter.state, self.tables.turn
            fighter.change(
                stamina=min(rule.stamina_most, state.stamina + rule.stamina_gained),
                focus=min(state.sheet.mind, state.focus + rule.focus_gained),
            )
            if health.fading(self.tables, state.sheet):
                fighter.change(sheet=health.wearied(self.tables, state.sheet, 1))
                fight.log.say(f"{fighter.name} is fading: exhaustion {fighter.state.sheet.exhaustion}.")

    def end_turn(self, fight: SolasFight, turn: Turn[SolasState]) -> None:
        """Ruling: the fading die only as their turn ends, so an ally has that turn to heal them."""
        for fighter in turn:
            sheet = fighter.state.sheet
            if fighter.state.feet_left:
                fighter.change(feet_left=0)
            if health.fading(self.tables, sheet) and health.spent(self.tables, sheet):
                fighter.change(sheet=sheet.changed(dead=True))
                fight.log.say(f"{fighter.name} dies.")

    def actions(self, fight: SolasFight, actor: SolasFighter) -> list[Action]:
        return actions.open_actions(field.Reach(self.tables, fight, actor))

    def can_act(self, fight: SolasFight, actor: SolasFighter) -> bool:
        """Anyone with Focus may concentrate."""
        return bool(actor.state.focus) or super().can_act(fight, actor)

    def default_action(self, fight: SolasFight, actor: SolasFighter) -> SolasDeclaration:
        return actions.default_action(field.Reach(self.tables, fight, actor))

    def perform(self, fight: SolasFight, actor: SolasFighter, declared: SolasDeclaration) -> bool:
        actions.Act(self.tables, fight, actor, declared).perform()
        return not declared.last


def _players_side(fight: SolasFight) -> Side:
    """Ruling: with player characters on both sides or on neither, the attackers take the players' part."""
    sides = {fighter.side for fighter in fight.fighters if fighter.player}
    return sides.pop() if len(sides) == 1 else Side.ATTACKER
