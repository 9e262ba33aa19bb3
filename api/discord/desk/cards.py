"""What the desk shows of one thing, and the parts that several kinds share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import BaseModel

from api.discord.toolkit import At, Button, Field, Form, Menu, escaped, plain
from domains.rules.base import limits
from domains.rules.realm.outcomes.vocabulary import OUTCOMES, Outcomes
from domains.rules.realm.rulebook import MAX_SIZ
from domains.services.desk.items import DeskItem
from domains.services.domains.search import names_of
from domains.services.spreadsheets.numbers import shillings, whole_number, with_sign

Control = Button | Menu
Carrier = TypeVar("Carrier", Button, Menu, Control)


@dataclass(frozen=True, slots=True)
class Card:
    #: Discord's markup. Blank ones are left out.
    lines: Sequence[str] = ()
    controls: Sequence[Control] = ()


Drawing = Callable[[At, DeskItem], Card]
#: A kind that has none gets only the link to its page.
CARDS: dict[str, Drawing] = {}


def card(*kinds: str) -> Callable[[Drawing], Drawing]:
    def declare(drawing: Drawing) -> Drawing:
        CARDS.update(dict.fromkeys(kinds, drawing))
        return drawing

    return declare


class Place(BaseModel):
    """Where the GM was in the list. Each control carries it, so that settling a thing leads back there."""

    kind: str | None = None
    cursor: int = 0

    @classmethod
    def of(cls, at: At) -> "Place":
        return cls.model_validate(at.shown.get("desk", {}))

    def carried_by(self, control: Carrier) -> Carrier:
        if isinstance(control, Button) and isinstance(form := control.does, Form):
            return replace(control, does=replace(form, shown={**form.shown, "desk": self}))
        return replace(control, shown={**control.shown, "desk": self})


def name_of(at: At, domain_id: str) -> str:
    return names_of(at.caller, at.campaign.id, [domain_id])[domain_id]


def told(*texts: str) -> list[str]:
    return [plain(each) for each in texts]


def bullets(texts: Iterable[str]) -> list[str]:
    return [f"- {plain(each)}" for each in texts]


def quoted(text: str) -> str:
    return "\n".join(f"> {escaped(line)}" for line in text.splitlines())


def words(name: str, label: str, *, required: bool = True, value: str = "", hint: str = "") -> Field:
    return Field(name, label, True, required, value, hint, limits.NOTE_LENGTH)


def figure(name: str, label: str, hint: str = "", value: object = "") -> Field:
    return Field(name, label, required=False, value=str(value), placeholder=hint, most=40)


SIMPLE_OUTCOMES = (
    figure("money", "Money", "Such as 500, or -500 to take it"),
    figure("siz", "SIZ", "Such as 1, or -1"),
    figure("troops", "Troops who join", "Heads"),
)


def simple_outcomes(money: str = "0", siz: str = "0", troops: str = "0") -> Outcomes:
    """From the fields of ``SIMPLE_OUTCOMES``."""
    figures = {
        "money": with_sign(shillings, money),
        "siz": with_sign(lambda text: whole_number(text, 0, MAX_SIZ), siz),
        "troops": whole_number(troops, 0, limits.HEADS),
    }
    return OUTCOMES.validate_python([{kind: it} for kind, it in figures.items() if it])
