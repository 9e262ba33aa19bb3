"""Reading and writing domains, many at a time."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, bindparam, select
from sqlmodel import Session

from domains.rules.realm.domain import Domain, Holdings, Status
from domains.storage.bulk import insert_rows, update_rows
from domains.storage.parsed import Parsed
from domains.storage.tables.base import table_of
from domains.storage.tables.domains import DomainRow, LossRow

DOMAINS = table_of(DomainRow)
LOSSES = table_of(LossRow)
ACTIVE = DOMAINS.c.status == Status.ACTIVE.value
# No name can pass for either of these, because its quotes would be escaped.
HAS_PLAN = DOMAINS.c.holdings.contains('"plan":{')
HAS_CASUALTIES = DOMAINS.c.holdings.contains('"casualties":[{')
IN_REVOLT = DOMAINS.c.holdings.contains('"revolts":[{')

_HOLDINGS = TypeAdapter(Holdings)
_PARSED = Parsed(_HOLDINGS.validate_json)
_STATUS = {status.value: status for status in Status}
_FIGURES = ("siz", "treasury", "ruler", "status", "hidden", "conscription_barred", "growth_disadvantage")
_WRITTEN = ("name_key", "name", "holdings", *_FIGURES, "id")
_SELECT = select(*DOMAINS.c[("id", "name", *_FIGURES, "holdings")]).order_by(DOMAINS.c.name_key)
_BY_ID = _SELECT.add_columns(DOMAINS.c.campaign_id).where(DOMAINS.c.id.in_(bindparam("ids", expanding=True)))


def name_key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def load_domains(
    db: Session, *where: ColumnElement[bool], offset: int | None = None, limit: int | None = None
) -> dict[str, Domain]:
    """The matching domains by id, in order of name."""
    rows = db.connection().execute(_SELECT.where(*where).offset(offset).limit(limit)).all()
    return {row[0]: _domain(*row) for row in rows}


def domains_by_id(db: Session, ids: Sequence[str]) -> dict[str, tuple[str, Domain]]:
    """Domains of any campaigns, each with its campaign's id."""
    rows = db.connection().execute(_BY_ID, {"ids": ids}).all()
    return {row[0]: (row[-1], _domain(*row[:-1])) for row in rows}


def insert_domains(db: Session, campaign_id: str, domains: Iterable[Domain]) -> None:
    insert_rows(db, DOMAINS, (*_WRITTEN, "campaign_id"), [(*_row(domain), campaign_id) for domain in domains])


def update_domains(db: Session, domains: Iterable[Domain]) -> None:
    update_rows(db, DOMAINS, _WRITTEN, [_row(domain) for domain in domains])


def store_changes(db: Session, before: Mapping[str, Domain], after: Mapping[str, Domain]) -> None:
    """Most domains keep their name and holdings through a month, and those cost the most to write."""
    whole, figures = [], []
    for key, new in after.items():
        old = before[key]
        if new.name != old.name or new.holdings is not old.holdings:
            whole.append(new)
        elif new != old:
            figures.append(_figures(new))
    update_domains(db, whole)
    update_rows(db, DOMAINS, (*_FIGURES, "id"), figures)


def _domain(
    key: str,
    name: str,
    siz: int,
    treasury: int,
    ruler: str,
    status: str,
    hidden: bool,
    barred: bool,
    disadvantage: bool,
    holdings: str,
) -> Domain:
    return Domain(
        key, name, siz, treasury, ruler, _STATUS[status], hidden, barred, disadvantage, _PARSED[holdings]
    )


def _row(domain: Domain) -> tuple[object, ...]:
    holdings = _HOLDINGS.dump_json(domain.holdings, exclude_defaults=True).decode()
    return (name_key(domain.name), domain.name, holdings, *_figures(domain))


def _figures(domain: Domain) -> tuple[object, ...]:
    return (
        domain.siz,
        domain.treasury,
        domain.ruler,
        domain.status.value,
        domain.hidden,
        domain.conscription_barred,
        domain.growth_disadvantage,
        domain.id,
    )
