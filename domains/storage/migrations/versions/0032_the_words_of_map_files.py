"""What the words of a map's file mean."""

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"


def upgrade() -> None:
    op.create_table(
        "map_words",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("word", sa.String(), nullable=False),
        sa.Column("meaning", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_map_words_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "word", name=op.f("pk_map_words")),
    )
