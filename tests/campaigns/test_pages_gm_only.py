import pytest
from sqlalchemy import event


def gm_pages(table):
    ends = (
        "/settings",
        "/players",
        f"/players/{table.sam.id}",
        "/new-domain",
        f"/months/{table.month}/close",
        f"/domains/{table.ashford}/gm",
    )
    return [table.path + end for end in ends]


def test_a_player_can_open_no_page_and_send_no_form_of_the_gms(table, gm, robin):
    table.gm.patch(f"{table.path}/schedule", {"schedule": "0 18 * * 0"})
    before = table.gm.get(f"{table.path}/events")
    token = robin.open(f"{table.path}/domains/{table.ashford}/treasury").value("_token")
    for path in gm_pages(table):
        robin.open(path, expect=403)
    forms = [form for path in (table.path, *gm_pages(table)) for form in gm.open(path).forms]
    # The desk lets a GM do these two in a ruler's place.
    own = [f"{table.path}/domains/{table.ashford}/{deed}" for deed in ("orders/1", "plan/steward")]
    sent = [form for form in forms if "_token" in dict(form["fields"]) and form["action"] not in own]
    assert len(sent) > 15
    answers = {
        "reason": "Mine",
        "name": "Mine",
        "siz": "3",
        "amount": "1",
        "status": "razed",
        "focus": "growth",
    }
    for form in sent:
        typed = dict(form["fields"]) | answers | {"_token": token, "_back": ""}
        assert robin.send("POST", form["action"], data=typed).status == 403, form["action"]
    assert table.gm.get(f"{table.path}/events") == before


@pytest.fixture
def queries(database):
    def count(reader, path):
        # The first visit fills the cache of rulebooks.
        reader.open(path)
        seen = []

        def note(*call):
            seen.append(call)

        event.listen(database.engine, "before_cursor_execute", note)
        reader.open(path)
        event.remove(database.engine, "before_cursor_execute", note)
        return len(seen)

    return count


def test_query_counts_do_not_grow_with_domains_players_or_months(table, gm, robin, queries):
    def counts():
        shared = [table.path, f"{table.path}/dice"]
        return [queries(gm, path) for path in shared + gm_pages(table)] + [
            queries(robin, path) for path in shared
        ]

    table.domain("Fen", player_id=table.robin.id)
    for _ in range(2):
        table.close()
    few = counts()
    players = [table.robin, *(table.player(f"Player {number}") for number in range(5))]
    added = [table.domain(f"Holding {number}", player_id=players[number % 6].id) for number in range(18)]
    for month in range(6):
        for domain_id in added[2 * month :][:2]:
            table.order(domain_id, "growth")
        table.close()
    # An open revolt has a form of its own on the desk, so a quiet month ends any that the dice raised.
    table.close()
    table.order(added[-1], "taxation")
    assert min(few) > 0
    assert counts() == few
