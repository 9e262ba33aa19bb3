"""Routes of marches and roads."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    with op.batch_alter_table("marches", schema=None) as batch_op:
        batch_op.add_column(sa.Column("route", sa.String(), nullable=True))
        batch_op.add_column(sa.Column("route_days", sa.String(), nullable=True))
        batch_op.add_column(sa.Column("march_days", sa.Integer(), nullable=True))

    with op.batch_alter_table("projects", schema=None) as batch_op:
        batch_op.add_column(sa.Column("route", sa.String(), nullable=True))
