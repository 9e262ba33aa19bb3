"""Petitions: their states, their limits, and how one is announced."""

from enum import StrEnum

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised, excerpt, possessive


class PetitionStatus(StrEnum):
    OPEN = "open"
    #: Also one that was withdrawn: it waits for nobody.
    ANSWERED = "answered"


class MessageKind(StrEnum):
    #: A player's: the petition itself, or a reply.
    REQUEST = "request"
    #: A GM asks back.
    QUESTION = "question"
    ANSWER = "answer"
    WITHDRAWAL = "withdrawal"


class PetitionStage(StrEnum):
    WITH_THE_GMS = "with_the_gms"
    ASKED_BACK = "asked_back"
    #: The answer waits for a close.
    ON_ITS_WAY = "on_its_way"
    ANSWERED = "answered"
    WITHDRAWN = "withdrawn"


def require_room_for_another(still_open: int) -> None:
    if still_open >= limits.OPEN_PETITIONS:
        raise Illegal(
            f"A player has at most {limits.OPEN_PETITIONS} open petitions. "
            "Withdraw one, or wait for an answer."
        )


def require_room(length: int) -> None:
    """An answer and a withdrawal always have room."""
    if length >= limits.THREAD_LENGTH:
        raise Illegal(
            f"A petition holds at most {limits.THREAD_LENGTH} messages. It can be answered or withdrawn."
        )


def headline(
    stage: PetitionStage, writer: str | None, domain: str | None, text: str, arrives: int | None
) -> str:
    """``writer`` is None for the one who wrote it."""
    what, where = f"“{excerpt(text)}”", f" for {domain}" if domain else ""
    petition = f"{possessive(writer) if writer else 'your'} petition{where}"
    subject = petition if writer else capitalised(petition)
    return {
        PetitionStage.WITH_THE_GMS: f"{f'{writer} petitions' if writer else 'You petition'}{where}: {what}",
        PetitionStage.ASKED_BACK: f"A GM has asked back about {petition}: {what}",
        PetitionStage.ON_ITS_WAY: f"The answer to {petition} comes at the close of month {arrives}: {what}",
        PetitionStage.ANSWERED: f"{subject} is answered: {what}",
        PetitionStage.WITHDRAWN: f"{subject} is withdrawn: {what}",
    }[stage]


def heading_of_answer(gm: str, writer: str, text: str) -> str:
    return f"{gm} answers {possessive(writer)} petition “{excerpt(text)}”:"
