"""A peace that was bought."""

import sqlalchemy as sa
from alembic import op

revision = "0037"
down_revision = "0036"


def upgrade() -> None:
    for table in ("treaties", "past_treaties"):
        op.add_column(table, sa.Column("bought_to", sa.Integer(), nullable=True))
