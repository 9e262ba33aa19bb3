"""One encounter: who stands, whose turn it is, the log, and the GM's last word."""

from fastapi import APIRouter, Response

from api.calls import PathId
from api.pages.characters.system_forms import Game, typed_dice
from api.pages.encounters.options import options_of
from api.pages.encounters.staging import ENCOUNTERS
from api.pages.toolkit import AtCampaign
from api.pages.toolkit.watching import render_watched
from domains.rules.characters.installed import system_class
from domains.services.core.schemas import Paging, page_of
from domains.services.encounters import fighting, results, views

router = APIRouter()
ENCOUNTER = ENCOUNTERS + "/{encounter_id}"
LINES_A_PAGE = 300


@router.get(ENCOUNTER)
def encounter(at: AtCampaign, encounter_id: PathId) -> Response:
    fight = views.get_encounter(at.caller, at.campaign.id, encounter_id)
    game, paging = Game.of(at, fight.system), at.parse(Paging, limit=LINES_A_PAGE)
    waiting = [] if at.campaign.archived else fight.waiting
    ready = [each for each in fight.fighters if each.yours and each.id in waiting]
    actor = next((each for each in ready if each.id == at.text("actor")), ready[0] if ready else None)
    return render_watched(
        at,
        "encounters/fight.html",
        fight,
        fight=fight,
        game=game,
        names={each.id: each.name for each in fight.fighters},
        ready=ready,
        actor=actor,
        options=options_of(game, fight, actor) if actor else {},
        log=page_of(fight.log[paging.cursor :], paging),
    )


@router.post(ENCOUNTER + "/actions")
def declare(at: AtCampaign, encounter_id: PathId) -> Response:
    system = system_class(views.get_encounter(at.caller, at.campaign.id, encounter_id).system)
    target = at.text(f"target.{at.text('action')}") or None
    declared = at.parse(system.declaration_model, target=target, dice=typed_dice(at))
    given = declared.model_dump(mode="json", exclude_defaults=True)
    fighting.declare(at.caller, at.campaign.id, encounter_id, given)
    return at.done(to=f"{at.campaign_url}/encounters/{encounter_id}")


@router.post(ENCOUNTER + "/npc-actions")
def play_npcs(at: AtCampaign, encounter_id: PathId) -> Response:
    fighting.play_npcs(at.caller, at.campaign.id, encounter_id)
    return at.done()


@router.post(ENCOUNTER + "/finish")
def finish(at: AtCampaign, encounter_id: PathId) -> Response:
    fighting.run_to_end(at.caller, at.campaign.id, encounter_id)
    return at.done()


@router.post(ENCOUNTER + "/apply")
def apply(at: AtCampaign, encounter_id: PathId) -> Response:
    results.apply_result(at.caller, at.campaign.id, encounter_id, at.parse(results.Verdict))
    return at.done("The result is applied.")


@router.post(ENCOUNTER + "/set-aside")
def set_aside(at: AtCampaign, encounter_id: PathId) -> Response:
    results.set_aside(at.caller, at.campaign.id, encounter_id, at.parse(results.Ending))
    return at.done("The fight is set aside, and harms nobody.")
