"""Lasting effects."""

from collections.abc import Iterator, Sequence

from sqlmodel import Field

from domains.rules.realm.domain import Holdings
from domains.rules.realm.effects.terms import Effect, Payment
from domains.storage.tables.mapped import Cells, HeldTable, Parts, checks, large


class EffectRow(HeldTable, table=True):
    __tablename__ = "effects"
    __table_args__ = checks(months="first_month <= last_month", payment="(payee_id IS NULL) = (payment = 0)")

    id: str = Field(primary_key=True)
    name: str
    first_month: int
    last_month: int
    tax_percent: int
    growth_roll: int
    unrest_roll: int
    #: The domain pays it ``payment`` at every close.
    payee_id: str | None = Field(default=None, foreign_key="domains.id", index=True)
    payment: int = large()

    covers = ("effects",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        for it in held.effects:
            terms = it.first_month, it.last_month, it.tax_percent, it.growth_roll, it.unrest_roll
            yield it.id, it.name, *terms, *((it.payment.to, it.payment.amount) if it.payment else (None, 0))

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["effects"] = tuple(
            Effect(key, name, first, last, tax, growth, unrest, payee and Payment(payee, amount))
            for key, name, first, last, tax, growth, unrest, payee, amount in rows
        )
