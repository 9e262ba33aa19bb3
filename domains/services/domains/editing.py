"""Founding domains, and the GM's corrections to them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from domains.rules.base import limits
from domains.rules.base.fields import Id, Label, Money, Name, Reason
from domains.rules.base.refusal import Illegal
from domains.rules.realm import corrections
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.journal.events import Told
from domains.rules.realm.journal.wording import domains as words
from domains.rules.realm.journal.wording import stances
from domains.rules.realm.lore.pages import PageKind
from domains.rules.realm.map.hexes import HexName
from domains.rules.realm.rulebook import MAX_SIZ
from domains.rules.realm.stances.changes import end_stance, require_unplayed
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.shown import now_is
from domains.services.core.transactions import Who, campaign_command, domain_command
from domains.services.domains.coats_of_arms import new_domain_ids
from domains.services.domains.views import DomainBooks, books, players_of
from domains.services.draws.drawing import draw_for_new
from domains.services.lore.names import domain_called, note_rename
from domains.services.map.placing import hex_for, with_hex
from domains.services.map.watches import keep_watch
from domains.services.members.membership import find_member
from domains.services.plans.standing_plans import hand_over_plan
from domains.services.stances.drawn_marches import tell_of_waiting
from domains.services.stances.setting import Chosen, StanceChange, kind_of, of_kind, with_stance
from domains.services.treaties.standing import end_if_fallen
from domains.storage.queries.domains import insert_domains, name_key
from domains.storage.queries.draws import forget_answers
from domains.storage.queries.matching import count_matching, delete_matching, first_matching
from domains.storage.queries.reigns import end_reign
from domains.storage.queries.rulers import store_players
from domains.storage.tables.domains import DomainRow, OrderRow

MOST_RULERS = 100
#: The corrections that change what a domain sees of the map, or who sees it there.
_IN_SIGHT = {"siz", "status", "hidden", "known_to", "player_ids"}

Siz = Annotated[int, Field(ge=0, le=MAX_SIZ, strict=True)]


class _Ruled(Request):
    player_id: Id | None = None
    """The player who rules it. Null leaves it to the GMs."""
    player_ids: Annotated[list[Id], Field(max_length=MOST_RULERS)] | None = None
    """In place of `player_id`, for several rulers who share one order."""
    known_to: Annotated[list[Id], Field(max_length=MOST_RULERS)] | None = None
    """The players from whom a hidden domain is not hidden, besides its rulers."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.player_id and self.player_ids is not None:
            raise ValueError("give player_id or player_ids, not both")
        return self

    def players(self) -> list[str] | None:
        """None if the request says nothing of them."""
        if self.player_ids is not None:
            return list(dict.fromkeys(self.player_ids))
        if "player_id" in self.model_fields_set:
            return [self.player_id] if self.player_id else []
        return None


class NewDomain(_Ruled):
    name: Name
    siz: Siz
    treasury: Money = 0
    ruler: Label = ""
    """The ruler's name in the game."""
    hidden: bool = False
    """Only its rulers, the GMs and the players in `known_to` know of it."""
    stance: Chosen = None
    """How it acts by itself, if the GMs play it."""
    hex: HexName | None = None
    """Where it stands on the map."""


class Correction(_Ruled, StanceChange):
    clearable = ("player_id", "stance", "hex")

    reason: Reason
    """The domain's rulers can read it."""
    name: Name | None = None
    ruler: Label | None = None
    siz: Siz | None = None
    treasury: Money | None = None
    status: Status | None = None
    hidden: bool | None = None
    conscription_barred: bool | None = None
    growth_disadvantage: bool | None = None
    hex: HexName | None = None
    """Where it stands on the map. Null takes it off."""


def found(seat: Seat, new: NewDomain) -> DomainBooks:
    _require_free_name(seat, new.name)
    domain = Domain(next(new_domain_ids(seat)), new.name, new.siz, new.treasury, new.ruler, hidden=new.hidden)
    domain = replace(domain.made_known(new.known_to or ()), hex=hex_for(seat, new.hex))
    if stance := of_kind(domain, kind_of(new.stance)):
        require_unplayed(domain, bool(new.players()))
        domain = domain.with_holdings(stance=stance)
    add_domains(seat, [(domain, new.players() or [])])
    return books(seat, domain)


found_domain = campaign_command(Who.GM)(found)


def require_room(seat: Seat, more: int) -> None:
    held = count_matching(seat.db, DomainRow, campaign_id=seat.campaign.id)
    if held + more > limits.DOMAINS:
        raise Illegal(f"A campaign holds at most {limits.DOMAINS:,} domains, and this one has {held:,}.")


