"""Lasting effects. The GM makes them, and they are part of the books of each domain that they touch."""

from collections.abc import Mapping

from domains.rules.base.fields import Note
from domains.rules.realm.domain import Domain, Mention
from domains.rules.realm.effects import lifecycle
from domains.rules.realm.effects.terms import Effect
from domains.rules.realm.journal.wording.effects import begun, begun_for_receiver
from domains.rules.realm.outcomes.state import Fate
from domains.rules.realm.outcomes.vocabulary import EffectTerms, Outcome
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Page, Paging, Request, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import (
    Who,
    campaign_command,
    campaign_query,
    domain_command,
    domain_query,
)
from domains.services.domains.selection import DomainIds
from domains.services.outcomes.applying import apply_fates
from domains.storage.queries.effects import load_effects, load_receivers


class NewEffect(Request, EffectTerms):
    reason: Note = ""


class SharedEffect(NewEffect):
    domain_ids: DomainIds
    """Each gets an effect of its own, which can be ended alone."""


class Party(View):
    id: str | None
    """Null for a domain that is hidden from you."""
    name: str


class EffectView(View):
    id: str
    name: str
    domain: Party
    """The domain that it lies on, which makes any payment."""
    first_month: int
    last_month: int
    months_left: int
    """Closes to come, the open month's included."""
    tax_percent: int
    growth_roll: int
    unrest_roll: int
    payment: int
    """Shillings a month."""
    paid_to: Party | None
    text: str


class EffectsMade(View):
    effect_ids: dict[str, str]
    """By the id of the domain."""


@domain_command(Who.GM)
def add_effect(seat: Seat, domain: Domain, new: NewEffect) -> EffectView:
    (after,) = _begin(seat, [domain.id], new)
    effect = after.holdings.effects[-1]
    return _view(seat, after, effect, load_receivers(seat.db, seat.campaign.id, [effect]))


@campaign_command(Who.GM)
def add_effects(seat: Seat, new: SharedEffect) -> EffectsMade:
    touched = _begin(seat, new.domain_ids, new)
    return EffectsMade(effect_ids={domain.id: domain.holdings.effects[-1].id for domain in touched})


@domain_command(Who.GM)
def end_effect(seat: Seat, domain: Domain, effect_id: str, reason: str = "") -> None:
    """Either party to a payment may be named."""
    found = [(holder, each) for holder, each in _touching(seat, domain) if each.id == effect_id]
    if not found:
        raise NotFound(f"{domain.name} has no such effect. It may have run its course.")
    seat.require_month_shown()
    holder, effect = found[0]
    paid = load_receivers(seat.db, seat.campaign.id, [effect])
    seat.save(holder, lifecycle.end_effect(holder, effect, paid, seat.clerk, by_gm=True, reason=reason))


@domain_query(Who.READER)
def list_effects(seat: Seat, domain: Domain, paging: Paging) -> Page[EffectView]:
    return _page(seat, _touching(seat, domain), paging)


@campaign_query(Who.GM)
def list_campaign_effects(seat: Seat, paging: Paging) -> Page[EffectView]:
    return _page(seat, load_effects(seat.db, seat.campaign.id), paging)


def _touching(seat: Seat, domain: Domain) -> list[tuple[Domain, Effect]]:
    """The domain's own effects, then those that pay it, each with the domain that it lies on."""
    own = [(domain, each) for each in domain.holdings.effects]
    return own + load_effects(seat.db, seat.campaign.id, paying=domain.id)


def _begin(seat: Seat, domain_ids: list[str], new: NewEffect) -> list[Domain]:
    seat.require_month_shown()
    if new.payment:
        seat.domain(new.payment.to)
    ids, outcomes = dict.fromkeys(domain_ids), (Outcome(effect=new),)
    after = apply_fates(seat, [Fate(key, outcomes, new.reason) for key in ids])
    return [after.domains[key] for key in ids]


def _page(seat: Seat, found: list[tuple[Domain, Effect]], paging: Paging) -> Page[EffectView]:
    shown = found[paging.cursor : paging.cursor + paging.limit + 1]
    paid = load_receivers(seat.db, seat.campaign.id, (effect for _, effect in shown))
    return page_of([_view(seat, holder, effect, paid) for holder, effect in shown], paging)


def _view(seat: Seat, holder: Domain, effect: Effect, paid: Mapping[str, Domain]) -> EffectView:
    payer = _mention(seat, holder)
    receiver = _mention(seat, paid[effect.payment.to]) if effect.payment else None
    # Whoever is only paid by an effect learns nothing of what else it does to the payer.
    whole = seat.sight.reads_books(holder)
    as_receiver = begun_for_receiver(effect.name, effect.amount, effect.last_month, payer)
    return EffectView.copied_from(
        effect,
        domain=_party(payer),
        months_left=effect.last_month - seat.campaign.month + 1,
        tax_percent=effect.tax_percent if whole else 0,
        growth_roll=effect.growth_roll if whole else 0,
        unrest_roll=effect.unrest_roll if whole else 0,
        payment=effect.amount,
        paid_to=_party(receiver) if receiver else None,
        text=(begun(effect, receiver) if whole else as_receiver).text,
    )


def _mention(seat: Seat, domain: Domain) -> Mention:
    return Mention(domain.id, domain.name, hidden=not seat.sight.sees(domain))


def _party(domain: Mention) -> Party:
    return Party(id=None if domain.hidden else domain.id, name=str(domain))
