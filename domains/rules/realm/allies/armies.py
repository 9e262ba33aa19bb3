"""Who stands with whom: the guests of a garrison, and the marches that have joined a leader's."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from domains.rules.realm.battles.clash import Contingent, column
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.availability import battle_of
from domains.rules.realm.marches.state import March
from domains.rules.realm.marches.troops_and_engines import march_on

#: A march with its home.
Marching = tuple[Domain, March]


class Armies:
    """Finds guests and joiners by their target. ``domains`` may change in place, if none gains a march."""

    def __init__(self, domains: Mapping[str, Domain], like: "Armies | None" = None) -> None:
        """``like`` has the same marches, and saves looking through every domain again."""
        self.domains, self._like = domains, like

    @cached_property
    def _homes(self) -> Mapping[str, list[str]]:
        """By target, in order of id."""
        if self._like:
            return self._like._homes
        homes: dict[str, list[str]] = {}
        for key in sorted(key for key, each in self.domains.items() if each.holdings.marches):
            for target_id in {it.target_id for it in self.domains[key].holdings.marches if it.ally_id}:
                homes.setdefault(target_id, []).append(key)
        return homes

    def __iter__(self) -> Iterator[Marching]:
        """Every march that is to stay or to join, and has not turned home."""
        return (each for target_id in sorted(self._homes) for each in self._bound_for(target_id))

    def _bound_for(self, target_id: str) -> Iterator[Marching]:
        for key in self._homes.get(target_id, ()):
            if (march := march_on(self.domains[key], target_id)) and march.ally_id:
                yield self.domains[key], march

    def quartered(self, host_id: str) -> list[Marching]:
        return [(home, march) for home, march in self._bound_for(host_id) if march.staying]

    def guests(self, host_id: str) -> list[Contingent]:
        """Those that can fight for their host."""
        return [column(*each) for each in self.quartered(host_id) if not battle_of(*each)]

    def joiners(self, leader_id: str, target_id: str) -> list[Marching]:
        """Those that the leader has agreed to, wherever they are."""
        bound = self._bound_for(target_id)
        return [(home, march) for home, march in bound if march.leader_id == leader_id and march.welcomed]

    def columns(self, home: Domain, march: March) -> list[Contingent]:
        """The march, and then those that have come up with it. Until it arrives itself, it is alone."""
        joiners = self.joiners(home.id, march.target_id) if march.followed and march.arrived else ()
        return [column(home, march), *(column(*each) for each in joiners if each[1].arrived)]
