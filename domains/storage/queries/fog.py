"""The map as a member knows it, and storing what play reveals. Fog is applied here and nowhere else."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from threading import Lock

from cachetools import LRUCache, cached
from sqlalchemy import select
from sqlmodel import Session

from domains.rules.realm.domain import Status
from domains.rules.realm.map import fog, known
from domains.rules.realm.map.fog import EVERYBODY, POOL, Discovery
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.known import KnownHexes, KnownMap
from domains.rules.realm.map.lands import Placed
from domains.rules.realm.map.patches import BUILDERS, Patches, Plane, Spread, differing, spread
from domains.storage.bulk import plain_rows
from domains.storage.queries.domains import DOMAINS, PLACED, of_campaign
from domains.storage.queries.journal import JOURNAL
from domains.storage.queries.map import find_map, grid_of, load_patches, load_texts, store_patches
from domains.storage.queries.matching import delete_matching
from domains.storage.queries.members import unplayed
from domains.storage.queries.rulebooks import load_rulebook
from domains.storage.queries.rulers import load_players
from domains.storage.queries.sight import Sight
from domains.storage.queries.treaties import known_allies
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.map import MapRow, StrokeRow

#: Whose knowledge a member has. None while there is no fog.
Knowers = frozenset[str] | None

_ITS_LINES = select(JOURNAL.c.seq).where(JOURNAL.c.domain_id == DOMAINS.c.id)
_FIRST_LINE = _ITS_LINES.order_by(*JOURNAL.c["month", "seq"]).limit(1).scalar_subquery()
_PLACED = select(*DOMAINS.c["id", "name", "hex", "siz", "status", "hidden"]).where(PLACED)


def _knowers(db: Session, sight: Sight) -> Knowers:
    rules = load_rulebook(db, db.get_one(CampaignRow, sight.campaign_id).rulebook_id)
    member = sight.member
    if rules.realm.fog == "off":
        return None
    if member.gm:
        return frozenset([EVERYBODY, POOL])
    own = frozenset(filter(None, [EVERYBODY, member.id, *member.ruled]))
    return own | {POOL} if rules.realm.fog == "shared" else own | known_allies(db, sight)


def load_known_hexes(db: Session, sight: Sight) -> KnownHexes | None:
    """None if the campaign has no map."""
    row = find_map(db, sight.campaign_id)
    return _hexes(db, row, _knowers(db, sight), sight.member.gm) if row else None


def load_known_map(db: Session, sight: Sight) -> KnownMap | None:
    if not (row := find_map(db, sight.campaign_id)):
        return None
    found = _with_texts(db, row, _knowers(db, sight), sight.member.gm)
    query = _PLACED.where(sight.seen_domains()).order_by(_FIRST_LINE, DOMAINS.c.name_key)
    placed = (
        Placed(key, name, Hex.named(place), siz, Status(status), bool(hidden))
        for key, name, place, siz, status, hidden in plain_rows(db, query)
    )
    return replace(found, domains=tuple(each for each in placed if found.explored(each.hex)))


def _key(_: Session, row: MapRow, knowers: Knowers, gm: bool) -> tuple[object, ...]:
    return row.campaign_id, row.revision, knowers, gm


@cached(LRUCache(64), _key, Lock())
def _hexes(db: Session, row: MapRow, knowers: Knowers, gm: bool) -> KnownHexes:
    grid = grid_of(db, row)
    if knowers is None:
        state = known.all_explored(grid)
    else:
        state = fog.states_on(grid, load_patches(db, row.campaign_id, knowers))
    return known.for_gm(grid, state) if gm else known.under_fog(grid, state)


@cached(LRUCache(16), _key, Lock())
def _with_texts(db: Session, row: MapRow, knowers: Knowers, gm: bool) -> KnownMap:
    grid, texts = grid_of(db, row), load_texts(db, row.campaign_id)
    return known.with_texts(_hexes(db, row, knowers, gm), {at: it for at, it in texts.items() if at in grid})


def store_discoveries(
    db: Session, campaign: CampaignRow, discoveries: Sequence[Discovery]
) -> tuple[Patches, Patches]:
    """Returns patches as they were, and those that have changed."""
    if not (discoveries and (row := find_map(db, campaign.id))):
        return {}, {}
    grid, rulers = grid_of(db, row), load_players(db, "campaign_id", [campaign.id])
    # Ruling: a domain that only GMs rule finds nothing for the players.
    played = select(*DOMAINS.c["id", "hidden"]).where(of_campaign(campaign.id), ~unplayed(DOMAINS.c.id))
    hidden = {key: bool(flag) for key, flag in plain_rows(db, played)}
    rulers = {key: names for key, names in rulers.items() if key in hidden}
    finds = [
        (knowers, it.state.planes, spread(filter(grid.__contains__, it.hexes)))
        for it in discoveries
        if (
            knowers := it.knowers(
                rulers.get(it.domain_id or "", ()), hidden=hidden.get(it.domain_id or "", False)
            )
        )
    ]
    return _store_dated(db, row, campaign.month, finds)


def store_built_roads(db: Session, campaign: CampaignRow, hexes: Collection[Hex]) -> None:
    """They outlast a new import, and an undo takes them back."""
    if hexes and (row := find_map(db, campaign.id)):
        _store_dated(db, row, campaign.month, [([BUILDERS], [Plane.ROAD], spread(hexes))])


def _store_dated(
    db: Session, row: MapRow, month: int, finds: Sequence[tuple[Sequence[str], Sequence[Plane], Spread]]
) -> tuple[Patches, Patches]:
    """``month`` is the open one, so a close stores its own once the next has opened."""
    around = {corner: places for _, _, hexes in finds for corner, places in hexes.items()}
    before = load_patches(db, row.campaign_id, {each for knowers, _, _ in finds for each in knowers}, around)
    after = dict(before)
    for find in finds:
        fog.add_dated(after, *find, month)
    changed = {key: patch for key, patch in after.items() if patch is not before.get(key)}
    store_patches(db, row, changed)
    return before, changed


def undo_discoveries(db: Session, campaign_id: str, month: int) -> None:
    """And built roads, to just before this month's close. Strokes that could bring any back are dropped."""
    if row := find_map(db, campaign_id):
        now = load_patches(db, campaign_id, None)
        store_patches(db, row, differing(now, fog.as_of(now, month)))
        delete_matching(db, StrokeRow, campaign_id=campaign_id, fog=True)
