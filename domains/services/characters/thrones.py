"""Naming a domain's ruler and heir."""

from domains.rules.base.fields import Id, Note
from domains.rules.base.refusal import Illegal
from domains.rules.realm.characters import state, thrones
from domains.rules.realm.domain import Domain
from domains.services.characters.finding import knows, own_character, require_approved
from domains.services.characters.saving import save_characters
from domains.services.characters.views import Labelled, labelled
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, domain_command, domain_query
from domains.storage.queries.characters import reign_in
from domains.storage.tables.characters import CharacterRow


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
    return _view(seat, domain, reign_in(seat.db, domain.id))


@domain_command(Who.RULER)
def crown(seat: Seat, domain: Domain, crowning: Crowning) -> Throne:
    held = reign_in(seat.db, domain.id)
    crowning = _as_edited(seat, _view(seat, domain, held), crowning)
    heir_id = crowning.heir_id
    if crowning.keep_heir:
        heir_id = held.heir_id if held and crowning.ruler_id else None
    if heir_id and crowning.ruler_id in (None, heir_id):
        raise Illegal("An heir follows a ruler, so name two different characters.")
    _require_choice(seat, crowning.ruler_id, held.ruler_id if held else None)
    _require_choice(seat, heir_id, held.heir_id if held else None)
    throne = state.Throne(crowning.ruler_id, heir_id) if crowning.ruler_id else None
    world = seat.world([domain.id], [key for key in (crowning.ruler_id, heir_id) if key])
    save_characters(seat, world, thrones.crown(world, domain.id, throne, seat.clerk, crowning.reason))
    return _view(seat, domain, throne)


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


def _require_choice(seat: Seat, character_id: str | None, holder_id: str | None) -> None:
    """A player may leave anyone in place, but puts only their own characters there."""
    if character_id and character_id != holder_id:
        character = own_character(seat, character_id)
        require_approved(seat, character)
        character.require_alive()


def _view(seat: Seat, domain: Domain, throne: state.Throne | None) -> Throne:
    if throne is None:
        return Throne(ruler=None, heir=None)
    ruler = seat.db.get_one(CharacterRow, throne.ruler_id)
    heir = seat.db.get(CharacterRow, throne.heir_id) if throne.heir_id else None
    known = heir and knows(seat, heir)
    return Throne(
        ruler=labelled(seat, ruler),
        heir=labelled(seat, heir) if heir and known else None,
        secret_heir=heir is not None and not known and seat.sight.rules_over(domain),
    )
