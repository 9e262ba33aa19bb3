"""Who takes part in a fight, or in the odds of one: stored characters, typed-in sheets and stock NPCs."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from domains.rules.base import limits
from domains.rules.base.fields import Id, Name
from domains.rules.base.namesakes import told_apart
from domains.rules.base.refusal import Illegal
from domains.rules.characters.encounter import Feet, Fighter, require_room
from domains.rules.characters.fight import Side
from domains.rules.characters.log import Log
from domains.rules.characters.models import Model, Sheet, parse
from domains.rules.characters.rulebook import CharacterRules
from domains.rules.characters.system import AnySystem
from domains.rules.dice.sources import SeededDice
from domains.services.characters.finding import StoredCharacter
from domains.services.characters.system_requests import NpcForm, SheetForm
from domains.services.core.schemas import Request


class Entrant(Request):
    """Give one of `character_id`, `sheet` and `npc`. The last two exist for this fight alone."""

    character_id: Id | None = None
    sheet: SheetForm | None = None
    npc: NpcForm | None = None
    name: Name | None = None
    count: int = Field(1, ge=1, le=limits.UNITS_A_SIDE)
    player: bool | None = None
    """Whether it fights as a player character, which some systems treat differently. If left out, NPCs
    and the GMs' monsters do not, and a `sheet` does only where the fight has no other player character."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if sum(way is not None for way in (self.character_id, self.sheet, self.npc)) != 1:
            raise ValueError("give one of character_id, sheet and npc")
        if self.character_id and (self.name or self.count > 1):
            raise ValueError("a stored character has its own name, and fights once")
        return self


Entrants = Annotated[list[Entrant], Field(min_length=1, max_length=limits.UNITS_A_SIDE)]
Finder = Callable[[str], StoredCharacter]


class Sides(Request):
    attackers: Entrants
    defenders: Entrants
    system: Name | None = None
    """For sheets and NPCs. If left out, that of the stored characters, or else the default."""
    first: Side | None = None
    """The side that starts. If left out, the system decides."""
    distance: Feet = 0
    """Feet between the sides."""
    champions: bool = False
    """A duel on equal terms: one a side, and both fight as player characters."""


@dataclass(frozen=True, slots=True)
class LineUp:
    fighters: list[Fighter]
    stored: dict[str, StoredCharacter]
    #: The request of each NPC whose sheet took dice.
    rolled: dict[str, Model]

    def told_apart(self, players: Mapping[str, str]) -> Self:
        """With no two fighters of one name. ``players`` has the name of each one's player."""
        names = told_apart(((each.id, each.name) for each in self.fighters), players)
        fighters = [each.model_copy(update={"name": names[each.id]}) for each in self.fighters]
        return replace(self, fighters=fighters)


def line_up(sides: Sides, rules: CharacterRules, default_system: str, find: Finder, seed: bytes) -> LineUp:
    """The seed rolls whatever the NPC tables leave to dice."""
    entered = {Side.ATTACKER: sides.attackers, Side.DEFENDER: sides.defenders}
    for entrants in entered.values():
        _require_size(entrants, champions=sides.champions)
    named = [each.character_id for each in (*sides.attackers, *sides.defenders) if each.character_id]
    stored = {character_id: find(character_id) for character_id in named}
    system = rules.system(sides.system or (stored[named[0]].row.system if named else default_system))
    heads = [(side, entrant) for side in Side for entrant in entered[side] for _ in range(entrant.count)]
    extras_names = _numbered([_called(entrant, side) for side, entrant in heads if not entrant.character_id])
    has_party = any(_is_player(entrant, stored) for _, entrant in heads)
    log, fighters, rolled = Log(SeededDice(seed)), [], {}
    for place, (side, entrant) in enumerate(heads, start=1):
        player = _is_player(entrant, stored)
        if entrant.character_id:
            character = stored[entrant.character_id]
            key, name, game, sheet = character.id, character.name, character.row.system, character.sheet
        else:
            key, name, game, dice = f"extra-{place}", next(extras_names), system.name, len(log.rolls)
            sheet = _extra_sheet(entrant, system, log)
            if len(log.rolls) > dice:
                rolled[key] = parse(system.npc_model, entrant.npc)
        if player is None:
            # Where nobody else is a player character, a plain sheet stands in for one.
            player = not (has_party or system.is_monster(sheet))
        player = player or sides.champions
        fighters.append(Fighter(id=key, name=name, side=side, system=game, sheet=sheet, player=player))
    return LineUp(fighters, stored, rolled)


def _is_player(entrant: Entrant, stored: Mapping[str, StoredCharacter]) -> bool | None:
    """None for a typed-in sheet of which nothing is said."""
    if entrant.player is not None or entrant.sheet is not None:
        return entrant.player
    if entrant.character_id is None:
        return False
    character = stored[entrant.character_id]
    monster = character.row.owner_id is None and character.system.is_monster(character.sheet)
    return not (character.row.npc or monster)


def _require_size(entrants: Sequence[Entrant], *, champions: bool) -> None:
    heads = sum(entrant.count for entrant in entrants)
    if champions and heads > 1:
        raise Illegal("A duel of champions has one fighter a side.")
    require_room(heads)


def _extra_sheet(entrant: Entrant, system: AnySystem, log: Log) -> Sheet:
    if entrant.npc is None:
        return parse(system.sheet_model, entrant.sheet)
    sheet: Sheet = system.npc(parse(system.npc_model, entrant.npc), log)
    return sheet


def _called(entrant: Entrant, side: Side) -> str:
    kind = str((entrant.npc or {}).get("kind", side))
    return entrant.name or kind.replace("_", " ").strip().capitalize()


def _numbered(names: Sequence[str]) -> Iterator[str]:
    """Namesakes become Orc 1 and Orc 2."""
    namesakes, so_far = Counter(names), Counter[str]()
    for name in names:
        so_far[name] += 1
        suffix = f" {so_far[name]}" if namesakes[name] > 1 else ""
        yield name[: limits.NAME_LENGTH - len(suffix)] + suffix
