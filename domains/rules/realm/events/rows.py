"""A row of the event table, as it is written in a request and stored."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from domains.rules.base.fields import Name, Note, with_plain_breaks
from domains.rules.realm.events.conditions import Conditions
from domains.rules.realm.outcomes.vocabulary import (
    MOST_OUTCOMES,
    Outcome,
    OutcomeModel,
    Outcomes,
    every_outcome,
)

MOST_WEIGHT = 1_000
USUAL_WEIGHT = 10
MOST_OPTIONS = 3
MOST_WORDINGS = 10
LONGEST_WAIT = 120
LONGEST_TEXT = 2_000
KEY_LENGTH = 60
SLOTS = ("domain", "ruler", "lair")
SLOT = re.compile(r"\{(\w+)\}")


def _a_key(key: str) -> str:
    if not re.fullmatch(rf"[a-z][a-z0-9-]{{0,{KEY_LENGTH - 1}}}", key):
        raise ValueError(
            f"must be like wolf-winter: a small letter, and then up to {KEY_LENGTH - 1} small letters, "
            "digits and hyphens"
        )
    return key


def _with_known_slots(text: str) -> str:
    if strange := [slot for slot in SLOT.findall(text) if slot not in SLOTS]:
        raise ValueError(f"has {{{strange[0]}}}, but only {{domain}}, {{ruler}} and {{lair}} are filled in")
    return with_plain_breaks(text)


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


Key = Annotated[str, AfterValidator(_a_key)]
Words = Annotated[Note, Field(max_length=LONGEST_TEXT), AfterValidator(_with_known_slots)]
Wording = Annotated[Words, AfterValidator(_on_one_line), Field(min_length=1)]


class FollowUp(OutcomeModel):
    key: Key
    """The row that follows."""
    months: Annotated[int, Field(ge=1, le=LONGEST_WAIT, strict=True)]
    """How many closes later it strikes."""


class Upshot(OutcomeModel):
    """What an event and an option have in common."""

    outcomes: Outcomes = ()
    news: Annotated[tuple[Wording, ...], Field(max_length=MOST_WORDINGS)] = ()
    """Ways to say what the neighbours hear. One of them is used."""
    leads_to: FollowUp | None = None


class Option(Upshot):
    label: Name
    """Such as "Pay them off". Money that its outcomes take, outside rolls, is its price."""
    text: Words = ""
    """What the rulers read once it is carried out."""


class TableEvent(Upshot):
    """In its words, `{domain}`, `{ruler}` and `{lair}` are filled in."""

    key: Key
    title: Name
    text: Annotated[Words, Field(min_length=1)]
    """What the rulers read when it strikes."""
    signs: Words = ""
    """What they may read a month before."""
    hook: Words = ""
    """For the GMs alone: how a party could take it up at the table."""
    weight: Annotated[int, Field(ge=0, le=MOST_WEIGHT, strict=True)] = USUAL_WEIGHT
    """With 0 it is never drawn, and comes only when another leads to it."""
    on: bool = True
    """A row that is switched off is never drawn, and nothing leads to it."""
    when: Conditions = Conditions()
    options: Annotated[tuple[Option, ...], Field(max_length=MOST_OPTIONS)] = ()
    """Two or three make it a dilemma, which has no outcomes or follow-up besides theirs."""
    default: Annotated[int, Field(ge=1, le=MOST_OPTIONS, strict=True)] | None = None
    """The option that applies without an answer, counted from 1. It costs no money, SIZ or troops."""

    @model_validator(mode="after")
    def _whole(self) -> Self:
        count = sum(1 for each in self.upshots for _ in every_outcome(each.outcomes))
        if count > MOST_OUTCOMES:
            raise Misfit("outcomes", f"an event has at most {MOST_OUTCOMES} outcomes in all, not {count}")
        if self.options:
            _require_a_dilemma(self)
        elif self.default:
            raise Misfit(
                "default", "only a dilemma has a default. Give it two or three options, or no default"
            )
        return self

    @property
    def default_option(self) -> Option | None:
        return self.options[self.default - 1] if self.default else None

    @property
    def upshots(self) -> tuple[Upshot, ...]:
        return self, *self.options


def takes_money(outcome: Outcome) -> bool:
    return (outcome.money or outcome.tax_months or 0) < 0


def cost_of(outcome: Outcome) -> str:
    """Which of money, SIZ and troops it takes outright, if any."""
    if takes_money(outcome) or (outcome.effect and outcome.effect.payment):
        return "money"
    return "SIZ" if (outcome.siz or 0) < 0 else "troops" if outcome.troops and outcome.troops.lose else ""


class Misfit(ValueError):
    """Something is wrong between a row's fields."""

    def __init__(self, field: str, cause: str, option: int = 0) -> None:
        """``field`` is the one to mend: the event's own, or that of the option with this number."""
        super().__init__(cause)
        self.field, self.option = field, option


def _require_a_dilemma(row: TableEvent) -> None:
    if len(row.options) == 1:
        raise Misfit("label", "a dilemma needs two or three options", 1)
    labels = [each.label.casefold() for each in row.options]
    for number, label in enumerate(labels):
        if label in labels[:number]:
            raise Misfit("label", "two options have the same label", number + 1)
    for field, what in (("outcomes", "outcomes"), ("leads_to", "follow-up")):
        if getattr(row, field):
            raise Misfit(field, f"a dilemma has no {what} of its own. Move that to its options")
    if not row.default or row.default > len(row.options):
        raise Misfit("default", f"a dilemma needs one of its {len(row.options)} options as the default", 1)
    default = row.options[row.default - 1]
    if cost := next(filter(None, (cost_of(each) for each, _ in every_outcome(default.outcomes))), ""):
        cause = f"a default may cost no money, SIZ or troops, and “{default.label}” costs {cost}"
        raise Misfit("default", cause, row.default)
