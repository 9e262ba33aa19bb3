"""What the GMs' channel was told."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("webhooks", sa.Column("told", sa.String(), nullable=False, server_default=""))
