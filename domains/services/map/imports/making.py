"""Showing what a drafted map would change, and putting it in place."""

import base64
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from pydantic import TypeAdapter

from domains.rules.base import limits
from domains.rules.realm.journal.wording import map_imports as words
from domains.rules.realm.map import fog
from domains.rules.realm.map.grid import Grid, Layer, with_standard
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.known import KnownHexes, all_explored
from domains.rules.realm.map.patches import Patches, Plane, joined
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.idempotency import once
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.transactions import Who, campaign_query, reading, writing
from domains.services.map.imports import merging
from domains.services.map.imports.contents import Format
from domains.services.map.imports.drafts import MapDraft
from domains.services.map.imports.sites import SitePlan, plan_sites, store_sites
from domains.services.map.imports.views import NewMap, NewSiteView, Trial
from domains.services.map.imports.words import CampaignVocabulary
from domains.services.map.known import map_row
from domains.services.map.marks import Mark
from domains.services.map.replacing import replace_map
from domains.services.spreadsheets.findings import Findings
from domains.storage.queries import map as stored
from domains.storage.queries.domains import name_key
from domains.storage.queries.map_imports import (
    hexes_of_domains,
    imported_texts,
    load_words,
    store_words,
    ways_of_marches,
)
from domains.storage.queries.map_pictures import load_pictures
from domains.storage.queries.matching import all_matching
from domains.storage.queries.sites import delete_sites
from domains.storage.tables.sites import SiteRow

_REPLY = TypeAdapter(NewMap)
#: Beyond these, a preview's picture would be all marks.
_MOST_MARKS = 500
_CHANGED = "Nothing is changed, since this would not do what the preview showed. Check the new preview."


@dataclass(frozen=True, slots=True)
class _Plan:
    draft: MapDraft
    texts: merging.TextPlan
    sites: SitePlan
    marks: list[Mark]
    view: NewMap


@campaign_query(Who.GM)
def campaign_vocabulary(seat: Seat) -> CampaignVocabulary:
    """It also refuses whoever cannot import, so that they need not send their file."""
    seat.require_in_play()
    row = stored.find_map(seat.db, seat.campaign.id)
    terrains = stored.terrains_of(row) if row else with_standard([])
    return CampaignVocabulary(terrains, load_words(seat.db, seat.campaign.id), row.edition if row else None)


def make_map(
    caller: Caller,
    campaign_id: str,
    trial: Trial,
    request: object,
    drafting: Callable[[CampaignVocabulary], MapDraft],
) -> NewMap:
    """The draft is made outside any transaction, since a large one takes seconds."""
    vocabulary = campaign_vocabulary(caller, campaign_id)
    with slow_work(caller):
        draft = drafting(vocabulary)
    dry_run = trial.dry_run or trial.preview
    with (reading if dry_run else writing)(caller, campaign_id) as seat:
        seat.require_gm()
        seat.require_in_play()
        if not dry_run:
            asked = "map", campaign_id, request
            return once(caller, seat.db, campaign_id, asked, _REPLY, lambda: put_in_place(seat, draft))
        plan = _planned(seat, draft)
    if trial.preview:
        with slow_work(caller):
            plan.view.picture = _picture(plan)
    return plan.view


def put_in_place(seat: Seat, draft: MapDraft) -> NewMap:
    plan, db, key = _planned(seat, draft), seat.db, seat.campaign.id
    seat.shown.require("fingerprint", plan.view.fingerprint, _CHANGED)
    seat.shown.require_all_checked()
    replace_map(seat, plan.draft.grid)
    if changed := plan.texts.changed:
        stored.store_texts(db, map_row(seat), stored.load_texts(db, key), changed, plan.texts.imported)
    if draft.removes_left_over:
        delete_sites(db, {row.id for row in plan.sites.left_over})
    store_sites(seat, plan.sites)
    store_words(db, key, {name_key(each.word): each.assigned for each in draft.words})
    if new := draft.generated:
        seat.clerk.note(
            None, words.map_generated(new.seed or "", new.columns, new.rows, new.shape, new.climate)
        )
    elif draft.format is not Format.BLANK:
        seat.clerk.note(None, words.map_imported(draft.format.value, len(plan.sites.new)))
    return plan.view.model_copy(update={"dry_run": False})


