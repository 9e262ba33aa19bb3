"""Founding domains, and the GM's corrections to them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator
from sqlalchemy import delete, func, insert, select

from domains.rules.base import limits
from domains.rules.base.fields import Id, Label, Money, Name, Reason
from domains.rules.base.refusal import Illegal
from domains.rules.realm import revolts
from domains.rules.realm.battles.downfall import tell_of_marches
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.rulebook import MAX_SIZ
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Change, Request
from domains.services.core.seat import Seat
from domains.services.core.shown import now_is
from domains.services.core.transactions import Who, campaign_command, domain_command
from domains.services.domains.coats_of_arms import new_domain_ids
from domains.services.domains.views import DomainBooks, books, players_of
from domains.services.members.membership import find_member
from domains.services.plans.standing_plans import hand_over_plan
from domains.storage.queries.domains import DOMAINS, insert_domains, name_key
from domains.storage.queries.members import RULERS
from domains.storage.queries.orders import ORDERS

MOST_RULERS = 100

Siz = Annotated[int, Field(ge=0, le=MAX_SIZ, strict=True)]


class _Ruled(Request):
    player_id: Id | None = None
    """The player who rules it. Null leaves it to the GMs."""
    player_ids: Annotated[list[Id], Field(max_length=MOST_RULERS)] | None = None
    """In place of `player_id`, for several rulers who share one order."""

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
    """Only its rulers and the GMs know of it."""


class Correction(_Ruled, Change):
    clearable = ("player_id",)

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


@campaign_command(Who.GM)
def found_domain(seat: Seat, new: NewDomain) -> DomainBooks:
    _require_free_name(seat, new.name)
    domain = Domain(next(new_domain_ids(seat)), new.name, new.siz, new.treasury, new.ruler, hidden=new.hidden)
    add_domains(seat, [(domain, new.players() or [])])
    return books(seat, domain)


def require_room(seat: Seat, more: int) -> None:
    held = seat.db.scalar(select(func.count()).where(DOMAINS.c.campaign_id == seat.campaign.id)) or 0
    if held + more > limits.DOMAINS:
        raise Illegal(f"A campaign holds at most {limits.DOMAINS:,} domains, and this one has {held:,}.")


def add_domains(seat: Seat, founded: Sequence[tuple[Domain, Sequence[str]]]) -> None:
    """Store new domains with free names, each with its players' ids, and open their ledgers."""
    require_room(seat, len(founded))
    for member_id in {member_id for _, players in founded for member_id in players}:
        find_member(seat, member_id)
    for domain, _ in founded:
        text = f"{domain.name} enters the campaign at SIZ {domain.siz}."
        seat.clerk.note(domain, "founded", text, Audience.PUBLIC)
        if domain.treasury:
            text = f"The treasury opens with {domain.treasury:,}s."
            seat.clerk.book(replace(domain, treasury=0), domain.treasury, "opening", text)
    insert_domains(seat.db, seat.campaign.id, [domain for domain, _ in founded])
    _insert_rulers(seat, [(domain.id, member_id) for domain, players in founded for member_id in players])


