"""What an expedition did: where it went, what it found, and whom it paid."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pydantic import JsonValue, TypeAdapter

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.characters.log import remark
from domains.rules.realm.characters.sheets import change_sheets
from domains.rules.realm.economy.treasury import payable
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import expeditions as words
from domains.rules.realm.map.fog import Discovery, State
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex, HexName
from domains.rules.realm.map.routes import times_along
from domains.rules.realm.map.speeds import Company, Traveller, in_days
from domains.rules.realm.map.terrains import Ground
from domains.rules.realm.sites.state import SiteState
from domains.rules.realm.world import World

#: In place of a domain or a character, for loot that the characters who went share.
PARTY = "party"


@dataclass(frozen=True, slots=True)
class Named:
    """A character, a domain or a site, as it was called then."""

    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Find:
    site: Named
    state: SiteState
    #: The shillings that were taken from its hoard, and who got them.
    hoard: int = 0
    hoard_to: Named | None = None


@dataclass(frozen=True, slots=True)
class Haul:
    what: str
    amount: int
    #: None if no purse or treasury here gets it.
    to: Named | None


@dataclass(frozen=True, slots=True)
class Account:
    way: tuple[HexName, ...] = ()
    mounted: bool = False
    days: int = 0
    #: The GM gave the days, and did not take those of the way.
    timed_by_hand: bool = False
    characters: tuple[Named, ...] = ()
    others: tuple[str, ...] = ()
    #: The players whom the GM named, and with them those of the characters.
    named_players: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    finds: tuple[Find, ...] = ()
    loot: tuple[Haul, ...] = ()
    #: By domain or character, all that it has been paid.
    paid: Mapping[str, int] = field(default_factory=dict)
    #: What it changed in the fog, as a stroke is written down.
    learnt: JsonValue = None
    #: The line of the journal that tells everybody of it, and its words.
    line: int = 0
    told: str = ""

    @property
    def hexes(self) -> list[Hex]:
        return list(map(Hex.named, self.way))

    @property
    def hauls(self) -> list[Haul]:
        hoards = (
            Haul(f"The hoard of {it.site.name}", it.hoard, it.hoard_to) for it in self.finds if it.hoard
        )
        return [*hoards, *self.loot]

    def discoveries(self, grid: Grid) -> list[Discovery]:
        """Crossed hexes become explored, and their neighbours seen."""
        beside = {each for place in self.hexes for each in grid.neighbours(place)}
        finds = (tuple(sorted(beside)), State.SEEN), (tuple(self.hexes), State.EXPLORED)
        return [Discovery(*find, member_ids=self.players) for find in finds]


ACCOUNT = TypeAdapter(Account)


def days_of(grid: Grid, way: Sequence[Hex], mounted: bool, hex_miles: int) -> int:
    """Ruling: a party that the GM takes over water had a boat, and was as quick as on clear ground."""
    afloat = tuple(
        replace(it, ground=Ground.CLEAR) if it.ground is Ground.NONE else it for it in grid.terrains
    )
    times = times_along(replace(grid, terrains=afloat), way, Traveller(Company.PARTY, mounted))
    return in_days(times, hex_miles)[-1]


def shares(hauls: Iterable[Haul], party: Sequence[str]) -> Counter[str]:
    """By domain or character. Ruling: the party shares alike, and the first named get the odd shillings."""
    due = Counter[str]()
    for haul in hauls:
        if haul.to and haul.amount:
            due[haul.to.id] += haul.amount
    if common := due.pop(PARTY, 0):
        if not party:
            raise Illegal(
                "No living character went, so the party has no purses. Give its loot to somebody else."
            )
        each, odd = divmod(common, len(party))
        due.update({key: each + (place < odd) for place, key in enumerate(party)})
    return due


def settle_up(
    world: World, paid: Mapping[str, int], due: Mapping[str, int], clerk: Clerk
) -> tuple[World, dict[str, int]]:
    """Pays the difference. Ruling: what was paid in error is taken back as far as it is still there."""
    now = Counter(paid)
    for key in dict.fromkeys([*paid, *due]):
        if (owed := due.get(key, 0) - now[key]) and (key in world.domains or key in world.characters):
            world, amount = (_to_treasury if key in world.domains else _to_purse)(world, key, owed, clerk)
            now[key] += amount
    return world, dict(+now)


def _to_treasury(world: World, key: str, owed: int, clerk: Clerk) -> tuple[World, int]:
    domain = world.domains[key]
    if owed > 0 and not domain.active:
        raise Illegal(f"{domain.name} is {domain.status}, and receives no money.")
    amount = owed if owed > 0 else -payable(-owed, domain.treasury)
    return world.with_domains([clerk.book(domain, amount, words.loot_booked(amount, owed))]), amount


def _to_purse(world: World, key: str, owed: int, clerk: Clerk) -> tuple[World, int]:
    character = world.characters[key]
    purse = character.sheet.purse
    if purse + (amount := max(owed, -purse)) > limits.MONEY:
        raise Illegal(f"A purse holds at most {limits.MONEY:,}s.")
    remark(clerk, key, words.loot_pocketed(character.name, amount, owed))
    return change_sheets(world, {key: character.sheet.changed(purse=purse + amount)}, clerk), amount
