"""An encounter as it is stored: what replays it, and where it stood after the last declaration."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import ColumnElement, Table, and_, exists, or_, true
from sqlmodel import select

from domains.rules.characters.encounter import Encounter, FighterNow, ResumedDice, Scene
from domains.rules.characters.fight import Action, Side
from domains.rules.characters.log import Line
from domains.rules.characters.models import parse
from domains.services.characters.forms import Json
from domains.services.characters.roster import CHARACTERS, played
from domains.services.encounters.stakes import Stake
from domains.services.problems import Conflict, NotFound
from domains.services.seat import Seat
from domains.storage.tables.base import table_of
from domains.storage.tables.characters import EncounterColumns, EncounterRow, PastEncounterRow

OPEN, PAST = table_of(EncounterRow), table_of(PastEncounterRow)

_NOW = TypeAdapter(FighterNow)


class Stage(StrEnum):
    FIGHTING = "fighting"
    #: The result waits for the GM.
    OVER = "over"
    APPLIED = "applied"
    SET_ASIDE = "set_aside"


class Standing(BaseModel):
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
    """It holds no secret: the seed has a column of its own."""

    #: The rules' ``Encounter``, less its seed.
    script: dict[str, Any] = {}
    faces: list[int] = []
    physical_dice: bool
    npcs_act: bool
    stake: Stake | None
    waiting: list[str] = []
    fighters: list[Standing] = []
    log: list[Line] = []

    def encounter(self, row: EncounterColumns) -> Encounter:
        return parse(Encounter, {**self.script, "seed": row.seed})

    def dice(self, row: EncounterColumns) -> ResumedDice:
        return ResumedDice(self.faces, bytes.fromhex(row.seed))

    def store(self, row: EncounterColumns, encounter: Encounter, scene: Scene) -> None:
        self.script = encounter.model_dump(mode="json", exclude={"seed"})
        self.faces, self.waiting, self.log = list(scene.faces), list(scene.waiting), list(scene.log)
        self.fighters = [Standing(**_NOW.dump_python(now, mode="json")) for now in scene.fighters.values()]
        row.body, row.rounds = self.model_dump_json(), scene.round
        row.status = (Stage.OVER if scene.over else Stage.FIGHTING).value
        row.winner = scene.winner.value if scene.over and scene.winner else None


def bout_of(row: EncounterColumns) -> Bout:
    return Bout.model_validate_json(row.body)


def watched(seat: Seat, table: Table) -> ColumnElement[bool]:
    """A hidden fight exists only for the GMs and the players of the characters in it."""
    taking_part = exists().where(played(seat), table.c.character_ids.contains(CHARACTERS.c.id))
    shown = true() if seat.member.gm else or_(~table.c.hidden, taking_part)
    return and_(table.c.campaign_id == seat.campaign.id, shown)


def find_encounter(seat: Seat, encounter_id: str) -> EncounterRow | PastEncounterRow:
    found = (
        seat.db.exec(select(EncounterRow).where(OPEN.c.id == encounter_id, watched(seat, OPEN))).first()
        or seat.db.exec(
            select(PastEncounterRow).where(PAST.c.id == encounter_id, watched(seat, PAST))
        ).first()
    )
    if found is None:
        raise NotFound("There is no such encounter.")
    return found


def open_encounter(seat: Seat, encounter_id: str) -> EncounterRow:
    row = find_encounter(seat, encounter_id)
    if not isinstance(row, EncounterRow):
        raise Conflict(f"{row.name} has already been {row.status.replace('_', ' ')}.")
    return row
