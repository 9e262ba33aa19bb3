"""What only a domain's rulers were told stays with them when it falls."""

from tests.support.armies import enlist
from tests.support.gazette import note
from tests.support.post import conquer, undo


def confide(table, text):
    table.gm.post(f"/domains/{table.saltmarch}/outcomes", {"outcomes": [{"news": text}]})


def all_read(table, member):
    paths = f"/domains/{table.saltmarch}/events", f"{table.path}/search?q=gold", f"{table.path}/notes"
    return str([member.get(path) for path in paths])


def test_a_conqueror_reads_no_earlier_news_or_note_for_the_rulers(table):
    table.gm.patch(table.path, {"open_books": True})
    confide(table, "Gold in the well")
    note(table, "Gold in the crypt", by=table.sam, visibility="domain", domain_id=table.saltmarch)
    conquer(table, table.ashford, table.saltmarch)
    confide(table, "Gold in the marsh")
    places = "well", "crypt", "marsh"
    for member, expected in (table.robin, [False, False, True]), (table.sam, [True, True, False]):
        read = all_read(table, member)
        assert [f"in the {place}" in read for place in places] == expected


def test_the_close_of_the_fall_is_the_losers_and_an_undo_gives_them_all_back(table):
    confide(table, "Gold in the well")
    enlist(table, table.ashford, 5000)
    units = [each["id"] for each in table.gm.get(f"/domains/{table.ashford}/army")["units"]]
    march = {"target_id": table.saltmarch, "aim": "conquer", "unit_ids": units}
    table.gm.post(f"/domains/{table.ashford}/marches", march)
    dated = {
        "month": 1,
        "domain_id": table.saltmarch,
        "text": "Gold in the marsh",
        "outcomes": [{"money": 1}],
    }
    table.gm.post(f"{table.path}/scheduled", dated)
    table.close()
    assert "Gold in" not in all_read(table, table.robin)
    assert "in the marsh" in all_read(table, table.sam)
    undo(table)
    assert "in the well" in all_read(table, table.sam)
