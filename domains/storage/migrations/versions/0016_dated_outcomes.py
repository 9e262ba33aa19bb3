"""Dated outcomes, and rebels who disperse if they win."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "scheduled",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=True),
        sa.Column("body", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("lapses_on_conquest", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_scheduled_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_scheduled_domain_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_scheduled")),
    )
    for column in ("campaign_id", "domain_id"):
        op.create_index(op.f(f"ix_scheduled_{column}"), "scheduled", [column])
    op.add_column("revolts", sa.Column("disperse", sa.Boolean(), nullable=False, server_default=sa.false()))
