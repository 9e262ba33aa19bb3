"""Sites, expeditions and holds."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.create_table(
        "expeditions",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("serial", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("report", sa.String(), nullable=False),
        sa.Column("gm_text", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_expeditions_campaign_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_expeditions")),
    )
    with op.batch_alter_table("expeditions", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_expeditions_campaign_id_serial"), ["campaign_id", "serial"], unique=False
        )

    op.create_table(
        "sites",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("serial", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("hex", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("rumoured", sa.Boolean(), nullable=False),
        sa.Column("garrison", sa.String(), nullable=False),
        sa.Column("garrison_shown", sa.Boolean(), nullable=False),
        sa.Column("hoard", sa.BigInteger(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("gm_text", sa.String(), nullable=False),
        sa.Column("imported_as", sa.String(), nullable=False),
        sa.CheckConstraint("hoard >= 0", name=op.f("ck_sites_hoard")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_sites_campaign_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sites")),
    )
    with op.batch_alter_table("sites", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_sites_campaign_id_serial"), ["campaign_id", "serial"], unique=False
        )

    op.create_table(
        "expedition_accounts",
        sa.Column("expedition_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("reader_ids", sa.String(), nullable=True),
        sa.Column("body", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_expedition_accounts_campaign_id")
        ),
        sa.ForeignKeyConstraint(
            ["expedition_id"], ["expeditions.id"], name=op.f("fk_expedition_accounts_expedition_id")
        ),
        sa.PrimaryKeyConstraint("expedition_id", "place", name=op.f("pk_expedition_accounts")),
    )
    with op.batch_alter_table("expedition_accounts", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_expedition_accounts_campaign_id_seq"), ["campaign_id", "seq"], unique=False
        )

    op.create_table(
        "site_changes",
        sa.Column("site_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("expedition_id", sa.String(), nullable=True),
        sa.Column("state", sa.String(), nullable=True),
        sa.Column("hearer_ids", sa.String(), nullable=True),
        sa.Column("garrison", sa.String(), nullable=True),
        sa.Column("taken", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_site_changes_campaign_id")),
        sa.ForeignKeyConstraint(["site_id"], ["sites.id"], name=op.f("fk_site_changes_site_id")),
        sa.PrimaryKeyConstraint("site_id", "place", name=op.f("pk_site_changes")),
    )
    with op.batch_alter_table("site_changes", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_site_changes_campaign_id_seq"), ["campaign_id", "seq"], unique=False
        )

    with op.batch_alter_table("petitions", schema=None) as batch_op:
        batch_op.add_column(sa.Column("hold", sa.String(), nullable=True))
        batch_op.add_column(sa.Column("hold_hex", sa.String(), nullable=True))

    with op.batch_alter_table("dilemmas", schema=None) as batch_op:
        batch_op.add_column(sa.Column("lair_id", sa.String(), nullable=True))

    with op.batch_alter_table("draws", schema=None) as batch_op:
        batch_op.add_column(sa.Column("lair_id", sa.String(), nullable=True))

    with op.batch_alter_table("marches", schema=None) as batch_op:
        batch_op.add_column(sa.Column("site_id", sa.String(), nullable=True))
        batch_op.add_column(sa.Column("site", sa.String(), nullable=True))
        batch_op.alter_column("target_id", existing_type=sa.VARCHAR(), nullable=True)
