"""Treaties."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.create_table(
        "past_treaties",
        sa.Column("proposer_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("addressee_id", sa.String(), nullable=False),
        sa.Column("peace", sa.Boolean(), nullable=False),
        sa.Column("alliance", sa.Boolean(), nullable=False),
        sa.Column("payer", sa.String(), nullable=True),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("percent", sa.Integer(), nullable=False),
        sa.Column("liege", sa.String(), nullable=True),
        sa.Column("proposed", sa.Integer(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("months", sa.Integer(), nullable=True),
        sa.Column("wording", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("first_month", sa.Integer(), nullable=True),
        sa.Column("broken_by", sa.String(), nullable=True),
        sa.Column("broken_in", sa.Integer(), nullable=True),
        sa.Column("binding_to", sa.Integer(), nullable=True),
        sa.Column("counters_id", sa.String(), nullable=True),
        sa.Column("replaces_id", sa.String(), nullable=True),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("ended", sa.Integer(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("proposer_reign", sa.BigInteger(), nullable=False),
        sa.Column("addressee_reign", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["addressee_id"], ["domains.id"], name=op.f("fk_past_treaties_addressee_id")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_past_treaties_campaign_id")),
        sa.ForeignKeyConstraint(["proposer_id"], ["domains.id"], name=op.f("fk_past_treaties_proposer_id")),
        sa.PrimaryKeyConstraint("proposer_id", "id", name=op.f("pk_past_treaties")),
    )
    with op.batch_alter_table("past_treaties", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_past_treaties_addressee_id"), ["addressee_id"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_past_treaties_campaign_id_seq"), ["campaign_id", "seq"], unique=False
        )

    op.create_table(
        "treaties",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("proposer_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("addressee_id", sa.String(), nullable=False),
        sa.Column("peace", sa.Boolean(), nullable=False),
        sa.Column("alliance", sa.Boolean(), nullable=False),
        sa.Column("payer", sa.String(), nullable=True),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("percent", sa.Integer(), nullable=False),
        sa.Column("liege", sa.String(), nullable=True),
        sa.Column("proposed", sa.Integer(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("months", sa.Integer(), nullable=True),
        sa.Column("wording", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("first_month", sa.Integer(), nullable=True),
        sa.Column("broken_by", sa.String(), nullable=True),
        sa.Column("broken_in", sa.Integer(), nullable=True),
        sa.Column("binding_to", sa.Integer(), nullable=True),
        sa.Column("counters_id", sa.String(), nullable=True),
        sa.Column("replaces_id", sa.String(), nullable=True),
        sa.CheckConstraint("(status = 'proposed') = (first_month IS NULL)", name=op.f("ck_treaties_agreed")),
        sa.CheckConstraint("status IN ('proposed', 'in_force')", name=op.f("ck_treaties_status")),
        sa.CheckConstraint(
            "(payer IS NULL) = (amount = 0 AND percent = 0)", name=op.f("ck_treaties_tribute")
        ),
        sa.CheckConstraint("amount >= 0 AND percent BETWEEN 0 AND 100", name=op.f("ck_treaties_share")),
        sa.CheckConstraint("proposer_id <> addressee_id", name=op.f("ck_treaties_parties")),
        sa.ForeignKeyConstraint(["addressee_id"], ["domains.id"], name=op.f("fk_treaties_addressee_id")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_treaties_campaign_id")),
        sa.ForeignKeyConstraint(["proposer_id"], ["domains.id"], name=op.f("fk_treaties_proposer_id")),
        sa.PrimaryKeyConstraint("proposer_id", "id", name=op.f("pk_treaties")),
    )
    with op.batch_alter_table("treaties", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_treaties_addressee_id"), ["addressee_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_treaties_campaign_id"), ["campaign_id"], unique=False)
