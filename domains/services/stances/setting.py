"""A GM gives stances, and names foes and friends."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from domains.rules.base import limits
from domains.rules.base.fields import Id
from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.wording.stances import described
from domains.rules.realm.stances.changes import require_unplayed, take_stance
from domains.rules.realm.stances.state import Stance, StandingStance
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Change, Request, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, domain_command
from domains.services.domains.selection import DomainIds, named_domains
from domains.services.stances.reading import StanceView, names_in, stance_views
from domains.storage.queries.domains import ids_of, names_by_id, of_campaign, store_changes, with_ids
from domains.storage.queries.rulers import has_ruler, load_players

NONE = "none"
Chosen = Stance | Literal["none"] | None
_Named = Annotated[list[Id], Field(max_length=limits.FOES_OR_FRIENDS)]


class StanceChange(Change):
    clearable: ClassVar[tuple[str, ...]] = ("stance",)

    stance: Chosen = None
    """How a domain that the GMs play acts by itself. Null or `none` takes it away. Only GMs see it."""
    foes: _Named | None = None
    """The ids of the domains that it marches on first."""
    friends: _Named | None = None
    """The ids of those that it never marches on."""


class SharedStance(Request):
    domain_ids: DomainIds
    stance: Chosen
    """Null or `none` takes their stances away. Otherwise each keeps its foes and friends."""


class StancesSet(View):
    domains: int
    stance: Stance | None


def kind_of(chosen: Chosen) -> Stance | None:
    return None if chosen in (None, NONE) else Stance(str(chosen))


def of_kind(domain: Domain, kind: Stance | None) -> StandingStance | None:
    return replace(domain.holdings.stance or StandingStance(kind), kind=kind) if kind else None


@domain_command(Who.GM)
def set_stance(seat: Seat, domain: Domain, change: StanceChange) -> StanceView:
    return stance_views(seat, [seat.save(domain, with_stance(seat, domain, change))])[0]


def with_stance(seat: Seat, domain: Domain, change: StanceChange, reason: str = "") -> Domain:
    """What the change makes of the domain. Its players must be as they are stored."""
    edits, old = _edited(seat, domain, change), domain.holdings.stance
    if not edits.model_fields_set:
        return domain
    stance = of_kind(domain, kind_of(edits.stance)) if "stance" in edits.model_fields_set else old
    if stance is None:
        if not old and (edits.foes or edits.friends):
            raise Illegal(f"{domain.name} needs a stance before it can have foes or friends.")
        return take_stance(domain, None, {}, seat.clerk, reason)
    require_unplayed(domain, bool(load_players(seat.db, "domain_id", [domain.id])))
    foes = stance.foes if edits.foes is None else tuple(edits.foes)
    friends = stance.friends if edits.friends is None else tuple(edits.friends)
    names = names_by_id(seat.db, of_campaign(seat.campaign.id), with_ids(*foes, *friends))
    if unknown := [key for key in (*(edits.foes or ()), *(edits.friends or ())) if key not in names]:
        raise NotFound(f"This campaign has no domain with the id {unknown[0]}. Nothing was changed.")
    return take_stance(domain, replace(stance, foes=foes, friends=friends), names, seat.clerk, reason)


def _edited(seat: Seat, domain: Domain, change: StanceChange) -> StanceChange:
    """The part of it that differs from what its sender was shown."""
    old = domain.holdings.stance
    now = {
        "stance": old.kind if old else NONE,
        "foes": old.foes if old else (),
        "friends": old.friends if old else (),
    }
    typed = {name: getattr(change, name) for name in now if name in change.model_fields_set}
    typed = {name: it or NONE if name == "stance" else sorted(set(it)) for name, it in typed.items()}

    def clash(*_: object) -> str:
        names = names_in(seat, [domain])
        return described(domain.name, old.kind if old else None, *(old.named(names) if old else ((), ())))

    return StanceChange(**seat.shown.edits(typed, now, clash))


@campaign_command(Who.GM)
def set_stances(seat: Seat, shared: SharedStance) -> StancesSet:
    seat.require_month_shown()
    named, kind = named_domains(seat, shared.domain_ids), kind_of(shared.stance)
    ruled, names = ids_of(seat.db, has_ruler(seat.campaign.id)) if kind else set(), names_in(seat, named)
    for domain in named:
        require_unplayed(domain, domain.id in ruled)
    after = {it.id: take_stance(it, of_kind(it, kind), names, seat.clerk) for it in named}
    store_changes(seat.db, seat.campaign.id, {it.id: it for it in named}, after)
    return StancesSet(domains=len(named), stance=kind)
