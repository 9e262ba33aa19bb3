"""Allies for a test."""

from domains.rules.realm.allies.state import Exiles
from domains.storage.queries.domains import load_domains, store_changes, with_ids
from tests.support.domains_at_war import band


def plant_exiles(table, domain_id, due=99):
    """Real ones take a close, a fall and a long road."""
    with table.web.server.database.writing() as db:
        before = load_domains(db, with_ids(domain_id))
        exiles = Exiles("e1", (band("Exiles", 50),), (), due, frozenset({table.robin.id}), "Maud")
        store_changes(db, table.id, before, {domain_id: before[domain_id].with_holdings(exiles=(exiles,))})
        db.commit()
