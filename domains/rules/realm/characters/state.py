"""Characters and thrones, as the world holds them."""

from dataclasses import dataclass

from domains.rules.characters.models import Sheet
from domains.rules.realm.characters.commission import Commission


@dataclass(frozen=True, slots=True)
class Character:
    id: str
    name: str
    system: str
    sheet: Sheet
    hidden: bool = False
    #: Time has nothing to mend on its sheet.
    at_ease: bool = False
    army_id: str | None = None
    commission: Commission | None = None


@dataclass(frozen=True, slots=True)
class Throne:
    """It is in force while its domain names this ruler. One whose ruler left no heir stays, as vacant."""

    ruler_id: str
    heir_id: str | None = None
