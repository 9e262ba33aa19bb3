"""What imports left, and former names of sites."""

import sqlalchemy as sa
from alembic import op

revision = "0038"
down_revision = "0037"


def upgrade() -> None:
    op.create_table(
        "removed_sites",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("imported_as", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_removed_sites_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "imported_as", name=op.f("pk_removed_sites")),
    )
    op.create_table(
        "site_names",
        sa.Column("site_id", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("knower_ids", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_site_names_campaign_id")),
        sa.ForeignKeyConstraint(["site_id"], ["sites.id"], name=op.f("fk_site_names_site_id")),
        sa.PrimaryKeyConstraint("site_id", "name_key", name=op.f("pk_site_names")),
    )
    with op.batch_alter_table("site_names", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_site_names_campaign_id"), ["campaign_id"], unique=False)

    with op.batch_alter_table("hex_texts", schema=None) as batch_op:
        batch_op.add_column(sa.Column("as_imported", sa.Boolean(), nullable=False, server_default=sa.false()))

    with op.batch_alter_table("sites", schema=None) as batch_op:
        batch_op.add_column(sa.Column("as_imported", sa.Boolean(), nullable=False, server_default=sa.false()))
