"""What a new map makes of the campaign's present one, with its texts and all that stands on it."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from domains.rules.base import limits
from domains.rules.realm.map.grid import Cells, Grid, HexText, Layer, with_standard
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.terrains import PLAINS, Ground
from domains.services.map.imports.contents import Format
from domains.services.map.imports.drafts import DraftSite, MapDraft, fitted, paragraphs
from domains.services.map.marks import Mark
from domains.services.spreadsheets.findings import Findings
from domains.storage.queries.map import TEXT_PARTS, TextPart

_NO_TEXT = HexText()


@dataclass(frozen=True, slots=True)
class TextPlan:
    changed: dict[Hex, HexText]
    #: The parts that no GM will have had a hand in.
    imported: Set[TextPart]
    #: The parts that only an earlier file had.
    left_over: list[TextPart]


def withheld(draft: MapDraft, old: Grid | None, known: Layer) -> MapDraft:
    """Fog keeps a GM-only terrain from the players. Where they have none, it goes into the GMs' text."""
    grid, texts = draft.grid, dict(draft.texts)
    shown = grid.hexes(grid.mask(draft.gm_only) & (known > 0))
    before = {place: (old and old.terrain_at(place)) or PLAINS for place in shown}
    before = {place: it for place, it in before.items() if it != grid.terrain_at(place)}
    if not before:
        return draft
    terrains = with_standard([*before.values(), *grid.terrains])
    codes = {each.name: code for code, each in enumerate(terrains, 1)}
    layer = grid.by_terrain([codes[each.name] for each in grid.terrains], 0).astype(np.uint8)
    for place, terrain in before.items():
        text, true = texts.get(place, _NO_TEXT), grid.terrain_at(place) or PLAINS
        texts[place] = replace(text, gm_text=paragraphs(f"GM-only terrain: {true.name}.", text.gm_text))
        layer[grid.cell(place)] = codes[terrain.name]
        draft.findings.remark(
            "Players see these hexes, so their GM-only terrain is only in the GMs’ text", place
        )
    return replace(draft, grid=replace(grid, terrains=terrains, terrain=layer), texts=texts)


def unnamed(draft: MapDraft, sites: Iterable[DraftSite]) -> MapDraft:
    """Without the labels by which a hex would tell of these sites."""
    texts = dict(draft.texts)
    for site in sites:
        if site.hex in texts and texts[site.hex].name == site.name:
            texts[site.hex] = replace(texts[site.hex], name="", text="")
    return replace(draft, texts=texts)


def plan_texts(
    draft: MapDraft, old: Mapping[Hex, HexText], imported: Set[TextPart], warnings: Findings
) -> TextPlan:
    """``imported`` are the parts of the old texts that a file alone wrote."""
    kept = dict(old)
    for place, part in imported if draft.removes_left_over else ():
        kept[place] = replace(kept[place], **{part: ""})
    after = kept | _merged_texts(draft, kept, warnings)
    changed = {place: after[place] for place in sorted(after) if after[place] != old.get(place, _NO_TEXT)}
    from_the_file = {
        (place, part)
        for place, text in draft.texts.items()
        for part in TEXT_PARTS
        if getattr(text, part) == getattr(after[place], part)
    }
    return TextPlan(
        changed,
        imported=from_the_file | imported,
        left_over=sorted(it for it in imported if not getattr(draft.texts.get(it[0], _NO_TEXT), it[1])),
    )


def _merged_texts(draft: MapDraft, old: Mapping[Hex, HexText], warnings: Findings) -> dict[Hex, HexText]:
    """A sheet's cells take the place of the old texts, and a drawing's notes join them."""
    merged = {}
    for place, new in draft.texts.items():
        was, secrets = old.get(place, _NO_TEXT), draft.secrets.get(place, set())
        name, text = "" if was.name in secrets else was.name, without(was.text, secrets)
        if draft.format is Format.SHEET:
            # What a row's Secret hides is added to the GMs' text, and does not stand for it.
            added = secrets and new.gm_text and not without(new.gm_text, secrets)
            gm_text = joined(was.gm_text, new.gm_text) if added else new.gm_text or was.gm_text
            text = new.text or text
        else:
            text, gm_text = joined(text, new.text), joined(was.gm_text, new.gm_text)
        text, gm_text = (fitted(each, limits.NOTE_LENGTH, place, warnings) for each in (text, gm_text))
        merged[place] = now = HexText(new.name or name, text, gm_text, new.rumour or was.rumour)
        if name and name != now.name:
            warnings.remark("These hexes get another name", f"{place} from {name} to {now.name}")
        pairs = (without(was.text, secrets), text), (was.gm_text, gm_text), (was.rumour, now.rumour)
        if any(before not in after for before, after in pairs):
            warnings.remark("The file’s text takes the place of yours in these hexes", place)
    return merged


def joined(old: str, new: str) -> str:
    """The old text, and after it each paragraph of the new one that it lacks."""
    held = set(old.split("\n\n"))
    return paragraphs(old, *(each for each in new.split("\n\n") if each not in held)) if old else new


def without(text: str, secrets: Iterable[str]) -> str:
    gone = {part for each in secrets for part in each.split("\n\n")}
    return "\n\n".join(each for each in text.split("\n\n") if each not in gone)


def warn_of_stranded(
    marks: Iterable[Mark],
    ways: Iterable[tuple[str, list[Hex]]],
    old: Grid | None,
    new: Grid,
    warnings: Findings,
) -> None:
    """``ways`` has each march's hexes, with its domain's name."""
    for it in marks:
        was, now, named = old and old.terrain_at(it.hex), new.terrain_at(it.hex), f"{it.name} in {it.hex}"
        if not now:
            warnings.remark(f"These {it.kind}s are off the map, until you move them", named)
        elif now.ground is Ground.NONE and now != was:
            warnings.remark(f"These {it.kind}s are in {now.name}, which nobody can enter", named)
    for name, hexes in ways:
        if any(not (now := new.terrain_at(place)) or now.ground is Ground.NONE for place in hexes[1:]):
            warnings.remark("The ways of these domains’ marches are cut", name)


def changes_between(old: Grid, new: Grid, known: Layer) -> list[str]:
    """``known`` is a layer of the old map."""
    there = _same_hexes(old, old.present.nonzero(), new)
    kept = _same_hexes(new, there, old)
    codes = {each.name: code for code, each in enumerate(new.terrains, 1)}
    recoded = old.by_terrain([codes.get(each.name, -1) for each in old.terrains], 0)
    both = len(kept[0])
    counts = {
        "Hexes added": new.count - both,
        "Hexes that go": old.count - both,
        "Of those, known to players": np.count_nonzero(known) - np.count_nonzero(known[kept]),
        "Hexes with another terrain": np.count_nonzero(other := recoded[kept] != new.terrain[there]),
        "Of those, already seen by players": np.count_nonzero(known[kept][other]),
        "Hexes that lose their road": np.count_nonzero(old.road[kept] & ~new.road[there]),
        "Hexes that lose their river": np.count_nonzero(old.river[kept] & ~new.river[there]),
    }
    turned = [f"The hexes become {new.orientation}-topped, so they have other neighbours."]
    told = [f"{what}: {count:,}." for what, count in counts.items() if count]
    return turned * (old.orientation != new.orientation) + (told or ["No hex changes its terrain."])


def _same_hexes(grid: Grid, cells: tuple[NDArray[np.intp], ...], other: Grid) -> Cells:
    """Those of one map's cells that the other has, as its own."""
    return other.cells(cells[1] + grid.origin.column, cells[0] + grid.origin.row)