def add_domains(seat: Seat, founded: Sequence[tuple[Domain, Sequence[str]]]) -> None:
    """Store new domains with free names, each with its players' ids, and open their ledgers."""
    require_room(seat, len(founded))
    named = {key for domain, players in founded for key in (*players, *domain.holdings.known_to)}
    names = {key: find_member(seat, key).name for key in named}
    for domain, _ in founded:
        seat.clerk.note(domain, words.founded(domain.name, domain.siz))
        if opening := domain.treasury:
            seat.clerk.book(replace(domain, treasury=0), opening, words.treasury_opened(opening))
        if knowers := domain.holdings.known_to:
            seat.clerk.note(domain, words.made_known(domain.name, sorted(names[key] for key in knowers)))
        if stance := domain.holdings.stance:
            seat.clerk.note(domain, stances.taken(domain.name, stance.kind, (), ()))
    insert_domains(seat.db, seat.campaign.id, [domain for domain, _ in founded])
    store_players(seat.db, seat.campaign.id, {domain.id: players for domain, players in founded if players})
    draw_for_new(seat, [domain for domain, _ in founded])
    if placed := {domain.id for domain, _ in founded if domain.hex}:
        keep_watch(seat, placed)


@domain_command(Who.GM)
def correct_domain(seat: Seat, before: Domain, fix: Correction) -> DomainBooks:
    asked, fix, called = fix, _edited(seat, before, fix), domain_called(seat, before)
    if fix.name and name_key(fix.name) != name_key(before.name):
        _require_free_name(seat, fix.name)
    domain = corrections.correct(before, fix.model_dump(exclude_none=True), fix.reason, seat.clerk)
    if gone := corrections.heads_lost(before, domain):
        told = f"{words.whose_troops(rebels=domain.active)} of {before.name} now numbers {gone:,}."
        seat.shown.require("troops", before.troops, f"{told} Send it again if they are all to go.")
    end_if_fallen(seat, domain)
    if (players := fix.players()) is not None:
        domain = set_rulers(seat, domain, players, fix.reason)
    if fix.known_to is not None and set(fix.known_to) != domain.holdings.known_to:
        domain = domain.made_known(fix.known_to)
        seat.clerk.note(domain, _made_known(seat, domain), reason=fix.reason)
    domain = with_stance(seat, domain, asked, fix.reason)
    if "hex" in asked.model_fields_set:
        domain = with_hex(seat, domain, asked.hex, fix.reason)
    note_rename(seat, domain.id, PageKind.DOMAIN, called, domain_called(seat, domain))
    seat.save(before, domain)
    if domain.hex and (domain.hex != before.hex or fix.model_fields_set & _IN_SIGHT):
        keep_watch(seat, [domain.id])
    return books(seat, domain)


def _made_known(seat: Seat, domain: Domain) -> Told:
    names = sorted(find_member(seat, key).name for key in domain.holdings.known_to)
    return words.made_known(domain.name, names)


def _edited(seat: Seat, domain: Domain, fix: Correction) -> Correction:
    """The part of a correction that differs from what its sender was shown."""
    names = {player.id: player.name for player in players_of(seat, [domain.id])[domain.id]}
    now = {field: getattr(domain, field) for field in (*words.SPOKEN, "treasury")}
    now |= {"player_ids": sorted(names), "known_to": sorted(domain.holdings.known_to)}
    typed = fix.model_dump(include=set(now), exclude_none=True)
    if (players := fix.players()) is not None:
        typed["player_ids"] = sorted(players)
    if fix.known_to:
        typed["known_to"] = sorted(set(fix.known_to))

    def clash(field: str, value: object) -> str:
        if field == "player_ids":
            return words.played_by(domain.name, list(names.values())).text
        if field == "known_to":
            return _made_known(seat, domain).text
        return now_is("SIZ" if field == "siz" else field, value)

    return Correction(reason=fix.reason, **seat.shown.edits(typed, now, clash))


def set_rulers(seat: Seat, domain: Domain, member_ids: Sequence[str], reason: str = "") -> Domain:
    """Hand it to these players, or with none to the GMs. Orders, plans and stances go with who leaves."""
    names = [find_member(seat, member_id).name for member_id in member_ids]
    former = {player.id for player in players_of(seat, [domain.id])[domain.id]}
    if former == set(member_ids):
        return domain
    store_players(seat.db, seat.campaign.id, {domain.id: member_ids})
    for leaver in former - set(member_ids):
        delete_matching(seat.db, OrderRow, domain_id=domain.id, member_id=leaver)
        forget_answers(seat.db, domain_id=domain.id, member_id=leaver)
    seat.clerk.note(domain, words.played_by(domain.name, names), reason=reason)
    # A usurped domain keeps its players, and their papers, until a GM gives it to others.
    if former.isdisjoint(member_ids) and Status.USURPED in (domain.status, seat.domain(domain.id).status):
        seat.write_journal()
        end_reign(seat.db, seat.campaign, domain.id, list(former), seat.campaign.last_seq)
    if member_ids:
        domain = end_stance(domain, seat.clerk)
        tell_of_waiting(seat, domain.id)
    return hand_over_plan(seat, domain, former, set(member_ids))


def _require_free_name(seat: Seat, name: str) -> None:
    if taken := first_matching(seat.db, DomainRow, campaign_id=seat.campaign.id, name_key=name_key(name)):
        raise Conflict(f"This campaign already has a domain called {taken.name}. Choose another name.")
