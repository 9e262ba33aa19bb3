"""A site, as the rules see it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from domains.rules.battle.typed_in import Lines
from domains.rules.realm.map.hexes import Hex


class SiteKind(StrEnum):
    LAIR = "lair"
    RUIN = "ruin"
    DUNGEON = "dungeon"
    LANDMARK = "landmark"
    SETTLEMENT = "settlement"


class SiteState(StrEnum):
    """Play only ever moves a site down this list. A GM can put it anywhere."""

    SECRET = "secret"
    RUMOURED = "rumoured"
    FOUND = "found"
    CLEARED = "cleared"

    @property
    def rank(self) -> int:
        return list(SiteState).index(self)

    @property
    def located(self) -> bool:
        return self in (SiteState.FOUND, SiteState.CLEARED)


@dataclass(frozen=True, slots=True)
class Site:
    id: str
    name: str
    kind: SiteKind
    hex: Hex
    state: SiteState = SiteState.SECRET
    #: Every player has heard of it. That stays so once some of them have found it.
    rumoured: bool = False
    #: The players who have heard of it, if not all have.
    heard_by: frozenset[str] = frozenset()
    #: What is left of it. It does not count while the site is cleared.
    garrison: Lines = ()
    #: Players who have found the site are told its garrison.
    garrison_shown: bool = False
    #: The shillings that are still there.
    hoard: int = 0
    #: An army is fighting its garrison at the table.
    engaged: bool = False
    #: The STR that each unit of its garrison has lost in this close's battles. It is not stored.
    wounds: tuple[int, ...] = ()

    @property
    def cleared(self) -> bool:
        return self.state is SiteState.CLEARED

    @property
    def breeds_raiders(self) -> bool:
        return self.kind is SiteKind.LAIR and not self.cleared

    @property
    def defenders(self) -> Lines:
        return () if self.cleared else self.garrison

    def known_as(self, player_id: str | None, *, explored: bool) -> SiteState | None:
        """What it is to a player who has, or has not, explored its hex. None if they know nothing of it."""
        if explored and self.state.located:
            return self.state
        return SiteState.RUMOURED if self.rumoured or player_id in self.heard_by else None

    def advanced(self, state: SiteState) -> "Site":
        return replace(self, state=state) if state.rank > self.state.rank else self

    def heard_of(self, player_ids: Collection[str] | None = None) -> "Site":
        """By these players, or with None by everybody."""
        site = self.advanced(SiteState.RUMOURED)
        if player_ids is None:
            return replace(site, rumoured=True)
        return replace(site, heard_by=self.heard_by.union(player_ids)) if player_ids else self
