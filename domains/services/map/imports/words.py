"""Each word of a file with its reading: the GM's, or else the file's own, the campaign's or the usual one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.imports.meanings import meanings, terrain_name
from domains.rules.realm.map.imports.vocabulary import Reading, Role, Word, read
from domains.rules.realm.map.terrains import Terrain
from domains.services.map.imports.contents import Contents
from domains.services.map.imports.views import WordView
from domains.services.spreadsheets.findings import quoted
from domains.storage.queries.domains import name_key

_UNKNOWN = {
    Role.TERRAIN: "These terrains are not known, and become plains",
    Role.ICON: "These words are not known, and are passed over",
    Role.FEATURE: "These features are not known, and become landmarks",
    Role.LINE: "These lines are neither road nor river, and are left out",
}


@dataclass(frozen=True, slots=True)
class CampaignVocabulary:
    """What a campaign brings to the reading of a file."""

    terrains: Sequence[Terrain]
    #: What the GMs said at earlier imports, by the key of each word's label.
    remembered: Mapping[str, str]
    #: It changes with the map's land, and is None if there is no map.
    edition: str | None = None


def read_words(
    contents: Contents, vocabulary: CampaignVocabulary, said: Mapping[str, str]
) -> tuple[dict[Word, Reading], list[WordView]]:
    """``said`` is by the key of each label too, and a blank in it takes back what was said before."""
    others = [each.word for each in contents.features] + [each.word for each in contents.lines]
    counts = Counter(chain(chain.from_iterable(contents.hexes.values()), others))
    readings, views = {}, []
    for word, count in counts.items():
        key, offered = name_key(word.label), meanings(word, vocabulary.terrains)
        if said.get(key) and said[key].lower() not in offered:
            raise Illegal(
                f"{quoted(word.label)} cannot be {quoted(said[key])}. Choose from: {', '.join(offered)}."
            )
        meant, usual = (
            said.get(key, vocabulary.remembered.get(key, "")).lower(),
            _usual(word, contents, vocabulary),
        )
        readings[word] = reading = offered.get(meant, usual)
        if not reading.known:
            contents.findings.remark(_UNKNOWN[word.role], quoted(word.text))
        views.append(
            WordView(
                word=word.label,
                role=word.role,
                count=count,
                reading=str(reading),
                usual=str(usual),
                known=usual.known,
                assigned=meant if meant in offered else None,
            )
        )
    return readings, sorted(views, key=lambda it: (it.known, list(Role).index(it.role), it.word.casefold()))


def _usual(word: Word, contents: Contents, vocabulary: CampaignVocabulary) -> Reading:
    own = (each for each in vocabulary.terrains if each.name == terrain_name(word))
    terrain = contents.terrains.get(word) or next(own, None)
    return Reading(terrain) if terrain and word.role in (Role.TERRAIN, Role.ICON) else read(word)
