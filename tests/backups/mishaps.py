"""What befalls a database, and what a restore says of it."""

import re
from pathlib import Path

import pytest

on_sqlite = pytest.mark.parametrize("backend", ["sqlite"])
on_postgres = pytest.mark.parametrize("backend", [pytest.param("postgres", marks=pytest.mark.postgres)])


def kept_at(output):
    return Path(re.search(r"kept at (.+)", output)[1])


def damage(database, place):
    database.close()
    with database.file.open("r+b") as file:
        file.seek(place)
        file.write(b"\xff" * 20_000)


def execute(database, statement):
    with database.engine.begin() as connection:
        connection.exec_driver_sql(statement)


def spoil_a_document(database):
    plan = "SELECT campaign_id, id, 0, '?}', 1 FROM domains WHERE name = 'Ashford'"
    execute(database, f"INSERT INTO plans (campaign_id, domain_id, place, body, since) {plan}")
