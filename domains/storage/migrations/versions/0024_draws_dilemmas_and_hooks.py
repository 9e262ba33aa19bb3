"""Draws, dilemmas and hooks."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.create_table(
        "dilemmas",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("body", sa.String(), nullable=False),
        sa.Column("tax", sa.BigInteger(), nullable=False),
        sa.Column("answer", sa.Integer(), nullable=True),
        sa.Column("answered_by", sa.String(), nullable=True),
        sa.Column("member_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_dilemmas_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_dilemmas_domain_id")),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_dilemmas_member_id")),
        sa.PrimaryKeyConstraint("domain_id", "id", name=op.f("pk_dilemmas")),
    )
    op.create_table(
        "draws",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("signs", sa.Boolean(), nullable=False),
        sa.Column("picked", sa.Boolean(), nullable=False),
        sa.Column("body", sa.String(), nullable=True),
        sa.Column("after", sa.String(), nullable=False),
        sa.Column("redraws", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_draws_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_draws_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", "id", name=op.f("pk_draws")),
    )
    op.create_table(
        "hooks",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("last_month", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("told", sa.String(), nullable=False),
        sa.Column("idea", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_hooks_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_hooks_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", "id", name=op.f("pk_hooks")),
    )
    op.create_table(
        "recent_events",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("keys_and_months", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_recent_events_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_recent_events_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", name=op.f("pk_recent_events")),
    )
    for table in ("dilemmas", "draws", "hooks", "recent_events"):
        op.create_index(op.f(f"ix_{table}_campaign_id"), table, ["campaign_id"])
    for column in ("stop_at_dilemma", "stop_at_attack"):
        op.add_column("skips", sa.Column(column, sa.Boolean(), nullable=False, server_default=sa.false()))
