"""Moving a stored fight on: after a declaration, or because one of its characters has died elsewhere."""

from collections.abc import Callable, Collection
from contextlib import suppress

from domains.rules.characters.encounter import Encounter, EncounterStatus, Scene
from domains.rules.realm.journal.wording import encounters as told
from domains.services.core.seat import Seat
from domains.services.encounters.rehearsal import Move
from domains.services.encounters.stored import Bout, RulesChanged, bout_of
from domains.storage.queries.characters import character_ids, player_names
from domains.storage.queries.encounters import open_encounters_of
from domains.storage.queries.rulebooks import load_rulebook
from domains.storage.tables.characters import EncounterRow

#: What plays a move: at once, or through a rehearsal.
PlayMove = Callable[[Move], tuple[Encounter, Scene]]


def move_on(
    seat: Seat, row: EncounterRow, bout: Bout, encounter: Encounter, play: PlayMove, *, npcs_act: bool
) -> None:
    rules, npcs = load_rulebook(seat.db, row.rulebook_id).characters, set[str]()
    if dead := died_elsewhere(seat, bout):
        encounter = encounter.without(dead)
    if npcs_act and not encounter.run_to_end:
        played = player_names(seat.db, row.character_ids.split())
        npcs = {fighter.id for fighter in encounter.fighters} - played.keys()
    bout.store(row, *play(Move(rules, encounter, bout.dice(row), frozenset(npcs))))
    if row.status == EncounterStatus.OVER:
        seat.clerk.note(None, told.verdict_needed(row.name))


def leave_fights(seat: Seat, dead: Collection[str]) -> None:
    """These characters have just died. A fight that is over keeps its report."""
    for row in open_encounters_of(
        seat.db, dead, campaign_id=seat.campaign.id, status=EncounterStatus.FIGHTING.value
    ):
        bout = bout_of(row)
        # A fight that cannot go on is no reason to refuse a death.
        with suppress(RulesChanged):
            move_on(seat, row, bout, bout.encounter(row), Move.play, npcs_act=bout.npcs_act)


def died_elsewhere(seat: Seat, bout: Bout) -> list[str]:
    """The fighters who live in the fight, and are dead on their sheets."""
    living = [fighter.id for fighter in bout.fighters if not fighter.sheet["dead"]]
    dead = character_ids(seat.db, living, dead=True)
    return [key for key in living if key in dead]
