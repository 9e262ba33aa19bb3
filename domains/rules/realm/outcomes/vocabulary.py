"""What can befall a domain, as it is written in a request and stored.

A kind is a field of ``Outcome``, a function of the same name in ``kinds``, and its fields in the form.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticKnownError

from domains.rules.base.fields import Heads, Id, Name, Reason, SignedMoney
from domains.rules.battle.troops import MOST_POINTS, Battery, Kit, Tier, Traits
from domains.rules.realm.effects.terms import LONGEST_EFFECT, Payment
from domains.rules.realm.map.hexes import HexName, listed_hexes
from domains.rules.realm.rulebook import MAX_SIZ

MOST_OUTCOMES = 50
#: Rolls within rolls.
DEEPEST = 4
MOST_TAX_MONTHS = 1_200
MOST_DAYS = 10_000
MOST_SIDES = 1_000
MOST_BATTERIES = 10
MOST_SEGMENTS = 24
MOST_HEXES = 500
FURTHEST_REVEAL = 20


def _not_zero(figure: float) -> float:
    if not figure:
        raise ValueError("must not be 0, which would change nothing")
    return figure


def _optional() -> Any:
    return Field(default=None, exclude_if=lambda value: value is None)


NOT_ZERO = AfterValidator(_not_zero)
Share = Annotated[float, Field(gt=0, le=1, strict=True)]
RollChange = Annotated[int, Field(ge=-20, le=20, strict=True)]
Steps = Annotated[int, Field(ge=-MOST_SEGMENTS, le=MOST_SEGMENTS, strict=True), NOT_ZERO]
Hearers = Literal["rulers", "everybody"]


class OutcomeModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _in_full(cls, given: object) -> object:
        return cls.spelt_out(given)

    @classmethod
    def spelt_out(cls, given: object) -> object:
        """The fields for which a short form stands."""
        return given


class EffectTerms(OutcomeModel):
    name: Name
    """Such as "Plague". The rulers of each domain that it touches can read it."""
    months: Annotated[int, Field(ge=1, le=LONGEST_EFFECT, strict=True)]
    """How many closes it lasts, starting with the next."""
    tax_percent: Annotated[int, Field(ge=-100, le=1_000, strict=True)] = 0
    """Added to Taxation: -50 halves it."""
    growth_roll: RollChange = 0
    """Added to the Growth roll. More helps."""
    unrest_roll: RollChange = 0
    """Added to the unrest roll. More is calmer."""
    payment: Payment | None = None
    """What the domain pays to another at every close."""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.tax_percent or self.growth_roll or self.unrest_roll or self.payment):
            raise ValueError("an effect needs a change to tax or to a roll, or a payment")
        return self


class Crowd(OutcomeModel):
    count: Heads | None = _optional()
    """Heads. A bare whole number stands for this."""
    share: Share | None = _optional()
    """In place of `count`, a share of the populace. A bare fraction stands for this."""

    @classmethod
    def spelt_out(cls, given: object) -> object:
        if isinstance(given, int | float):
            return {"count" if isinstance(given, int) else "share": given}
        return given

    @model_validator(mode="after")
    def _sized(self) -> Self:
        self.require_size()
        return self

    def require_size(self) -> None:
        if (self.count is None) == (self.share is None):
            raise ValueError("give either a count of heads or a share of the populace")


class Rebels(Crowd):
    disperse: bool = False
    """If they win they go home, and do not take the domain."""


class Band(Crowd):
    name: Name
    tier: Tier = Tier.CONSCRIPT
    kit: Kit = ()
    traits: Traits | None = _optional()
    """Figures of its own, for a monster."""

    @field_validator("traits")
    @classmethod
    def _none_if_blank(cls, traits: Traits | None) -> Traits | None:
        return None if traits == Traits() else traits

    @model_validator(mode="after")
    def _alone_if_individual(self) -> Self:
        if self.traits and self.traits.individual and self.count != 1:
            raise ValueError("an individual has a count of 1")
        return self


class Troops(Band):
    name: Name = "Volunteers"
    lose: Share | None = _optional()
    """In place of a new unit, the share of those at home that is lost. A bare negative stands for this."""

    @classmethod
    def spelt_out(cls, given: object) -> object:
        return {"lose": -given} if isinstance(given, int | float) and given < 0 else super().spelt_out(given)

    def require_size(self) -> None:
        if self.lose is None and not (self.count or self.share) and "lose" in self.model_fields_set:
            raise ValueError("give the share of the troops at home that is lost")
        if self.lose is None:
            super().require_size()
        elif self.count or self.share:
            raise ValueError("troops either join or are lost. Give two outcomes for both")


class Raiders(Band):
    name: Name = "Raiders"
    engines: Annotated[tuple[Battery, ...], Field(max_length=MOST_BATTERIES)] = ()
    """Without any, they cannot pass a wall that is manned."""


class Damage(OutcomeModel):
    wall: Annotated[int, Field(ge=1, le=MOST_POINTS, strict=True)] | None = _optional()
    """HP that the wall loses."""
    days: Annotated[int, Field(ge=1, le=MOST_DAYS, strict=True)] | None = _optional()
    """Days of work that each project under way loses."""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.wall or self.days):
            raise ValueError("give the HP that the wall loses, or the days that the projects lose")
        return self


class Reveal(OutcomeModel):
    """It has one of `domain_id`, `site_id`, `hexes` and `within`."""

    domain_id: Id | None = _optional()
    """A domain. If it is hidden, it becomes known. A bare id stands for this."""
    way: bool = Field(default=False, exclude_if=lambda way: not way)
    """That domain's hex is explored, and an army's way there from the domain that it befalls is seen."""
    site_id: Id | None = _optional()
    """A site. It is found, and its hex explored."""
    rumour: bool = Field(default=False, exclude_if=lambda rumour: not rumour)
    """The site is only rumoured, and its hex stays as it is."""
    hexes: Annotated[tuple[HexName, ...], Field(min_length=1, max_length=MOST_HEXES)] | None = _optional()
    """Hexes of the map. They are seen."""
    within: Annotated[int, Field(ge=1, le=FURTHEST_REVEAL, strict=True)] | None = _optional()
    """All the hexes so near to the domain that it befalls. They are seen."""
    explored: bool = Field(default=False, exclude_if=lambda explored: not explored)
    """Those hexes are explored, and not only seen."""
    to: Hearers | None = _optional()
    """Left out, it is the rulers, or everybody if the outcome befalls no domain."""

    @classmethod
    def spelt_out(cls, given: object) -> object:
        return {"domain_id": given} if isinstance(given, str) else given

    @field_validator("domain_id", "site_id", "hexes", "within")
    @classmethod
    def _given(cls, thing: object) -> object:
        if thing is None:
            raise PydanticKnownError("missing")
        return thing

    @field_validator("hexes", mode="before")
    @classmethod
    def _listed(cls, given: object) -> object:
        return listed_hexes(given)

    @model_validator(mode="after")
    def _of_one_thing(self) -> Self:
        if sum(map(bool, (self.domain_id, self.site_id, self.hexes, self.within))) != 1:
            raise ValueError(
                "give one thing to reveal: a domain, a site, some hexes, or those within a reach"
            )
        if (self.rumour and not self.site_id) or (self.explored and not (self.hexes or self.within)):
            raise ValueError("only a site can be a rumour, and only hexes are explored")
        if self.way and not self.domain_id:
            raise ValueError("only the way to a domain can be shown")
        return self


class ClockMove(OutcomeModel):
    clock_id: Id
    """A bare id stands for this."""
    by: Steps = 1
    """Segments to fill, or if negative to empty."""

    @classmethod
    def spelt_out(cls, given: object) -> object:
        return {"clock_id": given} if isinstance(given, str) else given


class News(OutcomeModel):
    text: Reason
    """Bare text stands for this."""
    to: Hearers | None = _optional()
    """Left out, it is the rulers, or everybody if the outcome befalls no domain."""

    @classmethod
    def spelt_out(cls, given: object) -> object:
        return {"text": given} if isinstance(given, str) else given


def _as_faces(given: object) -> object:
    return str(given).replace("–", "-").replace(" ", "") if isinstance(given, int | str) else given


class RollResult(OutcomeModel):
    on: Annotated[str, BeforeValidator(_as_faces), Field(min_length=1)]
    """One face, such as `6`, or several, such as `1-2`."""
    outcomes: Annotated[tuple["Outcome", ...], Field(max_length=MOST_OUTCOMES)] = ()

    @field_validator("on")
    @classmethod
    def _readable(cls, on: str) -> str:
        ends = on.split("-")
        numbers = len(ends) <= 2 and all(end.isascii() and end.isdecimal() and len(end) < 9 for end in ends)
        if not (numbers and 1 <= int(ends[0]) <= int(ends[-1])):
            raise ValueError("must be a face such as 6, or a span such as 1-2")
        return on

    @property
    def faces(self) -> range:
        ends = self.on.split("-")
        return range(int(ends[0]), int(ends[-1]) + 1)


class DieRoll(OutcomeModel):
    die: Annotated[int, Field(ge=2, le=MOST_SIDES, strict=True)] = 6
    """Its sides."""
    results: Annotated[tuple[RollResult, ...], Field(min_length=1, max_length=MOST_OUTCOMES)]
    """On any other face nothing happens. An object of faces and their outcomes stands for this."""

    @field_validator("results", mode="before")
    @classmethod
    def _listed(cls, given: object) -> object:
        return [{"on": on, "outcomes": it} for on, it in given.items()] if isinstance(given, dict) else given

    @model_validator(mode="after")
    def _one_result_a_face(self) -> Self:
        taken: set[int] = set()
        for faces in (result.faces for result in self.results):
            if faces[-1] > self.die:
                raise ValueError(f"a d{self.die} cannot show {faces[-1]:,}")
            if twice := taken.intersection(faces):
                raise ValueError(f"the face {min(twice)} has two results")
            taken.update(faces)
        return self


class Outcome(OutcomeModel):
    """It has exactly one of these fields."""

    money: Annotated[SignedMoney, NOT_ZERO] | None = _optional()
    """Shillings to give, or if negative to take."""
    tax_months: (
        Annotated[float, Field(ge=-MOST_TAX_MONTHS, le=MOST_TAX_MONTHS, strict=True), NOT_ZERO] | None
    ) = _optional()
    """The same in months of what Taxation would bring. Fractions are allowed."""
    siz: Annotated[int, Field(ge=-MAX_SIZ, le=MAX_SIZ, strict=True), NOT_ZERO] | None = _optional()
    """Added to SIZ."""
    effect: EffectTerms | None = _optional()
    troops: Troops | None = _optional()
    revolt: Rebels | None = _optional()
    attack: Raiders | None = _optional()
    damage: Damage | None = _optional()
    reveal: Reveal | None = _optional()
    clock: ClockMove | None = _optional()
    news: News | None = _optional()
    roll: DieRoll | None = _optional()

    @field_validator("*")
    @classmethod
    def _given(cls, terms: object) -> object:
        if terms is None:
            raise ValueError("is required")
        return terms

    @model_validator(mode="after")
    def _of_one_kind(self) -> Self:
        if len(self.model_fields_set) != 1:
            raise ValueError(f"an outcome has exactly one of: {', '.join(type(self).model_fields)}")
        return self

    @property
    def kind(self) -> str:
        return next(iter(self.model_fields_set))


def every_outcome(outcomes: Sequence[Outcome], depth: int = 0) -> Iterator[tuple[Outcome, int]]:
    """Those within rolls too, each with the number of rolls that it lies in."""
    for outcome in outcomes:
        yield outcome, depth
        for result in outcome.roll.results if outcome.roll else ():
            yield from every_outcome(result.outcomes, depth + 1)


def _within_limits(outcomes: tuple[Outcome, ...]) -> tuple[Outcome, ...]:
    depths = [depth for _, depth in every_outcome(outcomes)]
    if len(depths) > MOST_OUTCOMES:
        raise ValueError(
            f"must have at most {MOST_OUTCOMES} outcomes, with those in rolls, not {len(depths):,}"
        )
    if max(depths, default=0) > DEEPEST:
        raise ValueError(f"must have at most {DEEPEST} rolls one within another")
    return outcomes


RollResult.model_rebuild()
DieRoll.model_rebuild()
Outcomes = Annotated[tuple[Outcome, ...], Field(max_length=MOST_OUTCOMES), AfterValidator(_within_limits)]
OUTCOMES: TypeAdapter[tuple[Outcome, ...]] = TypeAdapter(Outcomes)
