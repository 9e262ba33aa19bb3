"""What the gazette is made from: public lines, the public figures of the history, and the GMs' editions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence, Set
from datetime import datetime
from typing import Any

from pydantic_core import from_json
from sqlalchemy import ColumnElement, and_, case, func, or_, select
from sqlmodel import Session, col
from sqlmodel import select as select_rows

from domains.rules.realm.gazette.fortunes import Fortune
from domains.rules.realm.gazette.happenings import RENAMED, RESIZED, Line, typed
from domains.rules.realm.gazette.story import Face
from domains.rules.realm.gazette.survey import Renaming, Standing
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.journal.weights import KIND_WEIGHTS, WEIGHTS, Facts, Weight
from domains.rules.realm.journal.wording.chronicle import NOTE, RETRACTED
from domains.storage.bulk import plain_rows
from domains.storage.queries.chronicle import NOTES
from domains.storage.queries.domains import DOMAINS, names_by_id
from domains.storage.queries.journal import HISTORY, JOURNAL
from domains.storage.queries.lines import PUBLIC, WITH_DOMAIN, Query, Where
from domains.storage.queries.members import MEMBERS
from domains.storage.queries.sight import Sight, among
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import MonthRow
from domains.storage.tables.gazette import GazetteRow

GAZETTES = table_of(GazetteRow)
#: Of each type in one span of months, which is more than a chapter can tell.
MOST_CANDIDATES = 12

_LINE, _MONTHS = JOURNAL.c, table_of(MonthRow)
WAITS = and_(GAZETTES.c.held, ~GAZETTES.c.undone)
#: Lines from before revision 0014 have only their words.
_RESIZES = or_(
    _LINE.type.is_not_distinct_from(RESIZED),
    and_(_LINE.type.is_(None), _LINE.kind == "news", _LINE.text.like("%s to SIZ %")),
)


def weighing(least: Weight) -> Where:
    """A condition on the journal: the lines that may weigh this much."""
    types, kinds = (
        [key for key, weight in each.items() if weight >= least] for each in (WEIGHTS, KIND_WEIGHTS)
    )
    return or_(_LINE.type.in_(types), _LINE.type.is_(None) & _LINE.kind.in_(kinds))


def facts_of(stored: str | None) -> Facts:
    facts = from_json(stored or "{}")
    return facts if isinstance(facts, dict) else {}


def _public(campaign_id: str, *where: Where) -> Query:
    """Its columns are the fields of ``Line``, and then ``seq``."""
    its_note = and_(NOTES.c.campaign_id == campaign_id, NOTES.c.seq == _LINE.seq)
    by_a_player = (
        select(NOTES.c.id).join(MEMBERS, MEMBERS.c.id == NOTES.c.author_id).where(its_note, ~MEMBERS.c.gm)
    )
    author = case((and_(_LINE.kind == NOTE, by_a_player.exists()), _LINE.actor)).label("author")
    query = select(*_LINE["month", "type", "kind", "text", "facts", "domain_id"], author, _LINE.seq)
    return query.where(PUBLIC, Sight.public(campaign_id).lines(), ~_LINE.undone, *where)


def _lines(db: Session, query: Query) -> list[Line]:
    rows = db.connection().execute(query.order_by(query.selected_columns.month, query.selected_columns.seq))
    return [
        Line(it.month, it.type, it.kind, it.text, facts_of(it.facts), it.domain_id, it.author) for it in rows
    ]


def news_of(db: Session, campaign_id: str, months: range) -> list[Line]:
    return _lines(
        db, _public(campaign_id, _LINE.month.between(months[0], months[-1]), weighing(Weight.MINOR))
    )


def turning_points(db: Session, campaign_id: str, spans: Sequence[range], after_line: int = 0) -> list[Line]:
    """The latest of each type in each span. Changes of SIZ are left to the history, and held months out."""
    held = select(GAZETTES.c.month).where(GAZETTES.c.campaign_id == campaign_id, WAITS)
    within = _LINE.month.between(spans[0][0], spans[-1][-1]), _LINE.month.not_in(held), _LINE.seq > after_line
    span = case(*((_LINE.month <= each[-1], place) for place, each in enumerate(spans)))
    # The old lines of one kind are of many types.
    most = case((_LINE.type.is_(None), 10 * MOST_CANDIDATES), else_=MOST_CANDIDATES).label("most")
    rank = func.row_number().over(partition_by=(span, _LINE.type, _LINE.kind), order_by=_LINE.seq.desc())
    query = _public(campaign_id, *within, weighing(Weight.NOTABLE), ~_RESIZES)
    ranked = query.add_columns(rank.label("rank"), most).subquery()
    return _lines(db, select(ranked).where(ranked.c.rank <= ranked.c.most))


def news_of_known(db: Session, sight: Sight, month: int) -> list[str]:
    """What is public of hidden domains, for a player who rules or knows them."""
    theirs = among(_LINE.domain_id, sight.member.known | sight.member.ruled), DOMAINS.c.hidden, sight.lines()
    heard = (
        _LINE.audience.in_((Audience.PUBLIC.value, Audience.KNOWERS.value)),
        _LINE.month == month,
        ~_LINE.undone,
    )
    query = select(*_LINE["kind", "actor", "text"]).select_from(WITH_DOMAIN).where(*theirs, *heard)
    rows = db.connection().execute(query.order_by(_LINE.seq))
    return [f"{actor} writes: {text}" if kind == NOTE else text for kind, actor, text in rows]


def public_names(db: Session, campaign_id: str) -> dict[str, str]:
    return names_by_id(db, Sight.public(campaign_id).seen_domains())


def public_faces(db: Session, campaign_id: str) -> list[Face]:
    query = select(*DOMAINS.c[Face._fields]).where(Sight.public(campaign_id).seen_domains())
    return [Face(*row) for row in plain_rows(db, query)]


def renamings_after(db: Session, campaign_id: str, month: int) -> dict[str, list[Renaming]]:
    old = _LINE.type.is_(None) & (_LINE.kind == "news") & _LINE.text.like("% is the new name of %")
    found = defaultdict(list)
    for line in map(
        typed, _lines(db, _public(campaign_id, _LINE.month > month, old | (_LINE.type == RENAMED)))
    ):
        if line.domain_id and isinstance(former := line.facts.get("former"), str):
            found[line.domain_id].append(Renaming(line.month, former))
    return found


def standings(
    db: Session, campaign_id: str, months: Collection[int], domain_ids: Set[str], *, few: bool = False
) -> dict[int, dict[str, Standing]]:
    """Of these domains, by month. With ``few``, the rows of the others are not even read."""
    row = HISTORY.c
    whose = among(row.domain_id, domain_ids) if few else row.campaign_id == campaign_id
    query = select(*row["month", "domain_id", "siz_start", "siz_end", "populace", "status"])
    found: dict[int, dict[str, Standing]] = defaultdict(dict)
    for month, key, *figures in plain_rows(db, query.where(whose, row.month.in_(months))):
        if key in domain_ids:
            found[month][key] = Standing(*figures)
    return found


def editions(db: Session, campaign_id: str, months: range) -> Sequence[GazetteRow]:
    """The oldest first, those of undone closes among them."""
    query = select_rows(GazetteRow).filter_by(campaign_id=campaign_id).order_by(col(GazetteRow.seq))
    return db.exec(query.where(col(GazetteRow.month).between(months[0], months[-1]))).all()


def held_editions(db: Session, campaign_id: str) -> Sequence[tuple[GazetteRow, datetime | None]]:
    """Each with the time of its close, the oldest first."""
    its_month = and_(_MONTHS.c.campaign_id == GAZETTES.c.campaign_id, _MONTHS.c.month == GAZETTES.c.month)
    query = select_rows(GazetteRow, col(MonthRow.closed_at)).join(MonthRow, its_month)
    return db.exec(query.where(GAZETTES.c.campaign_id == campaign_id, WAITS).order_by(GAZETTES.c.month)).all()


def _month_marks(campaign_id: str) -> Iterable[ColumnElement[bool]]:
    return _LINE.campaign_id == campaign_id, PUBLIC, _LINE.kind == "month", ~_LINE.undone


def closing_line(db: Session, campaign_id: str, month: int) -> int:
    """The line with which a closed month closed."""
    query = select(func.max(_LINE.seq)).where(*_month_marks(campaign_id), _LINE.month == month)
    return db.connection().scalar(query) or 0


def first_month_after(db: Session, campaign_id: str, line: int) -> int | None:
    """The earliest month that has closed since this line was written."""
    query = select(func.min(_LINE.month)).where(*_month_marks(campaign_id), _LINE.seq > line)
    month: int | None = db.connection().scalar(query)
    return month


def public_notes(db: Session, campaign_id: str, months: range) -> dict[str, int]:
    """The month of each that every player may read, by id."""
    its_line = and_(_LINE.campaign_id == NOTES.c.campaign_id, _LINE.seq == NOTES.c.seq)
    query = _public(campaign_id, _LINE.month.between(months[0], months[-1]), _LINE.kind == NOTE).join(
        NOTES, its_line
    )
    return dict(db.connection().execute(query.with_only_columns(NOTES.c.id, _LINE.month)).all())


def hidden_among(db: Session, campaign_id: str, domain_ids: Set[str]) -> dict[str, str]:
    return names_by_id(
        db, DOMAINS.c.campaign_id == campaign_id, DOMAINS.c.hidden, among(DOMAINS.c.id, domain_ids)
    )


def own_lines(
    db: Session, sight: Sight, domain_ids: Set[str], month: int, line: int, most: int
) -> Sequence[Any]:
    """The latest that may matter of these domains, from this month and after this line, but for SIZ."""
    own = JOURNAL.alias("own").c
    theirs = select(own.seq).where(among(own.domain_id, domain_ids), own.month >= month, own.seq > line)
    query = select(
        *_LINE["seq", "month", "kind", "domain_id"], DOMAINS.c.name, *sight.words(), *_LINE["type", "facts"]
    )
    query = query.select_from(WITH_DOMAIN).where(sight.lines(), _LINE.seq.in_(theirs), ~_LINE.undone)
    query = query.where(weighing(Weight.NOTABLE), _LINE.kind != RETRACTED, ~_RESIZES)
    return db.connection().execute(query.order_by(_LINE.seq.desc()).limit(most)).all()


def own_fortunes(db: Session, sight: Sight, month: int, line: int) -> list[Fortune]:
    """Each domain that the member rules, as it was at this line of this month, and as it is."""
    since = _LINE.domain_id == DOMAINS.c.id, _LINE.month >= month, _LINE.seq > line, ~_LINE.undone
    gained = select(func.coalesce(func.sum(_LINE.amount), 0)).where(*since).scalar_subquery()
    resized = select(_LINE.facts).where(*since, _LINE.type == RESIZED).order_by(_LINE.month, _LINE.seq)
    query = select(
        *DOMAINS.c["id", "name", "status", "siz", "treasury"], gained, resized.limit(1).scalar_subquery()
    )
    rows = plain_rows(db, query.where(among(DOMAINS.c.id, sight.member.ruled)).order_by(DOMAINS.c.name_key))
    return [
        Fortune(key, name, status, facts_of(first).get("before"), siz, int(gain), treasury)
        for key, name, status, siz, treasury, gain, first in rows
    ]
