"""The list of battles, their reports, playing one round by round, and the characters who fell in it."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from api.downloads import attachment, exported
from api.pages.battles.forms import RoundForm
from api.pages.toolkit import (
    CAMPAIGN,
    AtCampaign,
    AtDomain,
    DeskForm,
    File,
    Group,
    Panel,
    PathId,
    Slot,
    Tab,
    Who,
)
from api.pages.toolkit.forms import die_faces
from api.pages.toolkit.watching import unless_seen
from domains.rules.base.refusal import Illegal
from domains.rules.battle import read_aloud
from domains.rules.battle.instructions import Instructions
from domains.rules.battle.resolver import MOST_ROUNDS
from domains.rules.characters.fight import Side
from domains.rules.dice.sources import DieNeeded
from domains.services.battles import exports, fighting, reading
from domains.services.battles.casualties import CasualtyView, Fate, decide_fate, list_casualties
from domains.services.battles.choices import get_garrison
from domains.services.battles.views import BattleView
from domains.services.core.csv_export import Download
from domains.services.core.problems import Busy
from domains.services.core.schemas import Paging, Request
from domains.services.desk import wording as desk_words
from domains.services.desk.items import DeskItem

router = APIRouter()
BATTLE = CAMPAIGN + "/battles/{battle_id}"


class Part(Request):
    from_round: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = None


class Retreat(Request):
    side: Side


def _left_open(at: AtCampaign, item: DeskItem) -> dict[str, object]:
    with suppress(Busy):
        return {"told": reading.battle_report(at.caller, at.campaign.id, item.subject_id, None)}
    return {"told": None}


def _engaged(at: AtDomain) -> dict[str, object] | None:
    battle_id = get_garrison(at.caller, at.campaign.id, at.domain.id).battle_id
    seen = reading.unfinished_battles(at.caller, at.campaign.id) if battle_id else []
    battle = next((each for each in seen if each.id == battle_id), None)
    return {"battle": battle} if battle else None


ADDS = [
    Tab("campaign", "Battles", "/battles", order=40, group=Group.WAR),
    File(
        "campaign",
        "Battles",
        "/battles.csv",
        "One row for each battle, with its winner and losses.",
        order=60,
    ),
    DeskForm("battle", "battles/desk.html", _left_open, "Play on"),
    DeskForm("casualty", "battles/desk_casualty.html", link="The sheet"),
    Panel(Slot.ALERT, "battles/battle_alert.html", _engaged, Who.RULER, order=10),
]


@router.get(CAMPAIGN + "/battles")
def battles(at: AtCampaign) -> Response:
    listed = reading.list_battles(at.caller, at.campaign.id, at.parse(Paging, limit=20))
    return at.render("battles/list.html", battles=listed)


@router.get(CAMPAIGN + "/battles.csv")
def download_battles(at: AtCampaign) -> Response:
    return exported(exports.export_battles, at.caller, at.campaign.id)


@router.get(BATTLE)
def battle(at: AtCampaign, battle_id: PathId) -> Response:
    return _battle(at, battle_id)


@router.get(BATTLE + "/report.txt")
def download_report(at: AtCampaign, battle_id: PathId) -> Response:
    told = reading.battle_report(at.caller, at.campaign.id, battle_id, at.parse(Part).from_round or 1)
    name = f"{told.battle.attacker} against {told.battle.defender}.txt"
    return attachment(Download(name, iter([told.text.encode()]), "text/plain; charset=utf-8"))


@router.post(BATTLE + "/rounds")
def play_round(at: AtCampaign, battle_id: PathId) -> Response:
    fighting.play_round(at.caller, at.campaign.id, battle_id, at.parse(RoundForm).instructions())
    return at.done(to=_address(at, battle_id))


@router.post(BATTLE + "/dice")
def play_with_real_dice(at: AtCampaign, battle_id: PathId) -> Response:
    """Asks for one die after another. The round is played once the last has been given."""
    form, earlier = at.parse(RoundForm), die_faces(at.text("dice"))

    def attempt(dice: tuple[int, ...], error: str = "") -> Response:
        try:
            fighting.play_round(at.caller, at.campaign.id, battle_id, form.instructions(dice))
        except DieNeeded as needed:
            return _battle(at, battle_id, needed=needed, dice=dice, error=error)
        return at.done("" if dice else "That round needed no dice, so it is played.", _address(at, battle_id))

    if at.text("take_back"):
        return attempt(earlier[:-1])
    try:
        return attempt(earlier + die_faces(at.text("faces")))
    except Illegal as refusal:
        # One slip must not lose the dice that were already typed.
        return attempt(earlier, str(refusal))


@router.post(BATTLE + "/retreat")
def retreat(at: AtCampaign, battle_id: PathId) -> Response:
    battle = fighting.play_round(
        at.caller, at.campaign.id, battle_id, Instructions(retreat=at.parse(Retreat).side)
    )
    return after_fighting(at, battle)


@router.post(BATTLE + "/finish")
def finish(at: AtCampaign, battle_id: PathId) -> Response:
    battle = fighting.finish_battle(at.caller, at.campaign.id, battle_id)
    return after_fighting(at, battle)


@router.post(BATTLE + "/settle")
def settle(at: AtCampaign, battle_id: PathId) -> Response:
    battle = fighting.settle_battle(at.caller, at.campaign.id, battle_id, at.parse(fighting.Verdict))
    return after_fighting(at, battle)


@router.post(BATTLE + "/abandon")
def abandon(at: AtCampaign, battle_id: PathId) -> Response:
    fighting.abandon_battle(at.caller, at.campaign.id, battle_id)
    return at.done(desk_words.BATTLE_ABANDONED, None if at.on_the_desk else f"{at.campaign_url}/battles")


def after_fighting(at: AtCampaign, battle: BattleView) -> Response:
    """On to its report. A GM who ended it from the desk stays there, and is told who won."""
    if not (at.on_the_desk and battle.result):
        return at.done(to=_address(at, battle.id))
    return at.done(desk_words.battle_over(battle))


def _address(at: AtCampaign, battle_id: str) -> str:
    return f"{at.campaign_url}/battles/{battle_id}"


def _fallen(at: AtCampaign, battle: BattleView) -> list[CasualtyView]:
    """Those who fell in it, and still wait for this GM's word."""
    if not (at.gm and battle.result):
        return []
    lost = {unit.id for side in Side for unit in battle.result.force(side).units if not unit.survivors}
    waiting = list_casualties(at.caller, at.campaign.id, Paging()).items
    return [each for each in waiting if each.character_id in lost]


