"""Encounters as each member sees them: the log that the table hears, and only their own fighters' sheets."""

from contextlib import suppress
from typing import Any

from pydantic import BaseModel, Field

from domains.rules.base.fields import Id
from domains.rules.base.namesakes import told_apart
from domains.rules.characters.encounter import EncounterStatus
from domains.rules.characters.fight import Action, Side
from domains.rules.characters.log import Line
from domains.rules.dice.sources import commitment
from domains.services.characters.system_requests import Json
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.encounters.stakes import StakeView, stake_view
from domains.services.encounters.stored import Bout, bout_of, find_encounter, is_secret
from domains.services.encounters.wounds import characters_in
from domains.storage.queries.characters import character_ids
from domains.storage.queries.encounters import open_encounters_of, watched_encounters
from domains.storage.tables.characters import EncounterColumns


class EncounterFace(View):
    id: str
    name: str
    system: str
    month: int
    """The month in which it began."""
    status: EncounterStatus
    """`over` waits for the GM to apply it or set it aside."""
    winner: Side | None
    """Null until it is over, and after a draw."""
    rounds: int
    attackers: str
    defenders: str


_FACE = tuple(EncounterFace.model_fields)


class FighterView(View):
    id: str
    name: str
    side: Side
    standing: bool
    withdrawn: bool
    stored: bool
    """It is one of the campaign's characters, and has that id."""
    yours: bool
    """You may declare for it. The next three are empty for the others."""
    condition: str | None = None
    sheet: Json | None = None
    """With the wounds taken so far."""
    actions: list[Action] = Field(default_factory=list)
    turn: str | None = None
    """Names the declaration that the fight waits for. Send it back in `Margrave-Shown` as `turn`."""
    if_applied: str | None = None
    """For a GM, if the fight is over and the sheet has changed since it began: the condition in sum."""
    dies_of_the_sum: bool = False
    """This fight's wounds and those taken since would kill it, so applying takes `overwrite`."""


class EncounterView(EncounterFace):
    hidden: bool
    physical_dice: bool
    npcs_act: bool
    stake: StakeView | None
    """What a duel of champions settles, if you may know of it."""
    dice_commitment: str
    seed: str | None
    """Null until the fight is over."""
    progress: str
    """It changes whenever anything happens. Send it back in `Margrave-Shown` as `progress`."""
    waiting: list[str]
    """The fighters who may declare now."""
    fighters: list[FighterView]
    log: list[Line]


class Wait(View):
    """A fight that waits for a player's characters."""

    id: str
    name: str
    fighters: list[str]

    @property
    def text(self) -> str:
        return f"The fight {self.name} waits for {' and '.join(self.fighters)}."


class WhichEncounters(BaseModel):
    status: EncounterStatus | None = None
    character_id: Id | None = Field(default=None, description="Only the fights of this character.")


class EncounterFilter(Paging, WhichEncounters):
    pass


def own_fighters(seat: Seat, row: EncounterColumns, bout: Bout) -> set[str]:
    if seat.member.gm:
        return {fighter.id for fighter in bout.fighters}
    return character_ids(seat.db, row.character_ids.split(), owner_id=seat.member.id)


def encounter_view(seat: Seat, row: EncounterColumns, bout: Bout) -> EncounterView:
    yours, stored = own_fighters(seat, row, bout), set(row.character_ids.split())
    public = set(FighterView.model_fields) - {"condition", "sheet", "actions"}
    turns = bout.turns(row) if row.status == EncounterStatus.FIGHTING else {}
    names = told_apart((each.id, each.name) for each in bout.fighters)
    sums = _sums(seat, row, bout) if row.status == EncounterStatus.OVER and seat.member.gm else {}
    return EncounterView(
        **row.model_dump(include=set(_FACE)),
        hidden=is_secret(seat, row),
        progress=bout.progress(),
        physical_dice=bout.physical_dice,
        npcs_act=bout.npcs_act,
        stake=stake_view(seat, bout.stake) if bout.stake else None,
        dice_commitment=commitment(bytes.fromhex(row.seed)),
        seed=None if row.status == EncounterStatus.FIGHTING else row.seed,
        waiting=list(turns),
        fighters=[
            FighterView(
                **each.model_dump(include=None if each.id in yours else public, exclude={"name"}),
                **sums.get(each.id, {}),
                name=names[each.id],
                turn=turns.get(each.id),
                stored=each.id in stored,
                yours=each.id in yours,
            )
            for each in bout.fighters
        ],
        log=bout.log,
    )


def _sums(seat: Seat, row: EncounterColumns, bout: Bout) -> dict[str, dict[str, Any]]:
    sums = {}
    for each in characters_in(seat, row, bout):
        # Wounds that do not fit are told of when the result is applied.
        with suppress(Conflict):
            if each.changed_since:
                health = each.character.system.health(each.sheet())
                sums[each.character.id] = {"if_applied": health, "dies_of_the_sum": each.dies_of_the_sum()}
    return sums


@campaign_query(Who.MEMBER)
def waiting_for_you(seat: Seat) -> list[Wait]:
    """The fights in which it is the turn of a character whose player the member is."""
    here, waits = seat.campaign.id, []
    theirs = character_ids(seat.db, campaign_id=here, owner_id=seat.member.id)
    for row in open_encounters_of(seat.db, theirs, campaign_id=here, status=EncounterStatus.FIGHTING.value):
        bout = bout_of(row)
        if names := [each.name for each in bout.fighters if each.id in theirs and each.id in bout.waiting]:
            waits.append(Wait(id=row.id, name=row.name, fighters=names))
    return waits


@campaign_query(Who.MEMBER)
def get_encounter(seat: Seat, encounter_id: str) -> EncounterView:
    row = find_encounter(seat, encounter_id)
    return encounter_view(seat, row, bout_of(row))


@campaign_query(Who.MEMBER)
def list_encounters(seat: Seat, asked: EncounterFilter) -> Page[EncounterFace]:
    wanted = asked.status, asked.character_id, asked.cursor, asked.limit + 1
    rows = watched_encounters(seat.db, seat.sight, _FACE, *wanted)
    return page_of([EncounterFace.copied_from(row) for row in rows], asked)


@campaign_query(Who.MEMBER)
def export_encounters(seat: Seat, asked: WhichEncounters) -> Download:
    rows = watched_encounters(seat.db, seat.sight, _FACE, asked.status, asked.character_id)
    columns = ["encounter_id" if name == "id" else name for name in _FACE]
    chunks = csv_chunks(columns, ("name", "attackers", "defenders"), [rows])
    return Download(f"{seat.campaign.name} encounters.csv", chunks)
