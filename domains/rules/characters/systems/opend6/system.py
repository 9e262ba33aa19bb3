"""Minimal OpenD6 behind the shared interface."""

from collections.abc import Mapping, Sequence

from domains.rules.characters.fight import Action
from domains.rules.characters.log import Log
from domains.rules.characters.models import Contest, Outcome
from domains.rules.characters.purses import purse_faults
from domains.rules.characters.system import System
from domains.rules.characters.systems.opend6 import (
    actions,
    advancement,
    attacks,
    checks,
    creation,
    healing,
    turns,
)
from domains.rules.characters.systems.opend6.arms import UNARMED, Arms, arms_of
from domains.rules.characters.systems.opend6.requests import (
    Advance,
    Check,
    CodeOdds,
    Creation,
    Npc,
    OpenD6Declaration,
    Rest,
)
from domains.rules.characters.systems.opend6.sheet import OpenD6Sheet, admit
from domains.rules.characters.systems.opend6.state import Fighter, Skirmish, State
from domains.rules.characters.systems.opend6.tables import (
    Attribute,
    Combat,
    OpenD6HouseRules,
    OpenD6Tables,
    Wound,
    words,
)
from domains.rules.characters.systems.opend6.wounds import after_fight, at_level
from domains.rules.dice.odds import Odds


