"""Gazettes and visits."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.create_table(
        "gazettes",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("held", sa.Boolean(), nullable=False),
        sa.Column("headline", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("editor", sa.String(), nullable=False),
        sa.Column("domain_ids", sa.String(), nullable=False),
        sa.Column("note_ids", sa.String(), nullable=False),
        sa.Column("serial", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_gazettes_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "month", "seq", name=op.f("pk_gazettes")),
    )
    op.create_index(op.f("ix_gazettes_campaign_id_held"), "gazettes", ["campaign_id", "held"])
    op.create_table(
        "visits",
        sa.Column("member_id", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("here_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("here_line", sa.BigInteger(), nullable=False),
        sa.Column("since_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("since_line", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_visits_campaign_id")),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_visits_member_id")),
        sa.PrimaryKeyConstraint("member_id", name=op.f("pk_visits")),
    )
    op.create_index(op.f("ix_visits_campaign_id"), "visits", ["campaign_id"])
    op.add_column(
        "campaigns", sa.Column("hold_gazettes", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    public = sa.text("audience = 'public'")
    op.create_index(
        "ix_journal_public",
        "journal",
        ["campaign_id", "month", "seq"],
        sqlite_where=public,
        postgresql_where=public,
    )
    op.create_index("ix_gazettes_campaign_id_serial", "gazettes", ["campaign_id", "serial"])
