"""A file's places as sites. One that the campaign has already is not made again, and keeps what it has."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass

from domains.rules.base import limits
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.sites.state import SiteKind, SiteState
from domains.services.core.seat import Seat
from domains.services.map.imports.drafts import DraftSite, MapDraft, fitted
from domains.services.map.imports.merging import joined, without
from domains.services.sites.editing import NewSite, add_sites
from domains.services.spreadsheets.findings import Findings
from domains.storage.queries.domains import name_key
from domains.storage.queries.map_imports import removed_sites, untouched_sites
from domains.storage.queries.serials import next_serial
from domains.storage.tables.sites import SiteRow

#: The ways to know a site again, from the surest: each gives a key for a file's, and one for a stored one.
_LIKENESSES: list[tuple[Callable[[DraftSite], Hashable], Callable[[SiteRow], Hashable]]] = [
    (lambda new: new.imported_as, lambda row: row.imported_as),
    (lambda new: (new.hex.name, name_key(new.name)), lambda row: (row.hex, name_key(row.name))),
    (lambda new: new.labelled and name_key(new.name), lambda row: name_key(row.name)),
    (lambda new: (new.hex.name, new.kind.value), lambda row: row.imported_as and (row.hex, row.kind)),
    (lambda new: new.labelled or (new.hex.name, new.kind.value), lambda row: (row.hex, row.kind)),
]


@dataclass(frozen=True, slots=True)
class SitePlan:
    new: list[DraftSite]
    #: For each that the campaign has, the cells that change.
    edits: list[tuple[SiteRow, dict[str, object]]]
    #: Those that the campaign keeps secret or has removed, whatever the file says.
    withheld: list[DraftSite]
    #: Those that only an earlier file had, and that nobody has touched.
    left_over: list[SiteRow]


def plan_sites(
    seat: Seat,
    draft: MapDraft,
    rows: Sequence[SiteRow],
    domain_names: Collection[str],
    explored: Callable[[Hex], bool],
) -> SitePlan:
    findings, untouched = draft.findings, untouched_sites(seat.db, seat.campaign.id)
    # A wrong file's site must not pass for the right one's, only because it has the same hex and kind.
    spare = untouched if draft.removes_left_over else set()
    new, pairs = _paired(draft.sites, rows, spare)
    gone = removed_sites(seat.db, seat.campaign.id)
    removed = [each for each in new if each.imported_as in gone]
    for site in removed:
        findings.remark("These sites were removed, and are not made again", f"{site.name} in {site.hex}")
    new = [each for each in new if each.imported_as not in gone]
    domains = set(map(name_key, domain_names))
    founded = {
        it for it in new if it.kind is SiteKind.SETTLEMENT and it.labelled and name_key(it.name) in domains
    }
    for site in (each for each in new if each in founded):
        findings.remark("These are domains already, and get no site", f"{site.name} in {site.hex}")
    new = [each for each in new if each not in founded]
    for site, row in pairs:
        if row.hex != site.hex.name:
            findings.remark("These sites stay where they are", f"{row.name} in {row.hex}, not {site.hex}")
    edits = [(row, _edits(site, row, explored, findings)) for site, row in pairs]
    secret = [site for site, row in pairs if row.state == SiteState.SECRET]
    left_over = untouched - {row.id for _, row in pairs}
    return SitePlan(new, edits, secret + removed, [row for row in rows if row.id in left_over])


def _paired(
    drafts: Sequence[DraftSite], rows: Sequence[SiteRow], spare: Collection[str]
) -> tuple[list[DraftSite], list[tuple[DraftSite, SiteRow]]]:
    """The new ones, and the others with their rows. A ``spare`` row needs the same name, hex and kind."""
    listed = {(it.name, it.hex.name, it.kind.value) for it in drafts}
    rows = [row for row in rows if row.id not in spare or (row.name, row.hex, row.kind) in listed]
    pairs: dict[str, tuple[DraftSite, SiteRow]] = {}
    left = list(drafts)
    for of_draft, of_row in _LIKENESSES:
        free, unmatched = defaultdict(list), []
        for row in rows:
            if row.id not in pairs:
                free[of_row(row)].append(row)
        for site in left:
            if alike := free.get(of_draft(site)):
                row = alike.pop()
                pairs[row.id] = site, row
            else:
                unmatched.append(site)
        left = unmatched
    return left, list(pairs.values())


def _edits(
    site: DraftSite, row: SiteRow, explored: Callable[[Hex], bool], findings: Findings
) -> dict[str, object]:
    """It gains the file's new notes. What is now GM-only becomes so, but a found site stays found."""
    secrets, place = site.gm_text.split("\n\n"), Hex.named(row.hex)
    text, gm_text = without(row.text, secrets), joined(row.gm_text, site.gm_text)
    public = row.state != SiteState.SECRET
    if site.secret and row.state == SiteState.FOUND and not explored(place):
        public = False
        findings.remark("These sites become secret", f"{row.name} in {row.hex}")
    elif site.secret and public:
        gm_text = joined(gm_text, without(site.text, [row.text]))
    cells = {
        "name": site.name if row.name in secrets else row.name,
        "state": row.state if public else SiteState.SECRET.value,
        "rumoured": row.rumoured and public,
        "text": fitted(
            text if site.secret and public else joined(text, site.text), limits.NOTE_LENGTH, place, findings
        ),
        "gm_text": fitted(gm_text, limits.NOTE_LENGTH, place, findings),
        "imported_as": site.imported_as,
    }
    return {name: value for name, value in cells.items() if value != getattr(row, name)}


def store_sites(seat: Seat, plan: SitePlan) -> None:
    serial = next_serial(seat.db, SiteRow, seat.campaign.id)
    for row, cells in plan.edits:
        row.sqlmodel_update(cells)
        if cells.keys() & {"name", "text", "gm_text"}:
            row.serial, serial = serial, serial + 1
    seat.db.flush()
    if plan.new:
        add_sites(seat, list(map(_request, plan.new)), [each.imported_as for each in plan.new])


def _request(site: DraftSite) -> NewSite:
    """Players know a `found` site once they have explored its hex."""
    state = SiteState.SECRET if site.secret else SiteState.FOUND
    return NewSite(
        name=site.name, kind=site.kind, hex=site.hex.name, state=state, text=site.text, gm_text=site.gm_text
    )
