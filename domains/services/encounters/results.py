"""The GM's last word on a fight: its result is applied once, or it is set aside."""

from pydantic import Field

from domains.rules import limits
from domains.rules.characters.fight import Side
from domains.rules.characters.installed import read_sheet
from domains.rules.characters.models import Sheet
from domains.rules.fields import Id, Note
from domains.rules.realm.clerk import Audience
from domains.rules.refusal import Illegal
from domains.services.characters.chronicle import latest_seq, remark
from domains.services.characters.entrants import band
from domains.services.characters.keeping import keep_sheet
from domains.services.characters.roster import Character, find_character
from domains.services.characters.wording import differences
from domains.services.encounters.bout import Bout, Stage, bout_of, open_encounter
from domains.services.encounters.stakes import principals, settle_stake
from domains.services.encounters.views import EncounterView, encounter_view
from domains.services.problems import Conflict
from domains.services.seat import Seat
from domains.services.shapes import Request
from domains.services.transactions import Who, campaign_command
from domains.storage.tables.characters import EncounterRow, PastEncounterRow


class Ending(Request):
    reason: Note = ""


class Verdict(Ending):
    spare: list[Id] = Field(default=[], max_length=2 * limits.UNITS_A_SIDE)
    """Characters whose sheets stay as they are."""
    overwrite: bool = False
    """Write the wounds even onto sheets that have changed since the fight began. Other fields are kept."""
    settle: bool = True
    """False applies a duel's wounds, and leaves its revolt or battle as it stands."""


@campaign_command(Who.GM)
def apply_result(seat: Seat, encounter_id: str, verdict: Verdict) -> EncounterView:
    row = open_encounter(seat, encounter_id)
    if row.status != Stage.OVER:
        raise Conflict(f"{row.name} is still being fought. Play it to the end first.")
    bout, stored = bout_of(row), row.character_ids.split()
    if strangers := sorted(set(verdict.spare) - set(stored)):
        raise Illegal(f"No stored character in this fight has the id {strangers[0]}.")
    began = {fighter.id: fighter.sheet for fighter in bout.encounter(row).fighters}
    fought = [
        (find_character(seat, now.id), began[now.id], read_sheet(row.system, now.sheet))
        for now in bout.fighters
        if now.id in stored and now.id not in verdict.spare
    ]
    if not verdict.overwrite:
        _require_unchanged(fought)
    if bout.stake and row.winner and verdict.settle:
        settle_stake(seat, bout.stake, Side(row.winner), f"The duel of champions: {row.name}.")
    for character, before, after in fought:
        sheet = _with_wounds(character, before, after)
        condition = character.system.health(sheet)
        remark(seat, character, "encounter", f"Comes out of {row.name}: {condition}.", verdict.reason)
        character.row.rested_month = None
        keep_sheet(seat, character, sheet)
    return _end(seat, row, bout, Stage.APPLIED, _news(seat, row, bout), verdict)


@campaign_command(Who.GM)
def set_aside(seat: Seat, encounter_id: str, ending: Ending) -> EncounterView:
    row = open_encounter(seat, encounter_id)
    return _end(
        seat, row, bout_of(row), Stage.SET_ASIDE, f"{row.name} is set aside, and harms nobody.", ending
    )


def _news(seat: Seat, row: EncounterRow, bout: Bout) -> str:
    """It names the domains behind a duel, but not what was at stake, which only their own books tell."""
    names = {side: band([each.name for each in bout.fighters if each.side is side]) for side in Side}
    winner = Side(row.winner) if row.winner else None
    if bout.stake is None:
        return f"{row.name} is won by {names[winner]}." if winner else f"{row.name} ends in a draw."
    for side, domain in principals(seat, bout.stake).items():
        names[side] += f" (for {domain.known_as})"
    first = winner or Side.ATTACKER
    deed = "defeats" if winner else "draws with"
    return f"In a duel of champions, {names[first]} {deed} {names[first.enemy]}."


def _require_unchanged(fought: list[tuple[Character, Sheet, Sheet]]) -> None:
    changed = [
        f"{character.name} ({'; '.join(differences(before, character.sheet))})"
        for character, before, after in fought
        if before not in (after, character.sheet)
    ]
    if changed:
        raise Conflict(
            f"Since the fight began, these sheets have changed: {', '.join(changed)}. "
            "Apply it with overwrite to write the fight's wounds onto them, or spare those characters."
        )


def _with_wounds(character: Character, before: Sheet, after: Sheet) -> Sheet:
    """Only what the fight changed, so that money spent or a level gained since then stands."""
    try:
        return character.sheet.changed(
            **{name: value for name, value in after if value != getattr(before, name)}
        )
    except Illegal as refusal:
        raise Conflict(
            f"The fight's wounds do not fit the sheet of {character.name} as it is now ({refusal}). "
            "Spare that character, and edit the sheet."
        ) from refusal


def _end(seat: Seat, row: EncounterRow, bout: Bout, stage: Stage, text: str, ending: Ending) -> EncounterView:
    seat.clerk.note(
        None, "encounter", text, Audience.GM if row.hidden else Audience.PUBLIC, reason=ending.reason
    )
    columns = row.model_dump(exclude={"place", "status"})
    past = PastEncounterRow(**columns, status=stage.value, seq=latest_seq(seat))
    seat.db.delete(row)
    seat.db.add(past)
    return encounter_view(seat, past, bout)
