"""The GM's word on characters who fell in a battle at the table."""

from domains.rules.base.fields import Reason
from domains.rules.realm.battles.casualties import has_fallen
from domains.rules.realm.characters.sheets import settle_fate
from domains.rules.realm.domain import Domain
from domains.services.characters.finding import find_character, labels_of
from domains.services.characters.saving import save_characters
from domains.services.characters.views import CharacterSheet, sheet_view
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Page, Paging, Request, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.storage.queries.characters import living_names
from domains.storage.queries.domains import HAS_CASUALTIES, load_domains, of_campaign


class CasualtyView(View):
    character_id: str
    label: str
    """The character's name, with its player or a number if another has it too."""
    domain_id: str
    domain: str
    """The domain that it fought for."""
    month: int
    slain: bool
    """Otherwise it was only put out of the fight."""
    strength_lost: int
    text: str


class Fate(Request):
    dies: bool
    """Otherwise it returns to the ranks, with its sheet as it is."""
    reason: Reason
    """The character's player can read it."""


@campaign_query(Who.GM)
def list_casualties(seat: Seat, paging: Paging) -> Page[CasualtyView]:
    return page_of(undecided(seat)[paging.cursor :], paging)


def undecided(seat: Seat) -> list[CasualtyView]:
    """One who has since died or been removed needs no word."""
    fallen = [(domain, each) for domain in _with_casualties(seat) for each in domain.holdings.casualties]
    if not fallen:
        return []
    labels = labels_of(seat, living_names(seat.db, seat.sight))
    return [
        CasualtyView.copied_from(
            each,
            label=label,
            domain_id=domain.id,
            domain=domain.name,
            text=f"{label} was {each.fate} in a battle of month {each.month}, fighting for {domain.name}.",
        )
        for domain, each in fallen
        if (label := labels.get(each.character_id))
    ]


@campaign_command(Who.GM)
def decide_fate(seat: Seat, character_id: str, fate: Fate) -> CharacterSheet:
    character = find_character(seat, character_id)
    armies = [domain for domain in _with_casualties(seat) if has_fallen(domain, character.id)]
    if character.row.dead or not armies:
        state = "is dead" if character.row.dead else "lives"
        raise Conflict(f"Nothing is left to decide: {character.name} {state}.")
    before = seat.world([domain.id for domain in armies], [character.id])
    save_characters(seat, before, settle_fate(before, character.id, fate.dies, seat.clerk, fate.reason))
    return sheet_view(seat, character)


def _with_casualties(seat: Seat) -> list[Domain]:
    return list(load_domains(seat.db, of_campaign(seat.campaign.id), HAS_CASUALTIES).values())
