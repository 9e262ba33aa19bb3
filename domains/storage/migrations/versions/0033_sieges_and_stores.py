"""Sieges and stores."""

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"


def upgrade() -> None:
    op.create_table(
        "past_sieges",
        sa.Column("target_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("besieger_id", sa.String(), nullable=False),
        sa.Column("march_id", sa.String(), nullable=False),
        sa.Column("supplied", sa.Boolean(), nullable=False),
        sa.Column("terms", sa.String(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("percent", sa.Integer(), nullable=False),
        sa.Column("began", sa.Integer(), nullable=False),
        sa.Column("besieger_supplies", sa.Integer(), nullable=False),
        sa.Column("ended", sa.Integer(), nullable=False),
        sa.Column("ending", sa.String(), nullable=False),
        sa.Column("sworn", sa.Boolean(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("witnesses", sa.String(), nullable=False),
        sa.CheckConstraint(
            "terms = 'fealty' OR (terms = 'conquest' AND amount = 0 AND percent = 0)",
            name=op.f("ck_past_sieges_terms"),
        ),
        sa.CheckConstraint(
            "amount >= 0 AND percent BETWEEN 0 AND 100 AND (amount = 0 OR percent = 0)",
            name=op.f("ck_past_sieges_tribute"),
        ),
        sa.ForeignKeyConstraint(["besieger_id"], ["domains.id"], name=op.f("fk_past_sieges_besieger_id")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_past_sieges_campaign_id")),
        sa.ForeignKeyConstraint(["target_id"], ["domains.id"], name=op.f("fk_past_sieges_target_id")),
        sa.PrimaryKeyConstraint("target_id", "id", name=op.f("pk_past_sieges")),
    )
    with op.batch_alter_table("past_sieges", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_past_sieges_besieger_id"), ["besieger_id"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_past_sieges_campaign_id_seq"), ["campaign_id", "seq"], unique=False
        )

    op.create_table(
        "sieges",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("target_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("besieger_id", sa.String(), nullable=False),
        sa.Column("march_id", sa.String(), nullable=False),
        sa.Column("supplied", sa.Boolean(), nullable=False),
        sa.Column("terms", sa.String(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("percent", sa.Integer(), nullable=False),
        sa.Column("began", sa.Integer(), nullable=False),
        sa.Column("besieger_supplies", sa.Integer(), nullable=False),
        sa.Column("defender_choice", sa.String(), nullable=True),
        sa.Column("defender_chosen_by", sa.String(), nullable=True),
        sa.Column("defender_player_id", sa.String(), nullable=True),
        sa.Column("besieger_choice", sa.String(), nullable=True),
        sa.Column("besieger_chosen_by", sa.String(), nullable=True),
        sa.Column("besieger_player_id", sa.String(), nullable=True),
        sa.Column("sallied", sa.Boolean(), nullable=False),
        sa.Column("assaulted", sa.Boolean(), nullable=False),
        sa.CheckConstraint(
            "terms = 'fealty' OR (terms = 'conquest' AND amount = 0 AND percent = 0)",
            name=op.f("ck_sieges_terms"),
        ),
        sa.CheckConstraint(
            "amount >= 0 AND percent BETWEEN 0 AND 100 AND (amount = 0 OR percent = 0)",
            name=op.f("ck_sieges_tribute"),
        ),
        sa.CheckConstraint("besieger_supplies BETWEEN 1 AND 5", name=op.f("ck_sieges_supplies")),
        sa.CheckConstraint("target_id <> besieger_id", name=op.f("ck_sieges_parties")),
        sa.ForeignKeyConstraint(["besieger_id"], ["domains.id"], name=op.f("fk_sieges_besieger_id")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_sieges_campaign_id")),
        sa.ForeignKeyConstraint(["target_id"], ["domains.id"], name=op.f("fk_sieges_target_id")),
        sa.PrimaryKeyConstraint("target_id", "id", name=op.f("pk_sieges")),
    )
    with op.batch_alter_table("sieges", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_sieges_besieger_id"), ["besieger_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_sieges_campaign_id"), ["campaign_id"], unique=False)

    op.create_table(
        "siege_orders",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("march_id", sa.String(), nullable=False),
        sa.Column("supplied", sa.Boolean(), nullable=False),
        sa.Column("terms", sa.String(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("percent", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "terms = 'fealty' OR (terms = 'conquest' AND amount = 0 AND percent = 0)",
            name=op.f("ck_siege_orders_terms"),
        ),
        sa.CheckConstraint(
            "amount >= 0 AND percent BETWEEN 0 AND 100 AND (amount = 0 OR percent = 0)",
            name=op.f("ck_siege_orders_tribute"),
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_siege_orders_campaign_id")),
        sa.ForeignKeyConstraint(
            ["domain_id", "march_id"],
            ["marches.domain_id", "marches.id"],
            name=op.f("fk_siege_orders_domain_id_march_id"),
        ),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_siege_orders_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", "march_id", name=op.f("pk_siege_orders")),
    )
    with op.batch_alter_table("siege_orders", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_siege_orders_campaign_id"), ["campaign_id"], unique=False)

    with op.batch_alter_table("domains", schema=None) as batch_op:
        batch_op.add_column(sa.Column("besieged", sa.Boolean(), nullable=False, server_default=sa.false()))
        batch_op.add_column(sa.Column("stores", sa.Integer(), nullable=False, server_default="0"))
