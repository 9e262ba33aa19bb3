"""A campaign that release 0.1.0 left with every kind of thing in mid-course, once on each database.

Its month 5 is open, and is the last of a running time skip. Each recording holds what that release showed:
at that moment, before the closes of months 3 and 4, and after ``next_calls`` and the end of the skip.
Never write these files again.
"""

import gzip
import json

from domains.storage.database import Database
from tests.support.cast import HOST_TOKEN, Client, Table
from tests.support.random_campaign import arrive
from tests.upgrades.record_database import CASES, token_of

FOLDER = CASES / "midcourse-0009"


def _unpacked(name):
    return gzip.decompress((FOLDER / name).read_bytes())


def recording_on(backend):
    return json.loads(_unpacked(f"{backend}.json.gz"))


def old_database(empty_url):
    """Not yet migrated."""
    database = Database(empty_url)
    if database.sqlite:
        database.file.write_bytes(_unpacked("sqlite.db.gz"))
    else:
        with database.engine.begin() as connection:
            connection.connection.cursor().execute(_unpacked("postgres.sql.gz"))
        # The script has changed its connection's settings.
        database.engine.dispose()
    return database


def recorded_table(web, recorded):
    return Table.of(Client(web, token_of("gm")), recorded["path"].rpartition("/")[2])


def imported(web, file):
    gm, path = arrive(Client(web, HOST_TOKEN), file.read_bytes())
    return Table.of(gm, path.rpartition("/")[2])


def of_the_domains(recorded):
    """A restore or an import pauses the campaign, stops the skip and changes the seeds of the fights."""
    return {key: then for key, then in recorded["readings"]["gm"].items() if key.startswith("/domains/")}


def stop_the_skip(table):
    (skip,) = table.gm.get(f"{table.path}/skips")["items"]
    table.gm.post(f"{table.path}/skips/{skip['id']}/stop")
