"""The map."""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    op.create_table(
        "hex_texts",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("hex", sa.String(), nullable=False),
        sa.Column("part", sa.String(), nullable=False),
        sa.Column("serial", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_hex_texts_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "hex", "part", name=op.f("pk_hex_texts")),
    )
    with op.batch_alter_table("hex_texts", schema=None) as batch_op:
        batch_op.create_index("ix_hex_texts_serial", ["campaign_id", "serial"], unique=False)

    op.create_table(
        "map_patches",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("knower_id", sa.String(), nullable=False),
        sa.Column("plane", sa.String(), nullable=False),
        sa.Column("x", sa.Integer(), nullable=False),
        sa.Column("y", sa.Integer(), nullable=False),
        sa.Column("cells", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_map_patches_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "knower_id", "plane", "x", "y", name=op.f("pk_map_patches")),
    )
    op.create_table(
        "map_strokes",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.String(), nullable=True),
        sa.Column("fog", sa.Boolean(), nullable=False),
        sa.Column("body", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_map_strokes_campaign_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_map_strokes")),
    )
    with op.batch_alter_table("map_strokes", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_map_strokes_campaign_id"), ["campaign_id"], unique=False)

    op.create_table(
        "maps",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("orientation", sa.String(), nullable=False),
        sa.Column("terrains", sa.String(), nullable=False),
        sa.Column("edition", sa.String(), nullable=False),
        sa.Column("revision", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_maps_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", name=op.f("pk_maps")),
    )
    with op.batch_alter_table("domains", schema=None) as batch_op:
        batch_op.add_column(sa.Column("hex", sa.String(), nullable=True))
