"""The body of a direct message, with what its buttons do kept as for any reply of the bot's."""

from pydantic import JsonValue

from domains.services.core.problems import NotFound, Unauthorized
from domains.services.core.server import Caller, Server
from domains.services.core.transactions import reading
from domains.services.discord.controls import Deed, control_id, keep_controls
from domains.services.discord.links import seats_of
from domains.services.notices.bot_calls import TO_USER
from domains.services.notices.discord import campaign_link, cut
from domains.services.notices.words_for_one import Offer, direct_message
from domains.storage.tables.notices import NoticeRow, WebhookRow

#: The bot's name for what every such button does. Its arguments are an offer's topic and subject.
ACTION = "direct_message"
_ROW, _BUTTON, _PLAIN, _IN_A_ROW = 1, 2, 2, 5


def direct_body(server: Server, hook: WebhookRow, notice: NoticeRow) -> tuple[dict[str, JsonValue] | None, str]:
    """As ``direct_message``. It reads with the link's own token, so nothing is said once that has ended."""
    own = [it for it in seats_of(server, hook.url.removeprefix(TO_USER)) if it.member_id == hook.member_id]
    if not own:
        return None, hook.told
    try:
        with reading(Caller(server, own[0].digest), hook.campaign_id) as seat:
            (direct, told), month = direct_message(seat, hook, notice), seat.campaign.month
    except (Unauthorized, NotFound):
        return None, hook.told
    if direct is None:
        return None, told
    deeds = [_deed(hook, offer, month) for offer in direct.offers]
    keep_controls(server, {control_id(each): each for each in deeds})
    buttons: list[JsonValue] = [
        {"type": _BUTTON, "style": _PLAIN, "label": cut(it.label, 80), "custom_id": f"{control_id(deed)}:{place}"}
        for place, (it, deed) in enumerate(zip(direct.offers, deeds, strict=True))
    ]
    rows: list[JsonValue] = [
        {"type": _ROW, "components": buttons[start : start + _IN_A_ROW]}
        for start in range(0, len(buttons), _IN_A_ROW)
    ]
    link = campaign_link(server.public_url or hook.origin, hook.campaign_id)
    return direct.message.body(link) | {"components": rows}, told


def _deed(hook: WebhookRow, offer: Offer, month: int) -> str:
    return Deed(
        user_id=hook.url.removeprefix(TO_USER),
        campaign_id=hook.campaign_id,
        member_id=hook.member_id,
        domain_id=offer.domain_id,
        named_domain=None,
        action=ACTION,
        args={"topic": offer.topic.value, "subject": offer.subject},
        shown={} if offer.lasting else {"month": month},
    ).model_dump_json()
