"""Minimal OpenD6 behind the shared interface, with its checks and the order of a round."""

from collections.abc import Mapping, Sequence

from domains.rules.base.refusal import Illegal, row
from domains.rules.characters.fight import Action
from domains.rules.characters.log import Log
from domains.rules.characters.models import Contest, Outcome
from domains.rules.characters.purses import purse_faults
from domains.rules.characters.system import System
from domains.rules.characters.systems.opend6 import actions, advancement, attacks, creation, healing, requests
from domains.rules.characters.systems.opend6.arms import UNARMED, Arms, arms_of
from domains.rules.characters.systems.opend6.codes import Code
from domains.rules.characters.systems.opend6.rolls import Attempt, Throw, attempt
from domains.rules.characters.systems.opend6.sheet import OpenD6Sheet, admit, code_for, perks_of
from domains.rules.characters.systems.opend6.state import Fighter, Skirmish, State, lost_dice
from domains.rules.characters.systems.opend6.tables import (
    Attribute,
    Combat,
    OpenD6HouseRules,
    OpenD6Tables,
    Wound,
    words,
)
from domains.rules.characters.systems.opend6.wounds import after_fight, at_level, linger, penalty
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
    creation_model = requests.Creation
    npc_model = requests.Npc
    check_model = requests.Check
    rest_model = requests.Rest
    advance_model = requests.Advance
    declaration_model = requests.OpenD6Declaration
    odds_model = requests.CodeOdds
    roll_counts, check_counts = "Total", None
    advances_are_bought = True

    def create(self, request: requests.Creation, log: Log) -> OpenD6Sheet:
        return creation.create(request, self.tables, log)

    def npc(self, request: requests.Npc, log: Log) -> OpenD6Sheet:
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

    def check(self, sheet: OpenD6Sheet, request: requests.Check, log: Log) -> Outcome:
        tried, target = _attempt(sheet, request, self.tables), _target(request, self.tables)
        total, sheet = tried.against(target, _label(request), log)
        passed = tried.meets(total, target)
        result = "a success" if passed else "a failure"
        log.say(f"Rolls {total} on {_label(request)} {tried.throw} against {target}: {result}.")
        return Outcome(total, passed, sheet)

    def opposed(
        self, first: OpenD6Sheet, acts: requests.Check, second: OpenD6Sheet, resists: requests.Check, log: Log
    ) -> Contest:
        """The first character must beat the second's roll, so the second wins a tie."""
        acting, resisting = _attempt(first, acts, self.tables), _attempt(second, resists, self.tables)
        ours, theirs = f"{log.contestants[0]}'s {_label(acts)}", f"{log.contestants[1]}'s {_label(resists)}"

        def throw_by(place: int, failed: int | None = None) -> tuple[int, OpenD6Sheet]:
            tried, label = ((acting, ours), (resisting, theirs))[place]
            with log.about(place):
                if failed is None:
                    total, sheet = tried.throw.roll(label, log), tried.sheet
                else:
                    total, sheet = tried.again(failed, label, log)
                log.say(f"{label} {tried.throw}: {total}.")
            return total, sheet

        (total, first), (resistance, second) = throw_by(0), throw_by(1)
        if acting.destiny and not acting.meets(total, resistance + 1):
            total, first = throw_by(0, total)
        if resisting.destiny and acting.meets(total, resistance + 1):
            resistance, second = throw_by(1, resistance)
        won = acting.meets(total, resistance + 1)
        log.say(
            f"{total} on {_label(acts)} {acting.throw} {'beats' if won else 'does not beat'} "
            f"{resistance} on {_label(resists)} {resisting.throw}."
        )
        return Contest(Outcome(total, won, first), Outcome(resistance, not won, second), 0 if won else 1)

    def rest(self, sheet: OpenD6Sheet, request: requests.Rest, log: Log) -> OpenD6Sheet:
        return healing.rest(sheet, request, self.tables, log)

    def pass_days(self, sheet: OpenD6Sheet, days: int, log: Log) -> OpenD6Sheet:
        """A month closes between sessions, so it also renews the once-a-session perks."""
        return healing.rest_days(sheet.changed(used_perks=()), days, self.tables, log)

    def advance(self, sheet: OpenD6Sheet, request: requests.Advance, log: Log) -> OpenD6Sheet:
        self.admit(sheet)
        return advancement.advance(sheet, request, self.tables, log)

    def after_fight(self, before: OpenD6Sheet, after: OpenD6Sheet, now: OpenD6Sheet) -> OpenD6Sheet:
        return after_fight(before, after, now)

    def roll_odds(self, request: requests.CodeOdds) -> Odds:
        code = Code.parse(request.code)
        if not code.dice:
            raise Illegal("A roll needs at least one die.")
        return Odds.of(Throw(code).die())

    def check_odds(self, sheet: OpenD6Sheet, request: requests.Check) -> Odds:
        """The chance of passing (1)."""
        tried, target = _attempt(sheet, request, self.tables), _target(request, self.tables)
        passes = tried.throw.die().map(lambda total: int(tried.meets(total, target)))
        return Odds.of(passes.reroll([0], depth=1) if tried.destiny else passes)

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
        """An Agility roll each round. Ruling: a tie goes to the higher Agility, then to the first listed."""
        able = list(filter(self.active, fight.fighters))
        if fight.first and fight.round == 1:
            able.sort(key=lambda fighter: fighter.side is not fight.first)
            return [[fighter] for fighter in able]
        totals = {}
        for fighter in able:
            lost = lost_dice(fighter.state, fight.round, self.tables)
            agility = fighter.state.sheet.agility.plus_dice(-lost)
            totals[fighter] = Throw(agility).roll(f"{fighter.name}'s initiative", fight.log)
        order = sorted(able, key=lambda fighter: (totals[fighter], fighter.state.sheet.agility), reverse=True)
        fight.log.say(f"Initiative: {', '.join(f'{fighter.name} {totals[fighter]}' for fighter in order)}.")
        return [[fighter] for fighter in order]

    def actions(self, fight: Skirmish, actor: Fighter) -> list[Action]:
        return actions.open_actions(fight, actor, self.foes(fight, actor), self.tables)

    def can_act(self, fight: Skirmish, actor: Fighter) -> bool:
        """Anyone may back off."""
        return True

    def default_action(self, fight: Skirmish, actor: Fighter) -> requests.OpenD6Declaration:
        return actions.default_action(fight, actor, self.foes(fight, actor), self.tables)

    def perform(self, fight: Skirmish, actor: Fighter, declared: requests.OpenD6Declaration) -> bool:
        return actions.perform(fight, actor, declared, self._combat, self.tables)

    def begin_turn(self, fight: Skirmish, turn: list[Fighter]) -> None:
        for fighter in turn:
            fighter.change(
                planned=1, taken=0, moved_free=False, full_dodge=None, reacted=False, reckless=False
            )

    def end_round(self, fight: Skirmish) -> None:
        for fighter in fight.fighters:
            state = fighter.state
            if state.sheet.wound is Wound.MORTALLY_WOUNDED:
                fighter.change(sheet=linger(fighter.name, state.sheet, 1, self.tables, fight.log))
            elif fight.round - state.hurt_in >= self.tables.combat.rounds_a_minute:
                _shake_off_stun(fight, fighter)

    def end_fight(self, fight: Skirmish) -> None:
        """Ruling: the minute that ends a stun passes as soon as the fight does."""
        for fighter in fight.fighters:
            _shake_off_stun(fight, fighter)

    def strike_dead(self, fighter: Fighter) -> None:
        fighter.change(sheet=at_level(fighter.state.sheet, Wound.DEAD))

    @property
    def _combat(self) -> Combat:
        return self.rules.house(OpenD6HouseRules).opend6_combat

    def _arms(self, sheet: OpenD6Sheet) -> Arms:
        self.admit(sheet)
        return arms_of(sheet, self.tables)


def _shake_off_stun(fight: Skirmish, fighter: Fighter) -> None:
    if fighter.state.sheet.wound is Wound.STUNNED:
        fighter.change(sheet=at_level(fighter.state.sheet, Wound.UNHARMED))
        fight.log.say(f"{fighter.name} is no longer stunned.")


def _attempt(sheet: OpenD6Sheet, request: requests.Check, tables: OpenD6Tables) -> Attempt:
    if sheet.down:
        raise Illegal(f"This character is {sheet.health} and cannot act.")
    name = request.other_skill or request.skill
    dice = request.edge.sign - penalty(sheet.wound, tables) - (request.actions - 1)
    skill = next((special.skill for special in sheet.specializations if special.name == name), name)
    bonus = request.modifier + sum(perk.skill_bonus.get(skill, 0) for perk in perks_of(sheet, tables))
    throw = Throw(code_for(sheet, name, tables).plus_dice(dice), bonus)
    return attempt(sheet, throw, request.hero_points, request.perk, tables)


def _target(request: requests.Check, tables: OpenD6Tables) -> int:
    return request.target or row(tables.difficulties, request.difficulty, "difficulty").lowest


def _label(request: requests.Check) -> str:
    return request.other_skill or words(request.skill)