class OpenD6(System[OpenD6Tables, OpenD6Sheet, State]):
    name = "opend6"
    title = "Minimal OpenD6"

    tables_model = OpenD6Tables
    house_model = OpenD6HouseRules
    sheet_model = OpenD6Sheet
    sheet_scores = ("might", "agility", "wit", "charm", "hero_points", "character_points")
    sheet_wounds = (
        "wound",
        "unconscious",
        "minutes_out",
        "rested_days",
        "dying_rounds",
        "treated_today",
        "used_perks",
    )
    creation_model = Creation
    npc_model = Npc
    check_model = Check
    rest_model = Rest
    advance_model = Advance
    declaration_model = OpenD6Declaration
    odds_model = CodeOdds
    roll_counts, check_counts = "Total", None
    advances_are_bought = True

    def create(self, request: Creation, log: Log) -> OpenD6Sheet:
        return creation.create(request, self.tables, log)

    def npc(self, request: Npc, log: Log) -> OpenD6Sheet:
        return creation.npc(request.kind, self.tables)

    def faults(self, sheet: OpenD6Sheet) -> list[str]:
        return [*creation.faults(sheet, self.tables), *purse_faults(sheet)]

    def admit(self, sheet: OpenD6Sheet) -> None:
        admit(sheet, self.tables)

    def summary(self, sheet: OpenD6Sheet) -> str:
        arms = self._arms(sheet)
        best = arms.attacks[0]
        parry = "" if arms.parry is None else f"Parry {arms.parry.in_pips}, "
        parts = (
            ", ".join(f"{attribute.title()} {sheet.attribute(attribute)}" for attribute in Attribute),
            f"Dodge {arms.dodge.in_pips}, Block {arms.block.in_pips}, {parry}Soak {arms.soak}",
            f"{words(best.name)} {best.skill}, damage {best.damage}",
            f"{words(sheet.scale)} scale" if arms.scale else "",
            f"Hero Points {sheet.hero_points}",
            sheet.health,
        )
        return "; ".join(filter(None, parts))

    def choices(self) -> Mapping[str, Sequence[str]]:
        tables = self.tables
        return {
            "skills": list(tables.skills),
            "scores": [*(attribute.value for attribute in Attribute), *tables.skills],
            "perks": list(tables.perks),
            "complications": list(tables.complications),
            "weapons": [name for name, weapon in tables.weapons.items() if not weapon.innate],
            "attacks": [UNARMED, *tables.weapons],
            "armour": list(tables.armour),
            "scales": list(tables.scales),
            "difficulties": list(tables.difficulties),
            "npcs": list(tables.npcs),
        }

    def is_monster(self, sheet: OpenD6Sheet) -> bool:
        return bool(sheet.extra_armour or self.tables.scales.get(sheet.scale))

    def check(self, sheet: OpenD6Sheet, request: Check, log: Log) -> Outcome:
        return checks.check(sheet, request, self.tables, log)

    def opposed(
        self, first: OpenD6Sheet, first_request: Check, second: OpenD6Sheet, second_request: Check, log: Log
    ) -> Contest:
        return checks.opposed(first, first_request, second, second_request, self.tables, log)

    def rest(self, sheet: OpenD6Sheet, request: Rest, log: Log) -> OpenD6Sheet:
        return healing.rest(sheet, request, self.tables, log)

    def pass_days(self, sheet: OpenD6Sheet, days: int, log: Log) -> OpenD6Sheet:
        """A month closes between sessions, so it also renews the once-a-session perks."""
        return healing.rest_days(sheet.changed(used_perks=()), days, self.tables, log)

    def advance(self, sheet: OpenD6Sheet, request: Advance, log: Log) -> OpenD6Sheet:
        self.admit(sheet)
        return advancement.advance(sheet, request, self.tables, log)

    def after_fight(self, before: OpenD6Sheet, after: OpenD6Sheet, now: OpenD6Sheet) -> OpenD6Sheet:
        return after_fight(before, after, now)

    def roll_odds(self, request: CodeOdds) -> Odds:
        return checks.code_odds(request.code)

    def check_odds(self, sheet: OpenD6Sheet, request: Check) -> Odds:
        return checks.check_odds(sheet, request, self.tables)

    def damage_odds(self, attacker: OpenD6Sheet, defender: OpenD6Sheet) -> Odds:
        return attacks.damage_odds(self._arms(attacker), self._arms(defender), self._combat)

    def enter(self, sheet: OpenD6Sheet) -> State:
        return State(sheet, self._arms(sheet), sheet.defence)

    def sheet_after(self, state: State) -> OpenD6Sheet:
        return state.sheet

    def standing(self, state: State) -> bool:
        return not state.sheet.down

    def condition(self, state: State) -> str:
        if not self.standing(state):
            return state.sheet.health
        stances = {", dodging": state.full_dodge is not None, ", reckless": state.reckless}
        return state.sheet.health + "".join(text for text, holds in stances.items() if holds)

    def initiative(self, fight: Skirmish) -> list[list[Fighter]]:
        return turns.initiative(fight, list(filter(self.active, fight.fighters)), self.tables)

    def actions(self, fight: Skirmish, actor: Fighter) -> list[Action]:
        return actions.open_actions(fight, actor, self.foes(fight, actor), self.tables)

    def default_action(self, fight: Skirmish, actor: Fighter) -> OpenD6Declaration:
        return actions.default_action(fight, actor, self.foes(fight, actor), self.tables)

    def perform(self, fight: Skirmish, actor: Fighter, declared: OpenD6Declaration) -> bool:
        return actions.perform(fight, actor, declared, self._combat, self.tables)

    def begin_turn(self, fight: Skirmish, turn: list[Fighter]) -> None:
        for fighter in turn:
            turns.begin_turn(fighter)

    def end_round(self, fight: Skirmish) -> None:
        turns.end_round(fight, self.tables)

    def end_fight(self, fight: Skirmish) -> None:
        """Ruling: the minute that ends a stun passes as soon as the fight does."""
        for fighter in fight.fighters:
            turns.shake_off_stun(fight, fighter)

    def strike_dead(self, fighter: Fighter) -> None:
        fighter.change(sheet=at_level(fighter.state.sheet, Wound.DEAD))

    @property
    def _combat(self) -> Combat:
        return self.rules.house(OpenD6HouseRules).opend6_combat

    def _arms(self, sheet: OpenD6Sheet) -> Arms:
        self.admit(sheet)
        return arms_of(sheet, self.tables)