def _battle(
    at: AtCampaign,
    battle_id: str,
    needed: DieNeeded | None = None,
    dice: tuple[int, ...] = (),
    error: str = "",
) -> Response:
    """Unless a part is asked for, a battle in play shows its latest round, and a finished one all of them."""
    view, rounds = reading.battle_so_far(at.caller, at.campaign.id, battle_id)
    first = at.parse(Part).from_round or (1 if view.finished else None)

    def draw(seen: str) -> Response:
        return at.render(
            "battles/battle.html",
            seen=seen,
            told=reading.battle_report(at.caller, at.campaign.id, battle_id, first),
            fallen=_fallen(at, view),
            url=_address(at, battle_id),
            words=read_aloud,
            needed=needed,
            dice=dice,
            error=error,
        )

    return unless_seen(at, (view, rounds), draw)


@router.get(CAMPAIGN + "/casualties")
def casualties(at: AtCampaign) -> Response:
    fallen = list_casualties(at.caller, at.campaign.id, at.parse(Paging))
    return at.render("battles/casualties.html", fallen=fallen)


@router.post(CAMPAIGN + "/casualties/{character_id}")
def decide(at: AtCampaign, character_id: PathId) -> Response:
    fate = at.parse(Fate)
    character = decide_fate(at.caller, at.campaign.id, character_id, fate)
    return at.done(desk_words.fate_decided(character))
