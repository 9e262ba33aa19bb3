"""Into the Dungeon: Revived behind the shared interface, with its checks and rests."""

from collections.abc import Mapping, Sequence

from domains.rules.base.refusal import Illegal
from domains.rules.characters.aftermath import added_up
from domains.rules.characters.contests import decided, higher
from domains.rules.characters.editions import Edition
from domains.rules.characters.fight import Action
from domains.rules.characters.log import Log
from domains.rules.characters.models import BattleProfile, Contest, Edge, Outcome
from domains.rules.characters.system import System
from domains.rules.characters.systems.itdr import actions, attacks, creation, requests, turns
from domains.rules.characters.systems.itdr.arms import Arms, Attack, arms_of, hampered
from domains.rules.characters.systems.itdr.saves import kept_face, save_odds
from domains.rules.characters.systems.itdr.sheet import Ability, ItdrSheet, ItdrTables
from domains.rules.characters.systems.itdr.state import Fighter, Skirmish, State, health
from domains.rules.characters.systems.itdr.strike import passes_save
from domains.rules.dice.odds import Odds


class IntoTheDungeon(System[ItdrTables, ItdrSheet, State]):
    name = "itdr"
    title = "Into the Dungeon: Revived"

    tables_model = ItdrTables
    sheet_model = ItdrSheet
    sheet_scores = ("level", "strength", "dexterity", "willpower", "hp")
    sheet_wounds = ("hp_lost", "strength_lost", "dexterity_lost", "willpower_lost", "critical")
    summary_is_whole = True
    creation_model = requests.Creation
    npc_model = requests.Npc
    check_model = requests.Save
    rest_model = requests.Rest
    advance_model = requests.Advance
    declaration_model = requests.ItdrDeclaration
    purchase_model = requests.KitPurchase
    odds_model = requests.SaveOdds
    roll_counts = check_counts = None
    giving_up = "Yield, and be at the enemy's mercy"

    def create(self, request: requests.Creation, log: Log) -> ItdrSheet:
        return creation.create(request, self.tables, log)

    def npc(self, request: requests.Npc, log: Log) -> ItdrSheet:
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

    def check(self, sheet: ItdrSheet, request: requests.Save, log: Log, whose: str = "") -> Outcome:
        label, score = f"{whose}{request.ability.name} save", _score(sheet, request)
        face = kept_face(label, self._edge(sheet, request), log)
        passed = bool(passes_save(face, score))
        log.say(f"{label}: {face} against {score}, {'passed' if passed else 'failed'}.")
        return Outcome(face, passed, sheet)

    def opposed(
        self,
        first: ItdrSheet,
        first_request: requests.Save,
        second: ItdrSheet,
        second_request: requests.Save,
        log: Log,
    ) -> Contest:
        """A pass beats a failure. If both pass, the lower roll wins, and then the higher score."""
        with log.about(0):
            one = self.check(first, first_request, log, f"{log.contestants[0]}'s ")
        with log.about(1):
            other = self.check(second, second_request, log, f"{log.contestants[1]}'s ")
        winner = higher(one.passed, other.passed)
        if one.passed and other.passed:
            ours, theirs = _score(first, first_request), _score(second, second_request)
            winner = higher((-one.value, ours), (-other.value, theirs))
        return decided(one, other, winner, log)

    def rest(self, sheet: ItdrSheet, request: requests.Rest, log: Log) -> ItdrSheet:
        if request.kind is requests.RestKind.UNTENDED:
            if not sheet.critical:
                raise Illegal("Only a character with Critical Damage dies when left untended.")
            log.say("Dies, untended for an hour.")
            return sheet.changed(dead=True)
        if request.kind is requests.RestKind.HEALING:
            ability = request.ability or max(Ability, key=sheet.lost)
            sheet = _heal(sheet, ability, self.tables.healing_price, log)
        return _short_rest(sheet, log)

    def is_paid_healing(self, request: requests.Rest) -> bool:
        return request.kind is requests.RestKind.HEALING

    def pass_days(self, sheet: ItdrSheet, days: int, log: Log) -> ItdrSheet:
        """Ruling: nobody dies untended between sessions, and no purse is spent unless the sheet says so."""
        if days > 0 and (sheet.hp_lost or sheet.critical):
            sheet = _short_rest(sheet, log)
        hurt = sorted(filter(sheet.lost, Ability), key=sheet.lost, reverse=True)
        for ability in hurt[: max(days, 0)]:
            if sheet.hires_healer and sheet.purse >= self.tables.healing_price:
                sheet = _heal(sheet, ability, self.tables.healing_price, log)
        return sheet

    def prices(self) -> Mapping[str, int]:
        return self.tables.kit.prices

    def buy(self, sheet: ItdrSheet, request: requests.KitPurchase, log: Log) -> ItdrSheet:
        return creation.buy(sheet, request, self.tables, log)

    def after_fight(self, before: ItdrSheet, after: ItdrSheet, now: ItdrSheet) -> ItdrSheet:
        """Damage that the HP can no longer hold comes off STR. Ruling: it calls for no save."""
        fields = dict(now) | added_up(before, after, now)
        beyond_hp = max(fields["hp_lost"] - now.hp, 0)
        strength_lost = min(fields["strength_lost"] + beyond_hp, now.strength)
        dead = fields["dead"] or strength_lost == now.strength
        hp_lost = fields["hp_lost"] - beyond_hp
        return now.changed(**fields | {"hp_lost": hp_lost, "strength_lost": strength_lost, "dead": dead})

    def at_ease(self, sheet: ItdrSheet) -> bool:
        """A healer who is too dear today may be cheaper under next month's house rules."""
        return super().at_ease(sheet) and not (sheet.hires_healer and any(map(sheet.lost, Ability)))

    def advance(self, sheet: ItdrSheet, request: requests.Advance, log: Log) -> ItdrSheet:
        return creation.advance(sheet, request, self.tables, log)

    def roll_odds(self, request: requests.SaveOdds) -> Odds:
        return save_odds(request.score, request.edge)

    def check_odds(self, sheet: ItdrSheet, request: requests.Save) -> Odds:
        return save_odds(_score(sheet, request), self._edge(sheet, request))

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
        return actions.open_actions(fight, actor, self.foes(fight, actor))

    def default_action(self, fight: Skirmish, actor: Fighter) -> requests.ItdrDeclaration:
        return actions.default_action(fight, actor, self.foes(fight, actor))

    def perform(self, fight: Skirmish, actor: Fighter, declared: requests.ItdrDeclaration) -> bool:
        return actions.perform(fight, actor, declared)

    def begin_turn(self, fight: Skirmish, turn: list[Fighter]) -> None:
        for fighter in turn:
            if fighter.state.shooting:
                fighter.change(shooting=False)

    def end_turn(self, fight: Skirmish, turn: list[Fighter]) -> None:
        turns.end_turn(fight, turn)

    def _edge(self, sheet: ItdrSheet, save: requests.Save) -> Edge:
        return save.edge.against(save.nimble and hampered(sheet, self._arms(sheet)))

    def _arms(self, sheet: ItdrSheet) -> Arms:
        return arms_of(sheet, self.tables.kit)


def _out_of(left: int, full: int) -> str:
    return str(full) if left == full else f"{left}/{full}"


def _short_rest(sheet: ItdrSheet, log: Log) -> ItdrSheet:
    log.say(f"{'Is tended, rests' if sheet.critical else 'Rests'} and has {sheet.hp} HP.")
    return sheet.changed(hp_lost=0, critical=False)


def _heal(sheet: ItdrSheet, ability: Ability, price: int, log: Log) -> ItdrSheet:
    if not sheet.lost(ability):
        raise Illegal(f"No {ability.name} has been lost, so there is nothing for a healer to restore.")
    if sheet.purse < price:
        raise Illegal(f"Healing costs {price}s and the purse holds {sheet.purse}s.")
    log.say(f"Pays a healer {price}s, and {ability.name} is {sheet.full(ability)} again.")
    return sheet.changed(purse=sheet.purse - price, **{ability.loss: 0})


def _score(sheet: ItdrSheet, save: requests.Save) -> int:
    return sheet.score(save.ability) + save.modifier
