"""Starting a fight and playing it. Nothing here changes a character."""

from functools import partial

from domains.rules.base import limits
from domains.rules.base.fields import Name
from domains.rules.characters.encounter import Encounter, EncounterStatus
from domains.rules.characters.fight import Faces, Side
from domains.rules.characters.installed import system_class
from domains.rules.characters.models import parse
from domains.rules.characters.wording import band
from domains.rules.realm.journal.wording import encounters as told
from domains.services.characters.entrants import Sides, line_up
from domains.services.characters.finding import find_character, read_request
from domains.services.characters.log import NO_PHYSICAL_DICE
from domains.services.characters.system_requests import Json
from domains.services.characters.systems import settings_of
from domains.services.core.problems import Conflict, Forbidden
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.transactions import Who, campaign_command
from domains.services.encounters.moves import died_elsewhere, move_on
from domains.services.encounters.rehearsal import Rehearsal, rehearsed
from domains.services.encounters.stakes import require_at_stake
from domains.services.encounters.stored import Bout, Stake, bout_as_shown, open_encounter
from domains.services.encounters.views import EncounterView, encounter_view, own_fighters
from domains.storage.queries.characters import player_names
from domains.storage.queries.matching import count_matching
from domains.storage.tables.base import new_id
from domains.storage.tables.characters import EncounterRow

MOST_OPEN = 200


class NewEncounter(Sides):
    name: Name | None = None
    run_to_end: bool = False
    """Everyone takes their default actions, and the reply holds the whole fight."""
    npcs_act: bool = False
    """The GMs' fighters take their default actions without being asked."""
    physical_dice: bool | None = None
    """Whether players may type in their dice. If left out, as the campaign has it."""
    opening_dice: Faces | None = None
    """Physical dice up to the first declaration, such as for initiative."""
    hidden: bool = False
    """Only the players in it see it. A fight with a hidden character or domain is always hidden."""
    stake: Stake | None = None
    """Makes it a duel of champions, whose result settles a revolt or an unfinished battle."""


def start_encounter(caller: Caller, campaign_id: str, new: NewEncounter) -> EncounterView:
    return rehearsed(caller, partial(_start, caller, campaign_id, new))


def declare(caller: Caller, campaign_id: str, encounter_id: str, given: Json) -> EncounterView:
    return rehearsed(caller, partial(_declare, caller, campaign_id, encounter_id, given))


def play_npcs(caller: Caller, campaign_id: str, encounter_id: str) -> EncounterView:
    return rehearsed(caller, partial(_play_npcs, caller, campaign_id, encounter_id))


def run_to_end(caller: Caller, campaign_id: str, encounter_id: str) -> EncounterView:
    return rehearsed(caller, partial(_run_to_end, caller, campaign_id, encounter_id))


@campaign_command(Who.GM)
def _start(seat: Seat, new: NewEncounter, rehearsal: Rehearsal) -> EncounterView:
    if count_matching(seat.db, EncounterRow, campaign_id=seat.campaign.id) >= MOST_OPEN:
        raise Conflict(f"A campaign has at most {MOST_OPEN} open encounters. Apply some, or set them aside.")
    settings, secret = settings_of(seat), new.hidden
    if new.stake:
        secret |= any(domain.hidden for domain in require_at_stake(seat, new.stake))
        new = new.model_copy(update={"champions": True})
    find = partial(find_character, seat)
    entered = line_up(new, seat.rules.characters, settings.default_system, find, rehearsal.seed("npcs"))
    entered = entered.told_apart(player_names(seat.db, entered.stored))
    terms = new.model_dump(include={"first", "distance", "opening_dice", "run_to_end"})
    seed = rehearsal.seed("fight").hex()
    encounter = parse(Encounter, {"fighters": entered.fighters, "seed": seed, **terms})
    attackers, defenders = ([each.name for each in entered.fighters if each.side is side] for side in Side)
    name = new.name or f"{band(attackers)} against {band(defenders)}"[: limits.NAME_LENGTH]
    seat.clerk.note(None, told.begun(name))
    row = EncounterRow(
        id=new_id("encounter"),
        campaign_id=seat.campaign.id,
        name=name,
        system=encounter.system,
        month=seat.campaign.month,
        rulebook_id=seat.campaign.rulebook_id,
        seed=encounter.seed,
        hidden=secret or any(each.row.hidden for each in entered.stored.values()),
        attackers=", ".join(attackers),
        defenders=", ".join(defenders),
        character_ids=" ".join(entered.stored),
        place=seat.latest_seq,
        status=EncounterStatus.FIGHTING.value,
        rounds=0,
        body="",
    )
    physical = settings.physical_dice if new.physical_dice is None else new.physical_dice
    bout = Bout(physical_dice=physical, npcs_act=new.npcs_act, stake=new.stake)
    view = _play(seat, row, bout, encounter, rehearsal, npcs_act=new.npcs_act)
    seat.db.add(row)
    return view


@campaign_command(Who.MEMBER)
def _declare(seat: Seat, encounter_id: str, given: Json, rehearsal: Rehearsal) -> EncounterView:
    row, bout = _under_way(seat, encounter_id)
    declared = read_request(seat, system_class(row.system).declaration_model, given)
    if not seat.member.gm:
        if declared.actor not in own_fighters(seat, row, bout):
            raise Forbidden("You can declare only for your own characters.")
        if declared.dice is not None and not bout.physical_dice:
            raise Forbidden(NO_PHYSICAL_DICE)
    stale = "That turn has been played, so nothing was done. Look at the fight again."
    seat.shown.require("turn", bout.turns(row).get(declared.actor), stale)
    encounter = bout.encounter(row)
    if declared.actor not in died_elsewhere(seat, bout):
        encounter = encounter.then(declared)
    return _play(seat, row, bout, encounter, rehearsal, npcs_act=bout.npcs_act)


@campaign_command(Who.GM)
def _play_npcs(seat: Seat, encounter_id: str, rehearsal: Rehearsal) -> EncounterView:
    row, bout = _under_way(seat, encounter_id)
    return _play(seat, row, bout, bout.encounter(row), rehearsal, npcs_act=True)


@campaign_command(Who.GM)
def _run_to_end(seat: Seat, encounter_id: str, rehearsal: Rehearsal) -> EncounterView:
    row, bout = _under_way(seat, encounter_id)
    return _play(seat, row, bout, bout.encounter(row).changed(run_to_end=True), rehearsal, npcs_act=False)


def _under_way(seat: Seat, encounter_id: str) -> tuple[EncounterRow, Bout]:
    row = open_encounter(seat, encounter_id)
    if row.status != EncounterStatus.FIGHTING:
        raise Conflict(f"{row.name} is over, and its result waits for the GM.")
    return row, bout_as_shown(seat, row)


def _play(
    seat: Seat, row: EncounterRow, bout: Bout, encounter: Encounter, rehearsal: Rehearsal, *, npcs_act: bool
) -> EncounterView:
    move_on(seat, row, bout, encounter, rehearsal.outcome, npcs_act=npcs_act)
    return encounter_view(seat, row, bout)
