"""Sites as they stand: what the GMs wrote, with what play has done to them since."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import delete, func, insert, select, true, update
from sqlmodel import Session

from domains.rules.base import limits
from domains.rules.battle.typed_in import Lines
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.sites.state import Site, SiteKind, SiteState
from domains.storage.queries.sight import Sight, among
from domains.storage.tables.base import table_of
from domains.storage.tables.battles import EngagedTroopRow
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.marches import MarchRow
from domains.storage.tables.sites import SiteChangeRow, SiteNameRow, SiteRow

SITES, CHANGES = table_of(SiteRow), table_of(SiteChangeRow)
_NAMES = table_of(SiteNameRow)
GARRISON: TypeAdapter[Lines] = TypeAdapter(Lines)
_UNCHANGED = {"state": None, "hearer_ids": None, "garrison": None, "taken": 0}
_WRITTEN = SITES.c["id", "name", "kind", "hex", "state", "rumoured", "garrison", "garrison_shown", "hoard"]
_ENGAGED, _MARCHES = table_of(EngagedTroopRow), table_of(MarchRow)
_FOUGHT_AT = select(_MARCHES.c.site_id).where(
    _MARCHES.c.domain_id == _ENGAGED.c.domain_id, _MARCHES.c.id == _ENGAGED.c.march_id
)


def garrison_json(garrison: Lines) -> str:
    return GARRISON.dump_json(garrison, exclude_defaults=True).decode()


def load_sites(
    db: Session, campaign_id: str, ids: Collection[str] | None = None, **cells: str
) -> dict[str, Site]:
    """By id, in order of name: those with these ids and cells, or all."""
    if ids is not None and not ids:
        return {}
    chosen = true() if ids is None else among(SITES.c.id, set(ids))
    query = select(*_WRITTEN).filter_by(campaign_id=campaign_id, **cells).where(chosen)
    rows = db.connection().execute(query).all()
    changes = defaultdict(list)
    if rows:
        theirs = CHANGES.c.site_id.in_(query.with_only_columns(SITES.c.id))
        for change in db.connection().execute(select(CHANGES).where(theirs).order_by(CHANGES.c.place)):
            changes[change.site_id].append(change)
    written = sorted(map(_written, map(tuple, rows)), key=lambda it: (it.name.casefold(), it.hex, it.id))
    sites = {it.id: _played(it, changes.get(it.id, ())) for it in written}
    fought = db.scalars(_FOUGHT_AT.where(_ENGAGED.c.campaign_id == campaign_id)) if rows else ()
    return sites | {key: replace(sites[key], engaged=True) for key in fought if key in sites}


def load_lairs(db: Session, campaign_id: str) -> dict[str, Site]:
    return load_sites(db, campaign_id, kind=SiteKind.LAIR.value)


@lru_cache(limits.SITES)
def _written(row: tuple[Any, ...]) -> Site:
    """Every close and every drawing of the map reads them all, and few ever change."""
    key, name, kind, place, state, rumoured, garrison, shown, hoard = row
    face = key, name, SiteKind(kind), Hex.named(place), SiteState(state), rumoured, frozenset[str]()
    return Site(*face, () if garrison == "[]" else GARRISON.validate_json(garrison), shown, hoard)


def _played(site: Site, changes: Sequence[Any]) -> Site:
    if not changes:
        return site
    for it in {it.expedition_id or it.place: it for it in changes if it.state}.values():
        if it.state == SiteState.RUMOURED:
            site = site.heard_of(None if it.hearer_ids is None else it.hearer_ids.split())
        else:
            site = site.advanced(SiteState(it.state))
    left = [it.garrison for it in changes if it.garrison is not None]
    garrison = GARRISON.validate_json(left[-1]) if left else site.garrison
    return replace(site, garrison=garrison, hoard=max(site.hoard - sum(it.taken for it in changes), 0))


def store_sites(db: Session, campaign_id: str, before: Mapping[str, Site], after: Mapping[str, Site]) -> None:
    """What play did to them. A close must have written its lines first."""
    changed = (key for key, site in after.items() if site is not before[key])
    add_changes(db, campaign_id, [(key, it) for key in changed for it in _changes(before[key], after[key])])


def _changes(old: Site, new: Site) -> Iterator[dict[str, object]]:
    if new.rumoured and not old.rumoured:
        yield {"state": SiteState.RUMOURED.value}
    elif hearers := new.heard_by - old.heard_by:
        yield {"state": SiteState.RUMOURED.value, "hearer_ids": " ".join(sorted(hearers))}
    if new.state is not old.state and new.state.located:
        yield {"state": new.state.value}
    if new.garrison != old.garrison:
        yield {"garrison": garrison_json(new.garrison)}
    if new.hoard != old.hoard:
        yield {"taken": old.hoard - new.hoard}


def add_changes(
    db: Session,
    campaign_id: str,
    changes: Sequence[tuple[str, Mapping[str, object]]],
    expedition_id: str | None = None,
) -> None:
    """Each is a site's id, with the cells of its change."""
    if not changes:
        return
    last = db.scalar(select(func.max(CHANGES.c.place)).filter_by(campaign_id=campaign_id)) or 0
    seq = db.get_one(CampaignRow, campaign_id).last_seq
    common = _UNCHANGED | {"campaign_id": campaign_id, "seq": seq, "expedition_id": expedition_id}
    rows = [{**common, **it, "site_id": key, "place": n} for n, (key, it) in enumerate(changes, last + 1)]
    db.connection().execute(insert(CHANGES), rows)


def insert_sites(db: Session, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        db.connection().execute(insert(SITES), rows)


def overrule(db: Session, site_id: str, cell: str, *, keep_rumours: bool = False) -> None:
    """What play did to its ``state`` or ``garrison``, or has ``taken`` of its hoard, no longer counts."""
    query = update(CHANGES).filter_by(site_id=site_id).values({cell: _UNCHANGED[cell]})
    db.connection().execute(
        query.where(CHANGES.c.state != SiteState.RUMOURED.value) if keep_rumours else query
    )


def delete_sites(db: Session, ids: Set[str]) -> None:
    for key in (CHANGES.c.site_id, _NAMES.c.site_id, SITES.c.id):
        db.connection().execute(delete(key.table).where(among(key, ids)))


def load_texts(db: Session, ids: Collection[str]) -> dict[str, tuple[str, str]]:
    """The public text of each, and the GMs'."""
    rows = db.connection().execute(
        select(*SITES.c["id", "text", "gm_text"]).where(among(SITES.c.id, set(ids)))
    )
    return {key: (text, gm_text) for key, text, gm_text in rows}


def site_names(db: Session, campaign_id: str) -> dict[str, str]:
    """By id. Only a GM may be told of them all."""
    query = select(*SITES.c["id", "name"]).filter_by(campaign_id=campaign_id)
    return dict(db.connection().execute(query.order_by(SITES.c.name, SITES.c.hex)).all())


def former_site_names(db: Session, sight: Sight) -> list[tuple[str, str]]:
    """The key of each that the member knew, with its site's id."""
    query = select(*_NAMES.c["name_key", "site_id", "knower_ids"]).filter_by(campaign_id=sight.campaign_id)
    return [
        (key, site_id)
        for key, site_id, knowers in db.connection().execute(query)
        if sight.member.gm or knowers is None or sight.member.id in knowers.split()
    ]
