"""What a row may name in its campaign: kit, structures, months, terrains, domains, sites and clocks."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from domains.rules.base.refusal import Illegal, require_listed
from domains.rules.base.wording import plural
from domains.rules.realm.construction.catalogue import Own, look_up
from domains.rules.realm.events.follow_ups import Fault
from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.map.terrains import STANDARD
from domains.rules.realm.outcomes.foresight import clocks_named, domains_named, require_sound, sites_named
from domains.rules.realm.outcomes.notation import Names
from domains.rules.realm.outcomes.state import Fate
from domains.rules.realm.outcomes.vocabulary import Outcomes
from domains.rules.realm.rulebook import Rulebook
from domains.services.construction.catalogue import own_entries
from domains.services.core.seat import Seat
from domains.storage.queries.domains import names_by_id, of_campaign
from domains.storage.queries.map import load_grid
from domains.storage.queries.outcomes import names_of_clocks
from domains.storage.queries.sites import site_names
from domains.storage.tables.event_table import body_of

#: Of a row as it is stored, so that the largest table is still a file that can be imported.
LONGEST_ROW = 8_000


class Surroundings:
    """What a campaign's rows can name. It is read once, for any number of rows."""

    def __init__(self, seat: Seat) -> None:
        self.rules: Rulebook = seat.rules
        self.structures: Own = own_entries(seat)
        self.names: Names = {
            "domain": names_by_id(seat.db, of_campaign(seat.campaign.id)),
            "clock": names_of_clocks(seat.db, seat.campaign.id),
            "site": site_names(seat.db, seat.campaign.id),
        }
        self.terrains = terrain_names(seat)

    def faults(self, row: TableEvent) -> Iterator[Fault]:
        """What it names that the campaign lacks, and its size."""
        checks: list[tuple[int, str, Callable[[], object]]] = [
            (0, "text", partial(_require_short, row)),
            (0, "months", partial(self._require_months, row.when.months)),
            *((0, "terrains", partial(self.terrain, name)) for name in row.when.terrains),
            *((0, "structures", partial(self._require_structure, name)) for name in row.when.structures),
            *(
                (at, "outcomes", partial(self._require_named, it.outcomes))
                for at, it in enumerate(row.upshots)
            ),
        ]
        for option, field, check in checks:
            try:
                check()
            except Illegal as refusal:
                yield Fault(row.key, option, field, str(refusal))

    def require_sound(self, row: TableEvent) -> None:
        if causes := [fault.cause for fault in self.faults(row)]:
            raise Illegal(" ".join(causes))

    def structure(self, name: str) -> str:
        """Its name in the catalogue."""
        return look_up(name, self.rules.construction, self.structures)[0]

    def terrain(self, name: str) -> str:
        require_listed(self.terrains, name.lower(), "terrain")
        return name.lower()

    def _require_structure(self, name: str) -> None:
        if (proper := self.structure(name)).casefold() != name.casefold():
            raise Illegal(f"Call “{name}” by its name in the catalogue, “{proper}”.")

    def _require_months(self, months: Sequence[int]) -> None:
        if (last := max(months, default=0)) > (in_a_year := len(self.rules.calendar.turns)):
            raise Illegal(f"The year has {plural(in_a_year, 'month')}, and no month {last}.")

    def _require_named(self, outcomes: Outcomes) -> None:
        require_sound(Fate("any domain", outcomes), self.rules)
        for what, named in (("domain", domains_named), ("site", sites_named), ("clock", clocks_named)):
            if gone := [key for key in named(outcomes) if key not in self.names[what]]:
                raise Illegal(f"This campaign has no {what} with the id {gone[0]}.")


def terrain_names(seat: Seat) -> list[str]:
    grid = load_grid(seat.db, seat.campaign.id)
    return [each.name for each in grid.terrains] if grid else list(STANDARD)


def _require_short(row: TableEvent) -> None:
    if (size := len(body_of(row).encode())) > LONGEST_ROW:
        raise Illegal(f"An event may take {LONGEST_ROW:,} bytes in all, and this takes {size:,}. Shorten it.")
