"""When a row of the event table can befall a domain.

A condition is a field of ``Conditions`` and its line in ``TESTS``.
"""

import operator
from collections.abc import Callable, Hashable
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from domains.rules.base import limits
from domains.rules.base.fields import Name
from domains.rules.realm.calendar import MOST_MONTHS, Calendar
from domains.rules.realm.domain import Domain
from domains.rules.realm.events.wilds import NO_WILDS, Wilds
from domains.rules.realm.marches.troops_and_engines import heads_at_home
from domains.rules.realm.outcomes.vocabulary import OutcomeModel
from domains.rules.realm.rulebook import MAX_SIZ

MOST_STRUCTURES = MOST_TERRAINS = 20
#: For how many months a domain that was plundered counts as at war.
WAR_LINGERS = 3

Siz = Annotated[int, Field(ge=0, le=MAX_SIZ, strict=True)]
Troops = Annotated[int, Field(ge=0, le=limits.HEADS, strict=True)]
MonthOfYear = Annotated[int, Field(ge=1, le=MOST_MONTHS, strict=True)]
_SORTED = AfterValidator(lambda given: tuple(sorted(set(given))))
_LOWER = AfterValidator(lambda given: tuple(each.lower() for each in given))


class Season(StrEnum):
    SPRING = "spring"
    SUMMER = "summer"
    AUTUMN = "autumn"
    WINTER = "winter"


_IN_TURN = AfterValidator(lambda given: tuple(each for each in Season if each in given))


class Conditions(OutcomeModel):
    """All that are given must hold."""

    min_siz: Siz | None = Field(None, title="Min SIZ")
    max_siz: Siz | None = Field(None, title="Max SIZ")
    min_troops: Troops | None = Field(None, title="Min troops")
    """Heads at home."""
    max_troops: Troops | None = Field(None, title="Max troops")
    wall: bool | None = Field(None, title="Wall")
    """Whether it has one of its own. A fort is one of the `structures`."""
    engines: bool | None = Field(None, title="Engines")
    """Whether it owns any."""
    building: bool | None = Field(None, title="Building")
    """Whether work has been done on a project that is not finished."""
    war: bool | None = Field(None, title="War")
    """Whether it has an army out to raid or conquer, or was plundered in the last 3 months."""
    revolt: bool | None = Field(None, title="Revolt")
    """Whether rebels are up."""
    lair: bool | None = Field(None, title="Lair")
    """Whether one that is not cleared lies within 6 hexes on the map."""
    terrains: Annotated[tuple[Name, ...], _LOWER, _SORTED] = Field(
        (), title="Terrains", max_length=MOST_TERRAINS
    )
    """Its own hex on the map is one of these."""
    structures: Annotated[tuple[Name, ...], _SORTED] = Field(
        (), title="Structures", max_length=MOST_STRUCTURES
    )
    """It has finished one of these."""
    seasons: Annotated[tuple[Season, ...], _IN_TURN] = Field((), title="Seasons")
    """Quarters of any calendar's year, which begins in midwinter."""
    months: Annotated[tuple[MonthOfYear, ...], _SORTED] = Field((), title="Months")
    """Months of the campaign's own year, counted from 1."""

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        spans = {"SIZ": (self.min_siz, self.max_siz), "troops": (self.min_troops, self.max_troops)}
        for what, (least, most) in spans.items():
            if least is not None and most is not None and least > most:
                raise ValueError(f"Min {what} is above Max {what}, so no domain would fit")
        return self

    def asked(self) -> dict[str, Any]:
        """Those that are given, by field."""
        return {name: wanted for name, wanted in self.__dict__.items() if wanted is not None and wanted != ()}


class Moment(NamedTuple):
    """What is the same for every domain in a month. Make it once, with ``moment_of``."""

    month: int
    month_of_year: int
    season: Season
    wilds: Wilds


def moment_of(month: int, calendar: Calendar, wilds: Wilds = NO_WILDS) -> Moment:
    return Moment(month, calendar.place_of(month) + 1, season_of(month, calendar), wilds)


def season_of(month: int, calendar: Calendar) -> Season:
    """Ruling: a month is in the season of its middle, and winter is the year's last twelfth and first two."""
    twelfth = (2 * calendar.place_of(month) + 1) * 6 // len(calendar.turns)
    return list(Season)[(twelfth - 2) % 12 // 3]


def at_war(domain: Domain, now: Moment) -> bool:
    """Ruling: only what its rulers know counts, so that no event gives away an army on its way to them."""
    raided, marches = domain.holdings.raided, domain.holdings.marches
    if raided is not None and now.month - raided <= WAR_LINGERS:
        return True
    return domain.besieged or any(march.hostile and march.away for march in marches)


def _finished(domain: Domain, now: Moment) -> frozenset[str]:
    return frozenset(each.terms.structure.casefold() for each in domain.holdings.works.structures)


class Test(NamedTuple):
    fact: Callable[[Domain, Moment], Hashable]
    #: Given what the row asks for, and the fact.
    holds: Callable[[Any, Any], bool]


#: By the name of the condition's field.
TESTS: dict[str, Test] = {
    "min_siz": Test(lambda domain, now: domain.siz, operator.le),
    "max_siz": Test(lambda domain, now: domain.siz, operator.ge),
    "min_troops": Test(lambda domain, now: heads_at_home(domain), operator.le),
    "max_troops": Test(lambda domain, now: heads_at_home(domain), operator.ge),
    "wall": Test(lambda domain, now: domain.holdings.wall is not None, operator.eq),
    "engines": Test(lambda domain, now: bool(domain.holdings.batteries), operator.eq),
    "building": Test(lambda domain, now: any(it.done for it in domain.holdings.works.projects), operator.eq),
    "war": Test(at_war, operator.eq),
    "revolt": Test(lambda domain, now: bool(domain.holdings.revolts), operator.eq),
    "lair": Test(lambda domain, now: now.wilds.lair_near(domain) is not None, operator.eq),
    "terrains": Test(lambda domain, now: now.wilds.terrain_of(domain), operator.contains),
    "structures": Test(_finished, lambda wanted, has: any(name.casefold() in has for name in wanted)),
    "seasons": Test(lambda domain, now: now.season, operator.contains),
    "months": Test(lambda domain, now: now.month_of_year, operator.contains),
}


def fits(conditions: Conditions, domain: Domain, now: Moment) -> bool:
    asked = conditions.asked().items()
    return all(TESTS[name].holds(wanted, TESTS[name].fact(domain, now)) for name, wanted in asked)
