"""Moving a stored fight on: after a declaration, or because one of its characters has died elsewhere."""

from collections.abc import Callable, Collection
from contextlib import suppress

from sqlalchemy import or_
from sqlmodel import select

from domains.rules.characters.encounter import Encounter, Scene
from domains.rules.realm.journal.events import Audience
from domains.services.characters.finding import CHARACTERS
from domains.services.core.seat import Seat
from domains.services.encounters.rehearsal import Move
from domains.services.encounters.stored import OPEN, Bout, RulesChanged, Stage, bout_of
from domains.storage.queries.members import MEMBERS
from domains.storage.queries.rulebooks import load_rulebook
from domains.storage.tables.characters import EncounterRow


def move_on(
    seat: Seat,
    row: EncounterRow,
    bout: Bout,
    encounter: Encounter,
    outcome: Callable[[Move], tuple[Encounter, Scene]],
    *,
    npcs_act: bool,
) -> None:
    rules, npcs = load_rulebook(seat.db, row.rulebook_id).characters, set[str]()
    if dead := died_elsewhere(seat, bout):
        encounter = encounter.without(dead)
    if npcs_act and not encounter.run_to_end:
        npcs = {fighter.id for fighter in encounter.fighters} - players_of(
            seat, row.character_ids.split()
        ).keys()
    bout.store(row, *outcome(Move(rules, encounter, bout.dice(row), frozenset(npcs))))
    if row.status == Stage.OVER:
        text = f"{row.name} is over. Apply the result, or set it aside."
        seat.clerk.note(None, "decision", text, Audience.GM)


def leave_fights(seat: Seat, character_ids: Collection[str]) -> None:
    """These characters have just died. A fight that is over keeps its report."""
    if not character_ids:
        return
    theirs = or_(*(OPEN.c.character_ids.contains(key) for key in character_ids))
    under_way = OPEN.c.campaign_id == seat.campaign.id, OPEN.c.status == Stage.FIGHTING.value, theirs
    for row in seat.db.exec(select(EncounterRow).where(*under_way).order_by(OPEN.c.place)).all():
        bout = bout_of(row)
        # A fight that cannot go on is no reason to refuse a death.
        with suppress(RulesChanged):
            move_on(seat, row, bout, bout.encounter(row), Move.play, npcs_act=bout.npcs_act)


def died_elsewhere(seat: Seat, bout: Bout) -> list[str]:
    """The fighters who live in the fight, and are dead on their sheets."""
    living = [fighter.id for fighter in bout.fighters if not fighter.sheet["dead"]]
    dead = set(seat.db.exec(select(CHARACTERS.c.id).where(CHARACTERS.c.id.in_(living), CHARACTERS.c.dead)))
    return [key for key in living if key in dead]


def players_of(seat: Seat, character_ids: Collection[str]) -> dict[str, str]:
    """The name of each one's player, for those that have one."""
    owned = CHARACTERS.c.owner_id == MEMBERS.c.id, ~MEMBERS.c.removed
    query = select(CHARACTERS.c.id, MEMBERS.c.name).where(*owned, CHARACTERS.c.id.in_(character_ids))
    return dict(seat.db.exec(query).all())
