"""Clocks, scheduled events that repeat or befall several domains, and what a close dropped."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    for column in ("domain_ids", "among"):
        op.add_column("scheduled", sa.Column(column, sa.String(), nullable=True))
    for column in ("every", "until"):
        op.add_column("scheduled", sa.Column(column, sa.Integer(), nullable=True))
    op.create_table(
        "clocks",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("segments", sa.Integer(), nullable=False),
        sa.Column("filled", sa.Integer(), nullable=False),
        sa.Column("pace", sa.Integer(), nullable=False),
        sa.Column("domain_ids", sa.String(), nullable=False),
        sa.Column("among", sa.String(), nullable=True),
        sa.Column("body", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("repeats", sa.Boolean(), nullable=False),
        sa.Column("shown", sa.Boolean(), nullable=False),
        sa.Column("ended", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_clocks_campaign_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_clocks")),
    )
    op.create_table(
        "drops",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=True),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("dismissed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_drops_campaign_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_drops")),
    )
    for table in ("clocks", "drops"):
        op.create_index(op.f(f"ix_{table}_campaign_id"), table, ["campaign_id"])
