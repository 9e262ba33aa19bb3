"""Rows of an event table for tests, and campaigns that draw from them."""

from domains.rules.realm.events.rows import TableEvent
from domains.storage.queries.event_table import store_event_table

WINDFALL = {
    "key": "windfall",
    "title": "A windfall",
    "text": "A chest is ploughed up near {domain}.",
    "signs": "Ploughs ring on iron.",
    "outcomes": [{"money": 100}],
    "news": ["A chest is found in {domain}."],
}
FLOOD = {"key": "flood", "title": "A flood", "text": "The river rises.", "outcomes": [{"money": -40}]}
TOLL = {
    "key": "toll",
    "title": "The troll’s toll",
    "text": "A troll holds the bridge of {domain}.",
    "hook": "It can be riddled with.",
    "options": [
        {"label": "Pay it", "text": "It waves them by.", "outcomes": [{"tax_months": -0.5}, {"siz": 1}]},
        {"label": "Wait", "leads_to": {"key": "ruin", "months": 2}},
        {"label": "Dice with it", "outcomes": [{"roll": {"results": {"1-2": [{"money": 60}]}}}]},
    ],
    "default": 2,
}
RUIN = {"key": "ruin", "title": "The bridge falls", "text": "The troll has eaten the piers.", "weight": 0}
#: The toll, for a table that has no row for it to lead to.
BRIDGE = TOLL | {"options": [TOLL["options"][0], {"label": "Wait"}, TOLL["options"][2]]}
#: With these, a campaign's own dice draw nothing but the first.
ROWS = (WINDFALL, FLOOD | {"weight": 0}, TOLL | {"weight": 0}, RUIN)


def row(written, **changes):
    return TableEvent.model_validate(written | changes)


def use_rows(table, *rows):
    """In place of the campaign's own event table."""
    with table.web.server.database.writing() as db:
        store_event_table(db, table.id, [row(each) for each in rows or ROWS])
        db.commit()


def set_die(table, sides):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"event_die": sides}})


def draws(table, query=""):
    return table.gm.get(f"{table.path}/draws{query}")["items"]


def add_draw(table, domain_id, key, **fields):
    """The new draw's address."""
    added = table.gm.post(f"{table.path}/draws", {"domain_id": domain_id, "key": key, **fields})
    return f"{table.path}/draws/{added['id']}"


def pose(table, domain_id, key="toll"):
    """It closes a month. Returns the address of the answer."""
    add_draw(table, domain_id, key)
    table.close()
    return f"/domains/{domain_id}/dilemmas/{dilemmas(table, domain_id)[0]['id']}/answer"


def dilemmas(table, domain_id):
    return table.gm.get(f"/domains/{domain_id}/dilemmas")["items"]


def plant(table, domain_id, written, **fields):
    """A draw of the test's own, whatever the event table holds. Returns its id."""
    path = add_draw(table, domain_id, None, **fields)
    return table.gm.put(path, written)["id"]
