"""The map that a file's contents make, once its words are read."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domains.rules.base import limits
from domains.rules.base.wording import capitalised
from domains.rules.realm.map.grid import Grid, HexText
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.imports.vocabulary import Reading, Word, roughest, weight_of
from domains.rules.realm.map.terrains import PLAINS, Terrain
from domains.rules.realm.sites.state import SiteKind
from domains.services.map.imports.contents import Contents, Feature, Format, Writing, as_stored
from domains.services.map.imports.views import GeneratedMap, WordView
from domains.services.spreadsheets.findings import Findings, quoted

_CUT = "The texts of these hexes are too long, and are cut short"
#: Worldographer begins the name of a feature with one of these.
_FEATURE_GROUPS = "Building", "Settlement", "Military", "Natural", "Symbol", "Structure"


@dataclass(frozen=True, slots=True)
class DraftSite:
    name: str
    kind: SiteKind
    hex: Hex
    secret: bool
    text: str
    gm_text: str
    #: What it is in the file, by which a later import knows it.
    imported_as: str
    #: The name is a label, and not just the word for its icon.
    labelled: bool


@dataclass
class MapDraft:
    format: Format
    grid: Grid
    findings: Findings = field(default_factory=Findings)
    texts: dict[Hex, HexText] = field(default_factory=dict)
    sites: list[DraftSite] = field(default_factory=list)
    words: list[WordView] = field(default_factory=list)
    #: The hexes whose terrain is GM-only.
    gm_only: set[Hex] = field(default_factory=set)
    #: The labels and notes that are, which an earlier import may have made public.
    secrets: dict[Hex, set[str]] = field(default_factory=dict)
    generated: GeneratedMap | None = None
    #: What only earlier files had is removed, as far as nobody has changed it.
    removes_left_over: bool = False


def draft_of(contents: Contents, readings: Mapping[Word, Reading], secret_sites: bool) -> MapDraft:
    return _Drafter(contents, readings, secret_sites).draft()


def paragraphs(*texts: str) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def fitted(text: str, most: int, place: Hex, findings: Findings) -> str:
    if len(text) <= most:
        return text
    findings.remark(_CUT, place)
    return as_stored(text[: most - 1]) + "…"


class _Drafter:
    """It works in the file's own numbers, and shifts each hex only as it is handed on."""

    def __init__(self, contents: Contents, readings: Mapping[Word, Reading], secret_sites: bool) -> None:
        self._contents, self._readings, self._secret_sites = contents, readings, secret_sites
        self._findings = contents.findings
        self._labels = defaultdict(list, contents.labels)
        self._notes = defaultdict(list, contents.notes)
        self._roads, self._rivers = set(contents.roads), set(contents.rivers)
        self._features = list(contents.features)
        # An even shift leaves the same columns standing lower.
        self._across, self._down = (
            max(0, -min(each) + 1) // 2 * 2 for each in zip(*contents.hexes, strict=True)
        )

    def draft(self) -> MapDraft:
        if self._across or self._down:
            first = min(self._contents.hexes)
            self._findings.remark(
                "Negative numbers are shifted",
                f"columns by {self._across} and rows by {self._down}, "
                f"so the hex in column {first.column} and row {first.row} is now {self._at(first)}",
            )
        self._land = self._terrains()
        self._follow_lines()
        land = {self._at(place): terrain for place, terrain in self._land.items()}
        ways = (map(self._at, each) for each in (self._roads, self._rivers))
        draft = MapDraft(
            self._contents.format, Grid.of(land, self._contents.orientation, *ways), self._findings
        )
        draft.sites = [site for each in self._features if (site := self._site(each))]
        draft.gm_only = {self._at(place) for place in self._contents.gm_only if place in self._land}
        for place in sorted({*self._labels, *self._notes, *self._contents.texts}):
            writings = *self._labels.get(place, ()), *self._notes.get(place, ())
            if place not in self._land:
                for each in writings:
                    self._outside(each.text)
            elif text := self._text(place):
                draft.texts[self._at(place)] = text
                if secrets := {it.text for it in writings if it.gm_only}:
                    draft.secrets[self._at(place)] = secrets
        return draft

    def _at(self, place: Hex) -> Hex:
        return (
            Hex(place.column + self._across, place.row + self._down) if self._across or self._down else place
        )

    def _outside(self, what: str) -> None:
        self._findings.remark("These lie outside the hexes, and are left out", quoted(what))

    def _terrains(self) -> dict[Hex, Terrain]:
        by_words: dict[tuple[Word, ...], list[Hex]] = defaultdict(list)
        for place, words in self._contents.hexes.items():
            by_words[words].append(place)
        land: dict[Hex, Terrain] = {}
        for words, places in by_words.items():
            readings = [self._readings[word] for word in words]
            if any(each.hole for each in readings):
                continue
            terrain = roughest(readings)
            land.update(dict.fromkeys(places, terrain or PLAINS))
            for place in () if terrain else places:
                self._findings.remark(
                    "These hexes have no word for a terrain, and are plains", self._at(place)
                )
            self._roads.update(places if any(each.road for each in readings) else ())
            self._rivers.update(places if any(each.river for each in readings) else ())
            if icons := [
                (weight_of(it.site), word) for it, word in zip(readings, words, strict=True) if it.site
            ]:
                self._features.extend(self._icon(place, max(icons)[1]) for place in places)
        return land

    def _icon(self, place: Hex, word: Word) -> Feature:
        """A hex's label names both it and its site, and is as secret as the site."""
        labels = self._labels.get(place, [])
        if labels and self._secret_sites:
            labels[:] = [Writing(each.text, gm_only=True) for each in labels]
        return Feature(place, word, False, next(iter(labels), Writing("")))

    def _follow_lines(self) -> None:
        for word, hexes, gm_only in self._contents.lines:
            reading, there = self._readings[word], [each for each in hexes if each in self._land]
            if not (reading.road or reading.river):
                continue
            if not there:
                self._outside(f"the {word.text} from {self._at(hexes[0])} to {self._at(hexes[-1])}")
            elif gm_only:
                self._findings.remark("These are GM-only, and are only in the GMs’ text", quoted(word.label))
                for place in there:
                    self._notes[place].append(Writing(f"A hidden {reading} runs here.", gm_only=True))
            else:
                self._roads.update(there if reading.road else ())
                self._rivers.update(there if reading.river else ())

    def _site(self, feature: Feature) -> DraftSite | None:
        """The label and notes of a feature that is no place go to its hex."""
        place, label, kind = feature.hex, feature.label, self._readings[feature.word].site
        if place not in self._land:
            self._outside(label.text or feature.word.text)
            return None
        if not kind:
            self._labels[place] += [label] if label.text else []
            self._notes[place] += feature.notes
            return None
        secret = feature.gm_only or self._secret_sites
        named = bool(label.text) and (secret or not label.gm_only)
        writings = [*([] if named else [label]), *feature.notes]
        name = self._fitted(label.text, limits.NAME_LENGTH, place) if named else _name_for(feature.word)
        key = feature.key or f"{place.column}.{place.row} {feature.word.text}"
        return DraftSite(name, kind, self._at(place), secret, *self._both(writings, place), key, named)

    def _text(self, place: Hex) -> HexText:
        """Its first public label is its name."""
        labels, cells = self._labels.get(place, []), self._contents.texts.get(place, {})
        name = cells.get("name") or next((each.text for each in labels if not each.gm_only), "")
        writings = [Writing(cells.get("text", "")), Writing(cells.get("gm_text", ""), gm_only=True)]
        writings += [each for each in labels if each != Writing(name)] + self._notes.get(place, [])
        rumour = self._fitted(cells.get("rumour", ""), limits.NOTE_LENGTH, place)
        return HexText(self._fitted(name, limits.NAME_LENGTH, place), *self._both(writings, place), rumour)

    def _both(self, writings: Sequence[Writing], place: Hex) -> tuple[str, str]:
        """The public text and the GMs'."""
        texts = (paragraphs(*(it.text for it in writings if it.gm_only == gm)) for gm in (False, True))
        public, secret = (self._fitted(each, limits.NOTE_LENGTH, place) for each in texts)
        return public, secret

    def _fitted(self, text: str, most: int, place: Hex) -> str:
        return fitted(text, most, self._at(place), self._findings)


def _name_for(word: Word) -> str:
    """Such as Large town for large_town, and Cathedral for Classic/Building Cathedral."""
    words = (
        word.text.rpartition("/")[2].replace("_", " ").replace("-", " ").removesuffix(" small scale").split()
    )
    heading = words[1:] and words[0] in _FEATURE_GROUPS
    return as_stored(capitalised(" ".join(words[1:] if heading else words))[: limits.NAME_LENGTH]) or "Site"
