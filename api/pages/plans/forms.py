"""A plan as its form holds it, and the GM's choice of many domains."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from api.pages.toolkit import AtCampaign, Mistakes
from domains.rules.base.fields import Id, Name
from domains.rules.battle.troops import MOST_KIT
from domains.rules.realm import plans
from domains.rules.realm.economy.orders import ALL_ORDERS, Focus
from domains.rules.realm.plans import Choice, Condition, MoneyBound, Plan, SizBound, Steward, TroopsBound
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


_Kit = Annotated[list[Name], Field(max_length=MOST_KIT)]
Percent = Annotated[float, Field(ge=0.01, le=100)]
_CHANCES = ("chance_lost_below", "chance_lost_at_least")


def _choice(name: str, kit: list[str]) -> Choice:
    """The boxes for kit are hidden unless the order raises a levy."""
    choice = CHOICES[name]
    return replace(choice, kit=tuple(kit)) if choice.order.work is Focus.CONSCRIPTION else choice


class _Step(Request):
    order: ChoiceName
    kit: _Kit = Field(default_factory=list)


class _Case(_Step):
    siz_below: SizBound | None = None
    siz_at_least: SizBound | None = None
    treasury_below: MoneyBound | None = None
    treasury_at_least: MoneyBound | None = None
    revolt: Literal["open", "none"] | None = None
    troops_below: TroopsBound | None = None
    troops_at_least: TroopsBound | None = None
    chance_lost_below: Percent | None = None
    chance_lost_at_least: Percent | None = None

    @model_validator(mode="after")
    def _can_hold(self) -> Self:
        self.condition()
        return self

    def condition(self) -> Condition:
        choice, bounds = _choice(self.order, self.kit), self.model_dump(exclude={"order", "kit"})
        if not any(bounds.values()):
            raise ValueError("fill in at least one box, or remove this condition")
        bounds |= {name: round(bounds[name] / 100, 12) for name in _CHANCES if bounds[name]}
        bounds["revolt"] = self.revolt and self.revolt == "open"
        return Condition(choice.focus, choice.extra_focus, kit=choice.kit, **bounds)


class _Steward(Request):
    steward: Steward


class _Sequence(Request):
    sequence: list[_Step]


class _Conditions(Request):
    conditions: list[_Case]
    otherwise: ChoiceName
    otherwise_kit: _Kit = Field(default_factory=list)


class _Picked(Request):
    domain_ids: list[Id] = Field(default_factory=list)


def typed_plan(at: AtCampaign) -> Plan:
    """Only the kind of plan that is chosen is read."""
    if at.text("kind") == "steward":
        return typed_steward(at)
    if at.text("kind") == "sequence":
        steps = at.parse(_Sequence).sequence
        _require_rows("sequence", len(steps), plans.LONGEST_SEQUENCE, "steps")
        return Plan(sequence=tuple(_choice(step.order, step.kit) for step in steps))
    typed = at.parse(_Conditions)
    _require_rows("conditions", len(typed.conditions), plans.MOST_CONDITIONS, "conditions")
    cases = tuple(case.condition() for case in typed.conditions)
    return Plan(conditions=cases, otherwise=_choice(typed.otherwise, typed.otherwise_kit))


def typed_steward(at: AtCampaign) -> Plan:
    return Plan(steward=at.parse(_Steward).steward)


def as_typed(plan: Plan) -> dict[str, object]:
    """The fields from which ``typed_plan`` reads this plan."""
    if plan.steward:
        return {"kind": "steward", "steward": plan.steward}
    kind, otherwise = "sequence" if plan.sequence else "conditions", plan.fallback
    rows = {
        f"{kind}.{n}.{name}": value
        for n, each in enumerate(plan.sequence or plan.conditions)
        for name, value in as_row(each).items()
        if value
    }
    last = {"otherwise": str(otherwise.order), "otherwise_kit": otherwise.kit} if plan.conditions else {}
    return {"kind": kind, **rows, **last}


def as_row(choice: Choice) -> dict[str, object]:
    """A step or a condition as its boxes show it."""
    row = {name: getattr(choice, name, None) for name in _Case.model_fields} | {"order": str(choice.order)}
    row |= {name: f"{100 * chance:.10g}" for name in _CHANCES if (chance := getattr(choice, name, None))}
    return row | {"revolt": {True: "open", False: "none", None: None}[getattr(choice, "revolt", None)]}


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
