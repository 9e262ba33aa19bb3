"""Declares one more table, and prints what it holds after an undo, an import and a restore."""

import json
import sys
from contextlib import closing
from pathlib import Path

from sqlmodel import Field, select

from domains.services.backups.copies import take_backup
from domains.services.backups.restores import restore_backup
from domains.services.core.server import Server, token_digest
from domains.storage.database import Database
from domains.storage.migrate import migrate
from domains.storage.tables.base import StateTable, table_of
from domains.storage.tables.domains import DomainRow
from seeds.rulebook import standard_rulebook
from tests.support.cast import HOST_TOKEN, Clock, Table, Web
from tests.support.random_campaign import arrive, download


class OmenRow(StateTable, table=True):
    __tablename__ = "omens"

    campaign_id: str = Field(foreign_key="campaigns.id")
    domain_id: str = Field(foreign_key="domains.id", primary_key=True)
    sign: str


def play(table, server):
    def foretell(domain_id, sign):
        with server.database.writing() as db:
            db.merge(OmenRow(campaign_id=table.id, domain_id=domain_id, sign=sign))
            db.commit()

    def omens():
        own = DomainRow.campaign_id == OmenRow.campaign_id
        with server.database.reading() as db:
            return list(map(list, db.exec(select(DomainRow.name, OmenRow.sign).join(OmenRow).where(own))))

    foretell(table.ashford, "A comet")
    table.close()
    foretell(table.ashford, "An eclipse")
    foretell(table.domain("Newcomer"), "Ravens")
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "A slip", "confirm": True})
    yield "undone", omens()
    backup = take_backup(server)
    arrive(table.host, download(table))
    yield "with its copy", omens()
    restore_backup(server, backup, keep_copy=False)
    yield "restored", omens()


def main(url, folder):
    with closing(Database(url)) as database, closing(Web()) as web:
        migrate(database, None)
        table_of(OmenRow).create(database.engine)
        web.serve(Server(database, standard_rulebook(), Path(folder), Clock(), token_digest(HOST_TOKEN)))
        print(json.dumps(dict(play(Table(web), web.server))))


if __name__ == "__main__":
    main(*sys.argv[1:])
