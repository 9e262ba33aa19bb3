"""One encounter: who stands, whose turn it is, the log, and the GM's last word."""

from collections.abc import Iterator

from fastapi import APIRouter, Response
from pydantic import JsonValue

from api.pages.characters.system_forms import Game, typed_dice
from api.pages.encounters.staging import ENCOUNTERS
from api.pages.toolkit import AtCampaign, PathId
from api.pages.toolkit.schema import shape_of
from api.pages.toolkit.watching import unless_seen
from domains.rules.characters.installed import system_class
from domains.services.core.schemas import Paging, page_of
from domains.services.desk import wording as desk_words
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

    def draw(seen: str) -> Response:
        return at.render(
            "encounters/fight.html",
            seen=seen,
            fight=fight,
            game=game,
            names={each.id: each.name for each in fight.fighters},
            ready=ready,
            actor=actor,
            options=_options_of(game, fight, actor) if actor else {},
            log=page_of(fight.log[paging.cursor :], paging),
        )

    return unless_seen(at, fight, draw)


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
    return at.done(desk_words.FIGHT_APPLIED)


@router.post(ENCOUNTER + "/set-aside")
def set_aside(at: AtCampaign, encounter_id: PathId) -> Response:
    results.set_aside(at.caller, at.campaign.id, encounter_id, at.parse(results.Ending))
    return at.done(desk_words.FIGHT_SET_ASIDE)


def _options_of(game: Game, fight: views.EncounterView, actor: views.FighterView) -> dict[str, object]:
    """A declaration's fields offer this fight's foes, and only the arms and perks that the actor has."""
    sheet = actor.sheet or {}
    held = set(_words(sheet))
    written = set(_enums(game.system.schemas["sheet"]))
    foes = {each.id: each.name for each in fight.fighters if each.side is not actor.side and each.standing}
    options: dict[str, object] = {"second_target": foes}
    for name, part in shape_of(game.form("declaration")).fields.items():
        if name in ("weapon", "perk") and part.choices:
            options[name] = [each for each in part.choices if each in held or each not in written]
        elif name == "weapon" and isinstance(weapons := sheet.get("weapons"), list):
            options[name] = [each["name"] for each in weapons if isinstance(each, dict)]
    return options


def _words(value: JsonValue) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _words(part)


def _enums(schema: JsonValue) -> Iterator[str]:
    if isinstance(schema, dict):
        for key, part in schema.items():
            yield from _words(part) if key == "enum" else _enums(part)
