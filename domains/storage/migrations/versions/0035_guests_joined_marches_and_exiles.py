"""Guests, joined marches and exiles."""

import sqlalchemy as sa
from alembic import op

revision = "0035"
down_revision = "0034"


def upgrade() -> None:
    op.create_table(
        "exiles",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("body", sa.String(), nullable=False),
        sa.Column("due", sa.Integer(), nullable=False),
        sa.Column("player_ids", sa.String(), nullable=True),
        sa.Column("ruler", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_exiles_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_exiles_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", "id", name=op.f("pk_exiles")),
    )
    with op.batch_alter_table("exiles", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_exiles_campaign_id"), ["campaign_id"], unique=False)

    with op.batch_alter_table("marches", schema=None) as batch_op:
        batch_op.add_column(sa.Column("stay", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.add_column(sa.Column("leader_id", sa.String(), nullable=True))
        batch_op.add_column(sa.Column("welcomed", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.add_column(sa.Column("followed", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.add_column(sa.Column("mustered", sa.Integer(), server_default="0", nullable=False))
        batch_op.create_index(batch_op.f("ix_marches_leader_id"), ["leader_id"], unique=False)
        batch_op.create_foreign_key(batch_op.f("fk_marches_leader_id"), "domains", ["leader_id"], ["id"])
        batch_op.create_check_constraint(
            batch_op.f("ck_marches_leader"), "(aim = 'join') = (leader_id IS NOT NULL)"
        )
