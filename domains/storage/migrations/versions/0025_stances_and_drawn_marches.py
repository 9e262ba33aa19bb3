"""Stances and drawn marches."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.create_table(
        "drawn_marches",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("target_id", sa.String(), nullable=False),
        sa.Column("aim", sa.String(), nullable=False),
        sa.Column("heads", sa.BigInteger(), nullable=False),
        sa.Column("percent", sa.Integer(), nullable=False),
        sa.Column("may_oust_ids", sa.String(), nullable=False),
        sa.CheckConstraint("aim <> 'aid'", name=op.f("ck_drawn_marches_aim")),
        sa.CheckConstraint("heads > 0", name=op.f("ck_drawn_marches_heads")),
        sa.CheckConstraint("target_id <> domain_id", name=op.f("ck_drawn_marches_target")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_drawn_marches_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_drawn_marches_domain_id")),
        sa.ForeignKeyConstraint(["target_id"], ["domains.id"], name=op.f("fk_drawn_marches_target_id")),
        sa.PrimaryKeyConstraint("domain_id", "id", name=op.f("pk_drawn_marches")),
    )
    with op.batch_alter_table("drawn_marches", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_drawn_marches_campaign_id"), ["campaign_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_drawn_marches_target_id"), ["target_id"], unique=False)

    op.create_table(
        "stances",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("stance", sa.String(), nullable=False),
        sa.Column("foe_ids", sa.String(), nullable=False),
        sa.Column("friend_ids", sa.String(), nullable=False),
        sa.Column("liege_id", sa.String(), nullable=True),
        sa.Column("levied", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_stances_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_stances_domain_id")),
        sa.ForeignKeyConstraint(["liege_id"], ["domains.id"], name=op.f("fk_stances_liege_id")),
        sa.PrimaryKeyConstraint("domain_id", name=op.f("pk_stances")),
    )
    with op.batch_alter_table("stances", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_stances_campaign_id"), ["campaign_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_stances_liege_id"), ["liege_id"], unique=False)

    with op.batch_alter_table("marches", schema=None) as batch_op:
        batch_op.add_column(sa.Column("may_oust_ids", sa.String(), nullable=True))
