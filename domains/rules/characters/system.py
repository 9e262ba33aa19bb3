"""The interface that a game system implements. docs/systems/adding.md walks through it.

A system is a module or folder in this package with ``SYSTEM = TheClass``, and one table file,
``seeds/characters/<name>.toml``. It is installed as soon as ``SYSTEM`` exists.

Callers get an instance from ``CharacterRules.system(name)``. It keeps nothing between calls. Methods
refuse with ``Illegal``, roll on the ``Log`` that they are handed, and ``say`` what happened. A parameter
typed ``Any`` here is an instance of the model that the class names for it; narrow it when overriding.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pydantic.json_schema import JsonSchemaValue

from domains.rules.base.refusal import Illegal
from domains.rules.characters.aftermath import added_up
from domains.rules.characters.editions import LATEST, Edition
from domains.rules.characters.fight import Action, Combatant, Declaration, Fight, StateT, Turn
from domains.rules.characters.log import Log
from domains.rules.characters.models import (
    BattleProfile,
    Contest,
    HouseRules,
    Model,
    Outcome,
    Purchase,
    Sheet,
)
from domains.rules.dice.odds import Odds
from domains.rules.dice.sources import SEED_BYTES, SeededDice

if TYPE_CHECKING:
    from domains.rules.characters.rulebook import CharacterRules

TablesT = TypeVar("TablesT", bound=Model)
SheetT = TypeVar("SheetT", bound=Sheet)

_TRIAL_DAYS = 30


class System(ABC, Generic[TablesT, SheetT, StateT]):
    """One game's rules, bound to a campaign's tables and house rules.

    ``self.tables`` are its own. ``self.rules.house(RexHouseRules)`` and ``self.rules.table(RexTables)``
    give any system's house rules and tables, found by their class.
    """

    #: The name of the module and of the table file, and the game's name in full.
    name: ClassVar[str]
    title: ClassVar[str]

    #: The whole table file.
    tables_model: ClassVar[type[Model]]
    house_model: ClassVar[type[HouseRules]] = HouseRules
    sheet_model: ClassVar[type[Sheet]]
    #: The sheet's fields that a page shows large, and those that only harm changes.
    sheet_scores: ClassVar[tuple[str, ...]] = ()
    sheet_wounds: ClassVar[tuple[str, ...]] = ()
    #: Whether ``summary`` tells all of a new character's sheet but its purse and notes.
    summary_is_whole: ClassVar[bool] = False
    #: The requests. Give fields defaults where a sensible one exists: an empty creation request and an
    #: empty rest request must both be valid.
    creation_model: ClassVar[type[Model]]
    npc_model: ClassVar[type[Model]]
    check_model: ClassVar[type[Model]]
    rest_model: ClassVar[type[Model]]
    advance_model: ClassVar[type[Model]]
    declaration_model: ClassVar[type[Declaration]] = Declaration
    #: None if the game prices no gear.
    purchase_model: ClassVar[type[Purchase] | None] = None
    #: The body of ``POST /odds/roll``, less its ``system``.
    odds_model: ClassVar[type[Model]]
    #: What the values of ``roll_odds`` and of ``check_odds`` count. None if 1 is a pass and 0 a failure.
    roll_counts: ClassVar[str | None] = "Result"
    check_counts: ClassVar[str | None] = "Result"
    #: Whether ``advance`` spends experience that is on the sheet. If not, the GM grants each advance.
    advances_are_bought: ClassVar[bool] = False
    #: The title of the action ``yield``.
    giving_up: ClassVar[str] = "Yield or flee"

    def __init__(self, rules: "CharacterRules", tables: TablesT, edition: Edition = LATEST) -> None:
        self.rules = rules
        self.tables = tables
        self.edition = edition

    # Characters

    @abstractmethod
    def create(self, request: Any, log: Log) -> SheetT:
        """Roll a new character, able to fight and without faults."""

    @abstractmethod
    def npc(self, request: Any, log: Log) -> SheetT:
        """An NPC from the tables. The request's ``kind`` is one of ``choices()["npcs"]``."""

    @abstractmethod
    def faults(self, sheet: SheetT) -> list[str]:
        """How an entered sheet breaks the budgets, a sentence each. A GM may overrule them all."""

    def admit(self, sheet: SheetT) -> None:
        """Refuse a sheet that cannot be played even if the GM allows it: an unknown weapon, say."""

    @abstractmethod
    def summary(self, sheet: SheetT) -> str:
        """One line: the main scores, arms and wounds."""

    def choices(self) -> Mapping[str, Sequence[str]]:
        """The names in each table that a ``OneOf`` field refers to, ``npcs`` among them."""
        return {}

    def is_monster(self, sheet: SheetT) -> bool:
        """Whether the sheet has what only a monster or an NPC has, such as claws or a hide of its own."""
        return False

    def battle_profile(self, sheet: SheetT) -> BattleProfile | None:
        """Its figures when it joins an army. With None it fights as a champion, or as the GM says."""
        return None

    # Between fights. The caller refuses the dead.

    @abstractmethod
    def check(self, sheet: SheetT, request: Any, log: Log) -> Outcome:
        """A check or save, with the system's own advantage and difficulty."""

    @abstractmethod
    def opposed(
        self, first: SheetT, first_request: Any, second: SheetT, second_request: Any, log: Log
    ) -> Contest:
        """Two characters' checks (each a ``check_model``) against each other."""

    @abstractmethod
    def rest(self, sheet: SheetT, request: Any, log: Log) -> SheetT:
        """A rest or a treatment of the kind requested."""

    @abstractmethod
    def pass_days(self, sheet: SheetT, days: int, log: Log) -> SheetT:
        """The quiet days of a closing month. An unhurt character rolls nothing and says nothing."""

    @abstractmethod
    def advance(self, sheet: SheetT, request: Any, log: Log) -> SheetT:
        """Gain a level, or spend experience."""

    def prices(self) -> Mapping[str, int]:
        """What ``buy`` charges for each item."""
        return {}

    def buy(self, sheet: SheetT, request: Any, log: Log) -> SheetT:
        """Pay for gear from the purse."""
        raise Illegal(f"{self.title} prices no gear.")

    def after_fight(self, before: SheetT, after: SheetT, now: SheetT) -> SheetT:
        """A fight made ``after`` of ``before``, and the sheet has become ``now`` meanwhile. No dice."""
        return now.changed(**added_up(before, after, now))

    def at_ease(self, sheet: SheetT) -> bool:
        """Whether quiet days would change nothing, so that a close need not read the sheet."""
        log = Log(SeededDice(bytes(SEED_BYTES)))
        return sheet.dead or (self.pass_days(sheet, _TRIAL_DAYS, log) == sheet and not log.lines)

    def is_paid_healing(self, request: Any) -> bool:
        """Whether this rest is limited by its price, so that a player may take it as often as they like."""
        return False

    def unrewarded(self, before: SheetT, after: SheetT, log: Log) -> SheetT:
        """The sheet after a check that a player chose to roll: it keeps the costs, and gains nothing."""
        return after

    # Exact odds: ``import icepool`` inside the method, and return ``Odds.of(die)``.

    @abstractmethod
    def roll_odds(self, request: Any) -> Odds:
        """The answer to ``POST /odds/roll``."""

    @abstractmethod
    def check_odds(self, sheet: SheetT, request: Any) -> Odds:
        """The odds of a ``check_model`` request: of passing (1), or of each total or count."""

    @abstractmethod
    def damage_odds(self, attacker: SheetT, defender: SheetT) -> Odds:
        """The damage that one hit with the attacker's usual weapon does, after protection."""

    # Fights. Each round the loop calls ``initiative``; for each turn ``begin_turn``, ``perform`` for each
    # declaration, and ``end_turn``; then ``end_round``. After any turn that leaves a side with nobody
    # standing, or at the round cap, it calls ``end_fight``.

    @abstractmethod
    def enter(self, sheet: SheetT) -> StateT:
        """A fighter's state at the start. No dice: a duel's odds reuse it for every trial."""

    @abstractmethod
    def sheet_after(self, state: StateT) -> SheetT:
        """The sheet with the wounds taken so far, and ``dead`` set if they killed. No dice."""

    @abstractmethod
    def standing(self, state: StateT) -> bool:
        """Whether the fighter still counts for its side."""

    @abstractmethod
    def condition(self, state: StateT) -> str:
        """A few words for the list of fighters: ``3/6 HP, staggered``."""

    @abstractmethod
    def initiative(self, fight: Fight[StateT]) -> list[Turn[StateT]]:
        """This round's turns, in order. Honour ``fight.first``; keep an order rolled once in the states.

        A turn may hold one fighter, a side, or everybody. The fallen may be listed: they declare nothing,
        but the hooks see them, so that they can bleed. The loop drops the withdrawn.
        """

    @abstractmethod
    def actions(self, fight: Fight[StateT], actor: Combatant[StateT]) -> list[Action]:
        """What a standing fighter may declare now; none skips it. The loop adds pass and yield. No dice."""

    @abstractmethod
    def default_action(self, fight: Fight[StateT], actor: Combatant[StateT]) -> Declaration:
        """A sensible open action or ``PASS``, as a ``declaration_model``. No dice."""

    @abstractmethod
    def perform(self, fight: Fight[StateT], actor: Combatant[StateT], declared: Any) -> bool:
        """Carry out an action whose key and target are known to be open. True if the actor may act again.

        Where actions happen at once, note the intent in the state and resolve it in ``end_turn``.
        """

    def begin_turn(self, fight: Fight[StateT], turn: Turn[StateT]) -> None:
        """Before anyone in the turn declares: regain stamina, roll to recover."""

    def end_turn(self, fight: Fight[StateT], turn: Turn[StateT]) -> None:
        """After everyone in the turn has declared, or a side has fallen."""

    def end_round(self, fight: Fight[StateT]) -> None:
        """After the last turn of a round, unless the fight is over."""

    def end_fight(self, fight: Fight[StateT]) -> None:
        """What becomes of the fallen."""

    def strike_dead(self, fighter: Combatant[StateT]) -> None:
        """The character has died of something outside this fight."""
        fighter.state = self.enter(self.sheet_after(fighter.state).changed(dead=True))

    # Provided for systems and callers.

    def health(self, sheet: SheetT) -> str:
        """Its ``condition`` between fights."""
        return self.condition(self.enter(sheet))

    def can_act(self, fight: Fight[StateT], actor: Combatant[StateT]) -> bool:
        """Whether any action is open. Override it where that is known without listing every target."""
        return bool(self.actions(fight, actor))

    def active(self, fighter: Combatant[StateT]) -> bool:
        return not fighter.withdrawn and self.standing(fighter.state)

    def foes(self, fight: Fight[StateT], actor: Combatant[StateT]) -> list[Combatant[StateT]]:
        """The other side's fighters who are still in the fight."""
        return [other for other in fight.fighters if other.side is not actor.side and self.active(other)]

    def allies(self, fight: Fight[StateT], actor: Combatant[StateT]) -> list[Combatant[StateT]]:
        """The others of its side who are still in the fight."""
        return [other for other in fight.side(actor.side) if other is not actor and self.active(other)]

    def schema(self, model: type[Model]) -> JsonSchemaValue:
        """The JSON schema of one of the system's models, with the tables' names as enums."""
        schema: JsonSchemaValue = json.loads(_schema_text(model))
        _list_choices(schema, {"for_sale": list(self.prices()), **self.choices()})
        return schema


AnySystem = System[Any, Any, Any]


@cache
def _schema_text(model: type[Model]) -> str:
    """Pydantic takes milliseconds over a schema, and each caller changes its own copy."""
    return json.dumps(model.model_json_schema())


def _list_choices(node: object, choices: Mapping[str, Sequence[str]]) -> None:
    if isinstance(node, dict):
        if isinstance(node.get("choices"), str):
            node["enum"] = list(choices[node.pop("choices")])
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            _list_choices(child, choices)
