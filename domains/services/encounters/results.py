"""The GM's last word on a fight: its result is applied once, or it is set aside."""

from pydantic import Field

from domains.rules.base import limits
from domains.rules.base.fields import Id, Note
from domains.rules.base.refusal import Illegal
from domains.rules.characters.fight import Side
from domains.rules.realm.journal.events import Audience
from domains.services.characters.entrants import band
from domains.services.characters.keeping import keep_sheets
from domains.services.characters.log import latest_seq, remark
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.services.encounters.stakes import principals, settle_stake
from domains.services.encounters.stored import (
    Bout,
    Stage,
    bout_of,
    is_secret,
    open_encounter,
    require_as_shown,
)
from domains.services.encounters.views import EncounterView, encounter_view
from domains.services.encounters.wounds import characters_in
from domains.storage.tables.characters import EncounterRow, PastEncounterRow


class Ending(Request):
    reason: Note = ""


class Verdict(Ending):
    spare: list[Id] = Field(default=[], max_length=2 * limits.UNITS_A_SIDE)
    """Characters whose sheets stay as they are."""
    overwrite: bool = False
    """Write the wounds even where, added to those taken since the fight began, they kill."""
    settle: bool = True
    """False applies a duel's wounds, and leaves its revolt or battle as it stands."""


@campaign_command(Who.GM)
def apply_result(seat: Seat, encounter_id: str, verdict: Verdict) -> EncounterView:
    row = open_encounter(seat, encounter_id)
    if row.status != Stage.OVER:
        raise Conflict(f"{row.name} is still being fought. Play it to the end first.")
    bout, stored = bout_of(row), row.character_ids.split()
    require_as_shown(seat, row, bout)
    if strangers := sorted(set(verdict.spare) - set(stored)):
        raise Illegal(f"No stored character in this fight has the id {strangers[0]}.")
    fought = [each for each in characters_in(seat, row, bout) if each.character.id not in verdict.spare]
    doomed = [each.character.name for each in fought if each.dies_of_the_sum()]
    if doomed and not verdict.overwrite:
        raise Conflict(
            f"Added to the wounds taken since the fight began, this one's would kill {', '.join(doomed)}. "
            "Apply it with overwrite to accept that, or spare them."
        )
    if bout.stake and row.winner and verdict.settle:
        # The domains' rulers read the reason, and they may have no part in the fight.
        reason = "A duel of champions." if is_secret(seat, row) else f"The duel of champions: {row.name}."
        settle_stake(seat, bout.stake, Side(row.winner), reason)
    sheets = [(each.character, each.sheet()) for each in fought if not each.character.sheet.dead]
    for character, sheet in sheets:
        condition = character.system.health(sheet)
        remark(seat, character, "encounter", f"Comes out of {row.name}: {condition}.", verdict.reason)
        character.row.rested_month = None
    keep_sheets(seat, sheets)
    return _end(seat, row, bout, Stage.APPLIED, _news(seat, row, bout), verdict)


@campaign_command(Who.GM)
def set_aside(seat: Seat, encounter_id: str, ending: Ending) -> EncounterView:
    row = open_encounter(seat, encounter_id)
    bout = bout_of(row)
    require_as_shown(seat, row, bout)
    return _end(seat, row, bout, Stage.SET_ASIDE, f"{row.name} is set aside, and harms nobody.", ending)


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


def _end(seat: Seat, row: EncounterRow, bout: Bout, stage: Stage, text: str, ending: Ending) -> EncounterView:
    row.hidden = is_secret(seat, row)
    seat.clerk.note(
        None, "encounter", text, Audience.GM if row.hidden else Audience.PUBLIC, reason=ending.reason
    )
    columns = row.model_dump(exclude={"place", "status"})
    past = PastEncounterRow(**columns, status=stage.value, seq=latest_seq(seat))
    seat.db.delete(row)
    seat.db.add(past)
    return encounter_view(seat, past, bout)
