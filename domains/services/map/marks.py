"""What stands on the map, as a member knows it. Each feature's marks are listed in ``mark_sources``."""

from dataclasses import dataclass
from typing import Literal

from domains.rules.realm.map.hexes import Hex

MarkKind = Literal["domain", "site", "rumour", "army", "sighting", "siege"]


@dataclass(frozen=True, slots=True)
class Mark:
    kind: MarkKind
    id: str
    hex: Hex
    name: str
    #: The kind of a site.
    symbol: str = ""
    #: A site's state. A domain is "hidden", or has its status unless that is active.
    state: str = ""
    #: Whose colour or arms it has.
    domain_id: str | None = None
    #: The hexes that an army has still to enter.
    way: tuple[Hex, ...] = ()
    #: A few words more, which a screen reader hears after the name.
    note: str = ""
