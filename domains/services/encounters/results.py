"""The GM's last word on a fight: its result is applied once, or it is set aside."""

from pydantic import Field

from domains.rules.base import limits
from domains.rules.base.fields import Id, Note
from domains.rules.base.refusal import Illegal
from domains.rules.characters.encounter import EncounterStatus
from domains.rules.characters.fight import Side
from domains.rules.realm.characters.log import remark
from domains.rules.realm.journal.events import Audience, Told
from domains.rules.realm.journal.wording import encounters as told
from domains.services.characters.saving import save_sheets
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.services.encounters.stakes import principals, settle_stake
from domains.services.encounters.stored import Bout, bout_as_shown, is_secret, open_encounter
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
    if row.status != EncounterStatus.OVER:
        raise Conflict(f"{row.name} is still being fought. Play it to the end first.")
    bout, stored = bout_as_shown(seat, row), row.character_ids.split()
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
    sheets = {}
    for each in fought:
        if not (character := each.character).row.dead:
            sheet = sheets[character.id] = each.sheet()
            came_out = told.came_out(character.name, row.name, character.system.health(sheet))
            remark(seat.clerk, character.id, came_out, verdict.reason)
            character.row.rested_month = None
    save_sheets(seat, sheets)
    return _end(seat, row, bout, EncounterStatus.APPLIED, _news(seat, row, bout), verdict)


@campaign_command(Who.GM)
def set_aside(seat: Seat, encounter_id: str, ending: Ending) -> EncounterView:
    row = open_encounter(seat, encounter_id)
    return _end(
        seat, row, bout_as_shown(seat, row), EncounterStatus.SET_ASIDE, told.set_aside(row.name), ending
    )


def _news(seat: Seat, row: EncounterRow, bout: Bout) -> Told:
    winner = Side(row.winner) if row.winner else None
    if bout.stake is None:
        return told.ended(row.name, [each.name for each in bout.fighters if each.side is winner])
    names = {each.side: each.name for each in bout.fighters}
    behind = {side: domain.mention for side, domain in principals(seat, bout.stake).items()}
    attacker, defender = ((names[side], behind.get(side)) for side in Side)
    return told.duel_ended(*attacker, *defender, winner)


def _end(
    seat: Seat, row: EncounterRow, bout: Bout, stage: EncounterStatus, news: Told, ending: Ending
) -> EncounterView:
    row.hidden = is_secret(seat, row)
    seat.clerk.note(None, news, Audience.GM if row.hidden else None, reason=ending.reason)
    columns = row.model_dump(exclude={"place", "status"})
    past = PastEncounterRow(**columns, status=stage.value, seq=seat.latest_seq)
    seat.db.delete(row)
    seat.db.add(past)
    return encounter_view(seat, past, bout)
