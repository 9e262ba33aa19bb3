"""A plan as its form holds it, and the GM's choice of many domains."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from api.pages.toolkit import AtCampaign, Mistakes
from domains.rules.base.fields import Id
from domains.rules.realm import plans
from domains.rules.realm.economy.orders import ALL_ORDERS
from domains.rules.realm.plans import Choice, Condition, MoneyBound, Plan, SizBound
from domains.services.core.schemas import Request
from domains.services.domains.search import domain_names
from domains.services.plans import standing_plans

#: One list offers Funding with each of its extra focuses, so that no wrong pair can be picked.
CHOICES = {str(order): Choice(order.focus, order.extra_focus) for order in ALL_ORDERS}
OPTIONS = {name: name for name in CHOICES}


def _listed(name: str) -> str:
    if name not in CHOICES:
        raise ValueError("choose a focus from the list")
    return name


ChoiceName = Annotated[str, AfterValidator(_listed)]


class _Step(Request):
    order: ChoiceName


class _Case(_Step):
    siz_below: SizBound | None = None
    siz_at_least: SizBound | None = None
    treasury_below: MoneyBound | None = None
    treasury_at_least: MoneyBound | None = None

    @model_validator(mode="after")
    def _can_hold(self) -> Self:
        self.condition()
        return self

    def condition(self) -> Condition:
        choice, bounds = CHOICES[self.order], self.model_dump(exclude={"order"})
        if not any(bounds.values()):
            raise ValueError("fill in at least one box, or remove this condition")
        return Condition(choice.focus, choice.extra_focus, **bounds)


class _Sequence(Request):
    sequence: list[_Step]


class _Conditions(Request):
    conditions: list[_Case]
    otherwise: ChoiceName


class _Picked(Request):
    domain_ids: list[Id] = Field(default_factory=list)


def typed_plan(at: AtCampaign) -> Plan:
    """Only the kind of plan that is chosen is read."""
    if at.text("kind") == "sequence":
        steps = at.parse(_Sequence).sequence
        _require_rows("sequence", len(steps), plans.LONGEST_SEQUENCE, "steps")
        return Plan(sequence=tuple(CHOICES[step.order] for step in steps))
    typed = at.parse(_Conditions)
    _require_rows("conditions", len(typed.conditions), plans.MOST_CONDITIONS, "conditions")
    cases = tuple(case.condition() for case in typed.conditions)
    return Plan(conditions=cases, otherwise=CHOICES[typed.otherwise])


def as_typed(plan: Plan) -> dict[str, object]:
    """The fields from which ``typed_plan`` reads this plan."""
    if plan.sequence:
        steps = {f"sequence.{n}.order": each.order for n, each in enumerate(plan.sequence)}
        return {"kind": "sequence", **steps}
    cases = {
        f"conditions.{n}.{name}": value
        for n, each in enumerate(plan.conditions)
        for name in _Case.model_fields
        if (value := getattr(each, name))
    }
    return {"kind": "conditions", **cases, "otherwise": plan.fallback.order}


def _require_rows(name: str, count: int, most: int, rows: str) -> None:
    if not 1 <= count <= most:
        raise Mistakes({name: f"A plan has 1 to {most} {rows}, and this one has {count}."})


def picked_domains(at: AtCampaign, but: str | None = None) -> list[str]:
    """``but`` is left out of a whole group, though not of domains that were ticked one by one."""
    if (which := at.text("which")) in ("all", "unruled"):
        group = domain_names if which == "all" else standing_plans.unruled_domains
        if ids := [key for key in group(at.caller, at.campaign.id) if key != but]:
            return ids
        raise Mistakes({"which": "There is no such domain. Choose others."})
    if ids := at.parse(_Picked).domain_ids:
        return ids
    raise Mistakes({"domain_ids": "Tick at least one domain."})
