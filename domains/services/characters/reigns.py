"""Which character rules which domain, and who follows."""

from dataclasses import replace

from sqlalchemy import ColumnElement, and_, or_
from sqlmodel import select

from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.events import Audience
from domains.services.characters.finding import CHARACTERS, Character
from domains.services.characters.log import remark
from domains.services.core.seat import Seat
from domains.storage.queries.domains import DOMAINS, load_domains, with_ids
from domains.storage.tables.base import table_of
from domains.storage.tables.characters import CharacterRow, ThroneRow

THRONES = table_of(ThroneRow)

#: A reign ends when anything else, such as the GM's correction, gives the domain another ruler's name.
IN_FORCE = and_(
    THRONES.c.ruler_id == CHARACTERS.c.id,
    THRONES.c.domain_id == DOMAINS.c.id,
    DOMAINS.c.ruler == CHARACTERS.c.name,
)


def thrones(seat: Seat, *where: ColumnElement[bool]) -> list[ThroneRow]:
    return list(seat.db.exec(select(ThroneRow).where(IN_FORCE, *where).order_by(DOMAINS.c.name_key)))


def any_domain(seat: Seat, domain_id: str) -> Domain:
    """A domain that a character is tied to, even if the member cannot see it."""
    return load_domains(seat.db, with_ids(domain_id))[domain_id]


def retitle(seat: Seat, character: Character, name: str) -> None:
    """Call this before the character takes the new name."""
    for throne in thrones(seat, THRONES.c.ruler_id == character.id):
        domain = any_domain(seat, throne.domain_id)
        seat.save(domain, replace(domain, ruler=name))


def succeed(seat: Seat, dead: Character) -> None:
    for throne in thrones(seat, or_(THRONES.c.ruler_id == dead.id, THRONES.c.heir_id == dead.id)):
        domain = any_domain(seat, throne.domain_id)
        heir = seat.db.get(CharacterRow, throne.heir_id) if throne.heir_id else None
        throne.heir_id = None
        if throne.ruler_id != dead.id:
            seat.clerk.note(domain, "succession", "The heir is dead, and no other is named.", Audience.RULERS)
        elif heir and not heir.dead:
            throne.ruler_id = heir.id
            text = f"{dead.name} is dead, and {heir.name} inherits {domain.name}."
            seat.clerk.note(domain, "succession", text)
            remark(seat, Character.of(seat, heir), "succession", f"Inherits {domain.known_as}.")
            seat.save(domain, replace(domain, ruler=heir.name))
        else:
            # The row stays, no longer in force, and marks the throne as vacant.
            text = f"{dead.name}, ruler of {domain.name}, is dead and leaves no heir."
            seat.clerk.note(domain, "succession", text, Audience.PUBLIC)
            seat.clerk.note(domain, "decision", f"{domain.name} needs a new ruler.", Audience.GM)
            seat.save(domain, replace(domain, ruler=""))
