"""Reading and writing domains with all that they hold, many at a time."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set

from sqlalchemy import ColumnElement, select
from sqlmodel import Session

from domains.rules.battle.troops import Wall
from domains.rules.realm.army.state import Training
from domains.rules.realm.domain import Domain, Holdings, Status
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.marches.orders import ATTACKABLE
from domains.storage.bulk import Rows, insert_rows, plain_rows, rows_among, update_rows
from domains.storage.queries.things import Scope, read_held, store_held
from domains.storage.tables.base import table_of
from domains.storage.tables.battles import CasualtyRow
from domains.storage.tables.construction import ProjectRow
from domains.storage.tables.domains import DomainRow, LossRow
from domains.storage.tables.mapped import Cells, HeldTable, Parts
from domains.storage.tables.plans import PlanRow
from domains.storage.tables.revolts import RevoltRow

DOMAINS = table_of(DomainRow)
LOSSES = table_of(LossRow)
ACTIVE = DOMAINS.c.status == Status.ACTIVE.value
HIDDEN = DOMAINS.c.hidden.is_(True)
PLACED = DOMAINS.c.hex.is_not(None)
BESIEGED = DOMAINS.c.besieged.is_(True)
TARGETS = DOMAINS.c.status.in_([each.value for each in ATTACKABLE])

_NOTHING = Holdings()
_STATUS = {status.value: status for status in Status}
_OWN = ("siz", "treasury", "ruler", "status", "hidden", "conscription_barred", "growth_disadvantage", "hex")
_FIGURES = (
    *_OWN,
    "wall",
    "wall_damage",
    "fort_damage",
    "raided_month",
    "trains_everyone",
    "besieged",
    "stores",
    "id",
)
_WRITTEN = ("name_key", "name", *_FIGURES)
_READ = ("campaign_id", "name", *_FIGURES)
_NAMES = select(DOMAINS.c.id, DOMAINS.c.name)
_SELECT = select(*DOMAINS.c[_READ]).order_by(DOMAINS.c.name_key)


def with_ids(*ids: str) -> ColumnElement[bool]:
    """A condition on the table of domains, as are the next two."""
    return DOMAINS.c.id == ids[0] if len(ids) == 1 else DOMAINS.c.id.in_(ids)


def of_campaign(campaign_id: str) -> ColumnElement[bool]:
    return DOMAINS.c.campaign_id == campaign_id


def having(model: type[HeldTable], **cells: object) -> ColumnElement[bool]:
    """That the domain has a row of this kind, with these cells."""
    table = table_of(model)
    return select(table.c.place).filter_by(**cells).where(table.c.domain_id == DOMAINS.c.id).exists()


HAS_PLAN, HAS_CASUALTIES, IN_REVOLT = having(PlanRow), having(CasualtyRow), having(RevoltRow)
HAS_WORKS = having(ProjectRow)


def name_key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def campaign_of(db: Session, domain_id: str) -> str:
    """Its id, which is empty if there is no such domain. A transaction asks once."""
    key = campaign_of, domain_id
    if not db.info.get(key):
        rows = rows_among(db, DOMAINS, ("campaign_id",), ("id",), [domain_id])
        db.info[key] = rows[0][0] if rows else ""
    return str(db.info[key])


def ids_of(db: Session, *where: ColumnElement[bool], limit: int | None = None) -> set[str]:
    return set(db.scalars(select(DOMAINS.c.id).where(*where).limit(limit)))


def names_by_id(db: Session, *where: ColumnElement[bool]) -> dict[str, str]:
    """In order of name."""
    return dict(db.connection().execute(_NAMES.where(*where).order_by(DOMAINS.c.name_key)).all())


def search_names(
    db: Session, *where: ColumnElement[bool], find: str, chosen: Sequence[str], limit: int
) -> list[tuple[str, str]]:
    """Ids and names: the chosen, then the one that is called ``find``, then those with it in their names."""
    key, wanted, first = DOMAINS.c.name_key, name_key(find), DOMAINS.c.id.in_(chosen)
    query = _NAMES.where(*where, first | key.contains(wanted, autoescape=True))
    # With neither, the index gives the order, and only the first few domains are read.
    order = (first.desc(), key != wanted, key) if chosen or wanted else (key,)
    return list(plain_rows(db, query.order_by(*order).limit(limit)))


def load_domains(
    db: Session,
    *where: ColumnElement[bool],
    offset: int | None = None,
    limit: int | None = None,
    whole: Set[str] | None = None,
) -> dict[str, Domain]:
    """The matching domains by id, in order of name. Given ``whole``, the others hold no more than a wall."""
    return _domains(db, plain_rows(db, _SELECT.where(*where).offset(offset).limit(limit)), whole)


def load_campaign_domains(db: Session, campaign_id: str) -> dict[str, Domain]:
    rows = rows_among(db, DOMAINS, _READ, ("campaign_id",), [campaign_id], ("campaign_id", "name_key"))
    return _domains(db, rows, scope=("campaign_id", [campaign_id]))


def domains_by_id(
    db: Session, ids: Sequence[str], whole: Set[str] | None = None
) -> dict[str, tuple[str, Domain]]:
    """Domains of any campaigns, each with its campaign's id. ``whole`` is as in ``load_domains``."""
    rows = rows_among(db, DOMAINS, _READ, ("id",), ids, ("name_key",))
    domains = _domains(db, rows, whole)
    return {row[-1]: (row[0], domains[row[-1]]) for row in rows}


