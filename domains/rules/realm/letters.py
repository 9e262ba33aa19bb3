"""Letters between domains: who may be written to, and how a letter is announced."""

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised, excerpt
from domains.rules.realm.domain import Domain


def require_two(sender: Domain, addressee: Domain) -> None:
    """Ruling: a domain writes and is written to whatever its status, so an exile can still plead."""
    if sender.id == addressee.id:
        raise Illegal(f"{sender.name} cannot write to itself. Choose another domain.")


def require_room(length: int) -> None:
    if length >= limits.THREAD_LENGTH:
        raise Illegal(f"A conversation holds at most {limits.THREAD_LENGTH} letters. Begin a new one.")


def headline(writer: str, reader: str, subject: str, text: str) -> str:
    return f"{capitalised(writer)} writes to {reader}: “{subject or excerpt(text)}”"
