"""The Discord bot."""

import sqlalchemy as sa
from alembic import op

revision = "0034"
down_revision = "0033"


def upgrade() -> None:
    op.create_table(
        "discord_bot",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("holder", sa.String(), nullable=True),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("application_id", sa.String(), nullable=True),
        sa.Column("name", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_discord_bot")),
    )
    op.create_table(
        "discord_controls",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("body", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_discord_controls")),
    )
    with op.batch_alter_table("discord_controls", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_discord_controls_at"), ["at"], unique=False)

    op.create_table(
        "discord_invitations",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("member_id", sa.String(), nullable=False),
        sa.Column("user_id", sa.String(), nullable=True),
        sa.Column("user_name", sa.String(), nullable=True),
        sa.Column("made_by", sa.String(), nullable=True),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_discord_invitations_member_id")),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_discord_invitations")),
    )
    with op.batch_alter_table("discord_invitations", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_discord_invitations_member_id"), ["member_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_discord_invitations_user_id"), ["user_id"], unique=False)

    op.create_table(
        "discord_links",
        sa.Column("member_id", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("user_name", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("guild_id", sa.String(), nullable=True),
        sa.Column("channel_id", sa.String(), nullable=True),
        sa.Column("linked_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_discord_links_campaign_id")),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_discord_links_member_id")),
        sa.PrimaryKeyConstraint("member_id", name=op.f("pk_discord_links")),
        sa.UniqueConstraint("user_id", "campaign_id", name=op.f("uq_discord_links_user_id_campaign_id")),
    )
    with op.batch_alter_table("discord_links", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_discord_links_campaign_id"), ["campaign_id"], unique=False)
