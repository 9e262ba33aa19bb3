"""Standing plans. They are as secret as orders: only a domain's rulers and the GMs read them."""

from collections.abc import Collection, Sequence, Set

from pydantic import Field

from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.journal.wording import plans
from domains.rules.realm.plans import Plan, adopt, check_plan
from domains.rules.realm.stewards.intent import intent_of
from domains.services.core.schemas import Page, Paging, Request, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.shown import Stale
from domains.services.core.transactions import (
    Who,
    campaign_command,
    campaign_query,
    domain_command,
    domain_query,
)
from domains.services.domains.selection import DomainIds, named_domains
from domains.services.plans.absences import absent_from
from domains.services.stances.reading import focus_by_stance
from domains.services.treaties.standing import owing
from domains.storage.queries.domains import (
    ACTIVE,
    having,
    load_domains,
    names_by_id,
    of_campaign,
    update_domains,
    with_ids,
)
from domains.storage.queries.rulers import has_ruler
from domains.storage.tables.plans import PlanRow


class Chosen(View):
    focus: Focus
    extra_focus: Focus | None

    @property
    def order(self) -> Order:
        return Order(self.focus, self.extra_focus)


class PlanView(View):
    domain_id: str
    domain: str
    plan: Plan | None
    """Null when the domain has none."""
    text: str | None
    """The plan in plain words."""
    since: int | None
    """The month in which a sequence starts."""
    chooses: Chosen | None
    """What the plan picks for the open month as things stand. An order overrides it."""
    refusal: str | None
    """Why that pick is not allowed as things stand. It then turns into Prosperity."""
    intent: str | None
    """What a steward would do as things stand, and why, in plain words. Null without a steward."""
    steward_offered: bool
    """Its players have missed two deadlines running, and it has no steward."""
    by_stance: str | None = Field(default=None, exclude_if=lambda text: text is None)
    """What the domain's stance does in the plan's place. Only GMs get it, of a domain that has one."""


class SharedPlan(Request):
    domain_ids: DomainIds
    plan: Plan | None
    """Null takes their plans away."""


class PlansSet(View):
    domains: int
    """How many domains were given the plan."""
    text: str | None


def plan_views(seat: Seat, domains: Collection[Domain]) -> list[PlanView]:
    absent = absent_from(seat, (each.id for each in domains if each.active))
    return [_plan_view(seat, each, each.id in absent) for each in owing(seat, domains)]


def _plan_view(seat: Seat, domain: Domain, absent: bool) -> PlanView:
    standing, intent = domain.holdings.plan, intent_of(domain, seat.campaign.month, seat.rules)
    return PlanView(
        domain_id=domain.id,
        domain=domain.name,
        plan=standing.plan if standing else None,
        text=str(standing.plan) if standing else None,
        since=standing.since if standing else None,
        chooses=Chosen.copied_from(intent.order) if intent else None,
        refusal=intent.refusal if intent else None,
        intent=intent.text if intent else None,
        by_stance=focus_by_stance(seat, domain),
        steward_offered=absent and not (standing and standing.plan.steward),
    )


@domain_query(Who.RULER)
def get_plan(seat: Seat, domain: Domain) -> PlanView:
    return plan_views(seat, [domain])[0]


@campaign_query(Who.GM)
def plans_of(seat: Seat, domain_ids: Sequence[str]) -> dict[str, PlanView]:
    named = load_domains(seat.db, of_campaign(seat.campaign.id), with_ids(*domain_ids))
    return {each.domain_id: each for each in plan_views(seat, named.values())}


@campaign_query(Who.MEMBER)
def list_plans(seat: Seat, paging: Paging) -> Page[PlanView]:
    ruled = load_domains(seat.db, seat.sight.ruled_domains(), offset=paging.cursor, limit=paging.limit + 1)
    return page_of(plan_views(seat, ruled.values()), paging)


@domain_command(Who.RULER)
def set_plan(seat: Seat, domain: Domain, plan: Plan | None) -> PlanView:
    """With None, the domain is left without a plan."""
    seat.require_unlocked()
    seat.require_month_shown()
    _require_plan_shown(seat, domain, plan)
    if plan:
        check_plan(plan, seat.rules)
    return _plan_view(seat, seat.save(domain, _with_plan(seat, domain, plan)), absent=False)


@campaign_command(Who.GM)
def set_plans(seat: Seat, shared: SharedPlan) -> PlansSet:
    seat.require_month_shown()
    if shared.plan:
        check_plan(shared.plan, seat.rules)
    named = named_domains(seat, shared.domain_ids)
    update_domains(seat.db, seat.campaign.id, [_with_plan(seat, domain, shared.plan) for domain in named])
    return PlansSet(domains=len(named), text=str(shared.plan) if shared.plan else None)


@campaign_query(Who.GM)
def unruled_domains(seat: Seat) -> list[str]:
    """The ids of the active domains that are given to no member."""
    here = seat.campaign.id
    return list(names_by_id(seat.db, of_campaign(here), ACTIVE, ~has_ruler(here)))


def hand_over_plan(seat: Seat, domain: Domain, former: Set[str], rulers: Set[str]) -> Domain:
    """The domain as it passes from the ``former`` players to ``rulers``."""
    standing = domain.holdings.plan
    if standing is None or standing.outlasts(former, rulers):
        return domain
    seat.clerk.note(domain, plans.ended_with_rulers())
    return domain.with_holdings(plan=None)


def withdraw_plans_of(seat: Seat, member_id: str, name: str) -> None:
    planned = load_domains(
        seat.db, of_campaign(seat.campaign.id), having(PlanRow, author_id=member_id)
    ).values()
    for domain in planned:
        seat.clerk.note(domain, plans.left_with_author(name))
    update_domains(seat.db, seat.campaign.id, [domain.with_holdings(plan=None) for domain in planned])


def _require_plan_shown(seat: Seat, domain: Domain, new: Plan | None) -> None:
    """Nobody replaces or withdraws a plan that they have not seen."""
    standing = domain.holdings.plan.plan if domain.holdings.plan else None
    if seat.shown.differs("plan", standing) and standing != new:
        now = f"changed to this: {standing}" if standing else "been withdrawn."
        told = f"Since you were shown the plan, it has {now} Nothing was saved."
        raise Stale(f"{told} Send yours again if you still mean it.", ["plan"])


def _with_plan(seat: Seat, domain: Domain, plan: Plan | None) -> Domain:
    standing, author = domain.holdings.plan, None if seat.member.gm else seat.member.id
    if plan != (standing.plan if standing else None):
        seat.clerk.note(domain, plans.changed(seat.member.name, plan))
    return domain.with_holdings(plan=adopt(plan, standing, seat.campaign.month, author) if plan else None)