def _planned(seat: Seat, draft: MapDraft) -> _Plan:
    db, key, warnings = seat.db, seat.campaign.id, Findings()
    row, old = stored.find_map(db, key), stored.load_grid(db, key)
    patches, old_texts = stored.load_patches(db, key, None), stored.load_texts(db, key)
    known = KnownHexes(draft.grid, _known(seat, draft.grid, patches))
    draft = merging.withheld(draft, old, known.state)
    grid, domains = draft.grid, hexes_of_domains(db, key)
    rows = sorted(all_matching(db, SiteRow, campaign_id=key), key=lambda it: (it.hex, it.name, it.id))
    sites = plan_sites(seat, draft, rows, [name for _, name, _ in domains], known.explored)
    texts = merging.plan_texts(
        merging.unnamed(draft, sites.withheld), old_texts, imported_texts(db, key), warnings
    )
    if draft.removes_left_over:
        _warn_of_left_over(sites, texts, warnings)
        going = {row.id for row in sites.left_over}
        rows = [row for row in rows if row.id not in going]
    standing = [Mark("domain", each, Hex.named(place), name) for each, name, place in domains if place]
    standing += [Mark("site", it.id, Hex.named(it.hex), it.name, it.kind) for it in rows]
    merging.warn_of_stranded(standing, ways_of_marches(db, key), old, grid, warnings)
    written = (place for place, text in (old_texts | texts.changed).items() if text)
    for place in sorted(place for place in written if old and place in old and place not in grid):
        warnings.remark("The texts of these hexes are out of sight, until a map has them again", place)
    if True in load_pictures(db, key):
        warnings.remark("Your picture stays over the map", "remove it under Map → Picture if it does not fit")
    if len(rows) + len(sites.new) > limits.SITES:
        cause = f"A campaign holds {limits.SITES:,} sites, so this cannot be imported"
        warnings.remark(cause, f"it has {len(sites.new):,} new ones. Read some of their words as nothing")
    built = joined(patches, Plane.ROAD, grid.origin, grid.terrain.shape) > 0
    drawn = replace(grid, road=grid.road | (built & grid.present))
    changes = merging.changes_between(old, drawn, _known(seat, old, patches)) if old else []
    counts = np.bincount(grid.terrain.ravel(), minlength=len(grid.terrains) + 1)[1:].tolist()
    view = NewMap.copied_from(
        grid,
        dry_run=True,
        format=draft.format,
        seed=draft.generated.seed if draft.generated else None,
        hexes=grid.count,
        terrains={it.name: count for it, count in zip(grid.terrains, counts, strict=True) if count},
        roads=int(drawn.road.sum()),
        rivers=int(grid.river.sum()),
        words=draft.words,
        sites=[NewSiteView.copied_from(each, hex=each.hex.name) for each in sites.new],
        left_over=len(sites.left_over) + len(texts.left_over),
        remarks=draft.findings.remarks(),
        replaces=bool(old),
        changes=changes,
        warnings=warnings.remarks(),
        fingerprint="",
        picture=None,
        meanings={},
    )
    shape = grid.origin, grid.terrains, grid.orientation, grid.columns
    relied_on = row and row.edition, shape, texts.changed, sites.new, view.warnings
    digest = hashlib.sha256(ascii(relied_on).encode())
    for layer in (grid.terrain, grid.road, grid.river):
        digest.update(layer.tobytes())
    view.fingerprint = digest.hexdigest()
    fresh = [Mark("site", "", it.hex, it.name, it.kind.value, "secret" * it.secret) for it in sites.new]
    return _Plan(draft, texts, sites, [it for it in (*standing, *fresh) if it.hex in grid], view)


def _warn_of_left_over(sites: SitePlan, texts: merging.TextPlan, warnings: Findings) -> None:
    for row in sites.left_over:
        warnings.remark("These sites of earlier files are removed", f"{row.name} in {row.hex}")
    for place, _ in texts.left_over:
        warnings.remark("These hexes lose the names and texts of earlier files", place)


def _known(seat: Seat, grid: Grid, patches: Patches) -> Layer:
    """What any player would know of this map."""
    return all_explored(grid) if seat.rules.realm.fog == "off" else fog.states_on(grid, patches)


def _picture(plan: _Plan) -> str:
    # Pillow is slow to import.
    from domains.services.map.pictures.png import png_of_grid

    png = png_of_grid(plan.draft.grid, marks=plan.marks[:_MOST_MARKS])
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
