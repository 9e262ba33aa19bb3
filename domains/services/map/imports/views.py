"""What a GM asks of a new map, and what it is or would be."""

from typing import Self

from pydantic import Field, model_validator

from domains.rules.base import limits
from domains.rules.base.fields import Name
from domains.rules.realm.map.generator.cover import Climate
from domains.rules.realm.map.generator.making import FEWEST
from domains.rules.realm.map.generator.relief import Shape
from domains.rules.realm.map.grid import require_size
from domains.rules.realm.map.hexes import Orientation
from domains.rules.realm.map.imports.vocabulary import Role
from domains.rules.realm.sites.state import SiteKind
from domains.services.core.schemas import Request, View
from domains.services.map.imports.contents import Format

USUAL_COLUMNS, USUAL_ROWS = 32, 24


class Trial(Request):
    """A misspelt `dry_run` is an error, so that it never replaces a map by accident."""

    dry_run: bool = Field(default=False, description="Show what would be made, and change nothing.")
    preview: bool = Field(default=False, description="The same, with a picture.")


class MapImportOptions(Trial):
    word: list[str] = Field(
        default=[], description="What a word means: `moor=hills`, or `moor=` for its usual reading."
    )
    secret_sites: bool = Field(default=False, description="Make all the file's sites secret.")
    remove_left_over: bool = Field(
        default=False,
        description="Remove the sites, names and texts that only earlier files had, unless you or play "
        "have changed them.",
    )
    sheet: str | None = Field(default=None, description="The one sheet of a workbook to read.")


class _Sized(Request):
    columns: int = Field(default=USUAL_COLUMNS, ge=1, le=limits.HEX_NUMBER)
    rows: int = Field(default=USUAL_ROWS, ge=1, le=limits.HEX_NUMBER)

    @model_validator(mode="after")
    def _within_the_limit(self) -> Self:
        require_size(self.columns * self.rows, self.columns, self.rows)
        return self


class GeneratedMap(_Sized):
    seed: Name | None = None
    """Any text. The same seed and settings always give the same map. Without one, one is drawn."""
    columns: int = Field(default=USUAL_COLUMNS, ge=FEWEST, le=limits.HEX_NUMBER)
    rows: int = Field(default=USUAL_ROWS, ge=FEWEST, le=limits.HEX_NUMBER)
    shape: Shape = Shape.COAST
    climate: Climate = Climate.TEMPERATE


class BlankMap(_Sized):
    terrain: Name = "plains"
    orientation: Orientation = Orientation.FLAT


class WordView(View):
    word: str
    """As the option `word` names it."""
    role: Role
    count: int
    """The hexes, features or lines that have it."""
    reading: str
    usual: str
    """Its reading if no GM says otherwise."""
    known: bool
    """Whether that is more than a default."""
    assigned: str | None
    """What a GM has said that it means, now or at an earlier import."""


class NewSiteView(View):
    name: str
    kind: SiteKind
    hex: str
    secret: bool


class NewMap(View):
    dry_run: bool
    format: Format
    seed: str | None
    """Of a generated map."""
    hexes: int
    columns: int
    rows: int
    orientation: Orientation
    terrains: dict[str, int]
    """How many hexes each has."""
    roads: int
    """How many hexes have one."""
    rivers: int
    words: list[WordView]
    sites: list[NewSiteView]
    """Those that the campaign does not have yet."""
    left_over: int
    """How many sites, names and texts only earlier files had. `remove_left_over` removes them."""
    remarks: list[str]
    """What to check in how the file was read."""
    replaces: bool
    """The campaign had a map."""
    changes: list[str]
    """What becomes of that map."""
    warnings: list[str]
    """What would be off the map or under water, and what would be written over."""
    fingerprint: str
    """Send it in `Margrave-Shown`, and just this map replaces just that one, or nothing is changed."""
    picture: str | None = None
    """In a preview, a PNG as a `data:` address."""
    meanings: dict[Role, list[str]] = Field(default_factory=dict)
    """In a preview, what a word in each role can be said to mean."""
