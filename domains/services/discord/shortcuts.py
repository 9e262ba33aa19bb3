"""Buttons for a message that the bot does not send as an answer, such as a direct message.

Nothing is kept of one. It only opens a private screen, as things stand for whoever presses it.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from pydantic import JsonValue

from domains.services.notices.discord import cut

MARK = "/"
_ROW, _BUTTON, _GREY = 1, 2, 2
_IN_A_ROW = _ROWS = 5


class Screen(StrEnum):
    ORDER = "order"
    REPORT = "report"
    DILEMMA = "dilemma"
    SIEGE = "siege"
    LETTER = "letter"
    PETITION = "petition"
    TREATY = "treaty"


class Shortcut(NamedTuple):
    label: str
    screen: Screen
    domain_id: str = ""
    subject: str = ""


def order(domain_id: str, label: str = "Order") -> Shortcut:
    return Shortcut(label, Screen.ORDER, domain_id)


def report(domain_id: str, month: int, label: str = "Report") -> Shortcut:
    return Shortcut(label, Screen.REPORT, domain_id, str(month))


def dilemma(domain_id: str, dilemma_id: str = "", label: str = "Dilemma") -> Shortcut:
    return Shortcut(label, Screen.DILEMMA, domain_id, dilemma_id)


def siege(domain_id: str, siege_id: str = "", label: str = "Siege") -> Shortcut:
    return Shortcut(label, Screen.SIEGE, domain_id, siege_id)


def letter(conversation_id: str, label: str = "Read and reply") -> Shortcut:
    return Shortcut(label, Screen.LETTER, subject=conversation_id)


def petition(petition_id: str, label: str = "The petition") -> Shortcut:
    return Shortcut(label, Screen.PETITION, subject=petition_id)


def treaty(treaty_id: str, label: str = "Read and answer") -> Shortcut:
    return Shortcut(label, Screen.TREATY, subject=treaty_id)


def rows(campaign_id: str, shortcuts: Sequence[Shortcut]) -> list[JsonValue]:
    """A message's ``components``, with as many as it can hold."""
    labels = {f"{MARK}{it.screen}:{campaign_id}:{it.domain_id}:{it.subject}": it.label for it in shortcuts}
    buttons: list[JsonValue] = [
        {"type": _BUTTON, "style": _GREY, "label": cut(label, 80), "custom_id": key}
        for key, label in labels.items()
    ]
    starts = range(0, len(buttons), _IN_A_ROW)[:_ROWS]
    return [{"type": _ROW, "components": buttons[start : start + _IN_A_ROW]} for start in starts]
