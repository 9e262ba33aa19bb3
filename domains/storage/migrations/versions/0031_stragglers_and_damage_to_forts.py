"""Stragglers and damage to forts."""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    op.create_table(
        "stragglers",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("tier", sa.String(), nullable=False),
        sa.Column("kit", sa.String(), nullable=False),
        sa.Column("traits", sa.String(), nullable=True),
        sa.Column("strength_lost", sa.Integer(), nullable=False),
        sa.CheckConstraint("count > 0", name=op.f("ck_stragglers_count")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_stragglers_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_stragglers_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", "id", name=op.f("pk_stragglers")),
    )
    with op.batch_alter_table("stragglers", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_stragglers_campaign_id"), ["campaign_id"], unique=False)

    with op.batch_alter_table("domains", schema=None) as batch_op:
        batch_op.add_column(sa.Column("fort_damage", sa.Integer(), nullable=False, server_default="0"))
