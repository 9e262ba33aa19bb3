"""The columns of a roster, and the headings that people give them."""

from collections.abc import Sequence
from difflib import get_close_matches
from enum import StrEnum
from functools import lru_cache
from typing import Literal

from domains.services.core.schemas import View
from domains.services.spreadsheets.findings import quoted
from domains.services.spreadsheets.rows import letters
from domains.services.spreadsheets.words import plain


class Column(StrEnum):
    NAME = "Name"
    RULER = "Ruler"
    PLAYER = "Player"
    SIZ = "SIZ"
    POPULACE = "Populace"
    THOUSANDS = "Populace (k)"
    TREASURY = "Treasury"
    GUILDERS = "Treasury (g)"
    WALL = "Wall"
    WALL_DAMAGE = "Wall damage"
    ENGINES = "Engines"
    STATUS = "Status"
    HEX = "Hex"
    HIDDEN = "Hidden"
    KNOWN_TO = "Known to"
    STANCE = "Stance"
    FOES = "Foes"
    FRIENDS = "Friends"
    LIEGE = "Liege"
    CONSCRIPTION_BARRED = "Conscription barred"
    GROWTH_DISADVANTAGE = "Growth disadvantage"
    CONSCRIPTS = "Conscripts"
    SOLDIERS = "Soldiers"
    CHAMPIONS = "Champions"
    UNIT = "Unit"
    TIER = "Tier"
    COUNT = "Count"
    KIT = "Kit"
    TRAINABLE = "Trainable"
    TRAITS = "Traits"


#: These describe one unit. All others describe the domain.
UNIT_COLUMNS = {Column.UNIT, Column.TIER, Column.COUNT, Column.KIT, Column.TRAINABLE, Column.TRAITS}
TIER_COLUMNS = (Column.CONSCRIPTS, Column.SOLDIERS, Column.CHAMPIONS)
#: Ways to say one thing.
SIZES, SUMS = (Column.SIZ, Column.POPULACE, Column.THOUSANDS), (Column.TREASURY, Column.GUILDERS)
#: In a table with no Stance, these headings stand over a GM's own notes.
BESIDE_STANCE = {Column.FOES, Column.FRIENDS, Column.LIEGE}
#: So does Hex, in a campaign with no map.
_MAY_BE_NOTES = {*BESIDE_STANCE, Column.HEX}
#: Beside a column of names, any of these makes a table of domains or of armies.
_SUBSTANCE = frozenset(Column) - {Column.NAME, Column.UNIT, Column.STATUS, *_MAY_BE_NOTES}

OTHER_HEADINGS = {
    Column.NAME: ("domain", "domain name", "realm", "settlement"),
    Column.RULER: ("ruler name", "rulers", "ruled by"),
    Column.PLAYER: ("players", "player name", "played by"),
    Column.SIZ: ("size",),
    Column.POPULACE: ("population", "pop"),
    Column.THOUSANDS: ("population (k)", "populace (thousands)", "population (thousands)"),
    Column.TREASURY: ("treasury (s)", "treasury (shillings)", "treasury in shillings", "shillings", "money"),
    Column.GUILDERS: ("treasury (guilders)", "treasury in guilders", "guilders"),
    Column.WALL: ("walls", "wall material"),
    Column.ENGINES: ("engine", "siege engines"),
    Column.HEX: ("hex number", "map hex"),
    Column.UNIT: ("unit name",),
    Column.COUNT: ("heads", "troops"),
    Column.KIT: ("equipment",),
}


_BY_HEADING = {
    plain(heading): column for column in Column for heading in (column, *OTHER_HEADINGS.get(column, ()))
}
#: Left out as unknown, a heading much like one of these would lose figures or a secret.
_ASKED_ABOUT = {
    **{plain(c): c for c in (Column.POPULACE, Column.PLAYER, Column.HIDDEN, Column.ENGINES, *TIER_COLUMNS)},
    **dict.fromkeys(("treasury", "money", "gold", "gp", "coin", "cash", "funds", "wealth"), Column.TREASURY),
}


@lru_cache(maxsize=4096)
def column_of(heading: str) -> Column | None:
    return _BY_HEADING.get(plain(heading))


def are_headings(cells: Sequence[str]) -> bool:
    # A domain may be called Realm and its troops Soldiers, but then its row has a figure too.
    named = set() if any(cell.isdecimal() for cell in cells) else {column_of(cell) for cell in cells}
    return Column.NAME in named and not named.isdisjoint(_SUBSTANCE)


class SheetRow(View):
    row: str
    """As the option `leave_out` names it."""
    cells: list[str]
    left_out: Literal["chosen", "hidden", "totals"] | None


class Table(View):
    """A row of headings, and what each column under it holds."""

    sheet: str
    row: int
    cells: list[str]
    """Those of the headings, as the option `column` names them."""
    headings: list[str]
    holds: list[Column | None]
    rows: list[SheetRow]

    def label(self, position: int) -> str:
        """Such as "E (Treasury)"."""
        heading = " ".join(self.headings[position].split()) if position < len(self.headings) else ""
        return f"{letters(position)} ({heading[:40]})" if heading else letters(position)

    def doubt(self, position: int) -> str | None:
        """Why the GM must say what a column holds."""
        heading, column = self.headings[position], self.holds[position]
        if column and (first := self.holds.index(column)) < position:
            return f"Column {self.label(first)} gives the {column} already. Leave one of them out."
        near = get_close_matches(plain(heading).partition(" ")[0][:40], _ASKED_ABOUT, 1, cutoff=0.8)
        meant = column_of(heading.partition("(")[0]) or (_ASKED_ABOUT[near[0]] if near else None)
        ways = next((each for each in (SIZES, SUMS) if meant in each), (meant,))
        if column or not meant or meant in _MAY_BE_NOTES or not set(ways).isdisjoint(self.holds):
            return None
        return f"Is {quoted(heading)} meant as {' or '.join(map(str, ways))}? Say which, or leave it out."
