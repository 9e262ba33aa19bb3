"""Scheduled events and clocks for a test."""


def schedule(table, outcomes=(), month=None, expect=None, **fields):
    body = {"month": month or table.month, "outcomes": list(outcomes), **fields}
    return table.gm.post(f"{table.path}/scheduled", body, expect=expect)


def start_clock(table, name="The goblins muster", segments=4, expect=None, **fields):
    return table.gm.post(
        f"{table.path}/clocks", {"name": name, "segments": segments, **fields}, expect=expect
    )


def scheduled(table):
    return table.gm.get(f"{table.path}/scheduled")["items"]


def clocks(table, by=None):
    return (by or table.gm).get(f"{table.path}/clocks")["items"]


def drops(table):
    return table.gm.get(f"{table.path}/desk?kind=dropped")["items"]


def move_a_clock_that_is_gone(table, **fields):
    """Schedules it for this close."""
    gone = start_clock(table, "Gone")["id"]
    event = schedule(table, [{"clock": gone}], text="Drums", **fields)
    table.gm.delete(f"{table.path}/clocks/{gone}")
    return event


def windfalls(table, domain_id):
    """The month and the sum of each of the domain's outcomes that moved money."""
    ledger = table.gm.csv(f"/domains/{domain_id}/ledger.csv")
    return sorted((int(row["month"]), int(row["amount"])) for row in ledger if row["kind"] == "outcome")
