"""Into the Dungeon: Revived behind the shared interface."""

from collections.abc import Mapping, Sequence

from domains.rules.characters.editions import Edition
from domains.rules.characters.fight import Action
from domains.rules.characters.log import Log
from domains.rules.characters.models import BattleProfile, Contest, Outcome
from domains.rules.characters.system import System
from domains.rules.characters.systems.itdr import actions, attacks, creation, levels, recovery, saves, turns
from domains.rules.characters.systems.itdr.arms import Arms, Attack, arms_of, hampered
from domains.rules.characters.systems.itdr.requests import (
    Advance,
    Creation,
    ItdrDeclaration,
    KitPurchase,
    Npc,
    Rest,
    RestKind,
    Save,
    SaveOdds,
)
from domains.rules.characters.systems.itdr.sheet import Ability, ItdrSheet, ItdrTables
from domains.rules.characters.systems.itdr.state import Fighter, Skirmish, State, health
from domains.rules.dice.odds import Odds


class IntoTheDungeon(System[ItdrTables, ItdrSheet, State]):
    name = "itdr"
    title = "Into the Dungeon: Revived"

    tables_model = ItdrTables
    sheet_model = ItdrSheet
    sheet_scores = ("level", "strength", "dexterity", "willpower", "hp")
    sheet_wounds = ("hp_lost", "strength_lost", "dexterity_lost", "willpower_lost", "critical")
    creation_model = Creation
    npc_model = Npc
    check_model = Save
    rest_model = Rest
    advance_model = Advance
    declaration_model = ItdrDeclaration
    purchase_model = KitPurchase
    odds_model = SaveOdds
    roll_counts = check_counts = None
    giving_up = "Yield, and be at the enemy's mercy"

    def create(self, request: Creation, log: Log) -> ItdrSheet:
        return creation.create(request, self.tables, log)

    def npc(self, request: Npc, log: Log) -> ItdrSheet:
        return creation.npc(request, self.tables)

    def faults(self, sheet: ItdrSheet) -> list[str]:
        return creation.faults(sheet, self.tables)

    def admit(self, sheet: ItdrSheet) -> None:
        self._arms(sheet)

    def summary(self, sheet: ItdrSheet) -> str:
        arms, titles = self._arms(sheet), self.tables.levels
        features = (*(feature.title() for feature in sheet.features), *sheet.other_features)
        shoots = Attack.MISSILE in arms.dice and arms.armour_shooting < arms.armour
        lowered = f" ({arms.armour_shooting} while shooting)" if shoots else ""
        parts = (
            ", ".join((titles[min(sheet.level, len(titles)) - 1], *features)),
            ", ".join(f"{a.name} {_out_of(sheet.score(a), sheet.full(a))}" for a in Ability),
            f"{_out_of(sheet.hp_left, sheet.hp)} HP, Armour {arms.armour}{lowered}",
            f"{arms.usual} {' or '.join(f'd{sides}' for sides in arms.dice[arms.usual])}",
            ", ".join(sheet.kit),
            sheet.plight,
        )
        return "; ".join(filter(None, parts))

    def choices(self) -> Mapping[str, Sequence[str]]:
        return {"kit": list(self.tables.kit.prices), "npcs": list(self.tables.npcs)}

    def is_monster(self, sheet: ItdrSheet) -> bool:
        return sheet.monstrous or sheet.fearless

    def battle_profile(self, sheet: ItdrSheet) -> BattleProfile:
        """Ruling: a battle uses the features that are always on, and not those that need a choice."""
        arms = self._arms(sheet)
        return BattleProfile(
            hp=sheet.hp_left,
            strength=sheet.score(Ability.STR),
            wil=sheet.score(Ability.WIL),
            armour=arms.armour,
            dice=arms.dice[arms.hand_to_hand],
            missile_dice=arms.dice.get(Attack.MISSILE, ()),
            fearless=sheet.fearless,
            kit=tuple(dict.fromkeys(sheet.kit)),
        )

    def check(self, sheet: ItdrSheet, request: Save, log: Log) -> Outcome:
        return saves.check(sheet, self._in_armour(sheet, request), log)

    def opposed(
        self, first: ItdrSheet, first_request: Save, second: ItdrSheet, second_request: Save, log: Log
    ) -> Contest:
        one, other = self._in_armour(first, first_request), self._in_armour(second, second_request)
        return saves.opposed(first, one, second, other, log)

    def rest(self, sheet: ItdrSheet, request: Rest, log: Log) -> ItdrSheet:
        return recovery.rest(sheet, request, self.tables.healing_price, log)

    def is_paid_healing(self, request: Rest) -> bool:
        return request.kind is RestKind.HEALING

    def pass_days(self, sheet: ItdrSheet, days: int, log: Log) -> ItdrSheet:
        return recovery.pass_days(sheet, days, self.tables.healing_price, log)

    def prices(self) -> Mapping[str, int]:
        return self.tables.kit.prices

    def buy(self, sheet: ItdrSheet, request: KitPurchase, log: Log) -> ItdrSheet:
        return creation.buy(sheet, request, self.tables, log)

    def after_fight(self, before: ItdrSheet, after: ItdrSheet, now: ItdrSheet) -> ItdrSheet:
        return recovery.after_fight(before, after, now)

    def at_ease(self, sheet: ItdrSheet) -> bool:
        """A healer who is too dear today may be cheaper under next month's house rules."""
        return super().at_ease(sheet) and not (sheet.hires_healer and any(map(sheet.lost, Ability)))

    def advance(self, sheet: ItdrSheet, request: Advance, log: Log) -> ItdrSheet:
        return levels.advance(sheet, request, self.tables, log)

    def roll_odds(self, request: SaveOdds) -> Odds:
        return saves.save_odds(request.score, request.edge)

    def check_odds(self, sheet: ItdrSheet, request: Save) -> Odds:
        edge = self._in_armour(sheet, request).edge
        return saves.save_odds(sheet.score(request.ability) + request.modifier, edge)

    def damage_odds(self, attacker: ItdrSheet, defender: ItdrSheet) -> Odds:
        return attacks.damage_odds(self._arms(attacker), self._arms(defender))

    def enter(self, sheet: ItdrSheet) -> State:
        arms = self._arms(sheet)
        return State(sheet, arms.in_both_hands() if self.edition is Edition.FIRST else arms)

    def sheet_after(self, state: State) -> ItdrSheet:
        return state.sheet

    def standing(self, state: State) -> bool:
        return state.sheet.plight is None

    def condition(self, state: State) -> str:
        return health(state.sheet) + (", raging" if state.raging and self.standing(state) else "")

    def initiative(self, fight: Skirmish) -> list[list[Fighter]]:
        return turns.initiative(fight)

    def actions(self, fight: Skirmish, actor: Fighter) -> list[Action]:
        return actions.open_actions(fight, actor, self.foes(fight, actor), self._under_command(fight, actor))

    def default_action(self, fight: Skirmish, actor: Fighter) -> ItdrDeclaration:
        return actions.default_action(
            fight, actor, self.foes(fight, actor), self._under_command(fight, actor)
        )

    def perform(self, fight: Skirmish, actor: Fighter, declared: ItdrDeclaration) -> bool:
        return actions.perform(fight, actor, declared)

    def begin_turn(self, fight: Skirmish, turn: list[Fighter]) -> None:
        turns.begin_turn(turn)

    def end_turn(self, fight: Skirmish, turn: list[Fighter]) -> None:
        turns.end_turn(fight, turn)

    def _under_command(self, fight: Skirmish, actor: Fighter) -> list[Fighter]:
        """The allies to whom a Commander may still give its order."""
        return self.allies(fight, actor) if actions.may_command(actor) else []

    def _in_armour(self, sheet: ItdrSheet, save: Save) -> Save:
        return save.changed(edge=save.edge.against(save.nimble and hampered(sheet, self._arms(sheet))))

    def _arms(self, sheet: ItdrSheet) -> Arms:
        return arms_of(sheet, self.tables.kit)


def _out_of(left: int, full: int) -> str:
    return str(full) if left == full else f"{left}/{full}"
