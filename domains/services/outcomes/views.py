"""Scheduled events and clocks in words for a GM, in a few queries however many there are."""

from collections.abc import Sequence
from typing import Protocol

from domains.rules.realm.domain import Domain
from domains.rules.realm.gazette.grammar import listed, spelled
from domains.rules.realm.outcomes.foresight import Foreseen, domains_named, foresee_for
from domains.rules.realm.outcomes.state import Among, Targets
from domains.rules.realm.outcomes.vocabulary import OUTCOMES, Outcomes
from domains.rules.realm.world import World
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.outcomes.applying import with_the_map
from domains.services.outcomes.targets import examples
from domains.storage.queries.domains import domains_by_id
from domains.storage.queries.outcomes import load_clocks
from domains.storage.queries.rulers import load_players

MOST_NAMED = 4
_GROUPS = {Among.ALL: "All domains in play", Among.PLAYERS: "Every player’s domain", None: "No domain"}
#: The last columns of a table of them.
COLUMNS = ("befalls", "text", "lines", "outcomes", "among", "domain_ids", "id")


class Waiting(Protocol):
    @property
    def targets(self) -> Targets: ...
    @property
    def outcomes(self) -> Outcomes: ...
    @property
    def text(self) -> str: ...


class Foretold(View):
    id: str
    domain_id: str | None
    """Its domain, if it names just one."""
    domain_ids: tuple[str, ...]
    among: Among | None
    befalls: str
    """The same in words."""
    text: str
    outcomes: Outcomes
    lines: list[Foreseen]
    """What the outcomes would do, by today's figures."""
    example: str
    """Of several domains, the name of the one whose figures those are."""

    @property
    def targets(self) -> Targets:
        return Targets(self.domain_ids, self.among)

    @property
    def cells(self) -> tuple[object, ...]:
        """For ``COLUMNS``."""
        lines, body = "\n".join(line.text for line in self.lines), OUTCOMES.dump_json(self.outcomes).decode()
        return self.befalls, self.text, lines, body, self.among, " ".join(self.domain_ids), self.id


class Teller:
    def __init__(self, seat: Seat, things: Sequence[Waiting]) -> None:
        db, campaign_id, self._rules = seat.db, seat.campaign.id, seat.rules
        groups = {it.targets.among for it in things} - {None}
        self._examples = {among: examples(seat, Targets(among=among)) for among in groups}
        ids = list({key for it in things for key in (*self._first(it.targets), *domains_named(it.outcomes))})
        stored = domains_by_id(db, ids).items() if ids else ()
        world = World(
            {key: domain for key, (owner, domain) in stored if owner == campaign_id},
            players=load_players(db, "campaign_id", [campaign_id] if ids else ()),
            clocks=load_clocks(db, campaign_id) if things else {},
        )
        self._world = with_the_map(seat, world, [each for it in things for each in it.outcomes])

    def fields(self, thing: Waiting, month: int) -> dict[str, object]:
        """Those of ``Foretold`` that the thing lacks, for the close of this month."""
        targets, world = thing.targets, self._world
        named = [world.domains[key] for key in self._first(targets) if key in world.domains]
        example = next((each for each in named if each.active), next(iter(named), None))
        key = example.id if example else None
        return {
            "domain_id": targets.only,
            "domain_ids": targets.domain_ids,
            "among": targets.among,
            "befalls": _names(named, len(targets.domain_ids))
            if targets.domain_ids
            else _GROUPS[targets.among],
            "lines": foresee_for(world, targets, key, thing.outcomes, month, self._rules),
            "example": example.name if example and targets.several else "",
        }

    def _first(self, targets: Targets) -> Sequence[str]:
        return self._examples.get(targets.among, targets.domain_ids[:MOST_NAMED])


def _names(first: Sequence[Domain], count: int) -> str:
    names = [each.name if each.active else f"{each.name} ({each.status}, so passed over)" for each in first]
    if count > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{spelled(count - MOST_NAMED + 1)} others"]
    return listed(names) or "A domain that is gone"
