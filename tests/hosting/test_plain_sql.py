"""The manual's own queries give the answers that the game does."""

import re
from pathlib import Path

from tests.support.armies import army, enlist, march

MANUAL = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
HEADS, FINISHED = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)
CAMPAIGN, WHY = "The Marches", {"reason": "For the test"}


def ask(database, query):
    with database.engine.connect() as connection:
        return list(map(tuple, connection.exec_driver_sql(query)))


def test_how_many_heads_each_domain_has(table, database, characters):
    bare = table.domain("Bare")
    enlist(table, table.ashford, 300)
    enlist(table, table.saltmarch, 40)
    march(table.gm, table.ashford, "raid", bare, enlist(table, table.ashford, 25, "Scouts"), travel=3)
    table.gm.put(characters.path(characters.make("Ada"), "/army"), {"domain_id": table.ashford})
    table.close()
    heads = {"Ashford": 325, "Bare": 0, "Saltmarch": 40}
    assert ask(database, HEADS) == [(CAMPAIGN, *each) for each in heads.items()]
    for domain in table.gm.get(f"{table.path}/domains")["items"]:
        assert sum(unit["count"] for unit in army(table, domain["id"])["units"]) == heads[domain["name"]]


def test_what_is_finished_next_month(table, database):
    gm, homes = table.gm, {name: table.domain(name, treasury=900_000) for name in ("Busy", "Retired")}

    def build(home, name, **terms):
        address = f"/domains/{homes[home]}/projects"
        return f"{address}/{gm.post(address, {'name': name, 'structure': name, **terms})['id']}"

    for name, days in (("Done", 30), ("Just", 60), ("Nearly", 61)):
        gm.post(f"{table.path}/catalogue", {"name": name, "fixed": {"gold": 1, "days": days}})
        build("Busy", name)
    # A crew builds 100s of stone a week, so this takes 12 crew-weeks.
    gm.post(f"{table.path}/catalogue", {"name": "Hall", "crewed": {"prices": {"stone": 1_200}}})
    build("Busy", "Two crews", structure="Hall", crews=2)
    build("Busy", "One crew", structure="Hall")
    paused = build("Busy", "Paused", structure="Just")
    build("Busy", "Queued", structure="Done", after=paused.rpartition("/")[2])
    build("Retired", "Just")
    table.close()
    gm.patch(paused, {"paused": True})
    gm.patch(f"/domains/{homes['Retired']}", {"status": "retired", **WHY})

    answer = ask(database, FINISHED)
    table.close()
    assert answer == [(CAMPAIGN, "Busy", "Just"), (CAMPAIGN, "Busy", "Two crews")]
    assert answer == sorted(
        (CAMPAIGN, name, each["name"])
        for name, key in homes.items()
        for each in gm.get(f"/domains/{key}/works")["structures"]
        if each["finishes"]["month"] == 2
    )
