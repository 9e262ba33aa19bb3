"""Petitions: what their messages are, and what may be done to one."""

from enum import StrEnum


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