@domain_command(Who.GM)
def correct_domain(seat: Seat, before: Domain, fix: Correction) -> DomainBooks:
    clerk, domain, fix = seat.clerk, before, _edited(seat, before, fix)
    if fix.name and name_key(fix.name) != name_key(domain.name):
        _require_free_name(seat, fix.name)
    if fix.siz is not None:
        domain = domain.resized(fix.siz)
    if fix.status is Status.USURPED and domain.status is not Status.USURPED:
        tell_of_marches(domain, clerk)
        domain = revolts.usurp(domain)
    elif fix.status is Status.ACTIVE:
        domain = revolts.restore(domain)
    plain = fix.model_dump(include=set(_SPOKEN), exclude_none=True)
    domain = replace(domain, **plain)
    for field, spoken in _SPOKEN.items():
        old, new = getattr(before, field), getattr(domain, field)
        if old != new:
            text = f"The GM changes {spoken} from {_say(old)} to {_say(new)}."
            clerk.note(domain, "correction", text, reason=fix.reason)
    if gone := sum(unit.count for unit in before.holdings.units if unit not in domain.holdings.units):
        whose = "The rebel garrison" if domain.active else "The army"
        told = f"{whose} of {before.name} now numbers {gone:,}. Send it again if they are all to go."
        seat.shown.require("troops", before.troops, told)
        clerk.note(domain, "correction", f"{whose} of {gone:,} disbands.", reason=fix.reason)
    if fix.treasury is not None and fix.treasury != domain.treasury:
        text = f"The GM changes the treasury from {domain.treasury:,}s to {fix.treasury:,}s."
        domain = clerk.book(domain, fix.treasury - domain.treasury, "correction", text, reason=fix.reason)
    if (players := fix.players()) is not None:
        domain = set_rulers(seat, domain, players, fix.reason)
    return books(seat, seat.save(before, domain))


def _edited(seat: Seat, domain: Domain, fix: Correction) -> Correction:
    """The part of a correction that differs from what its sender was shown."""
    names = {player.id: player.name for player in players_of(seat, [domain.id])[domain.id]}
    now = {field: getattr(domain, field) for field in (*_SPOKEN, "treasury")} | {"player_ids": sorted(names)}
    typed = fix.model_dump(include=set(now), exclude_none=True)
    if (players := fix.players()) is not None:
        typed["player_ids"] = sorted(players)

    def words(field: str, value: object) -> str:
        if field == "player_ids":
            return _played_by(domain, list(names.values()))
        return now_is("SIZ" if field == "siz" else field, value)

    return Correction(reason=fix.reason, **seat.shown.edits(typed, now, words))


_SPOKEN = {
    "name": "the name",
    "ruler": "the ruler",
    "siz": "SIZ",
    "status": "the status",
    "hidden": "whether it is hidden",
    "conscription_barred": "whether Conscription is barred",
    "growth_disadvantage": "whether Growth has Disadvantage",
}


def _say(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value) or "nobody"


def set_rulers(seat: Seat, domain: Domain, member_ids: Sequence[str], reason: str = "") -> Domain:
    """Hand the domain to these players, or with none to the GMs. Orders and plans go with those who leave."""
    names = [find_member(seat, member_id).name for member_id in member_ids]
    former = {player.id for player in players_of(seat, [domain.id])[domain.id]}
    if former == set(member_ids):
        return domain
    connection = seat.db.connection()
    connection.execute(delete(RULERS).where(RULERS.c.domain_id == domain.id))
    _insert_rulers(seat, [(domain.id, member_id) for member_id in member_ids])
    departed = ORDERS.c.member_id.in_(former - set(member_ids))
    connection.execute(delete(ORDERS).where(ORDERS.c.domain_id == domain.id, departed))
    seat.clerk.note(domain, "rulers", _played_by(domain, names), reason=reason)
    return hand_over_plan(seat, domain, former, set(member_ids))


def _played_by(domain: Domain, names: Sequence[str]) -> str:
    return f"{domain.name} is now played by {' and '.join(names) or 'the GMs'}."


def _insert_rulers(seat: Seat, pairs: Sequence[tuple[str, str]]) -> None:
    campaign_id = seat.campaign.id
    if rows := [
        {"domain_id": domain, "member_id": member, "campaign_id": campaign_id} for domain, member in pairs
    ]:
        seat.db.connection().execute(insert(RULERS), rows)


def _require_free_name(seat: Seat, name: str) -> None:
    same = DOMAINS.c.campaign_id == seat.campaign.id, DOMAINS.c.name_key == name_key(name)
    if taken := seat.db.scalar(select(DOMAINS.c.name).where(*same)):
        raise Conflict(f"This campaign already has a domain called {taken}. Choose another name.")
