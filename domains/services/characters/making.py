"""New characters: rolled, entered, or taken from a system's NPC tables."""

from typing import Self

from pydantic import model_validator

from domains.rules.base.fields import Id, Name, Reason
from domains.rules.base.refusal import Illegal
from domains.rules.characters.fight import Faces
from domains.rules.characters.log import Line, Log
from domains.rules.characters.models import Sheet, parse
from domains.rules.characters.system import AnySystem
from domains.rules.realm.journal.wording import characters as told
from domains.services.characters.finding import StoredCharacter, read_request
from domains.services.characters.log import rolling, write_log
from domains.services.characters.system_requests import CreationForm, NpcForm, SheetForm
from domains.services.characters.systems import system_or_default
from domains.services.characters.views import CharacterSheet, sheet_view
from domains.services.core.problems import Conflict, Forbidden
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.services.members.membership import find_member
from domains.storage.queries.domains import name_key
from domains.storage.queries.matching import count_matching
from domains.storage.tables.base import new_id
from domains.storage.tables.characters import CharacterRow

MOST_CHARACTERS = 5_000
MOST_UNAPPROVED = 10


class NewCharacter(Request):
    """Give one of `roll`, `sheet` and `npc`. With none, the character is rolled."""

    name: Name
    system: Name | None = None
    """If left out, the campaign's default."""
    roll: CreationForm | None = None
    sheet: SheetForm | None = None
    """A sheet to enter. It is checked against the system's budgets, unless it is for the GMs."""
    npc: NpcForm | None = None
    """GM only."""
    player_id: Id | None = None
    """A player's character is their own. A GM names a player, or leaves it to the GMs."""
    hidden: bool = False
    """GM only. No other player knows of it."""
    overrule: Reason | None = None
    """GM only. Why a sheet may break the budgets."""
    dice: Faces | None = None
    """Physical dice, in the order that they are asked for."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if sum(way is not None for way in (self.roll, self.sheet, self.npc)) > 1:
            raise ValueError("give only one of roll, sheet and npc")
        return self


class MadeCharacter(CharacterSheet):
    log: list[Line]


@campaign_command(Who.MEMBER)
def create_character(seat: Seat, new: NewCharacter) -> MadeCharacter:
    owner_id = _owner(seat, new)
    if count_matching(seat.db, CharacterRow, campaign_id=seat.campaign.id) >= MOST_CHARACTERS:
        raise Illegal(f"A campaign holds at most {MOST_CHARACTERS:,} characters.")
    system = system_or_default(seat, new.system)
    with rolling(seat, new.dice) as log:
        sheet = _first_sheet(seat, system, new, log, budgeted=owner_id is not None)
        log.say(f"Enters the campaign: {system.summary(sheet)}.")
    row = CharacterRow(
        id=new_id("person"),
        campaign_id=seat.campaign.id,
        name=new.name,
        name_key=name_key(new.name),
        system=system.name,
        sheet=sheet.model_dump_json(),
        dead=sheet.dead,
        owner_id=owner_id,
        npc=new.npc is not None or (owner_id is None and system.is_monster(sheet)),
        hidden=new.hidden,
        approved=seat.member.gm,
        at_ease=system.at_ease(sheet),
    )
    seat.db.add(row)
    write_log(seat, character := StoredCharacter(row, system), "character", log, new.overrule or "")
    if not row.approved:
        seat.clerk.note(None, told.approval_needed(row.name, seat.member.name))
    # Namesakes are numbered by the first entries of their logs.
    seat.write_journal()
    return MadeCharacter(**dict(sheet_view(seat, character)), log=log.lines)


def _owner(seat: Seat, new: NewCharacter) -> str | None:
    if seat.member.gm:
        return find_member(seat, new.player_id).id if new.player_id else None
    if new.npc is not None or new.hidden or new.overrule or new.player_id not in (None, seat.member.id):
        raise Forbidden("Only a GM can make an NPC, a hidden character or another's, or overrule a budget.")
    waiting = count_matching(seat.db, CharacterRow, owner_id=seat.member.id, approved=False, dead=False)
    if waiting >= MOST_UNAPPROVED:
        raise Conflict(f"You have {MOST_UNAPPROVED} characters waiting for the GM. Ask them to decide first.")
    return seat.member.id


def _first_sheet(seat: Seat, system: AnySystem, new: NewCharacter, log: Log, *, budgeted: bool) -> Sheet:
    sheet: Sheet
    if new.npc is not None:
        sheet = system.npc(parse(system.npc_model, new.npc), log)
    elif new.sheet is not None:
        sheet = parse(system.sheet_model, new.sheet)
    else:
        sheet = system.create(read_request(seat, system.creation_model, new.roll or {}), log)
    system.admit(sheet)
    if new.sheet is not None and budgeted and (faults := " ".join(system.faults(sheet))):
        if not new.overrule:
            raise Illegal(f"{faults} A GM can allow it by giving a reason as overrule.")
        log.say(f"The GM overrules the budgets. {faults}")
    return sheet
