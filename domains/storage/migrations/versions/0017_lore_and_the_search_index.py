"""Lore and the search index."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "lore_pages",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_lore_pages_campaign_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lore_pages")),
    )
    with op.batch_alter_table("lore_pages", schema=None) as batch_op:
        batch_op.create_index("ix_lore_pages_name", ["campaign_id", "name_key"], unique=False)

    op.create_table(
        "search_blocks",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("last", sa.BigInteger(), nullable=False),
        sa.Column("words", sa.String(), nullable=False),
        sa.Column("places", sa.String(), nullable=False),
        sa.Column("marks", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_search_blocks_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "source", "last", name=op.f("pk_search_blocks")),
    )
    op.create_table(
        "lore_names",
        sa.Column("page_id", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("knower_ids", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_lore_names_campaign_id")),
        sa.ForeignKeyConstraint(["page_id"], ["lore_pages.id"], name=op.f("fk_lore_names_page_id")),
        sa.PrimaryKeyConstraint("page_id", "name_key", name=op.f("pk_lore_names")),
    )
    with op.batch_alter_table("lore_names", schema=None) as batch_op:
        batch_op.create_index("ix_lore_names_name", ["campaign_id", "name_key"], unique=False)

    op.create_table(
        "lore_texts",
        sa.Column("page_id", sa.String(), nullable=False),
        sa.Column("readers", sa.String(), nullable=False),
        sa.Column("reign", sa.BigInteger(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("serial", sa.Integer(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("links", sa.String(), nullable=False),
        sa.Column("plain", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_lore_texts_campaign_id")),
        sa.ForeignKeyConstraint(["page_id"], ["lore_pages.id"], name=op.f("fk_lore_texts_page_id")),
        sa.PrimaryKeyConstraint("page_id", "readers", "reign", name=op.f("pk_lore_texts")),
    )
    with op.batch_alter_table("lore_texts", schema=None) as batch_op:
        batch_op.create_index("ix_lore_texts_serial", ["campaign_id", "serial"], unique=False)

    with op.batch_alter_table("notes", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_notes_campaign_id"))
        batch_op.create_index(batch_op.f("ix_notes_campaign_id_seq"), ["campaign_id", "seq"], unique=False)
