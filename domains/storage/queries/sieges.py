"""Finding sieges, and keeping those that have ended."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Select, Table, and_, false, or_, select, true
from sqlmodel import Session

from domains.rules.characters.fight import Side
from domains.rules.realm.domain import Domain
from domains.rules.realm.sieges.state import EndedSiege, Ending, Siege
from domains.storage.bulk import plain_rows, upsert_rows
from domains.storage.queries.allies import with_allies_at
from domains.storage.queries.domains import DOMAINS, domains_by_id
from domains.storage.queries.journal import JOURNAL
from domains.storage.queries.rulers import load_players
from domains.storage.queries.sight import Sight, among, built_once
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.sieges import PastSiegeRow, SiegeRow, read_open_siege, read_siege, siege_cells

SIEGES, PAST_SIEGES = table_of(SiegeRow), table_of(PastSiegeRow)
_PARTIES = ("target_id", "besieger_id")


def store_ended_sieges(db: Session, campaign_id: str, ended: Sequence[EndedSiege]) -> None:
    """Call it before any of their domains is handed to other players."""
    if not ended:
        return
    ids = {key for it in ended for key in (it.siege.target_id, it.siege.besieger_id)}
    players, seq = load_players(db, "domain_id", ids), db.get_one(CampaignRow, campaign_id).last_seq
    rows = []
    for it in ended:
        witnesses = {*players.get(it.siege.target_id, ()), *players.get(it.siege.besieger_id, ())}
        end = it.month, it.ending.value, it.sworn
        rows.append((*siege_cells(it.siege), *end, campaign_id, seq, " ".join(sorted(witnesses))))
    upsert_rows(db, PAST_SIEGES, tuple(PAST_SIEGES.c.keys()), rows)


def _known(table: Table, sight: Sight) -> ColumnElement[bool]:
    """A siege is known to its sides, and to whoever knows of both."""
    here, member = table.c.campaign_id == sight.campaign_id, sight.member
    if member.gm:
        return here
    if table is SIEGES:
        a_side = of_any(member.ruled)
    else:
        a_side = table.c.witnesses.contains(member.id, autoescape=True) if member.id else false()
    return and_(here, or_(a_side, and_(*(sight.sees_id(table.c[name]) for name in _PARTIES))))


def of_any(domain_ids: set[str], table: Table = SIEGES) -> ColumnElement[bool]:
    """That one of these is a side."""
    return or_(*(among(table.c[name], domain_ids) for name in _PARTIES))


def _chosen(table: Table, sight: Sight, siege_id: str | None, domain_id: str | None) -> ColumnElement[bool]:
    which = table.c.id == siege_id if siege_id else true()
    return and_(_known(table, sight), which, of_any({domain_id}, table) if domain_id else true())


def open_sieges(
    db: Session, sight: Sight, siege_id: str | None = None, domain_id: str | None = None
) -> list[Siege]:
    """Those that the member knows of, the latest first."""
    query = select(*SIEGES.c[1:]).join(DOMAINS, DOMAINS.c.id == SIEGES.c.target_id)
    query = query.where(_chosen(SIEGES, sight, siege_id, domain_id))
    return list(
        map(read_open_siege, plain_rows(db, query.order_by(SIEGES.c.began.desc(), DOMAINS.c.name_key)))
    )


def past_sieges(
    db: Session,
    sight: Sight,
    offset: int,
    limit: int,
    siege_id: str | None = None,
    domain_id: str | None = None,
) -> list[EndedSiege]:
    """Those that the member knows of, the last to end first."""
    row = PAST_SIEGES.c
    query = select(PAST_SIEGES).join(DOMAINS, DOMAINS.c.id == row.target_id)
    query = query.where(_chosen(PAST_SIEGES, sight, siege_id, domain_id))
    query = query.order_by(row.ended.desc(), row.began.desc(), DOMAINS.c.name_key, row.id)
    rows = plain_rows(db, query.offset(offset).limit(limit))
    return [EndedSiege(read_siege(it), it[10], Ending(it[11]), bool(it[12])) for it in rows]


def parties_of(db: Session, sieges: Sequence[Siege], whole: Collection[Siege]) -> dict[str, Domain]:
    """Only the sides of those in ``whole`` have their holdings, and their guests and joiners with them."""
    ids, held = ({it.party(side) for it in each for side in Side} for each in (sieges, whole))
    found = domains_by_id(db, list(ids), held) if ids else {}
    parties = {key: domain for key, (_, domain) in found.items()}
    if not whole:
        return parties
    targets = [each.target_id for each in whole]
    return parties | with_allies_at(db, found[targets[0]][0], targets)


@built_once
def _any(sight: Sight) -> Select[bool]:
    return select(or_(*(select(it.c.id).where(_known(it, sight)).exists() for it in (SIEGES, PAST_SIEGES))))


def any_siege(db: Session, sight: Sight) -> bool:
    return bool(db.scalar(_any(sight)))


def known_targets(sight: Sight) -> Select[str]:
    """The ids of the domains that the member knows to be besieged."""
    return select(SIEGES.c.target_id).where(_known(SIEGES, sight)).correlate(None)


def lines_of(siege: Siege, last_month: int) -> ColumnElement[bool]:
    """A condition on the journal: the lines that tell its story."""
    line = JOURNAL.c
    return and_(
        line.domain_id.in_((siege.target_id, siege.besieger_id)),
        line.month.between(siege.began, last_month),
        line.facts.contains(f'"siege":"{siege.id}"', autoescape=True),
        ~line.undone,
    )
