"""Treaties and proposals: those that stand, and those that have ended."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from domains.rules.realm.treaties.state import Treaties, Treaty, TreatyStatus
from domains.rules.realm.treaties.terms import Fealty, Role, TreatyTerms, Tribute
from domains.rules.realm.world import World
from domains.storage.tables.base import RecordTable
from domains.storage.tables.mapped import Cells, Parts, SharedTable, checks, large


class TreatyColumns(SQLModel):
    """``payer``, ``liege`` and ``broken_by`` are each "proposer" or "addressee"."""

    proposer_id: str = Field(foreign_key="domains.id", primary_key=True)
    id: str = Field(primary_key=True)
    number: int = large()
    addressee_id: str = Field(foreign_key="domains.id", index=True)
    peace: bool
    alliance: bool
    payer: str | None = None
    amount: int = large()
    percent: int
    liege: str | None = None
    proposed: int
    public: bool
    months: int | None = None
    wording: str
    status: str
    first_month: int | None = None
    broken_by: str | None = None
    broken_in: int | None = None
    binding_to: int | None = None
    counters_id: str | None = None
    replaces_id: str | None = None
    bought_to: int | None = None


def treaty_cells(it: Treaty) -> Cells:
    terms, paid = it.terms, it.terms.tribute
    tribute = (paid.payer.value, paid.amount, paid.percent) if paid else (None, 0, 0)
    binds = terms.peace, terms.alliance, *tribute, terms.fealty and terms.fealty.liege.value
    offer = it.proposed, not it.secret, it.months, it.wording
    course = it.status.value, it.first_month, it.broken_by and it.broken_by.value, it.broken_in, it.binding_to
    ties = it.counters_id, it.replaces_id
    return it.proposer_id, it.id, it.number, it.addressee_id, *binds, *offer, *course, *ties, it.bought_to


def read_treaty(row: Cells) -> Treaty:
    proposer, key, number, addressee, peace, alliance, payer, amount, percent, liege = row[:10]
    proposed, public, months, wording, status, first, breaker, *rest = row[10:]
    tribute = Tribute(Role(payer), amount, percent) if payer else None
    terms = TreatyTerms(bool(peace), bool(alliance), tribute, Fealty(Role(liege)) if liege else None)
    course = TreatyStatus(status), first, Role(breaker) if breaker else None
    return Treaty(
        key, number, proposer, addressee, terms, proposed, not public, months, wording, *course, *rest
    )


class TreatyRow(TreatyColumns, SharedTable, table=True):
    __tablename__ = "treaties"
    __table_args__ = checks(
        parties="proposer_id <> addressee_id",
        status="status IN ('proposed', 'in_force')",
        agreed="(status = 'proposed') = (first_month IS NULL)",
        tribute="(payer IS NULL) = (amount = 0 AND percent = 0)",
        share="amount >= 0 AND percent BETWEEN 0 AND 100",
    )

    covers = ("treaties",)

    @staticmethod
    def rows(world: World) -> Iterator[Cells]:
        return map(treaty_cells, world.treaties)

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["treaties"] = Treaties(map(read_treaty, rows))


class PastTreatyRow(TreatyColumns, RecordTable, table=True):
    """It is no part of a close or a snapshot. The reigns are those in which it ended."""

    __tablename__ = "past_treaties"
    __table_args__ = (Index(None, "campaign_id", "seq"),)

    campaign_id: str = Field(foreign_key="campaigns.id")
    #: The month in which it ended, and a line of the journal that was written with its end.
    ended: int
    seq: int = large()
    proposer_reign: int = large()
    addressee_reign: int = large()
