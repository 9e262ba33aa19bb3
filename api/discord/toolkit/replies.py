"""What a command answers with. Only a reply's text is markup. Labels are plain, and are cut to fit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

#: A function marked with ``@action`` or ``@command``.
Handler = Callable[..., "Reply | Form"]


class Style(IntEnum):
    MAIN = 1
    PLAIN = 2
    GOOD = 3
    DANGER = 4


@dataclass(frozen=True, slots=True)
class Choice:
    """Of a list or of autocomplete. The value may have 100 characters."""

    value: str
    label: str
    description: str = ""
    selected: bool = False


@dataclass(frozen=True, slots=True)
class Field:
    #: The handler's parameter. A field that is left empty is not passed.
    name: str
    label: str
    long: bool = False
    required: bool = True
    value: str = ""
    placeholder: str = ""
    #: Characters.
    most: int = 4000


@dataclass(frozen=True, slots=True)
class Form:
    """A modal of up to five fields. Return it, or give it to a button."""

    title: str
    does: Handler
    fields: Sequence[Field]
    args: Mapping[str, object] = field(default_factory=dict)
    shown: Mapping[str, object] = field(default_factory=dict)
    lasting: bool = False


@dataclass(frozen=True, slots=True)
class Button:
    """It belongs to the person, seat, domain and month of the reply that holds it."""

    label: str
    does: Handler | Form
    #: The handler's keyword arguments. They are stored as JSON, and read back by its annotations.
    args: Mapping[str, object] = field(default_factory=dict)
    #: What the person relies on, for the service's ``seat.shown``.
    shown: Mapping[str, object] = field(default_factory=dict)
    style: Style = Style.PLAIN
    disabled: bool = False
    #: It still works in a later month.
    lasting: bool = False
    #: For another domain than the reply's.
    domain_id: str | None = None
    #: For another campaign than the reply's.
    campaign_id: str | None = None
    #: It begins a row, if the message has one to spare.
    new_row: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    """A list, which takes a row for each 25 choices. The handler finds the values in ``at.chosen``."""

    placeholder: str
    does: Handler
    choices: Sequence[Choice]
    args: Mapping[str, object] = field(default_factory=dict)
    shown: Mapping[str, object] = field(default_factory=dict)
    least: int = 1
    most: int = 1
    lasting: bool = False


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Reply:
    """What does not fit one message goes on in further ones, with the controls and files at the end."""

    #: Discord's markup. Pass users' and services' words through ``plain`` or ``escaped``.
    text: str
    controls: Sequence[Button | Menu] = ()
    files: Sequence[File] = ()
    #: It leaves the message whose control was used, which it would otherwise replace.
    apart: bool = False

    def after(self, notice: str) -> "Reply":
        """With a line of markup above it, in the place of the message whose control was used."""
        return replace(self, text=f"{notice}\n{self.text}", apart=False)
