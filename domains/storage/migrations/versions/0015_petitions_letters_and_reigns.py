"""Petitions, letters and reigns."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "conversations",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("sender_id", sa.String(), nullable=False),
        sa.Column("sender", sa.String(), nullable=False),
        sa.Column("sender_reign", sa.BigInteger(), nullable=False),
        sa.Column("sender_hidden", sa.Boolean(), nullable=False),
        sa.Column("addressee_id", sa.String(), nullable=False),
        sa.Column("addressee", sa.String(), nullable=False),
        sa.Column("addressee_reign", sa.BigInteger(), nullable=False),
        sa.Column("addressee_hidden", sa.Boolean(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("awaited_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_conversations_campaign_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_conversations")),
    )
    with op.batch_alter_table("conversations", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_conversations_campaign_id_awaited_id"), ["campaign_id", "awaited_id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_conversations_campaign_id_turn"), ["campaign_id", "turn"], unique=False
        )

    op.create_table(
        "letters",
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("serial", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_letters_campaign_id")),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name=op.f("fk_letters_conversation_id")
        ),
        sa.PrimaryKeyConstraint("conversation_id", "place", name=op.f("pk_letters")),
    )
    with op.batch_alter_table("letters", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_letters_campaign_id_serial"), ["campaign_id", "serial"], unique=False
        )

    op.create_table(
        "past_rulers",
        sa.Column("member_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("reign", sa.BigInteger(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_past_rulers_campaign_id")),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_past_rulers_member_id")),
        sa.PrimaryKeyConstraint("member_id", "domain_id", "reign", name=op.f("pk_past_rulers")),
    )
    with op.batch_alter_table("past_rulers", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_past_rulers_campaign_id"), ["campaign_id"], unique=False)

    op.create_table(
        "petitions",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("writer_id", sa.String(), nullable=False),
        sa.Column("writer", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=True),
        sa.Column("domain", sa.String(), nullable=True),
        sa.Column("reign", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("claimer_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_petitions_campaign_id")),
        sa.ForeignKeyConstraint(["writer_id"], ["members.id"], name=op.f("fk_petitions_writer_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_petitions")),
    )
    with op.batch_alter_table("petitions", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_petitions_campaign_id_status"), ["campaign_id", "status"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_petitions_campaign_id_turn"), ["campaign_id", "turn"], unique=False
        )

    op.create_table(
        "read_marks",
        sa.Column("member_id", sa.String(), nullable=False),
        sa.Column("thread_id", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_read_marks_campaign_id")),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_read_marks_member_id")),
        sa.PrimaryKeyConstraint("member_id", "thread_id", name=op.f("pk_read_marks")),
    )
    with op.batch_alter_table("read_marks", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_read_marks_campaign_id"), ["campaign_id"], unique=False)

    op.create_table(
        "reigns",
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("reign", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_reigns_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_reigns_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", name=op.f("pk_reigns")),
    )
    with op.batch_alter_table("reigns", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_reigns_campaign_id"), ["campaign_id"], unique=False)

    op.create_table(
        "petition_messages",
        sa.Column("petition_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("serial", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("author_id", sa.String(), nullable=True),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("arrives", sa.Integer(), nullable=True),
        sa.Column("dated", sa.Boolean(), nullable=False),
        sa.Column("dated_id", sa.String(), nullable=True),
        sa.Column("taken_back", sa.BigInteger(), nullable=True),
        sa.Column("delivered", sa.Boolean(), nullable=False),
        sa.Column("body", sa.String(), nullable=False),
        sa.Column("lines", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_petition_messages_campaign_id")
        ),
        sa.ForeignKeyConstraint(
            ["petition_id"], ["petitions.id"], name=op.f("fk_petition_messages_petition_id")
        ),
        sa.PrimaryKeyConstraint("petition_id", "place", name=op.f("pk_petition_messages")),
    )
    with op.batch_alter_table("petition_messages", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_petition_messages_campaign_id_arrives"), ["campaign_id", "arrives"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_petition_messages_campaign_id_serial"), ["campaign_id", "serial"], unique=False
        )
