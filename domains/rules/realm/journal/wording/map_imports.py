"""Where a map came from. Only GMs read these: whoever has a seed has the map."""

from domains.rules.base.wording import plural
from domains.rules.realm.journal.events import Audience, event


@event("campaign", Audience.GM)
def map_generated(seed: str, columns: int, rows: int, shape: str, climate: str) -> str:
    return f"The map was generated from the seed “{seed}”: {columns} by {rows}, {shape}, {climate}."


@event("campaign", Audience.GM)
def map_imported(kind: str, sites: int) -> str:
    return f"The map was read from a {kind} file" + f", with {plural(sites, 'new site')}" * bool(sites) + "."
