from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import PlainTextResponse

from api.calls import Calling, Paged, PathId
from api.downloads import CSV, exported
from domains.rules.battle.instructions import Instructions
from domains.rules.battle.resolver import MOST_ROUNDS
from domains.services.battles import casualties, exports, fighting, reading
from domains.services.battles.views import BattleView
from domains.services.characters.views import CharacterSheet
from domains.services.core.schemas import Page
from domains.services.domains.views import DomainBooks
from domains.services.revolts import settling

router = APIRouter(tags=["Battles"])

BATTLE = "/campaigns/{campaign_id}/battles/{battle_id}"
FromRound = Annotated[int, Query(ge=1, le=MOST_ROUNDS, description="A long report names its `next_round`.")]


@router.post("/campaigns/{campaign_id}/battles", status_code=201)
def start_battle(caller: Calling, campaign_id: PathId, new: fighting.NewBattle) -> BattleView:
    """GM. Fight a battle at once, or begin one at the table."""
    return fighting.start_battle(caller, campaign_id, new)


@router.post("/domains/{domain_id}/revolts/{revolt_id}/fight", status_code=201)
def fight_revolt(
    caller: Calling, domain_id: PathId, revolt_id: PathId, staging: fighting.Staging | None = None
) -> BattleView:
    """Ruler or GM. Fight an open revolt now. If the rebels win, they take the domain."""
    return fighting.fight_revolt(caller, domain_id, revolt_id, staging or fighting.Staging())


@router.get("/campaigns/{campaign_id}/battles")
def list_battles(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[BattleView]:
    """Member. The battles that your troops fought: unfinished ones, and then the latest first."""
    return reading.list_battles(caller, campaign_id, paging)


@router.get("/campaigns/{campaign_id}/battles.csv", **CSV)
def export_battles(caller: Calling, campaign_id: PathId) -> Response:
    """Member. The finished battles that you may see, as CSV."""
    return exported(exports.export_battles, caller, campaign_id)


@router.get(BATTLE)
def get_battle(caller: Calling, campaign_id: PathId, battle_id: PathId) -> BattleView:
    """GM, or a ruler whose troops fought."""
    return reading.get_battle(caller, campaign_id, battle_id)


@router.get(f"{BATTLE}/report")
def get_battle_report(
    caller: Calling, campaign_id: PathId, battle_id: PathId, from_round: FromRound = 1
) -> reading.BattleReport:
    """GM, or a ruler whose troops fought. Every round so far, with each die and modifier."""
    return reading.battle_report(caller, campaign_id, battle_id, from_round)


@router.get(f"{BATTLE}/report.txt", response_class=PlainTextResponse)
def read_battle_aloud(
    caller: Calling, campaign_id: PathId, battle_id: PathId, from_round: FromRound = 1
) -> str:
    """GM, or a ruler whose troops fought. The report as plain text."""
    return reading.battle_report(caller, campaign_id, battle_id, from_round).text


@router.post(f"{BATTLE}/rounds")
def play_battle_round(
    caller: Calling, campaign_id: PathId, battle_id: PathId, instructions: Instructions
) -> BattleView:
    """GM. Play one round, with any overrides, typed dice or a retreat."""
    return fighting.play_round(caller, campaign_id, battle_id, instructions)


@router.post(f"{BATTLE}/finish")
def finish_battle(caller: Calling, campaign_id: PathId, battle_id: PathId) -> BattleView:
    """GM. Fight the remaining rounds by the rules."""
    return fighting.finish_battle(caller, campaign_id, battle_id)


@router.post(f"{BATTLE}/settle")
def settle_battle(
    caller: Calling, campaign_id: PathId, battle_id: PathId, verdict: fighting.Verdict
) -> BattleView:
    """GM. Name the winner. The losses so far stand."""
    return fighting.settle_battle(caller, campaign_id, battle_id, verdict)


@router.delete(BATTLE, status_code=204)
def abandon_battle(caller: Calling, campaign_id: PathId, battle_id: PathId) -> None:
    """GM. Drop an unfinished battle, with no losses."""
    fighting.abandon_battle(caller, campaign_id, battle_id)


@router.post("/domains/{domain_id}/revolts/{revolt_id}/settle")
def settle_revolt(
    caller: Calling, domain_id: PathId, revolt_id: PathId, settlement: settling.Settlement
) -> DomainBooks:
    """GM. End a revolt as it was played at the table."""
    return settling.settle_revolt(caller, domain_id, revolt_id, settlement)


@router.get("/campaigns/{campaign_id}/casualties")
def list_casualties(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[casualties.CasualtyView]:
    """GM. The characters who fell in a battle at the table, and wait for your word."""
    return casualties.list_casualties(caller, campaign_id, paging)


@router.post("/campaigns/{campaign_id}/casualties/{character_id}")
def decide_fate(
    caller: Calling, campaign_id: PathId, character_id: PathId, fate: casualties.Fate
) -> CharacterSheet:
    """GM. Say whether a fallen character dies, or lives and returns to the ranks."""
    return casualties.decide_fate(caller, campaign_id, character_id, fate)
