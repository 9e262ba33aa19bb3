"""SOLAS behind the interface that every system shares."""

from collections.abc import Mapping, Sequence

from domains.rules.characters.fight import Action, Turn
from domains.rules.characters.log import Log
from domains.rules.characters.models import Contest, Outcome
from domains.rules.characters.system import System
from domains.rules.characters.systems.solas import checks, growth, health, options, requests, turns
from domains.rules.characters.systems.solas.deeds import Act
from domains.rules.characters.systems.solas.field import (
    Reach,
    SolasFight,
    SolasFighter,
    SolasState,
    able,
    damage_pool,
    usual_weapon,
)
from domains.rules.characters.systems.solas.pools import Pool
from domains.rules.characters.systems.solas.requests import SolasCheck, SolasDeclaration
from domains.rules.characters.systems.solas.sheet import Ability, SolasSheet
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
        return self._introduced(growth.create(self.tables, request, log), log)

    def npc(self, request: requests.SolasNpc, log: Log) -> SolasSheet:
        return self._introduced(growth.npc(self.tables, request), log)

    def _introduced(self, sheet: SolasSheet, log: Log) -> SolasSheet:
        self.admit(sheet)
        log.say(f"{self.summary(sheet)}.")
        return sheet

    def faults(self, sheet: SolasSheet) -> list[str]:
        return growth.faults(self.tables, sheet)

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

    def check(self, sheet: SolasSheet, request: SolasCheck, log: Log) -> Outcome:
        return checks.check(self.tables, sheet, request, log)

    def opposed(
        self,
        first: SolasSheet,
        first_request: SolasCheck,
        second: SolasSheet,
        second_request: SolasCheck,
        log: Log,
    ) -> Contest:
        with log.about(0):
            one = checks.check(self.tables, first, first_request, log, f"{log.contestants[0]}'s ")
        with log.about(1):
            other = checks.check(self.tables, second, second_request, log, f"{log.contestants[1]}'s ")
        return checks.contest(one, other, log)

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
        sheet = growth.levelled(self.tables, sheet, request.ability)
        log.say(f"Level {sheet.level}: {request.ability.title()} rises to {sheet.score(request.ability)}.")
        return sheet

    def after_fight(self, before: SolasSheet, after: SolasSheet, now: SolasSheet) -> SolasSheet:
        return health.after_fight(self.tables, before, after, now)

    def roll_odds(self, request: requests.SolasRoll) -> Odds:
        return Odds.of(Pool(self.tables.dice, request.dice, request.edge).exact())

    def check_odds(self, sheet: SolasSheet, request: SolasCheck) -> Odds:
        return Odds.of(checks.pool_for(self.tables, sheet, request).exact())

    def damage_odds(self, attacker: SolasSheet, defender: SolasSheet) -> Odds:
        weapon = usual_weapon(self.tables, attacker, defender)
        return Odds.of(damage_pool(self.tables, attacker, weapon, defender).exact())

    def enter(self, sheet: SolasSheet) -> SolasState:
        """Ruling: a fight starts with full Focus and loaded weapons."""
        return SolasState(sheet, stamina=self.tables.turn.stamina_at_start, focus=sheet.mind)

    def sheet_after(self, state: SolasState) -> SolasSheet:
        return state.sheet

    def standing(self, state: SolasState) -> bool:
        return able(self.tables, state.sheet)

    def condition(self, state: SolasState) -> str:
        parts = [health.describe(self.tables, state.sheet)]
        if self.standing(state):
            parts += [f"{state.stamina} Stamina", f"{state.focus} Focus"]
            parts += [f"{name} unloaded" for name in sorted(state.unloaded)]
        if state.place:
            parts.append(f"at {state.place} ft")
        return ", ".join(parts)

    def initiative(self, fight: SolasFight) -> list[Turn[SolasState]]:
        return turns.initiative(self.tables, fight)

    def begin_turn(self, fight: SolasFight, turn: Turn[SolasState]) -> None:
        for fighter in turn:
            turns.begin_turn(self.tables, fight, fighter)

    def end_turn(self, fight: SolasFight, turn: Turn[SolasState]) -> None:
        for fighter in turn:
            turns.end_turn(self.tables, fight, fighter)

    def actions(self, fight: SolasFight, actor: SolasFighter) -> list[Action]:
        return options.open_actions(Reach(self.tables, fight, actor))

    def default_action(self, fight: SolasFight, actor: SolasFighter) -> SolasDeclaration:
        return options.default_action(Reach(self.tables, fight, actor))

    def perform(self, fight: SolasFight, actor: SolasFighter, declared: SolasDeclaration) -> bool:
        Act(self.tables, fight, actor, declared).perform()
        return not declared.last
