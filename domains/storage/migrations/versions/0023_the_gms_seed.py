"""The GMs' seed, and its rolls. Each open month is given one."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.create_table(
        "gm_rolls",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("rolls", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_gm_rolls_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "month", "place", name=op.f("pk_gm_rolls")),
    )
    op.add_column("months", sa.Column("gm_seed", sa.String(), nullable=True))
    db = op.get_bind()
    give = sa.text("UPDATE months SET gm_seed = :seed WHERE campaign_id = :id AND closed_at IS NULL")
    for (campaign_id,) in db.execute(sa.text("SELECT id FROM campaigns")).all():
        db.execute(give, {"seed": secrets.token_hex(32), "id": campaign_id})
