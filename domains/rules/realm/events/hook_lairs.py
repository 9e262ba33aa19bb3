"""Whether the lair that a hook names is cleared. A hook keeps only words, so the lair is found by name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from domains.rules.base.wording import capitalised
from domains.rules.realm.events.wilds import LAIR_REACH
from domains.rules.realm.events.words import as_slot
from domains.rules.realm.gazette.grammar import in_text
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.sites.state import Site


class LairNames:
    def __init__(
        self, lairs: Mapping[str, Site], former: Iterable[tuple[str, str]], orientation: Orientation
    ) -> None:
        """``former`` has the names that sites once had, in lower case, each with its site's id."""
        self._orientation = orientation
        self._present: defaultdict[str, list[Site]] = defaultdict(list)
        for lair in lairs.values():
            for name in {as_slot(lair), capitalised(as_slot(lair))}:
                self._present[name].append(lair)
        self._former = [(name, lairs[key]) for name, key in former if key in lairs]

    def cleared(self, text: str, domain_name: str, home: Hex | None) -> Site | None:
        """The lair that a hook in this domain names, if each lair that it could mean is cleared.

        An event's lair is within reach, so one farther off yields to a namesake, and has no former names.
        """
        former = [(name, lair) for name, lair in self._former if self._in_reach(lair, home)]
        # The domain's name is looked for too, so that the Ford of Black Ford is not taken for a lair.
        exact = [name for name in (*self._present, domain_name, in_text(domain_name)) if name in text]
        patterns = {re.escape(name): name for name in exact}
        patterns |= {f"(?i:{re.escape(name)})": name for name, _ in former}
        longest_first = "|".join(sorted(patterns, key=lambda each: -len(patterns[each])))
        meant: list[Site] = []
        for words in re.findall(rf"(?<!\w)(?:{longest_first})(?!\w)", text):
            bearers = self._present.get(words, []) + [it for name, it in former if name == words.casefold()]
            meant += [it for it in bearers if self._in_reach(it, home)] or bearers
        return meant[0] if meant and all(each.cleared for each in meant) else None

    def _in_reach(self, lair: Site, home: Hex | None) -> bool:
        return home is not None and self._orientation.distance(home, lair.hex) <= LAIR_REACH
