"""Naming a domain's ruler and heir."""

from dataclasses import replace

from sqlalchemy import delete
from sqlmodel import select

from domains.rules.base.fields import Id, Note
from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.events import Audience
from domains.services.characters.finding import CHARACTERS, Character, own_character, plays, require_approved
from domains.services.characters.log import remark
from domains.services.characters.ranks import discharge
from domains.services.characters.reigns import THRONES, any_domain, thrones
from domains.services.characters.shown import AGAIN
from domains.services.characters.views import Labelled, labelled
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_command, domain_query
from domains.storage.tables.characters import CharacterRow, ThroneRow


class Crowning(Request):
    ruler_id: Id | None
    """The character who rules. Null leaves the domain without one."""
    heir_id: Id | None = None
    """The character who inherits on the ruler's death."""
    keep_heir: bool = False
    """Leave the heir as they are, known to you or not. `heir_id` is then ignored."""
    reason: Note = ""


class Throne(View):
    ruler: Labelled | None
    heir: Labelled | None
    secret_heir: bool = False
    """There is an heir whom you may not know. Only the domain's rulers are told that much."""


@domain_query(Who.READER)
def get_throne(seat: Seat, domain: Domain) -> Throne:
    return _view(seat, domain, _throne(seat, domain))


@domain_command(Who.RULER)
def crown(seat: Seat, domain: Domain, crowning: Crowning) -> Throne:
    held = _throne(seat, domain)
    crowning = _as_edited(seat, _view(seat, domain, held), crowning)
    heir_id = crowning.heir_id
    if crowning.keep_heir:
        heir_id = held.heir_id if held and crowning.ruler_id else None
    if heir_id and crowning.ruler_id in (None, heir_id):
        raise Illegal("An heir follows a ruler, so name two different characters.")
    ruler = _chosen(seat, crowning.ruler_id, held.ruler_id if held else None)
    heir = _chosen(seat, heir_id, held.heir_id if held else None)
    if ruler is None:
        # This also answers the question that a ruler's death without an heir put to the GM.
        seat.db.exec(delete(THRONES).where(THRONES.c.domain_id == domain.id))
        if held:
            seat.clerk.note(domain, "succession", f"{domain.ruler} no longer rules.", reason=crowning.reason)
            seat.save(domain, replace(domain, ruler=""))
        return _view(seat, domain, None)
    if not held or held.ruler_id != ruler.id:
        remark(seat, ruler, "succession", f"Now rules {domain.known_as}.", crowning.reason)
    row = ThroneRow(domain_id=domain.id, campaign_id=seat.campaign.id, ruler_id=ruler.id, heir_id=heir_id)
    named = "no heir" if heir is None else "an heir" if heir.row.hidden else f"{heir.name} as heir"
    text = f"{ruler.name} rules, with {named}."
    seat.clerk.note(domain, "succession", text, Audience.RULERS, reason=crowning.reason)
    seat.save(domain, replace(domain, ruler=ruler.name))
    return _view(seat, domain, seat.db.merge(row))


def _as_edited(seat: Seat, throne: Throne, asked: Crowning) -> Crowning:
    """The throne as it stands, with whatever the caller edited."""
    ruler, heir = throne.ruler, throne.heir
    now = {"ruler_id": ruler and ruler.id, "heir_id": heir and heir.id, "keep_heir": throne.secret_heir}
    told = {
        "ruler_id": f"{ruler.label if ruler else 'No character'} rules now.",
        "heir_id": f"The heir is now {heir.label if heir else 'nobody whom you know'}.",
    }
    edits = seat.shown.edits({name: getattr(asked, name) for name in now}, now, lambda name, _: told[name])
    if "heir_id" in edits and throne.secret_heir:
        seat.shown.require("keep_heir", True, f"An heir whom you do not know has been named. {AGAIN}")
    return asked.model_copy(update=now | edits)


def depose(seat: Seat, domain_id: str) -> None:
    """After a conquest, ruler and heir lose the throne and every character leaves the domain's army.

    It reads and saves the domain itself, so call it once the conquered domain is stored.
    """
    domain = any_domain(seat, domain_id)
    if throne := seat.db.get(ThroneRow, domain_id):
        ruler = Character.of(seat, seat.db.get_one(CharacterRow, throne.ruler_id))
        if not ruler.sheet.dead:
            remark(seat, ruler, "succession", f"No longer rules {domain.known_as}, which is conquered.")
        seat.db.delete(throne)
    serving = select(CharacterRow).where(CHARACTERS.c.army_id == domain_id).order_by(CHARACTERS.c.id)
    for row in seat.db.exec(serving).all():
        character = Character.of(seat, row)
        discharge(seat, character)
        remark(seat, character, "army", f"Leaves the army of {domain.known_as}, which is conquered.")


def _throne(seat: Seat, domain: Domain) -> ThroneRow | None:
    return next(iter(thrones(seat, THRONES.c.domain_id == domain.id)), None)


def _chosen(seat: Seat, character_id: str | None, holder_id: str | None) -> Character | None:
    """A player may leave anyone in place, but puts only their own characters there."""
    if character_id is None:
        return None
    if character_id == holder_id:
        return Character.of(seat, seat.db.get_one(CharacterRow, character_id))
    character = own_character(seat, character_id)
    require_approved(seat, character)
    character.require_alive()
    return character


def _view(seat: Seat, domain: Domain, throne: ThroneRow | None) -> Throne:
    if throne is None:
        return Throne(ruler=None, heir=None)
    ruler = seat.db.get_one(CharacterRow, throne.ruler_id)
    heir = seat.db.get(CharacterRow, throne.heir_id) if throne.heir_id else None
    known = heir and (not heir.hidden or plays(seat, heir))
    return Throne(
        ruler=labelled(seat, ruler),
        heir=labelled(seat, heir) if heir and known else None,
        secret_heir=heir is not None and not known and seat.sight.rules_over(domain),
    )
