"""A march that waits for a yes: a player's attack, aid for the GMs' domains, or a stance's conquest."""

from api.discord.desk.cards import Card, card, figure, told, words
from api.discord.desk.draws import veto
from api.discord.desk.listing import gravely, settled
from api.discord.toolkit import At, Button, Form, Reply, Style, action
from domains.rules.base import limits
from domains.rules.realm.marches.state import Aim
from domains.services.desk import wording
from domains.services.desk.items import DeskItem
from domains.services.draws.reading import get_draw
from domains.services.marches import wording as march_words
from domains.services.marches.desk import get_march
from domains.services.marches.orders import answer_march
from domains.services.marches.requests import MarchAnswer
from domains.services.spreadsheets.numbers import whole_number
from domains.services.stances.drawn_marches import approve_march


@card("march")
def _march(at: At, item: DeskItem) -> Card:
    march = get_march(at.caller, item.domain_id or "", item.subject_id)
    yes, no = ("Accept the aid", "Decline") if march.aim is Aim.AID else ("Approve", "Refuse")
    which = {"domain_id": item.domain_id, "march_id": march.id}
    shown = {"awaits_answer": True, "travel": march.travel}
    reason = words("reason", "A word to its rulers", required=False)
    travel = figure("travel", "Months’ travel", value=march.travel)
    return Card(
        told(
            march_words.column(march),
            march_words.journey(march),
            march_words.siege_order(march),
            march.allied.text if march.allied else "",
            *march.remarks,
        ),
        [
            Button(yes, answer, which | {"agree": True}, shown, Style.GOOD),
            Button(
                "With a word or a travel time",
                Form(yes, answer, [travel, reason], which | {"agree": True}, shown),
            ),
            Button(no, Form(no, answer, [reason], which | {"agree": False}, shown), style=Style.DANGER),
        ],
    )


@action
def answer(at: At, domain_id: str, march_id: str, agree: bool, travel: str = "", reason: str = "") -> Reply:
    months = whole_number(travel, 0, limits.TRAVEL_MONTHS) if travel else None
    answer_march(at.caller, domain_id, march_id, MarchAnswer(agree=agree, travel=months, reason=reason))
    return settled(at, march_words.answered(agree))


@card("conquest")
def _conquest(at: At, item: DeskItem) -> Card:
    draw = get_draw(at.caller, at.campaign.id, item.subject_id)
    which, shown = {"draw_id": draw.id}, {"version": draw.version, "needs_yes": True}
    question = wording.allow_conquest(draw.march.target) if draw.march else ""
    return Card(
        told(draw.text, wording.draw_standing(draw)),
        [
            gravely(question, Button("Let it march", allow, which, shown, Style.DANGER)),
            Button("Veto", veto, which, shown),
        ],
    )


@action
def allow(at: At, draw_id: str) -> Reply:
    return settled(at, wording.conquest_allowed(approve_march(at.caller, at.campaign.id, draw_id)))
