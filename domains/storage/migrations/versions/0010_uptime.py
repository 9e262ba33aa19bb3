"""When Margrave was running."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "uptime",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("down_since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("began_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_uptime")),
    )
    # The latest event is the last sign of life before the upgrade, which is itself a downtime.
    op.execute(
        "INSERT INTO uptime (id, began_at, seen_at) "
        "SELECT 'upgrade', latest, latest FROM (SELECT max(at) AS latest FROM journal) AS events "
        "WHERE latest IS NOT NULL"
    )
