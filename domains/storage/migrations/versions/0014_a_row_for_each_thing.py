"""A row for each thing that a domain holds, in place of one document. Undo's snapshots are converted too."""

import zlib

import sqlalchemy as sa
from alembic import op
from pydantic_core import from_json, to_json

from domains.storage.migrations.holdings import split_holdings

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    _create_tables()
    op.execute("UPDATE replies SET request = ''")
    op.add_column("journal", sa.Column("type", sa.String()))
    op.add_column("journal", sa.Column("facts", sa.String()))
    op.add_column("domains", sa.Column("wall", sa.String()))
    op.add_column("domains", sa.Column("wall_damage", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("domains", sa.Column("raided_month", sa.Integer()))
    op.add_column(
        "domains", sa.Column("trains_everyone", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    connection = op.get_bind()
    if connection.dialect.name == "postgresql":
        # A check that is left pending would keep a later migration from altering its table.
        op.execute("SET CONSTRAINTS ALL IMMEDIATE")
    for campaign_id in connection.scalars(sa.text("SELECT id FROM campaigns")).all():
        _convert_domains(connection, {"campaign": campaign_id})
        _convert_snapshots(connection, {"campaign": campaign_id})
    with op.batch_alter_table("domains") as domains:
        domains.drop_column("holdings")


def _convert_domains(connection: sa.Connection, campaign: dict[str, str]) -> None:
    old = connection.execute(
        sa.text("SELECT id, campaign_id, holdings FROM domains WHERE campaign_id = :campaign"), campaign
    )
    tables = split_holdings(list(old.keys()), old.all())
    for name, (columns, rows) in sorted(tables.items(), key=lambda table: table[0] == "march_troops"):
        statement: sa.Executable = sa.insert(sa.table(name, *map(sa.column, columns)))
        if name == "domains":
            changes = ", ".join(f"{column} = :{column}" for column in columns[2:])
            statement = sa.text(f"UPDATE domains SET {changes} WHERE id = :id")
        connection.execute(statement, [dict(zip(columns, row, strict=True)) for row in rows])


def _convert_snapshots(connection: sa.Connection, campaign: dict[str, str]) -> None:
    kept, one = "campaign_id = :campaign AND body IS NOT NULL", "campaign_id = :campaign AND month = :month"
    for month in connection.scalars(sa.text(f"SELECT month FROM snapshots WHERE {kept}"), campaign).all():
        this = {**campaign, "month": month}
        body = connection.execute(sa.text(f"SELECT body FROM snapshots WHERE {one}"), this).scalar_one()
        try:
            body = _converted(body)
        except (zlib.error, ValueError, LookupError, TypeError):
            # It could not be undone before either, and must not keep every campaign from opening.
            body = None
        connection.execute(sa.text(f"UPDATE snapshots SET body = :body WHERE {one}"), {**this, "body": body})


def _converted(snapshot: bytes) -> bytes:
    """Its first line names each table's columns, and each further line has a table's rows."""
    first, *rest = zlib.decompress(snapshot).split(b"\n")
    contents = from_json(first)
    lines = dict(zip(contents["columns"], rest, strict=True))
    old = contents["columns"].pop("domains"), from_json(lines.pop("domains"))
    for name, (columns, rows) in split_holdings(*old).items():
        contents["columns"][name], lines[name] = columns, to_json(rows)
    return zlib.compress(b"\n".join([to_json(contents), *lines.values()]), 1)


def _create_tables() -> None:
    op.create_table(
        "casualties",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.String(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("slain", sa.Boolean(), nullable=False),
        sa.Column("strength_lost", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_casualties_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_casualties_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", "character_id", name=op.f("pk_casualties")),
    )
    op.create_index(op.f("ix_casualties_campaign_id"), "casualties", ["campaign_id"])

    op.create_table(
        "effects",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("first_month", sa.Integer(), nullable=False),
        sa.Column("last_month", sa.Integer(), nullable=False),
        sa.Column("tax_percent", sa.Integer(), nullable=False),
        sa.Column("growth_roll", sa.Integer(), nullable=False),
        sa.Column("unrest_roll", sa.Integer(), nullable=False),
        sa.Column("payee_id", sa.String(), nullable=True),
        sa.Column("payment", sa.BigInteger(), nullable=False),
        sa.CheckConstraint("(payee_id IS NULL) = (payment = 0)", name=op.f("ck_effects_payment")),
        sa.CheckConstraint("first_month <= last_month", name=op.f("ck_effects_months")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_effects_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_effects_domain_id")),
        sa.ForeignKeyConstraint(["payee_id"], ["domains.id"], name=op.f("fk_effects_payee_id")),
        sa.PrimaryKeyConstraint("domain_id", "id", name=op.f("pk_effects")),
    )
    op.create_index(op.f("ix_effects_campaign_id"), "effects", ["campaign_id"])
    op.create_index(op.f("ix_effects_payee_id"), "effects", ["payee_id"])

    op.create_table(
        "engaged_troops",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("unit_id", sa.String(), nullable=True),
        sa.Column("engine", sa.String(), nullable=True),
        sa.Column("count", sa.Integer(), nullable=True),
        sa.Column("revolt_id", sa.String(), nullable=True),
        sa.Column("battle_id", sa.String(), nullable=False),
        sa.Column("march_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["battle_id"],
            ["open_battles.id"],
            name=op.f("fk_engaged_troops_battle_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_engaged_troops_campaign_id")
        ),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_engaged_troops_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", "place", name=op.f("pk_engaged_troops")),
    )
    op.create_index(op.f("ix_engaged_troops_campaign_id"), "engaged_troops", ["campaign_id"])

    op.create_table(
        "engines",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("engine", sa.String(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("bombs", sa.Boolean(), nullable=False),
        sa.CheckConstraint("count > 0", name=op.f("ck_engines_count")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_engines_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_engines_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", "place", name=op.f("pk_engines")),
    )
    op.create_index(op.f("ix_engines_campaign_id"), "engines", ["campaign_id"])

    op.create_table(
        "knowers",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_knowers_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_knowers_domain_id")),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_knowers_member_id")),
        sa.PrimaryKeyConstraint("domain_id", "member_id", name=op.f("pk_knowers")),
    )
    op.create_index(op.f("ix_knowers_campaign_id"), "knowers", ["campaign_id"])
    op.create_index(op.f("ix_knowers_member_id"), "knowers", ["member_id"])

    op.create_table(
        "marches",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("target_id", sa.String(), nullable=False),
        sa.Column("aim", sa.String(), nullable=False),
        sa.Column("ordered_by_id", sa.String(), nullable=True),
        sa.Column("agreed", sa.Boolean(), nullable=False),
        sa.Column("travel", sa.Integer(), nullable=False),
        sa.Column("stage", sa.String(), nullable=False),
        sa.Column("due", sa.Integer(), nullable=True),
        sa.CheckConstraint("target_id <> domain_id", name=op.f("ck_marches_target")),
        sa.CheckConstraint("travel >= 0", name=op.f("ck_marches_travel")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_marches_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_marches_domain_id")),
        sa.ForeignKeyConstraint(["target_id"], ["domains.id"], name=op.f("fk_marches_target_id")),
        sa.PrimaryKeyConstraint("domain_id", "id", name=op.f("pk_marches")),
    )
    op.create_index(op.f("ix_marches_campaign_id"), "marches", ["campaign_id"])
    op.create_index(op.f("ix_marches_target_id"), "marches", ["target_id"])

    op.create_table(
        "offers",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("giver_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("receiver_id", sa.String(), nullable=False),
        sa.Column("unit_id", sa.String(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("tier", sa.String(), nullable=True),
        sa.Column("kit", sa.String(), nullable=True),
        sa.Column("traits", sa.String(), nullable=True),
        sa.CheckConstraint("count > 0", name=op.f("ck_offers_count")),
        sa.CheckConstraint("giver_id <> receiver_id", name=op.f("ck_offers_parties")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_offers_campaign_id")),
        sa.ForeignKeyConstraint(["giver_id"], ["domains.id"], name=op.f("fk_offers_giver_id")),
        sa.ForeignKeyConstraint(["receiver_id"], ["domains.id"], name=op.f("fk_offers_receiver_id")),
        sa.PrimaryKeyConstraint("giver_id", "id", name=op.f("pk_offers")),
    )
    op.create_index(op.f("ix_offers_campaign_id"), "offers", ["campaign_id"])
    op.create_index(op.f("ix_offers_receiver_id"), "offers", ["receiver_id"])

    op.create_table(
        "plans",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("body", sa.String(), nullable=False),
        sa.Column("since", sa.Integer(), nullable=False),
        sa.Column("author_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_plans_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_plans_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", name=op.f("pk_plans")),
    )
    op.create_index(op.f("ix_plans_campaign_id"), "plans", ["campaign_id"])

    op.create_table(
        "projects",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("stage", sa.String(), nullable=False),
        sa.Column("crews", sa.Integer(), nullable=False),
        sa.Column("after_id", sa.String(), nullable=True),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("done", sa.BigInteger(), nullable=False),
        sa.Column("started_month", sa.Integer(), nullable=True),
        sa.Column("started_day", sa.Integer(), nullable=True),
        sa.Column("finished_month", sa.Integer(), nullable=True),
        sa.Column("finished_day", sa.Integer(), nullable=True),
        sa.Column("structure", sa.String(), nullable=False),
        sa.Column("price", sa.BigInteger(), nullable=False),
        sa.Column("work", sa.BigInteger(), nullable=False),
        sa.Column("material", sa.String(), nullable=True),
        sa.Column("size", sa.BigInteger(), nullable=True),
        sa.Column("measure", sa.String(), nullable=False),
        sa.Column("wage", sa.BigInteger(), nullable=False),
        sa.Column("mounts", sa.BigInteger(), nullable=False),
        sa.Column("income", sa.BigInteger(), nullable=False),
        sa.Column("upkeep", sa.BigInteger(), nullable=False),
        sa.Column("mends", sa.Integer(), nullable=False),
        sa.CheckConstraint("crews > 0", name=op.f("ck_projects_crews")),
        sa.CheckConstraint("done BETWEEN 0 AND work", name=op.f("ck_projects_done")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_projects_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_projects_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", "id", name=op.f("pk_projects")),
    )
    op.create_index(op.f("ix_projects_campaign_id"), "projects", ["campaign_id"])

    op.create_table(
        "revolts",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("rebels", sa.BigInteger(), nullable=False),
        sa.CheckConstraint("rebels >= 0", name=op.f("ck_revolts_rebels")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_revolts_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_revolts_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", "id", name=op.f("pk_revolts")),
    )
    op.create_index(op.f("ix_revolts_campaign_id"), "revolts", ["campaign_id"])

    op.create_table(
        "units",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("tier", sa.String(), nullable=False),
        sa.Column("kit", sa.String(), nullable=False),
        sa.Column("traits", sa.String(), nullable=True),
        sa.Column("strength_lost", sa.Integer(), nullable=False),
        sa.Column("veterans", sa.Integer(), nullable=False),
        sa.Column("veterans_among", sa.Integer(), nullable=False),
        sa.Column("training_place", sa.Integer(), nullable=True),
        sa.CheckConstraint("count > 0", name=op.f("ck_units_count")),
        sa.CheckConstraint("veterans BETWEEN 0 AND veterans_among", name=op.f("ck_units_veterans")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_units_campaign_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_units_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", "id", name=op.f("pk_units")),
    )
    op.create_index(op.f("ix_units_campaign_id"), "units", ["campaign_id"])

    op.create_table(
        "march_troops",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("unit_id", sa.String(), nullable=True),
        sa.Column("engine", sa.String(), nullable=True),
        sa.Column("count", sa.Integer(), nullable=True),
        sa.Column("march_id", sa.String(), nullable=False),
        sa.CheckConstraint("(unit_id IS NULL) <> (engine IS NULL)", name=op.f("ck_march_troops_kind")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=op.f("fk_march_troops_campaign_id")),
        sa.ForeignKeyConstraint(
            ["domain_id", "march_id"],
            ["marches.domain_id", "marches.id"],
            name=op.f("fk_march_troops_domain_id_march_id"),
        ),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_march_troops_domain_id")),
        sa.PrimaryKeyConstraint("domain_id", "place", name=op.f("pk_march_troops")),
    )
    op.create_index(op.f("ix_march_troops_campaign_id"), "march_troops", ["campaign_id"])

    op.create_table(
        "serving_characters",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("domain_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("tier", sa.String(), nullable=False),
        sa.Column("kit", sa.String(), nullable=False),
        sa.Column("traits", sa.String(), nullable=True),
        sa.Column("strength_lost", sa.Integer(), nullable=False),
        sa.CheckConstraint("count = 1", name=op.f("ck_serving_characters_count")),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_serving_characters_campaign_id")
        ),
        sa.ForeignKeyConstraint(["domain_id"], ["domains.id"], name=op.f("fk_serving_characters_domain_id")),
        sa.ForeignKeyConstraint(["id"], ["characters.id"], name=op.f("fk_serving_characters_id")),
        sa.PrimaryKeyConstraint("domain_id", "id", name=op.f("pk_serving_characters")),
    )
    op.create_index(op.f("ix_serving_characters_campaign_id"), "serving_characters", ["campaign_id"])
    op.create_index(op.f("ix_serving_characters_id"), "serving_characters", ["id"])
