"""An encounter as it is stored: what replays it, and where it stood after the last declaration."""

import hashlib
from collections import Counter
from typing import Any, Self

from pydantic import BaseModel, TypeAdapter, model_validator
from pydantic_core import to_json

from domains.rules.base.fields import Id
from domains.rules.characters.editions import Edition
from domains.rules.characters.encounter import Encounter, EncounterStatus, FighterNow, ResumedDice, Scene
from domains.rules.characters.fight import Action, Side
from domains.rules.characters.log import Line
from domains.rules.characters.models import parse
from domains.services.characters.system_requests import Json
from domains.services.core.problems import Conflict, NotFound
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.storage.queries.characters import character_ids
from domains.storage.queries.encounters import watched_encounter
from domains.storage.tables.characters import EncounterColumns, EncounterRow, PastEncounterRow

_NOW = TypeAdapter(FighterNow)


class Stake(Request):
    """Give `domain_id` and `revolt_id`, or else `battle_id`."""

    domain_id: Id | None = None
    revolt_id: Id | None = None
    """The attacker fights for the rebels, and the defender for the domain."""
    battle_id: Id | None = None
    """An unfinished battle. Each champion fights for the side of its own name."""

    @model_validator(mode="after")
    def _one_matter(self) -> Self:
        if not (self.domain_id is None) == (self.revolt_id is None) != (self.battle_id is None):
            raise ValueError("give domain_id and revolt_id, or else battle_id")
        return self


class RulesChanged(Conflict):
    """A replay tells the fight's past otherwise than it was told."""


class StoredFighter(BaseModel):
    """A ``FighterNow`` whose sheet stays JSON, so that showing a fight reads no system's rules."""

    id: str
    name: str
    side: Side
    standing: bool
    withdrawn: bool
    condition: str
    sheet: Json
    actions: list[Action]


class Bout(BaseModel):
    """The stored body of an encounter. It holds no secret: the seed has a column of its own."""

    #: The rules' ``Encounter``, less its seed.
    script: dict[str, Any] = {}
    faces: list[int] = []
    physical_dice: bool
    npcs_act: bool
    stake: Stake | None
    waiting: list[str] = []
    fighters: list[StoredFighter] = []
    log: list[Line] = []

    def encounter(self, row: EncounterColumns) -> Encounter:
        return parse(Encounter, {"edition": Edition.FIRST, **self.script, "seed": row.seed})

    def progress(self) -> str:
        """It changes whenever anything happens in the fight."""
        return hashlib.sha256(to_json([len(self.script["declarations"]), self.log])).hexdigest()[:16]

    def turns(self, row: EncounterColumns) -> dict[str, str]:
        """A name for the declaration that each waiting fighter is asked for. Others' moves leave it alone."""
        declared = Counter(each["actor"] for each in self.script["declarations"])
        return {key: f"{row.rounds}-{declared[key] + 1}" for key in self.waiting}

    def dice(self, row: EncounterColumns) -> ResumedDice:
        return ResumedDice(self.faces, bytes.fromhex(row.seed))

    def store(self, row: EncounterColumns, encounter: Encounter, scene: Scene) -> None:
        if list(scene.log[: len(self.log)]) != self.log:
            raise RulesChanged(
                f"{row.name} cannot go on, because this release would play its past differently. "
                "Its log is kept. Set it aside, and start another."
            )
        self.script = encounter.model_dump(mode="json", exclude={"seed"})
        self.faces, self.waiting, self.log = list(scene.faces), list(scene.waiting), list(scene.log)
        self.fighters = [
            StoredFighter(**_NOW.dump_python(now, mode="json")) for now in scene.fighters.values()
        ]
        row.body, row.rounds = self.model_dump_json(), scene.round
        row.status = (EncounterStatus.OVER if scene.over else EncounterStatus.FIGHTING).value
        row.winner = scene.winner.value if scene.over and scene.winner else None


def bout_of(row: EncounterColumns) -> Bout:
    return Bout.model_validate_json(row.body)


def is_secret(seat: Seat, row: EncounterColumns) -> bool:
    """It began hidden, or a character in it has been hidden since."""
    return row.hidden or bool(character_ids(seat.db, row.character_ids.split(), hidden=True))


def find_encounter(seat: Seat, encounter_id: str) -> EncounterRow | PastEncounterRow:
    if found := watched_encounter(seat.db, seat.sight, encounter_id):
        return found
    raise NotFound("There is no such encounter.")


def bout_as_shown(seat: Seat, row: EncounterColumns) -> Bout:
    bout = bout_of(row)
    told = f"{row.name} has moved on since you were shown it, so nothing was done. Look at it again."
    seat.shown.require("progress", bout.progress(), told)
    return bout


def open_encounter(seat: Seat, encounter_id: str) -> EncounterRow:
    row = find_encounter(seat, encounter_id)
    if not isinstance(row, EncounterRow):
        raise Conflict(f"{row.name} has already been {row.status.replace('_', ' ')}.")
    return row
