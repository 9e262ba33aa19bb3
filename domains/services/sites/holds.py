"""Founding a hold: a player's petition, and a GM's yes."""

from domains.rules.base import limits
from domains.rules.base.fields import Label, Money, Name, Note
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import listed
from domains.rules.realm.map.hexes import Hex, HexName
from domains.rules.realm.petitions import PetitionStatus
from domains.rules.realm.sites.holds import obstacle
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.domains.editing import NewDomain, Siz, found
from domains.services.map.known import has_map, known_map
from domains.services.petitions.answering import Answer, Claim, answer_as_gm
from domains.services.petitions.asking import write
from domains.services.petitions.threads import find_open
from domains.services.petitions.views import Hold, Petition, find_petition
from domains.storage.queries.domains import name_key, names_by_id
from domains.storage.queries.matching import all_matching
from domains.storage.queries.members import load_member
from domains.storage.tables.petitions import PetitionRow

HOLD_SIZ = 1


class HoldPetition(Request):
    name: Name
    hex: HexName
    """One that you have explored, outside the lands of others."""
    text: Note = ""


class Founding(Claim):
    name: Name | None = None
    """In place of the petition's, as is `hex`."""
    hex: HexName | None = None
    siz: Siz = HOLD_SIZ
    treasury: Money = 0
    ruler: Label = ""
    text: Note = ""
    """Your words to the player."""


class Founded(View):
    domain_id: str
    petition: Petition


class HoldProspect(View):
    siz: int = HOLD_SIZ
    obstacle: str
    """Why it cannot be founded where it is asked for, if it cannot."""
    remarks: list[str]
    """What else a GM should know: rival petitions, and hidden domains."""


@campaign_query(Who.MEMBER)
def obstacle_to_hold(seat: Seat, place: str) -> str:
    """Why the member cannot petition for a hold there, if they cannot."""
    return obstacle(known_map(seat), Hex.named(place), seat.member.ruled)


@campaign_command(Who.MEMBER, only_words=True)
def petition_for_hold(seat: Seat, asked: HoldPetition) -> Petition:
    """It is checked by what the player knows, so that no refusal gives the map away."""
    if not seat.member.gm and (cause := obstacle(known_map(seat), Hex.named(asked.hex), seat.member.ruled)):
        raise Illegal(f"{cause} A hold is founded in an explored hex, outside the lands of others.")
    if name_key(asked.name) in map(name_key, names_by_id(seat.db, seat.sight.seen_domains()).values()):
        raise Conflict(f"This campaign already has a domain called {asked.name}. Choose another name.")
    if any(it.writer_id == seat.member.id for it in _open_for(seat, asked.hex)):
        raise Conflict(f"You have already petitioned for a hold in hex {asked.hex}. Withdraw that one first.")
    text = f"To found {asked.name} in hex {asked.hex}.\n\n{asked.text}".strip()
    return write(seat, None, text[: limits.NOTE_LENGTH], hold=asked.name, hold_hex=asked.hex)


def _open_for(seat: Seat, place: str) -> list[PetitionRow]:
    open_, here = PetitionStatus.OPEN.value, seat.campaign.id
    found = all_matching(seat.db, PetitionRow, campaign_id=here, status=open_, hold_hex=place)
    return sorted(found, key=lambda row: row.turn)


@campaign_query(Who.GM)
def hold_prospect(seat: Seat, petition_id: str) -> HoldProspect:
    petition = find_petition(seat, petition_id)
    hold = _hold_of(petition)
    remarks, place = [], Hex.named(hold.hex)
    if rivals := [it.writer for it in _open_for(seat, hold.hex) if it.id != petition.id]:
        remarks.append(f"{listed(rivals)} {'have' if rivals[1:] else 'has'} petitioned for the same hex.")
    if has_map(seat) and (owner := known_map(seat).owner_at(place)) and owner.hidden:
        remarks.append(f"The hex lies in the lands of {owner.name}, which is hidden and so does not count.")
    return HoldProspect(obstacle=_obstacle(seat, petition, place), remarks=remarks)


def _hold_of(petition: Petition) -> Hold:
    if petition.hold is None:
        raise Illegal("This petition asks for no hold.")
    return petition.hold


def _obstacle(seat: Seat, petition: Petition, place: Hex) -> str:
    writer = load_member(seat.db, seat.campaign.id, petition.writer_id)
    if writer is None or petition.writer_left:
        return f"{petition.writer} has left the campaign."
    return obstacle(known_map(seat), place, writer.ruled) if has_map(seat) else "This campaign has no map."


@campaign_command(Who.GM)
def found_hold(seat: Seat, petition_id: str, yes: Founding) -> Founded:
    """An undo takes the domain back, and the petition is open again."""
    petition = find_open(seat, petition_id)
    hold = _hold_of(petition)
    name, place = yes.name or hold.name, yes.hex or hold.hex
    if cause := _obstacle(seat, petition, Hex.named(place)):
        raise Conflict(
            f"{cause} {'Answer' if petition.writer_left else 'Choose another hex, or answer'} with a no."
        )
    terms = yes.model_dump(include={"siz", "treasury", "ruler"})
    domain = found(seat, NewDomain(name=name, hex=place, player_id=petition.writer_id, **terms))
    words = f"{name} is founded in hex {place}, at SIZ {yes.siz}.\n\n{yes.text}".strip()[: limits.NOTE_LENGTH]
    answer = Answer(text=words, take_over=yes.take_over)
    return Founded(domain_id=domain.id, petition=answer_as_gm(seat, petition.id, answer))
