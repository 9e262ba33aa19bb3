"""What the GM says of a sheet, and what its import makes or would make."""

from dataclasses import fields

from pydantic import Field

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import listed
from domains.rules.battle.troops import Battery, Wall
from domains.rules.realm.army.veterans import veterans
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.journal.wording.roster import ImportedUnit, describe_forces
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.stances.state import Stance
from domains.services.core.schemas import Request, View
from domains.services.roster.columns import Table
from domains.services.spreadsheets.findings import quoted
from domains.storage.queries.domains import name_key


class ImportOptions(Request):
    """A misspelt `dry_run` is an error, so that it never imports by accident."""

    dry_run: bool = Field(default=False, description="Show what would be made, and make nothing.")
    preview: bool = Field(default=False, description="The same, with the sheet as it is read and its faults.")
    sheet: str | None = Field(default=None, description="The one sheet of a workbook to read.")
    headings: int | None = Field(default=None, ge=0, description="The row of headings, or 0 for none.")
    column: list[str] = Field(default=[], description="By its heading: `B1=Name`, or `C1=` to leave it out.")
    leave_out: list[str] = Field(default=[], description="A row, such as `7` or `Armies!7`.")
    player: list[str] = Field(default=[], description="Who a name is: `Al (away)=Al`, or `Vacant=` for none.")


def answers(pairs: list[str]) -> dict[str, str]:
    """Options such as B1=Name, by the key of what they are about."""
    if unpaired := [each for each in pairs if "=" not in each]:
        raise Illegal(f"{quoted(unpaired[0])} needs an equals sign, as in B1=Name or Vacant=.")
    halves = (each.rsplit("=", 1) for each in pairs)
    return {name_key(about.strip()): meant.strip() for about, meant in halves}


class ImportedDomain(View):
    id: str | None
    """Null in a dry run."""
    name: str
    ruler: str
    players: list[str]
    """Their names."""
    siz: int
    populace: int
    treasury: int
    status: Status
    hex: str | None = Field(default=None, exclude_if=lambda it: it is None)
    hidden: bool
    known_to: list[str] = Field(default=[], exclude_if=lambda names: not names)
    """The names of the players to whom it is made known, if there are any."""
    stance: Stance | None = Field(default=None, exclude_if=lambda it: it is None)
    foes: list[str] = Field(default=[], exclude_if=lambda names: not names)
    """Their names, if there are any."""
    friends: list[str] = Field(default=[], exclude_if=lambda names: not names)
    conscription_barred: bool
    growth_disadvantage: bool
    wall: Wall | None
    engines: tuple[Battery, ...]
    units: list[ImportedUnit]

    @property
    def forces(self) -> list[str]:
        """Its units, engines and wall, in words."""
        return describe_forces(self.units, self.engines, self.wall)

    @property
    def marks(self) -> list[str]:
        """Whatever sets it apart from a domain that is founded in the usual way."""
        marks = {
            self.status.value: self.status is not Status.ACTIVE,
            f"in hex {self.hex}": bool(self.hex),
            "hidden": self.hidden,
            f"known to {' and '.join(self.known_to)}": bool(self.known_to),
            str(self.stance): bool(self.stance),
            f"foe of {listed(self.foes)}": bool(self.foes),
            f"friend of {listed(self.friends)}": bool(self.friends),
            "Conscription barred": self.conscription_barred,
            "Growth at Disadvantage": self.growth_disadvantage,
        }
        return [mark for mark, holds in marks.items() if holds]


class Imported(View):
    dry_run: bool
    created: int
    """How many domains were founded, or in a dry run would be."""
    new_players: list[str]
    """Who joins the campaign. Each needs an invitation or a token."""
    remarks: list[str]
    """What to check, such as a column that is left out."""
    domains: list[ImportedDomain]
    fingerprint: str = ""
    """Send it in `Margrave-Shown`, and the import makes just these domains and players, or nothing."""


class Preview(Imported):
    faults: list[str]
    """While there are any, nothing would be made."""
    tables: list[Table]
    unknown_names: list[str]
    """The sheet's players who are not members. The option `player` says who they are."""


def imported_domain(
    domain: Domain, players: list[str], known: list[str], names: dict[str, str], rules: Rulebook
) -> ImportedDomain:
    """``names`` has those of the domains that its stance may name."""
    held, trainable = domain.holdings, veterans(domain)
    units = [
        ImportedUnit(it.name, it.tier, it.count, it.kit, it.traits, trainable[it.id]) for it in held.units
    ]
    own = {each.name: getattr(domain, each.name) for each in fields(domain)}
    own |= {"id": None, "wall": held.wall, "engines": held.batteries, "units": units}
    own["hex"] = domain.hex and domain.hex.name
    if stance := held.stance:
        own |= dict(zip(("stance", "foes", "friends"), (stance.kind, *stance.named(names)), strict=True))
    return ImportedDomain(**own, players=players, known_to=known, populace=rules.realm.populace(domain.siz))