def insert_domains(db: Session, campaign_id: str, domains: Sequence[Domain]) -> None:
    rows = [(campaign_id, name_key(each.name), each.name, *_figures(each)) for each in domains]
    insert_rows(db, DOMAINS, ("campaign_id", *_WRITTEN), rows)
    store_held(db, campaign_id, [(each.id, _NOTHING, each.holdings) for each in domains])


def update_domains(db: Session, campaign_id: str, domains: Iterable[Domain]) -> None:
    after = {domain.id: domain for domain in domains}
    before = {key: domain for key, (_, domain) in domains_by_id(db, list(after)).items()}
    store_changes(db, campaign_id, before, after)


def store_changes(
    db: Session, campaign_id: str, before: Mapping[str, Domain], after: Mapping[str, Domain]
) -> None:
    """``before`` must be as it is stored. A name has an index, so it is written only when it changes."""
    renamed, changed, held = [], [], []
    for key, new in after.items():
        if (old := before[key]) is new:
            continue
        figures = _figures(new)
        if new.name != old.name:
            renamed.append((name_key(new.name), new.name, *figures))
        elif figures != _figures(old):
            changed.append(figures)
        if new.holdings is not old.holdings:
            held.append((key, old.holdings, new.holdings))
    update_rows(db, DOMAINS, _WRITTEN, renamed)
    update_rows(db, DOMAINS, _FIGURES, changed)
    if held:
        store_held(db, campaign_id, held)


def _domains(
    db: Session, rows: Rows, whole: Set[str] | None = None, scope: Scope | None = None
) -> dict[str, Domain]:
    if not rows:
        return {}
    parts = defaultdict[str, Parts](dict)
    for wall, damage, fort_damage, raided, everyone, besieged, stores, key in (row[-8:] for row in rows):
        if besieged or stores:
            parts[key].update(besieged=bool(besieged), stores=stores)
        if wall or fort_damage or raided or everyone:
            parts[key].update(wall=wall and Wall(wall, damage), fort_damage=fort_damage, raided=raided)
            parts[key]["training"] = Training(everyone=bool(everyone))
    scope = scope or ("domain_id", [row[-1] for row in rows if whole is None or row[-1] in whole])
    read_held(db, scope, parts)
    domains = {}
    for _, name, siz, treasury, ruler, status, hidden, barred, hindered, at, *_, key in rows:
        held = _NOTHING.changed(**parts[key]) if key in parts else _NOTHING
        flags = bool(hidden), bool(barred), bool(hindered)
        domains[key] = Domain(
            key, name, siz, treasury, ruler, _STATUS[status], *flags, held, at and Hex.named(at)
        )
    return domains


def _figures(it: Domain) -> Cells:
    held, flags = it.holdings, (it.hidden, it.conscription_barred, it.growth_disadvantage)
    wall = (held.wall.material, held.wall.damage) if held.wall else (None, 0)
    own = it.siz, it.treasury, it.ruler, str(it.status), *flags, it.hex and it.hex.name
    return (
        *own,
        *wall,
        held.fort_damage,
        held.raided,
        held.training.everyone,
        held.besieged,
        held.stores,
        it.id,
    )
